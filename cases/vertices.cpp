// Immediate mode: which values each vertex carries.
#include <algorithm>

#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

constexpr int kLongPrimitive = 100'000;
// Still several times any vertex buffer that we know of.
constexpr int kFairlyLongPrimitive = 12'000;

// A few sets change before each vertex, in turn; the rest must carry over, across every overflow.
Program longPrimitive(const Case& c, GLenum primitive, int vertices) {
  constexpr int kPerRound = 12;
  Program program = Program{begin(primitive)} + writeWatched(c, 0);
  if (primitive == GL_TRIANGLE_FAN) program.push_back(vertexAt(pixelPosition(64, 64)));
  // An odd start keeps the shapes from lining up with the rounds.
  program += {corner(primitive, 14), repeat(vertices / kPerRound + 1)};
  for (int i = 0; i < kPerRound; ++i) {
    const int set = i % 2 == 0 ? 0 : 1 + i / 2 % std::max(c.lastWatchedSet(), 1);
    program += {sample(plainSetter(4), i == kPerRound - 1 ? c.lastWatchedSet() : std::min(set, c.lastWatchedSet()), i), corner(primitive, i)};
  }
  return program + Program{endRepeat(), end()};
}

void checkLongPrimitives(Case& c, const Watcher& watcher) {
  for (const auto& [primitive, name] : allPrimitives()) {
    // No polygon that long is convex within the precision of its positions.
    if (primitive == GL_POLYGON) continue;
    // Transform feedback sees every set, so where it exists two types are enough for the fixed-function path.
    const bool coveredElsewhere = &watcher == &kFeedback && c.capabilities.has(Feature::Gl30);
    if (coveredElsewhere && primitive != GL_POINTS && primitive != GL_TRIANGLE_STRIP) continue;
    const Program body = longPrimitive(c, primitive, primitive == GL_POINTS ? kLongPrimitive : kFairlyLongPrimitive);
    c.check(name, watcher.around(c, body, primitive) + queryAll(c));
  }
  c.check("list", Program{newList(1)} + longPrimitive(c, GL_POINTS, kFairlyLongPrimitive) + Program{endList()} + watcher.around(c, {callList(1)}) + queryAll(c));
}

