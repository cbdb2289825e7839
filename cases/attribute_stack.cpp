// PushAttrib and PopAttrib.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

const Cases kAttributeStack([](Suite& suite) {
  suite.add("AttribStack.Restores", {Rule::Att1, Rule::Att2},
            "A pop of CURRENT_BIT undoes any setter on any set, whichever unit is active.", [](Case& c) {
              for (const Setter* setter : settersOf(c)) {
                const Program all = forEach(c.sets(), [&](int set) { return Phrase{sample(*setter, set)}; });
                const std::string name(setter->shortName());
                c.check(name, {presetAll(c), activeTexture(1), pushed({all, activeTexture(0)}), queryAll(c)});
                c.check(name + "-saved", {all, pushed(presetAll(c)), queryAll(c)});
              }
              c.checkEachSet("all-bits", [](int set) {
                return Phrase{preset(set), pushed(Mask::All, write(set)), query(set)};
              });
              c.checkEachSet("same-again", [](int set) {
                return Phrase{preset(set), pushed(write(set)), write(set), query(set)};
              });
              c.checkEachSet("list-writes", [](int set) {
                return Phrase{list(1, write(set)), preset(set), pushed(callList(1)), query(set)};
              });
              c.checkEachSet("in-list", [](int set) {
                return Phrase{list(1, pushed(write(set))), preset(set), callList(1), query(set)};
              });
              if (c.capabilities.sets > c.capabilities.units) {
                const int set = c.capabilities.sets - 1;
                c.record(Rule::Att2, "A set past the units, pushed as (1, 2, 3, 4), pops as",
                         {set4(set, {1, 2, 3, 4}), pushed(write(set)), query(set)});
              }
            });

  suite.add("AttribStack.AroundLists", {Rule::Att1, Rule::Dl1, Rule::Dl2},
            "A pop undoes what a list's vertices wrote, and works in a list that is being executed.",
            [](Case& c) {
              for (const int set : c.sets()) {
                const auto check = [&](const char* name, const Phrase& program) {
                  c.check(fmt::format("{}-set{}", name, set),
                          {activeTexture(set), preset(set), program, query(set)});
                };
                const Phrase written = primitive(GL_POINTS, {write(set), vertex(0)});
                check("called", {list(1, written), pushed(callList(1))});
                check("executed", pushed(executedList(1, written)));
                check("in-executed", executedList(1, pushed(write(set))));
                check("pop-called", {list(1, popAttrib()), pushAttrib(), write(set), callList(1)});
                check("same-after-pop", {list(1, {pushed(write(set)), write(set)}), callList(1)});
              }
            });

  suite.add("AttribStack.RestoresRaster", {Rule::Att1}, "A pop of CURRENT_BIT restores the raster copies.",
            [](Case& c) {
              const Program others = forEach(c.sets(), [](int set) { return Phrase{write(set)}; });
              c.check("written-inside",
                      {presetAll(c), rasterPos(), pushed({others, rasterPos()}), queryAllRaster(c)});
            });

  suite.add("AttribStack.RestoresRasterAlone", {Rule::Att1},
            "The raster copies are restored even if no set changed since the push.", [](Case& c) {
              c.check("raster-pos", {presetAll(c), pushed(rasterPos()), queryAllRaster(c)});
              c.check("window-pos", {presetAll(c), pushed(windowPos()), queryAllRaster(c)});
            });

  suite.add("AttribStack.Nests", {Rule::Att1},
            "Each pop restores its own push, down to the least depth that GL promises.", [](Case& c) {
              c.checkEachSet("", [](int set) {
                Phrase nest = preset(set);
                for (int depth = 15; depth >= 0; --depth)
                  nest = {write(set, depth), pushed(nest), query(set), preset(set)};
                return nest;
              });
            });

  suite.add("AttribStack.PopsInARow", {Rule::Att1},
            "An outer pop restores its values when nothing changed since the inner pop.", [](Case& c) {
              c.checkEachSet("", [](int set) {
                return Phrase{set4(set, {1, 2, 3, 4}), pushed({set4(set, {5, 6, 7, 8}), pushed({})}),
                              expect(set, {1, 2, 3, 4})};
              });
            });

  suite.add("AttribStack.OtherMasks", {Rule::Att3},
            "No other mask saves the sets, and neither does PushClientAttrib.", [](Case& c) {
              for (const Mask mask : {Mask::Nothing, Mask::Fog, Mask::Texture, Mask::AllButCurrent}) {
                c.checkEachSet(std::string(choiceOf(pushAttrib(mask))), [&](int set) {
                  return Phrase{preset(set), pushed(mask, write(set)), query(set)};
                });
              }
              c.checkEachSet("client", [](int set) {
                return Phrase{preset(set), clientPushed(write(set)), query(set)};
              });
            });

  suite.add("AttribStack.AroundOtherPush", {Rule::Att1, Rule::Att3},
            "An inner push of other state neither saves the sets nor hides their change.", [](Case& c) {
              for (const Mask inner : {Mask::Nothing, Mask::Fog}) {
                const std::string name(choiceOf(pushAttrib(inner)));
                c.checkEachSet(name + "-after", [&](int set) {
                  return Phrase{activeTexture(set), preset(set),
                                pushed({write(set), pushed(inner, {}), query(set)}), query(set)};
                });
                c.checkEachSet(name + "-before", [&](int set) {
                  return Phrase{activeTexture(set), preset(set), pushed(pushed(inner, write(set))),
                                query(set)};
                });
              }
            });

  suite.add("AttribStack.PopHolds", {Rule::Att1},
            "What a pop undid does not come back with the next change of state.", [](Case& c) {
              c.checkEachSet("", [](int set) {
                return Phrase{pushed(write(set)), pause(Pause::FlatShading), query(set)};
              });
              c.checkEachSet("inside-begin", [](int set) {
                return Phrase{preset(set), pushed(primitive(GL_POINTS, write(set))), query(set)};
              });
            });

  addWatched(suite, "AttribStack.RestoresSize", {Rule::Att1},
             "A vertex gets all four restored components, also after a shorter form.",
             [](Case& c, const Watcher& watcher) {
               const Phrase shortened = pushed({pause(Pause::Flush), writeWatched(c, 0, plainSetter(1))});
               c.check("flushed", watcher.around(c, {presetAll(c), shortened, point(0)}));
             });

  addWatched(suite, "AttribStack.Drawn", {Rule::Att1}, "Restored values reach the next vertex.",
             [](Case& c, const Watcher& watcher) {
               const Phrase restored = {presetAll(c), pushed({writeWatched(c, 0), point(4)})};
               c.check("immediate", watcher.around(c, {restored, point(0)}));
               c.check("arrays", watcher.around(c, {positions(), restored, draw(GL_POINTS, 2)}));
               c.check("same-again", watcher.around(c, {restored, writeWatched(c, 0), point(0)}));
             });
});

}  // namespace
}  // namespace texcoord::cases
