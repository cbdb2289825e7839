// Texturing on every unit in turn, since a driver may wire each one separately.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

void addForEachUnit(Suite& suite, const std::string& name, const std::vector<Rule>& rules,
                    const std::string& description, Program (*program)(const Case&, int unit)) {
  suite.add("EachUnit." + name, rules, description, [=](Case& c) {
    for (const int unit : c.units()) c.check(fmt::format("unit{}", unit), program(c, unit));
  });
}

Program lookup(int unit) { return {set4(unit, {0.3, 0.7, 1.2, 2})}; }
Program onePoint(const Case& c) { return pointAfterEach(c, {{}}); }

const Cases kEachUnit([](Suite& suite) {
  addForEachUnit(suite, "WrittenAroundEnabling", {Rule::Set7},
                 "A write counts whether it comes before or after texturing is enabled.",
                 [](const Case& c, int unit) {
                   return lookup(unit) + textured(unit, onePoint(c)) +
                          textured(unit, Program{set4(unit, {0.4, 0.1, 0, 0.5})} + onePoint(c));
                 });

  addForEachUnit(suite, "DividesR", {Rule::Pix4}, "A 3D texture takes r/q.", [](const Case& c, int unit) {
    return textured(unit, lookup(unit) + onePoint(c), kLookup3d);
  });

  addForEachUnit(suite, "AmongOthers", {Rule::Pix1},
                 "With every unit enabled, each samples with its own set.", [](const Case& c, int unit) {
                   const Program others =
                       forEach(c.units(), [](int set) { return Program{set4(set, {0.9, 0.1, 0, 1})}; });
                   return textured(unit, others + lookup(unit) + onePoint(c), kLookupAllUnits);
                 });

  addForEachUnit(
      suite, "WideTexture", {Rule::Num1}, "The last texel of a wide texture is told from its neighbours.",
      [](const Case& c, int unit) {
        constexpr double kLast = 1 - 0.5 / 4096;
        return textured(unit, Program{set4(unit, {kLast, kLast, kLast, 1})} + onePoint(c), kLookupWide);
      });

  addForEachUnit(suite, "TexGenOfS", {Rule::Pix3},
                 "Texgen replaces s in the lookup, and the set supplies the rest.",
                 [](const Case& c, int unit) {
                   return Program{texGen(unit, 0b0001)} + textured(unit, lookup(unit) + onePoint(c));
                 });
});

}  // namespace
}  // namespace texcoord::cases
