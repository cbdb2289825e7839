// What the vertices of a display list carry.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

// The list is compiled with one set of values current, and called with another.
Phrase called(const Case& c, const Watcher& watcher, const Phrase& body, GLenum mode = GL_POINTS) {
  return {writeWatched(c, 9), list(1, body), presetAll(c), watcher.around(c, callList(1), mode), queryAll(c)};
}

void checkGrowingLayout(Case& c, const Watcher& watcher, GLenum mode, const std::string& name) {
  for (int leading = 1; leading <= 4; ++leading) {
    const Phrase body = primitiveAfterEach(mode, 8, [&](int i) {
      return Phrase{onlyIf(i == leading, write(0)), onlyIf(i == leading + 1, write(c.lastWatchedSet()))};
    });
    c.check(fmt::format("{}-after{}", name, leading),
            {list(1, body), presetAll(c), watcher.around(c, callList(1), mode), queryAll(c)});
  }
}

void checkOwnValues(Case& c, const Watcher& watcher) {
  for (const Setter* setter : settersOf(c)) {
    c.check(
        std::string(setter->shortName()),
        called(c, watcher, pointAfterEach(c, {writeWatched(c, 0, *setter), writeWatched(c, 1, *setter)})));
  }
  for (const auto& [mode, name] : primitives()) {
    c.check(name,
            called(c, watcher, primitiveAfterEach(mode, 8, [&](int i) { return writeWatched(c, i); }), mode));
    c.check(fmt::format("{}-call-time", name), called(c, watcher, plainPrimitive(mode, 8), mode));
  }
  c.check("size-change",
          called(c, watcher, {writeWatched(c, 0, plainSetter(2)), point(0), writeWatched(c, 1), point(1)}));
  c.check("executed",
          {watcher.around(c, executedList(1, pointAfterEach(c, {writeWatched(c, 0), writeWatched(c, 1)}))),
           queryAll(c)});
}

void checkBesideArrays(Case& c, const Watcher& watcher) {
  const Program arrays = forEach(
      c.watchedSets(), [](int set) { return Phrase{array(set, Type::Float, 4, preset(set).values)}; });
  const Program otherArrays =
      forEach(c.watchedSets(), [](int set) { return Phrase{array(set, Type::Float, 4, {1, 2, 3, 4})}; });
  c.check("arrays-copied",
          {positions(), arrays, list(1, draw(GL_POINTS, 3)), otherArrays, watcher.around(c, callList(1))});
  c.check("then-arrays", {positions(), list(1, point(8)), writeWatched(c, 0), arrays,
                          watcher.around(c, {callList(1), draw(GL_POINTS, 2)}),
                          watcher.around(c, {draw(GL_POINTS, 2), writeWatched(c, 1), callList(1)})});
}

