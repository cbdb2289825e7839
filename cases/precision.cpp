// Drivers store a value anew on each path that it can take, and may keep fewer bits on one of them.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

bool wideSetters(const Setter& setter) {
  return setter.hasTarget &&
         (setter.type == Type::Float || setter.type == Type::Double || setter.type == Type::Fixed);
}

void addPath(Suite& suite, const std::string& name, Rule rule, const std::string& description,
             Program (*path)(const Command& write)) {
  suite.add("Precision." + name, {Rule::Num1, rule}, description, [=](Case& c) {
    // Just above a power of two, where dropped bits weigh most. Each is wrong when cut or rounded to 14 bits.
    constexpr Vec4 kFine = {512 + 0x1p-6, -512 - 0x3p-6, 256 + 0x1p-7, -256 - 0x3p-7};
    for (const Setter* setter : settersOf(c, wideSetters)) {
      const Program program =
          forEach(c.sets(), [&](int set) { return path(call(*setter, set, kFine)) + Program{settle()}; });
      c.check(std::string(setter->shortName()), program + queryAll(c));
    }
  });
}

const Cases kPrecision([](Suite& suite) {
  addPath(suite, "InList", Rule::Dl2, "A list keeps a value's precision.",
          [](const Command& write) { return Program{newList(1), write, endList(), callList(1)}; });
  addPath(suite, "InPrimitive", Rule::Vtx3, "A write between Begin and End keeps its precision.",
          [](const Command& write) { return Program{begin(GL_POINTS), write, end()}; });
  addPath(suite, "OnStack", Rule::Att1, "The attribute stack keeps a value's precision.",
          [](const Command& write) { return Program{write, pushAttrib(), preset(write.set), popAttrib()}; });
});

}  // namespace
}  // namespace texcoord::cases
