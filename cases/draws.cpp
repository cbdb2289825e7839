// Each array draw command, with the current values and with arrays.
#include "cases/phrases.h"
#include "harness/program/arrays.h"
#include "harness/program/command_table.h"

namespace texcoord::cases {
namespace {

// Four points from `first` on, using all that the call can do.
Command points(DrawCall call, int first) {
  return draw(GL_POINTS, 4, call)
      .with(field::first, first)
      .with(field::reversed, true)
      .with(field::split, 1)
      .with(field::twoInstances, true);
}

void forEachCall(const std::function<void(DrawCall, const std::string& name)>& visit) {
  for (const Choice& choice : choicesOf(Op::Draw))
    visit(static_cast<DrawCall>(&choice - choicesOf(Op::Draw).data()), std::string(choice.name));
}

Command bufferedPositions() { return positions().with(field::inBuffer, true); }

// The second draw must notice that the values changed.
Phrase drawnTwice(const Case& c, const Command& first) {
  return {writeWatched(c, 0), first, writeWatched(c, 1), first.with(field::first, 9)};
}

const Cases kDraws([](Suite& suite) {
  addWatched(suite, "Draws.CurrentValues", {Rule::Arr10, Rule::Arr1},
             "Each draw command takes the current sets, whether its other arrays are in buffers or not.",
             [](Case& c, const Watcher& watcher) {
               forEachCall([&](DrawCall call, const std::string& name) {
                 const Command buffered = points(call, 2).with(field::inBuffer, true);
                 c.check(name + "-buffers",
                         {bufferedPositions(), watcher.around(c, drawnTwice(c, buffered)), queryAll(c)});
                 if ((traitsOf(call) & kIndirect) != 0) return;
                 c.check(name, {positions(), watcher.around(c, drawnTwice(c, points(call, 2))), queryAll(c)});
               });
             });

  addWatched(suite, "Draws.FromArrays", {Rule::Arr10, Rule::Arr2},
             "Each draw command reads the elements that it names from each set's array.",
             [](Case& c, const Watcher& watcher) {
               const int last = c.lastWatchedSet();
               forEachCall([&](DrawCall call, const std::string& name) {
                 const auto drawn = [&](IndexType indices, bool inBuffer) {
                   return watcher.around(
                       c, points(call, 5).with(field::indexType, indices).with(field::inBuffer, inBuffer));
                 };
                 c.check(name + "-buffers",
                         {presetAll(c), bufferedPositions(), floatArray(0, Source::Buffer),
                          floatArray(last, Source::StridedBuffer), drawn(IndexType::Short, true)});
                 if ((traitsOf(call) & kIndirect) != 0) return;
                 const Phrase arrays = {presetAll(c), positions(), floatArray(0),
                                        floatArray(last, Source::Strided)};
                 c.check(name, {arrays, drawn(IndexType::Byte, false)});
                 if ((traitsOf(call) & kIndexed) != 0)
                   c.check(name + "-int", {arrays, drawn(IndexType::Int, true)});
               });
             });

  addWatched(suite, "Draws.InLists", {Rule::Dl3, Rule::Dl4, Rule::Arr10},
             "A list keeps a draw's elements, and takes the other sets when it is called.",
             [](Case& c, const Watcher& watcher) {
               forEachCall([&](DrawCall call, const std::string& name) {
                 if ((traitsOf(call) & kNotInLists) != 0) return;
                 c.check(name,
                         {positions(), floatArray(c.lastWatchedSet()), list(1, points(call, 3)),
                          disableArray(c.lastWatchedSet()), presetAll(c), watcher.around(c, callList(1))});
               });
             });

  addWatched(
      suite, "Draws.Restart", {Rule::Arr11},
      "Vertices on both sides of a primitive restart carry their sets.", [](Case& c, const Watcher& watcher) {
        for (const auto& [restart, name] : {std::pair{Restart::Index, "index"},
                                            {Restart::FixedIndex, "fixed-index"},
                                            {Restart::Nv, "nv"}}) {
          const Command strips =
              draw(GL_LINE_STRIP, 6, DrawCall::Elements).with(field::restart, restart).with(field::split, 3);
          c.check(name, {positions(), watcher.around(c, drawnTwice(c, strips), GL_LINES)});
          c.check(fmt::format("{}-arrays", name),
                  {presetAll(c), positions(), floatArray(0), watcher.around(c, strips, GL_LINES)});
        }
        const Phrase strips =
            primitive(GL_LINE_STRIP, {writeWatched(c, 0), vertex(0), writeWatched(c, 1), vertex(1), restart(),
                                      vertex(2), writeWatched(c, 2), vertex(3)});
        c.check("immediate", {watcher.around(c, strips, GL_LINES), queryAll(c)});
      });

  addWatched(
      suite, "Draws.Locked", {Rule::Arr12},
      "Draws from locked arrays follow the sets and matrices that change between them.",
      [](Case& c, const Watcher& watcher) {
        const Command again = draw(GL_POINTS, 3, DrawCall::Elements);
        c.check("values", {positions(), watcher.around(c, locked({writeWatched(c, 0), draw(GL_POINTS, 4),
                                                                  writeWatched(c, 1), again}))});
        c.check("matrix",
                {positions(), floatArray(0), textureMatrix(0, Matrix::Scale),
                 watcher.around(c, locked({draw(GL_POINTS, 4), textureMatrix(0, Matrix::Dense), again}))});
      });

  addWatched(suite, "Draws.BetweenObjects", {Rule::Arr9, Rule::Arr1, Rule::Arr2},
             "Each draw takes a set from an array only if the bound vertex array object enables it.",
             [](Case& c, const Watcher& watcher) {
               for (const int fed : {0, 1}) {
                 const auto from = [](int object, int first) {
                   return Phrase{bindVertexArray(object), draw(GL_POINTS, 2).with(field::first, first)};
                 };
                 c.check(fmt::format("array-in-object{}", fed),
                         {bindVertexArray(1 - fed), bufferedPositions(), bindVertexArray(fed),
                          bufferedPositions(), floatArray(c.lastWatchedSet(), Source::Buffer), presetAll(c),
                          watcher.around(
                              c, {from(1 - fed, 0), from(fed, 2), writeWatched(c, 0), from(1 - fed, 4)})});
               }
             });
});

}  // namespace
}  // namespace texcoord::cases