const Cases kListVertices([](Suite& suite) {
  addWatched(suite, "Lists.Vertices", {Rule::Dl2, Rule::Dl4, Rule::Dl3},
             "A list's vertices carry what it wrote, and otherwise the values at the time of the call.",
             [](Case& c, const Watcher& watcher) {
               checkOwnValues(c, watcher);
               checkBesideArrays(c, watcher);
             });

  addWatched(suite, "Lists.WithinPrimitive", {Rule::Dl2},
             "A list may supply the setters or the vertices of a primitive that is open.",
             [](Case& c, const Watcher& watcher) {
               const Phrase setters = {list(1, writeWatched(c, 0)), presetAll(c)};
               const Phrase caller = primitive(GL_POINTS, {vertex(0), callList(1), vertex(1), vertex(2)});
               c.check("setters", {setters, watcher.around(c, caller), queryAll(c)});
               c.check("nested", {setters, list(2, caller), watcher.around(c, callList(2)), queryAll(c)});
               c.check("vertices", {list(1, {writeWatched(c, 0), vertex(5), writeWatched(c, 1), vertex(6)}),
                                    presetAll(c), watcher.around(c, caller), queryAll(c)});
             });

  addWatched(suite, "Lists.LayoutGrows", {Rule::Dl4, Rule::Vtx2},
             "Vertices before a list's first write of a set carry its value at the time of the call.",
             [](Case& c, const Watcher& watcher) {
               for (const auto& [mode, name] : primitives()) checkGrowingLayout(c, watcher, mode, name);
             });

  // One subcase, since a driver's store of vertices only grows.
  addWatched(suite, "Lists.FirstOfAContext", {Rule::Dl4, Rule::Vtx2},
             "A set may join a primitive of the first list that a context compiles.",
             [](Case& c, const Watcher& watcher) {
               const Phrase quad = primitiveAfterEach(
                   GL_QUADS, 4, [&](int i) { return onlyIf(i == 3, {write(0), write(c.lastWatchedSet())}); });
               c.check("quad", called(c, watcher, quad, GL_QUADS));
             });

  addWatched(suite, "Lists.SizeGrows", {Rule::Vtx4, Rule::Dl2},
             "Within a list's primitive, a longer form leaves the earlier vertices as they were.",
             [](Case& c, const Watcher& watcher) {
               for (const auto& [mode, name] : primitives()) {
                 for (const int leading : {3, 4}) {
                   const Phrase body = primitiveAfterEach(mode, 8, [&](int i) {
                     return Phrase{onlyIf(i == 0, writeWatched(c, 1, plainSetter(2))),
                                   onlyIf(i == leading, writeWatched(c, 2))};
                   });
                   c.check(fmt::format("{}-after{}", name, leading),
                           called(c, watcher, {writeWatched(c, 0, plainSetter(2)), body}, mode));
                 }
               }
             });

  addWatched(suite, "Lists.WriteBetweenPrimitives", {Rule::Dl2, Rule::Vtx2},
             "A list's primitive takes the list's last write, wherever that was.",
             [](Case& c, const Watcher& watcher) {
               const Phrase written = primitive(GL_POINTS, {writeWatched(c, 0), vertex(0)});
               c.check("outside", called(c, watcher, {written, writeWatched(c, 1), point(1)}));
               c.check("in-the-first", called(c, watcher, {written, point(1)}));
               c.check("in-the-second", called(c, watcher, {point(1), written}));
               c.check("by-a-call",
                       {list(2, writeWatched(c, 1)), called(c, watcher, {written, callList(2), point(1)})});
               c.check("by-a-pop", called(c, watcher, {pushed(written), point(1)}));
             });

  addWatched(suite, "Lists.CalledTwice", {Rule::Dl4},
             "Each call of a list takes the sets as they then stand.", [](Case& c, const Watcher& watcher) {
               const Phrase twice = {writeWatched(c, 0), callList(1), writeWatched(c, 1), callList(1)};
               c.check("point", {list(1, point(0)), watcher.around(c, twice), queryAll(c)});
             });

  addWatched(suite, "Lists.AfterAnotherList", {Rule::Dl4, Rule::Dl1},
             "What one list wrote while it was compiled is nothing to the next.",
             [](Case& c, const Watcher& watcher) {
               const Phrase late = primitive(GL_POINTS, {vertex(0), writeWatched(c, 1), vertex(1)});
               const Phrase written = primitive(GL_POINTS, {writeWatched(c, 0), vertex(2)});
               c.check("setters", {list(2, writeWatched(c, 0)), called(c, watcher, late)});
               c.check("vertices", {list(2, written), called(c, watcher, point(0))});
             });

  suite.add("Lists.LineLoop", {Rule::Dl4, Rule::Vtx2},
            "The same for a line loop, which must also keep its vertices.", [](Case& c) {
              checkGrowingLayout(c, kShader, GL_LINE_LOOP, "loop");
              checkGrowingLayout(c, kFixed, GL_LINE_LOOP, "fixed");
            });
});

}  // namespace
}  // namespace texcoord::cases