const Cases kVertices([](Suite& suite) {
  suite.add("BeginEnd.LastWriteStays", {Rule::Err2, Rule::Vtx3, Rule::Set2, Rule::Tgt1, Rule::Tgt2},
            "A setter works between Begin and End, even in a pair without vertices.", everySetter, [](Case& c, const Setter& setter) {
              c.checkEachSet("", [&](int set) {
                return presetAll(c) + Program{activeTexture((set + 1) % c.capabilities.sets), begin(allPrimitives()[(set + setter.index()) % 10].mode), sample(setter, set), end()} + queryAll(c);
              });
            });

  addWatched(suite, "Vertices.EverySetter", {Rule::Vtx1, Rule::Set2, Rule::Num1}, "Each setter reaches the next vertex, from inside Begin/End and from outside.",
             [](Case& c, const Watcher& watcher) {
               for (const Setter* setter : settersOf(c)) {
                 const std::string name(setter->shortName());
                 c.check(name + "-inside", watcher.around(c, pointAfterEach(c, {presetAll(c), writeWatched(c, 0, *setter), writeWatched(c, 1, *setter), {}})));
                 c.check(name + "-outside", watcher.around(c, presetAll(c) + writeWatched(c, 2, *setter) + pointAfterEach(c, {{}})));
               }
             });

  addWatched(suite, "Vertices.Precision", {Rule::Num1, Rule::Num2, Rule::Set6}, "Vertices carry values of any size and sign at full precision, undivided.",
             [](Case& c, const Watcher& watcher) {
               std::vector<Program> points;
               for (const double scale : {1.0, -1.0, 1000.0, 1 / 1024.0, 0.0, 30000.0, -4e9}) {
                 for (const double fraction : {0x1p-14 - 0x1p-22, 0x1p-13 + 0x1p-14}) {
                   points.push_back(forEach(c.watchedSets(), [&](int set) {
                     Vec4 values = {1 + fraction, 1 + 3 * fraction, 1.0078125 + fraction, 1.015625 + fraction};
                     std::rotate(values.begin(), values.begin() + set % 4, values.end());
                     for (double& value : values) value *= scale;
                     return Program{set4(set, values)};
                   }));
                 }
               }
               Program inside = {begin(GL_POINTS)};
               Program outside;
               for (int i = 0; i < std::ssize(points); ++i) {
                 inside += points[i] + Program{vertex(i)};
                 outside += points[i] + Program{begin(GL_POINTS), vertex(i), end()};
               }
               c.check("inside", watcher.around(c, inside + Program{end()}));
               c.check("outside", watcher.around(c, outside));
             });

  addWatched(suite, "Vertices.Primitives", {Rule::Vtx1, Rule::Vtx2, Rule::Vtx3, Rule::Vtx5, Rule::Pix8},
             "In every primitive type each vertex takes the sets as they stand, and unwritten sets carry over.", [](Case& c, const Watcher& watcher) {
               for (const auto& [primitive, name] : allPrimitives()) {
                 if (!watcher.sees(primitive)) continue;
                 const GLenum mode = primitive;
                 const auto check = [&, label = std::string(name)](const std::string& kind, const std::function<Program(int)>& before) {
                   const Program vertices = forEach(upTo(9), [&](int i) { return before(i) + Program{corner(mode, i)}; });
                   c.check(label + kind, presetAll(c) + watcher.around(c, Program{begin(mode)} + vertices + writeWatched(c, 11) + Program{end(), query(0)}, mode) + queryAll(c));
                 };
                 check("", [&](int i) { return writeWatched(c, i); });
                 for (const int first : {1, 2, 3, 5}) {
                   check(fmt::format("-from{}", first), [&](int i) { return i >= first && (i - first) % 3 == 0 ? writeWatched(c, i) : Program{}; });
                 }
               }
               if (watcher.sees(GL_POLYGON)) {
                 c.check("rect", presetAll(c) + watcher.around(c, {rect({-0.5, -0.5, 0.5, 0.25})}, GL_POLYGON) + queryAll(c));
                 const Program triangle = forEach(upTo(3), [&](int i) { return writeWatched(c, i) + Program{vertex(i)}; });
                 c.check("flat", Program{pause(Pause::FlatShading)} + watcher.around(c, Program{begin(GL_TRIANGLES)} + triangle + Program{end()}, GL_TRIANGLES));
               }
               c.check("pairs", watcher.around(c, forEach(upTo(6), [&](int i) {
                 const Program write = writeWatched(c, i);
                 return i % 2 == 0 ? write + Program{begin(GL_POINTS), vertex(i), end()} : Program{begin(GL_POINTS), vertex(i)} + write + Program{end()};
               })));
             });

  addWatched(suite, "Vertices.Mixed", {Rule::Vtx4, Rule::Vtx2}, "Sizes, types and sets may change from one vertex to the next.", [](Case& c, const Watcher& watcher) {
    const std::vector<const Setter*> setters = settersOf(c);
    const auto mixed = [&](const char* label, int vertices, const std::function<Program(int)>& before) {
      const Program body = forEach(upTo(vertices), [&](int i) { return before(i) + Program{vertex(i)}; });
      c.check(label, presetAll(c) + Program{settle()} + watcher.around(c, Program{begin(GL_POINTS)} + body + Program{end()}) + queryAll(c));
    };
    mixed("growing", 4, [&](int i) { return writeWatched(c, i, plainSetter(1 + i)); });
    mixed("shrinking", 16, [&](int i) {
      return forEach(c.watchedSets(), [&](int set) { return Program{sample(*setters[(i * setters.size() + 5 * set) / 19], set, i)}; });
    });
    mixed("joining", 4, [&](int i) {
      const int sets[] = {c.lastWatchedSet(), 0, c.lastWatchedSet() / 2, 0};
      return Program{sample(plainSetter(4), sets[i], i)};
    });
  });

  for (const Watcher* watcher : {&kFeedback, &kTransformFeedback}) {
    suite.add(fmt::format("Vertices.Long/{}", watcher->name), {Rule::Vtx1, Rule::Vtx2}, "Every vertex of a primitive that overflows the driver's buffers is right.",
              [watcher](Case& c) { checkLongPrimitives(c, *watcher); });
  }
});

}  // namespace
}  // namespace texcoord::cases
