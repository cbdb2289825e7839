// Immediate mode: which values each vertex carries.
#include <algorithm>

#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

constexpr int kLongPrimitive = 100'000;
// Still several times any vertex buffer that we know of.
constexpr int kFairlyLongPrimitive = 12'000;

// Set 1 is written only before Begin and set 2 only once, so both must carry over across every overflow. The
// others change before each vertex: all of them if `busy`, or else the first and the last.
Program longPrimitive(const Case& c, GLenum primitive, int vertices, bool busy = false) {
  const int last = c.lastWatchedSet();
  const auto write = [&](int salt, bool all) {
    return forEach(c.watchedSets(), [&](int set) {
      return set == 0 || set == last || (all && set > (salt == 0 ? 1 : 2))
                 ? Program{sample(plainSetter(4), set, salt)}
                 : Program{};
    });
  };
  Program program = Program{preset(1), begin(primitive)} + write(0, true);
  // One vertex ahead of the loop is a fan's hub, and keeps other shapes from lining up with the rounds.
  program += {vertexAt(pixelPosition(64, 64)), repeat(vertices / 4)};
  for (int i = 0; i < 4; ++i) program += write(1 + i, busy) + Program{corner(primitive, 2 + i)};
  return program + Program{endRepeat(), end()};
}

// Pixels cannot tell so many vertices apart.
Program watchedLong(const Case& c, const Watcher& watcher, const Program& body, GLenum primitive) {
  return watcher.around(c, body,
                        primitive == GL_POINTS && !c.capabilities.has(Feature::Gl30) ? GL_LINES : primitive) +
         queryAll(c);
}

void checkPrimitive(Case& c, const Watcher& watcher, GLenum primitive, const std::string& name) {
  const auto check = [&](const std::string& kind, const std::function<Program(int)>& before) {
    const Program vertices =
        forEach(upTo(9), [&](int i) { return before(i) + Program{corner(primitive, i)}; });
    c.check(name + kind,
            presetAll(c) + Program{settle()} +
                watcher.around(
                    c, Program{begin(primitive)} + vertices + writeWatched(c, 11) + Program{end(), query(0)},
                    primitive) +
                queryAll(c));
  };
  check("", [&](int i) { return writeWatched(c, i); });
  // Set 0 joins the primitive midway, and then all the others.
  for (const int first : {1, 2, 3, 5}) {
    check(fmt::format("-from{}", first), [&](int i) {
      return i == first       ? Program{sample(plainSetter(4), 0)}
             : i == first + 3 ? writeWatched(c, i)
                              : Program{};
    });
  }
}

