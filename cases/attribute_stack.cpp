// PushAttrib and PopAttrib.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

Command write(int set, int salt) { return sample(plainSetter(4), set, salt); }

const Cases kAttributeStack([](Suite& suite) {
  suite.add("AttribStack.Restores", {Rule::Att1, Rule::Att2},
            "A pop of CURRENT_BIT undoes any setter on any set, whichever unit is active.", [](Case& c) {
              for (const Setter* setter : settersOf(c)) {
                const Program all = forEach(c.sets(), [&](int set) { return Program{sample(*setter, set)}; });
                const std::string name(setter->shortName());
                c.check(name, presetAll(c) + Program{activeTexture(1), pushAttrib()} + all +
                                  Program{activeTexture(0), popAttrib()} + queryAll(c));
                c.check(name + "-saved",
                        all + Program{pushAttrib()} + presetAll(c) + Program{popAttrib()} + queryAll(c));
              }
              c.checkEachSet("all-bits", [&](int set) {
                return Program{preset(set), pushAttrib(Mask::All), write(set, 0), popAttrib(), query(set)};
              });
              c.checkEachSet("same-again", [&](int set) {
                return Program{preset(set), pushAttrib(),  write(set, 0),
                               popAttrib(), write(set, 0), query(set)};
              });
              c.checkEachSet("list-writes", [&](int set) {
                return Program{newList(1),   write(set, 0), endList(),   preset(set),
                               pushAttrib(), callList(1),   popAttrib(), query(set)};
              });
              c.checkEachSet("in-list", [&](int set) {
                return Program{newList(1), pushAttrib(), write(set, 0), popAttrib(),
                               endList(),  preset(set),  callList(1),   query(set)};
              });
              if (c.capabilities.sets > c.capabilities.units) {
                const int set = c.capabilities.sets - 1;
                c.record(Rule::Att2, "A set past the units, pushed as (1, 2, 3, 4), pops as",
                         {set4(set, {1, 2, 3, 4}), pushAttrib(), write(set, 0), popAttrib(), query(set)});
              }
            });

  suite.add("AttribStack.RestoresRaster", {Rule::Att1}, "A pop of CURRENT_BIT restores the raster copies.",
            [](Case& c) {
              const Program others = forEach(c.sets(), [](int set) { return Program{write(set, 0)}; });
              c.check("written-inside", presetAll(c) + Program{rasterPos(), pushAttrib()} + others +
                                            Program{rasterPos(), popAttrib()} + queryAllRaster(c));
            });

  suite.add("AttribStack.RestoresRasterAlone", {Rule::Att1},
            "The raster copies are restored even if no set changed since the push.", [](Case& c) {
              c.check("raster-pos",
                      presetAll(c) + Program{pushAttrib(), rasterPos(), popAttrib()} + queryAllRaster(c));
              c.check("window-pos",
                      presetAll(c) + Program{pushAttrib(), windowPos(), popAttrib()} + queryAllRaster(c));
            });

  suite.add("AttribStack.Nests", {Rule::Att1},
            "Each pop restores its own push, down to the least depth that GL promises.", [](Case& c) {
              c.checkEachSet("", [](int set) {
                return forEach(upTo(16),
                               [&](int depth) {
                                 return Program{write(set, depth), pushAttrib()};
                               }) +
                       Program{preset(set)} + forEach(upTo(16), [&](int) {
                         return Program{popAttrib(), query(set), preset(set)};
                       });
              });
            });

  suite.add("AttribStack.PopsInARow", {Rule::Att1},
            "An outer pop restores its values when nothing changed since the inner pop.", [](Case& c) {
              c.checkEachSet("", [](int set) {
                return Program{set4(set, {1, 2, 3, 4}),
                               pushAttrib(),
                               set4(set, {5, 6, 7, 8}),
                               pushAttrib(),
                               popAttrib(),
                               popAttrib(),
                               expect(set, {1, 2, 3, 4})};
              });
            });

  suite.add("AttribStack.OtherMasks", {Rule::Att3},
            "No other mask saves the sets, and neither does PushClientAttrib.", [](Case& c) {
              for (const Mask mask : {Mask::Nothing, Mask::Fog, Mask::Texture, Mask::AllButCurrent}) {
                c.checkEachSet(std::string(choiceOf(pushAttrib(mask))), [&](int set) {
                  return Program{preset(set), pushAttrib(mask), write(set, 0), popAttrib(), query(set)};
                });
              }
              c.checkEachSet("client", [](int set) {
                return Program{preset(set), pushClientAttrib(), write(set, 0), popClientAttrib(), query(set)};
              });
            });

  suite.add("AttribStack.AroundOtherPush", {Rule::Att1, Rule::Att3},
            "An inner push of other state neither saves the sets nor hides their change.", [](Case& c) {
              for (const Mask inner : {Mask::Nothing, Mask::Fog}) {
                const std::string name(choiceOf(pushAttrib(inner)));
                c.checkEachSet(name + "-after", [&](int set) {
                  return Program{activeTexture(set), preset(set),       pushAttrib(),
                                 write(set, 0),      pushAttrib(inner), popAttrib(),
                                 query(set),         popAttrib(),       query(set)};
                });
                c.checkEachSet(name + "-before", [&](int set) {
                  return Program{activeTexture(set), preset(set), pushAttrib(), pushAttrib(inner),
                                 write(set, 0),      popAttrib(), popAttrib(),  query(set)};
                });
              }
            });

  suite.add(
      "AttribStack.PopHolds", {Rule::Att1},
      "What a pop undid does not come back with the next change of state.", [](Case& c) {
        c.checkEachSet("", [](int set) {
          return Program{pushAttrib(), write(set, 0), popAttrib(), pause(Pause::FlatShading), query(set)};
        });
        c.checkEachSet("inside-begin", [](int set) {
          return Program{preset(set), pushAttrib(), begin(GL_POINTS), write(set, 0),
                         end(),       popAttrib(),  query(set)};
        });
      });

  addWatched(suite, "AttribStack.RestoresSize", {Rule::Att1},
             "A vertex gets all four restored components, also after a shorter form.",
             [](Case& c, const Watcher& watcher) {
               const Program shortened = presetAll(c) + Program{pushAttrib(), pause(Pause::Flush)} +
                                         writeWatched(c, 0, plainSetter(1));
               c.check("flushed", watcher.around(c, shortened + Program{popAttrib(), begin(GL_POINTS),
                                                                        vertex(0), end()}));
             });

  addWatched(suite, "AttribStack.Drawn", {Rule::Att1}, "Restored values reach the next vertex.",
             [](Case& c, const Watcher& watcher) {
               const Program changed = presetAll(c) + Program{pushAttrib()} + writeWatched(c, 0) +
                                       Program{begin(GL_POINTS), vertex(4), end(), popAttrib()};
               c.check("immediate", watcher.around(c, changed + Program{begin(GL_POINTS), vertex(0), end()}));
               c.check("arrays",
                       watcher.around(c, Program{positions()} + changed + Program{draw(GL_POINTS, 2)}));
               c.check("same-again", watcher.around(c, changed + writeWatched(c, 0) +
                                                           Program{begin(GL_POINTS), vertex(0), end()}));
             });
});

}  // namespace
}  // namespace texcoord::cases
