// Display lists.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

void checkGrowingLayout(Case& c, const Watcher& watcher, GLenum primitive, const std::string& name) {
  for (int leading = 1; leading <= 4; ++leading) {
    const Program body = forEach(upTo(8), [&](int i) {
      const bool writes = i == leading || i == leading + 1;
      return (writes ? Program{sample(plainSetter(4), i == leading ? 0 : c.lastWatchedSet())} : Program{}) +
             Program{corner(primitive, i)};
    });
    c.check(fmt::format("{}-after{}", name, leading),
            Program{newList(1), begin(primitive)} + body + Program{end(), endList()} + presetAll(c) +
                watcher.around(c, {callList(1)}, primitive) + queryAll(c));
  }
}

const Cases kLists([](Suite& suite) {
  suite.add("Lists.Record", {Rule::Dl1, Rule::Dl2, Rule::Set2},
            "A setter is recorded, takes effect only when it should, and outlasts the call.", desktopSetters,
            [](Case& c, const Setter& setter) {
              c.checkEachSet("compile", [&](int set) {
                return presetAll(c) +
                       Program{newList(1), sample(setter, set), endList(), query(set), callList(1)} +
                       queryAll(c);
              });
              c.checkEachSet("execute", [&](int set) {
                return Program{preset(set), newList(1, true), sample(setter, set), endList(), query(set),
                               settle(),    preset(set),      callList(1),         query(set)};
              });
              c.checkEachSet("inside", [&](int set) {
                return Program{newList(1),       sample(setter, set), endList(), preset(set),
                               begin(GL_POINTS), callList(1),         end(),     query(set)};
              });
            });

  suite.add("Lists.Order", {Rule::Dl1, Rule::Dl2},
            "Nested, repeated and redefined lists equal their setters in order.", [](Case& c) {
              const auto write = [](int set, int salt) { return sample(plainSetter(4), set, salt); };
              const auto listOf = [](int name, const Program& body) {
                return Program{newList(name)} + body + Program{endList()};
              };
              c.checkEachSet("last-wins", [&](int set) {
                return listOf(1, {write(set, 0), write(set, 1)}) + Program{callList(1), query(set)};
              });
              c.checkEachSet("nested", [&](int set) {
                return listOf(1, {write(set, 0)}) + listOf(2, {write(set, 1), callList(1)}) +
                       listOf(3, {callList(2), write(set, 1)}) +
                       Program{callList(2), query(set), callLists(3), query(set)};
              });
              c.checkEachSet("redefined", [&](int set) {
                return listOf(1, {write(set, 0)}) + listOf(2, {callList(1)}) + listOf(1, {write(set, 1)}) +
                       Program{callList(2), query(set)};
              });
              c.checkEachSet("same-before-and-after", [&](int set) {
                return listOf(1, {write(set, 0)}) + Program{write(set, 1), callList(1), write(set, 1),
                                                            query(set),    callList(1), query(set)};
              });
              c.checkEachSet("same-as-current", [&](int set) {
                return Program{write(set, 0)} + listOf(1, {write(set, 0)}) +
                       Program{write(set, 1), callList(1), query(set)};
              });
              c.checkEachSet("same-as-compiled", [&](int set) {
                return listOf(1, {write(set, 0)}) + Program{write(set, 0), query(set)};
              });
              c.checkEachSet("same-around-call", [&](int set) {
                return listOf(1, {write(set, 1)}) + listOf(2, {write(set, 0), callList(1), write(set, 0)}) +
                       Program{callList(2), query(set)};
              });
              c.checkEachSet("query-while-compiling", [&](int set) {
                return Program{activeTexture(set), preset(set),      newList(1),    write(set, 0), query(set),
                               endList(),          newList(1, true), write(set, 1), query(set),    endList()};
              });
              c.checkEachSet("cut-short", [&](int set) {
                return Program{newList(1, true), begin(GL_LINES),
                               vertex(0),        end(),
                               write(set, 0),    pause(Pause::PushPopMatrix),
                               write(set, 1),    endList(),
                               write(set, 2),    callList(1),
                               query(set)};
              });
            });

  suite.add("Lists.WriteAfterLastVertex", {Rule::Dl2, Rule::Vtx3},
            "A write after a list's last vertex, or in its empty Begin/End pair, outlasts the call.",
            [](Case& c) {
              c.checkEachSet("", [](int set) {
                return Program{newList(1), begin(GL_POINTS), vertex(0),   set2(set, {5, 6}),
                               end(),      endList(),        callList(1), expect(set, {5, 6, 0, 1})};
              });
              c.checkEachSet("no-vertex", [](int set) {
                return Program{newList(1), begin(GL_POINTS), preset(set), end(),
                               endList(),  callList(1),      query(set)};
              });
            });

  suite.add("Lists.RecordedError", {Rule::Dl5}, "A recorded call's error is raised each time the list runs.",
            [](Case& c) {
              for (const Setter* setter : settersOf(c, packedSetters)) {
                c.check(std::string(setter->shortName()),
                        {preset(1), newList(1), badType(*setter, 1, GL_FLOAT), endList(), checkError(),
                         callList(1), checkError(), callList(1), checkError(), query(1)});
              }
              c.require(Feature::Packed);
            });

  addWatched(
      suite, "Lists.Vertices", {Rule::Dl2, Rule::Dl4, Rule::Dl3},
      "A list's vertices carry what it wrote, and otherwise the values at the time of the call.",
      [](Case& c, const Watcher& watcher) {
        const auto called = [&](const Program& body, GLenum primitive = GL_POINTS) {
          return writeWatched(c, 9) + Program{newList(1)} + body + Program{endList()} + presetAll(c) +
                 watcher.around(c, {callList(1)}, primitive);
        };
        for (const Setter* setter : settersOf(c)) {
          c.check(std::string(setter->shortName()),
                  called(pointAfterEach(c, {writeWatched(c, 0, *setter), writeWatched(c, 1, *setter)})) +
                      queryAll(c));
        }
        for (const auto& [primitive, name] : primitives()) {
          const GLenum mode = primitive;
          const auto vertices = [&](bool write) {
            return Program{begin(mode)} +
                   forEach(upTo(8),
                           [&](int i) {
                             return (write ? writeWatched(c, i) : Program{}) + Program{corner(mode, i)};
                           }) +
                   Program{end()};
          };
          c.check(name, called(vertices(true), mode) + queryAll(c));
          c.check(name + std::string("-call-time"), called(vertices(false), mode) + queryAll(c));
        }
        const Program point = {begin(GL_POINTS), vertex(0), end()};
        c.check("size-change", called(writeWatched(c, 0, plainSetter(2)) + point + writeWatched(c, 1) +
                                      Program{begin(GL_POINTS), vertex(1), end()}));
        c.check("executed",
                watcher.around(c, Program{newList(1, true)} +
                                      pointAfterEach(c, {writeWatched(c, 0), writeWatched(c, 1)}) +
                                      Program{endList()}) +
                    queryAll(c));
        const Program arrays = forEach(
            c.watchedSets(), [](int set) { return Program{array(set, Type::Float, 4, preset(set).values)}; });
        const Program otherArrays = forEach(c.watchedSets(), [](int set) {
          return Program{array(set, Type::Float, 4, {1, 2, 3, 4})};
        });
        c.check("arrays-copied", Program{positions()} + arrays +
                                     Program{newList(1), draw(GL_POINTS, 3), endList()} + otherArrays +
                                     watcher.around(c, {callList(1)}));
        c.check(
            "then-arrays",
            Program{positions(), newList(1), begin(GL_POINTS), vertex(8), end(), endList()} +
                writeWatched(c, 0) + arrays + watcher.around(c, Program{callList(1), draw(GL_POINTS, 2)}) +
                watcher.around(c, Program{draw(GL_POINTS, 2)} + writeWatched(c, 1) + Program{callList(1)}));
      });

  addWatched(suite, "Lists.WithinPrimitive", {Rule::Dl2},
             "A list may supply the setters or the vertices of a primitive that is open.",
             [](Case& c, const Watcher& watcher) {
               const Program setters =
                   Program{newList(1)} + writeWatched(c, 0) + Program{endList()} + presetAll(c);
               const Program around = {begin(GL_POINTS), vertex(0), callList(1), vertex(1), vertex(2), end()};
               c.check("setters", setters + watcher.around(c, around) + queryAll(c));
               c.check("nested", setters + Program{newList(2)} + around + Program{endList()} +
                                     watcher.around(c, {callList(2)}) + queryAll(c));
               c.check("vertices", Program{newList(1)} + writeWatched(c, 0) + Program{vertex(5)} +
                                       writeWatched(c, 1) + Program{vertex(6), endList()} + presetAll(c) +
                                       watcher.around(c, around) + queryAll(c));
             });

  addWatched(suite, "Lists.LayoutGrows", {Rule::Dl4, Rule::Vtx2},
             "Vertices before a list's first write of a set carry its value at the time of the call.",
             [](Case& c, const Watcher& watcher) {
               for (const auto& [primitive, name] : primitives())
                 checkGrowingLayout(c, watcher, primitive, name);
             });

  suite.add("Lists.LineLoop", {Rule::Dl4, Rule::Vtx2},
            "The same for a line loop, which must also keep its vertices.", [](Case& c) {
              checkGrowingLayout(c, c.capabilities.has(Feature::Gl30) ? kShader : kFeedback, GL_LINE_LOOP,
                                 "loop");
            });
});

}  // namespace
}  // namespace texcoord::cases