const Cases kVertices([](Suite& suite) {
  suite.add("BeginEnd.LastWriteStays", {Rule::Err2, Rule::Vtx3, Rule::Set2, Rule::Tgt1, Rule::Tgt2},
            "A setter works between Begin and End, even in a pair without vertices.", desktopSetters,
            [](Case& c, const Setter& setter) {
              c.checkEachSet("", [&](int set) {
                return presetAll(c) +
                       Program{activeTexture((set + 1) % c.capabilities.sets),
                               begin(primitives()[(set + setter.index()) % primitives().size()].mode),
                               sample(setter, set), end()} +
                       queryAll(c);
              });
            });

  addWatched(
      suite, "Vertices.EverySetter", {Rule::Vtx1, Rule::Vtx3, Rule::Set2, Rule::Num1},
      "Each setter reaches the next vertex, from inside Begin/End and from outside.",
      [](Case& c, const Watcher& watcher) {
        for (const Setter* setter : settersOf(c)) {
          const std::string name(setter->shortName());
          c.check(
              name + "-inside",
              watcher.around(
                  c, pointAfterEach(
                         c, {presetAll(c), writeWatched(c, 0, *setter), writeWatched(c, 1, *setter), {}})));
          c.check(name + "-outside",
                  watcher.around(c, presetAll(c) + writeWatched(c, 2, *setter) + pointAfterEach(c, {{}})));
        }
      },
      {&kFixed, &kShader, &kFeedback});

  addWatched(
      suite, "Vertices.Precision", {Rule::Num1, Rule::Num2, Rule::Set6},
      "Vertices carry values of any size and sign at full precision, undivided.",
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
      },
      {&kFixed, &kShader, &kFeedback});

  addWatched(
      suite, "Vertices.Primitives", {Rule::Vtx1, Rule::Vtx2, Rule::Vtx3, Rule::Vtx5, Rule::Pix8},
      "In every primitive type each vertex takes the sets as they stand, and unwritten sets carry over.",
      [](Case& c, const Watcher& watcher) {
        for (const auto& [primitive, name] : primitives()) checkPrimitive(c, watcher, primitive, name);
        c.check("rect",
                presetAll(c) + watcher.around(c, {rect({-0.5, -0.5, 0.5, 0.25})}, GL_POLYGON) + queryAll(c));
        const Program triangle =
            forEach(upTo(3), [&](int i) { return writeWatched(c, i) + Program{vertex(i)}; });
        c.check("flat", Program{pause(Pause::FlatShading)} +
                            watcher.around(c, Program{begin(GL_TRIANGLES)} + triangle + Program{end()},
                                           GL_TRIANGLES));
        c.check("pairs", watcher.around(c, forEach(upTo(6), [&](int i) {
                                          const Program write = writeWatched(c, i);
                                          return i % 2 == 0
                                                     ? write + Program{begin(GL_POINTS), vertex(i), end()}
                                                     : Program{begin(GL_POINTS), vertex(i)} + write +
                                                           Program{end()};
                                        })));
      });

  addWatched(
      suite, "Vertices.Mixed", {Rule::Vtx4, Rule::Vtx2},
      "Sizes, types and sets may change from one vertex to the next.", [](Case& c, const Watcher& watcher) {
        const std::vector<const Setter*> setters = settersOf(c);
        const auto mixed = [&](const char* label, int vertices, const std::function<Program(int)>& before) {
          const Program body = forEach(upTo(vertices), [&](int i) { return before(i) + Program{vertex(i)}; });
          c.check(label, presetAll(c) + Program{settle()} +
                             watcher.around(c, Program{begin(GL_POINTS)} + body + Program{end()}) +
                             queryAll(c));
        };
        mixed("growing", 4, [&](int i) { return writeWatched(c, i, plainSetter(1 + i)); });
        mixed("shrinking", 16, [&](int i) {
          return forEach(c.watchedSets(), [&](int set) {
            return Program{sample(*setters[(4 * i + set / 2) * setters.size() / 64], set, i)};
          });
        });
        mixed("joining", 4, [&](int i) {
          const int sets[] = {c.lastWatchedSet(), 0, c.lastWatchedSet() / 2, 0};
          return Program{sample(plainSetter(4), sets[i], i)};
        });
      });

  suite.add("Vertices.AfterLateWrite", {Rule::Vtx1, Rule::Vtx3},
            "A write after a primitive's last vertex does not cost the next primitive its vertices.",
            [](Case& c) {
              const auto pointThenWrite = [](int i) {
                return Program{begin(GL_POINTS), vertex(i), sample(plainSetter(4), i), end()};
              };
              c.check("points", kFixed.around(c, pointThenWrite(0) + pointThenWrite(1)));
            });

  addWatched(suite, "Vertices.Long", {Rule::Dl2, Rule::Vtx1, Rule::Vtx2, Rule::Xfb1},
             "Every vertex of a primitive that overflows the driver's buffers is right.",
             [](Case& c, const Watcher& watcher) {
               for (const auto& [primitive, name] : primitives()) {
                 // No polygon that long is convex within the precision of its positions.
                 if (primitive == GL_POLYGON) continue;
                 c.check(name, watchedLong(c, watcher,
                                           longPrimitive(
                                               c, primitive,
                                               primitive == GL_POINTS ? kLongPrimitive : kFairlyLongPrimitive,
                                               primitive == GL_POINTS && &watcher == &kShader),
                                           primitive));
               }
               c.check("list", Program{newList(1)} + longPrimitive(c, GL_POINTS, kFairlyLongPrimitive) +
                                   Program{endList()} + watchedLong(c, watcher, {callList(1)}, GL_POINTS));
             },
             {&kFeedback, &kShader});

  suite.add(
      "Vertices.LineLoop", {Rule::Vtx1, Rule::Vtx2},
      "A line loop keeps its vertices and their values when sets join it, and when it is long.", [](Case& c) {
        const Watcher& watcher = c.capabilities.has(Feature::Gl30) ? kShader : kFeedback;
        checkPrimitive(c, watcher, GL_LINE_LOOP, "short");
        c.check("long",
                watchedLong(c, watcher, longPrimitive(c, GL_LINE_LOOP, kFairlyLongPrimitive), GL_LINE_LOOP));
      });
});

}  // namespace
}  // namespace texcoord::cases
