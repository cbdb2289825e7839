// Setters in display lists.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

const Cases kLists([](Suite& suite) {
  suite.add("Lists.Record", {Rule::Dl1, Rule::Dl2, Rule::Set2},
            "A setter is recorded, takes effect only when it should, and outlasts the call.", desktopSetters,
            [](Case& c, const Setter& setter) {
              c.checkEachSet("compile", [&](int set) {
                return Phrase{presetAll(c), list(1, sample(setter, set)), query(set), callList(1),
                              queryAll(c)};
              });
              c.checkEachSet("execute", [&](int set) {
                return Phrase{preset(set), executedList(1, sample(setter, set)),
                              query(set),  settle(),
                              preset(set), callList(1),
                              query(set)};
              });
              c.checkEachSet("inside", [&](int set) {
                return Phrase{list(1, sample(setter, set)), preset(set), primitive(GL_POINTS, callList(1)),
                              query(set)};
              });
            });

  suite.add("Lists.Order", {Rule::Dl1, Rule::Dl2},
            "Nested, repeated and redefined lists equal their setters in order.", [](Case& c) {
              for (const int set : c.sets()) {
                const auto check = [&](const char* name, const Phrase& program) {
                  c.check(fmt::format("{}-set{}", name, set), program);
                };
                const Command a = write(set, 0);
                const Command b = write(set, 1);
                const Command read = query(set);
                check("last-wins", {list(1, {a, b}), callList(1), read});
                check("nested", {list(1, a), list(2, {b, callList(1)}), list(3, {callList(2), b}),
                                 callList(2), read, callLists(3), read});
                check("redefined", {list(1, a), list(2, callList(1)), list(1, b), callList(2), read});
                check("same-before-and-after", {list(1, a), b, callList(1), b, read, callList(1), read});
                check("same-as-current", {a, list(1, a), b, callList(1), read});
                check("same-as-compiled", {list(1, a), a, read});
                check("same-around-call", {list(1, b), list(2, {a, callList(1), a}), callList(2), read});
                check("query-while-compiling",
                      {activeTexture(set), preset(set), list(1, {a, read}), executedList(1, {b, read})});
                check("cut-short",
                      {executedList(1, {primitive(GL_LINES, vertex(0)), a, pause(Pause::PushPopMatrix), b}),
                       write(set, 2), callList(1), read});
              }
            });

  suite.add("Lists.WriteAfterLastVertex", {Rule::Dl2, Rule::Vtx3},
            "A write after a list's last vertex outlasts the call.", [](Case& c) {
              c.checkEachSet("", [](int set) {
                return Phrase{list(1, primitive(GL_POINTS, {vertex(0), set2(set, {5, 6})})), callList(1),
                              expect(set, {5, 6, 0, 1})};
              });
            });

  suite.add("Lists.WriteWithoutVertex", {Rule::Dl2, Rule::Vtx3},
            "A write in a list's empty Begin/End pair outlasts the call.", [](Case& c) {
              c.checkEachSet("", [](int set) {
                return Phrase{list(1, primitive(GL_POINTS, preset(set))), callList(1), query(set)};
              });
            });

  suite.add("Lists.WriteInExecutedPrimitive", {Rule::Dl1, Rule::Set2},
            "Under COMPILE_AND_EXECUTE, a write before a vertex takes effect at each size.", [](Case& c) {
              for (const int size : {4, 3, 2, 1}) {
                c.checkEachSet(fmt::format("size{}", size), [&](int set) {
                  return Phrase{
                      preset(set),
                      executedList(1, primitive(GL_POINTS, {sample(plainSetter(size), set), vertex(0)})),
                      query(set)};
                });
              }
            });

  suite.add("Lists.RecordedError", {Rule::Dl5}, "A recorded call's error is raised each time the list runs.",
            [](Case& c) {
              for (const Setter* setter : settersOf(c, packedSetters)) {
                c.check(std::string(setter->shortName()),
                        {preset(1), list(1, badType(*setter, 1, GL_FLOAT)), checkError(), callList(1),
                         checkError(), callList(1), checkError(), query(1)});
              }
              c.require(Feature::Packed);
            });
});

}  // namespace
}  // namespace texcoord::cases
