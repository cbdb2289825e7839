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
Phrase longPrimitive(const Case& c, GLenum mode, int vertices, bool busy = false) {
  const auto writes = [&](int salt, bool all) {
    return forEach(c.watchedSets(), [&](int set) {
      return onlyIf(set == 0 || set == c.lastWatchedSet() || (all && set > (salt == 0 ? 1 : 2)),
                    write(set, salt));
    });
  };
  // One vertex ahead of the loop is a fan's hub, and keeps other shapes from lining up with the rounds. A
  // strip of quads needs two, to stay convex.
  const Phrase ahead =
      mode == GL_QUAD_STRIP ? Phrase{corner(mode, 0), corner(mode, 1)} : vertexAt(pixelPosition(64, 64));
  const Program round =
      forEach(upTo(4), [&](int i) { return Phrase{writes(1 + i, busy), corner(mode, 2 + i)}; });
  return {preset(1), primitive(mode, {writes(0, true), ahead, repeated(vertices / 4, round)})};
}

// Pixels show only the last of so many vertices, so kFeedback and kShader come first.
Phrase watchedLong(const Case& c, const Watcher& watcher, const Phrase& body, GLenum mode) {
  return {watcher.around(c, body, mode), queryAll(c)};
}

// If `pending`, the presets come straight before Begin, while a batching driver still holds them.
void checkPrimitive(Case& c, const Watcher& watcher, GLenum mode, const std::string& name,
                    bool pending = false) {
  const auto check = [&](const std::string& kind, const std::function<Program(int)>& before) {
    const Program vertices = forEach(upTo(9), [&](int i) { return Phrase{before(i), corner(mode, i)}; });
    const Phrase body = {onlyIf(pending, presetAll(c)), primitive(mode, {vertices, writeWatched(c, 11)}),
                         query(0)};
    c.check(name + kind, {onlyIf(!pending, presetAll(c)), watcher.around(c, body, mode), queryAll(c)});
  };
  check("", [&](int i) { return writeWatched(c, i); });
  // Set 0 joins the primitive midway, and then all the others.
  for (const int first : {1, 2, 3, 5}) {
    check(fmt::format("-from{}", first), [&](int i) {
      return Phrase{onlyIf(i == first, write(0)), onlyIf(i == first + 3, writeWatched(c, i))};
    });
  }
}

void checkMixed(Case& c, const Watcher& watcher, bool pending) {
  const std::vector<const Setter*> setters = settersOf(c);
  const auto mixed = [&](const char* label, int vertices, const std::function<Program(int)>& before) {
    const Phrase body = {onlyIf(pending, presetAll(c)), primitiveAfterEach(GL_POINTS, vertices, before)};
    c.check(label, {onlyIf(!pending, presetAll(c)), watcher.around(c, body), queryAll(c)});
  };
  mixed("growing", 4, [&](int i) { return writeWatched(c, i, plainSetter(1 + i)); });
  mixed("shrinking", 16, [&](int i) {
    return forEach(c.watchedSets(), [&](int set) {
      return Phrase{sample(*setters[(4 * i + set / 2) * setters.size() / 64], set, i)};
    });
  });
  mixed("joining", 4, [&](int i) {
    const int sets[] = {c.lastWatchedSet(), 0, c.lastWatchedSet() / 2, 0};
    return Phrase{write(sets[i], i)};
  });
}

// Values of many sizes, each needing most of a float's bits.
std::vector<Program> preciseWrites(const Case& c) {
  std::vector<Program> writes;
  for (const double scale : {1.0, -1.0, 1000.0, 1 / 1024.0, 0.0, 30000.0, -4e9}) {
    for (const double fraction : {0x1p-14 - 0x1p-22, 0x1p-13 + 0x1p-14}) {
      writes.push_back(forEach(c.watchedSets(), [&](int set) {
        Vec4 values = {1 + fraction, 1 + 3 * fraction, 1.0078125 + fraction, 1.015625 + fraction};
        std::rotate(values.begin(), values.begin() + set % 4, values.end());
        for (double& value : values) value *= scale;
        return Phrase{set4(set, values)};
      }));
    }
  }
  return writes;
}

const Cases kVertices([](Suite& suite) {
  suite.add("BeginEnd.LastWriteStays", {Rule::Err2, Rule::Vtx3, Rule::Set2, Rule::Tgt1, Rule::Tgt2},
            "A setter works between Begin and End, even in a pair without vertices.", desktopSetters,
            [](Case& c, const Setter& setter) {
              c.checkEachSet("", [&](int set) {
                const GLenum mode = primitives()[(set + setter.index()) % primitives().size()].mode;
                return Phrase{presetAll(c), activeTexture((set + 1) % c.capabilities.sets),
                              primitive(mode, sample(setter, set)), queryAll(c)};
              });
            });

  addWatched(suite, "Vertices.EverySetter", {Rule::Vtx1, Rule::Vtx3, Rule::Set2, Rule::Num1},
             "Each setter reaches the next vertex, from inside Begin/End and from outside.",
             [](Case& c, const Watcher& watcher) {
               for (const Setter* setter : settersOf(c)) {
                 const std::string name(setter->shortName());
                 const auto writes = [&](int salt) { return writeWatched(c, salt, *setter); };
                 c.check(name + "-inside",
                         watcher.around(c, pointAfterEach(c, {presetAll(c), writes(0), writes(1), {}})));
                 c.check(name + "-outside",
                         watcher.around(c, {presetAll(c), writes(2), pointAfterEach(c, {{}})}));
               }
             },
             {&kFixed, &kShader, &kFeedback});

  addWatched(
      suite, "Vertices.Precision", {Rule::Num1, Rule::Num2, Rule::Set6},
      "Vertices carry values of any size and sign at full precision, undivided.",
      [](Case& c, const Watcher& watcher) {
        const std::vector<Program> writes = preciseWrites(c);
        const auto count = static_cast<int>(writes.size());
        c.check("inside",
                watcher.around(c, primitiveAfterEach(GL_POINTS, count, [&](int i) { return writes[i]; })));
        c.check("outside",
                watcher.around(c, forEach(upTo(count), [&](int i) { return Phrase{writes[i], point(i)}; })));
      },
      {&kFixed, &kShader, &kFeedback});

  addWatched(
      suite, "Vertices.Primitives", {Rule::Vtx1, Rule::Vtx2, Rule::Vtx3, Rule::Vtx5, Rule::Pix8},
      "In every primitive type each vertex takes the sets as they stand, and unwritten sets carry over.",
      [](Case& c, const Watcher& watcher) {
        const auto writes = [&](int i) { return writeWatched(c, i); };
        for (const auto& [mode, name] : primitives()) checkPrimitive(c, watcher, mode, name);
        c.check("rect",
                {presetAll(c), watcher.around(c, rect({-0.5, -0.5, 0.5, 0.25}), GL_POLYGON), queryAll(c)});
        c.check("flat", {pause(Pause::FlatShading),
                         watcher.around(c, primitiveAfterEach(GL_TRIANGLES, 3, writes), GL_TRIANGLES)});
        const auto beforeOrAfter = [&](int i) {
          return i % 2 == 0 ? Phrase{writes(i), point(i)} : primitive(GL_POINTS, {vertex(i), writes(i)});
        };
        c.check("pairs", watcher.around(c, forEach(upTo(6), beforeOrAfter)));
      });

  addWatched(suite, "Vertices.Mixed", {Rule::Vtx4, Rule::Vtx2},
             "Sizes, types and sets may change from one vertex to the next.",
             [](Case& c, const Watcher& watcher) { checkMixed(c, watcher, false); });

  addWatched(suite, "Vertices.PendingWrites", {Rule::Vtx1, Rule::Vtx2, Rule::Vtx4},
             "The same holds when the sets were written straight before Begin.",
             [](Case& c, const Watcher& watcher) {
               for (const auto& [mode, name] : primitives()) checkPrimitive(c, watcher, mode, name, true);
               checkPrimitive(c, watcher, GL_LINE_LOOP, "line-loop", true);
               checkMixed(c, watcher, true);
             });

  addWatched(suite, "Vertices.SizeShrinks", {Rule::Vtx4, Rule::Vtx1},
             "A shorter form within a primitive leaves the earlier vertices all four components.",
             [](Case& c, const Watcher& watcher) {
               for (const int size : {1, 2, 3}) {
                 const Phrase line =
                     primitive(GL_LINES, {vertex(0), writeWatched(c, 0, plainSetter(size)), vertex(1)});
                 c.check(fmt::format("size{}", size), {presetAll(c), watcher.around(c, line, GL_LINES)});
                 c.check(fmt::format("size{}-pending", size),
                         watcher.around(c, {presetAll(c), line}, GL_LINES));
               }
             });

  addWatched(suite, "Vertices.OtherVertexCalls", {Rule::Vtx6, Rule::Vtx1},
             "Generic attribute 0 issues a vertex with the current sets, as each form of Vertex does.",
             [](Case& c, const Watcher& watcher) {
               for (const auto& [call, name] :
                    {std::pair{VertexCall::AttributeZero, "attribute0"}, {VertexCall::Doubles, "doubles"}}) {
                 const auto at = [call = call](int i) { return vertex(i).with(field::vertexCall, call); };
                 const Phrase points =
                     primitive(GL_POINTS, {writeWatched(c, 0), vertex(0), at(1), writeWatched(c, 1), at(2)});
                 c.check(name, watcher.around(c, points));
                 c.check(fmt::format("{}-list", name), {list(1, points), watcher.around(c, callList(1))});
               }
             });

  suite.add("Vertices.Adjacency", {Rule::Vtx9},
            "The main vertices of a primitive with adjacency take the sets as they stand.", [](Case& c) {
              for (const auto& [mode, name] : {Primitive{kLinesAdjacency, "lines"},
                                               {kLineStripAdjacency, "line-strip"},
                                               {kTrianglesAdjacency, "triangles"},
                                               {kTriangleStripAdjacency, "triangle-strip"}})
                checkPrimitive(c, kFeedback, mode, name);
            });

  suite.add("Vertices.AfterLateWrite", {Rule::Vtx1, Rule::Vtx3},
            "A write after a primitive's last vertex does not cost the next primitive its vertices.",
            [](Case& c) {
              const auto pointThenWrite = [](int i) { return primitive(GL_POINTS, {vertex(i), write(i)}); };
              c.check("points", kFixed.around(c, {pointThenWrite(0), pointThenWrite(1)}));
            });

  addWatched(suite, "Vertices.Long", {Rule::Vtx1, Rule::Vtx2, Rule::Dl2},
             "Every vertex of a primitive that overflows the driver's buffers is right.",
             [](Case& c, const Watcher& watcher) {
               for (const auto& [mode, name] : primitives()) {
                 // No polygon that long is convex within the precision of its positions.
                 if (mode == GL_POLYGON) continue;
                 const bool points = mode == GL_POINTS;
                 const Phrase body = longPrimitive(c, mode, points ? kLongPrimitive : kFairlyLongPrimitive,
                                                   points && &watcher == &kShader);
                 c.check(name, watchedLong(c, watcher, body, mode));
               }
               c.check("list", {list(1, longPrimitive(c, GL_POINTS, kFairlyLongPrimitive)),
                                watchedLong(c, watcher, callList(1), GL_POINTS)});
             },
             {&kFeedback, &kShader});

  suite.add(
      "Vertices.LineLoop", {Rule::Vtx1, Rule::Vtx2},
      "A line loop keeps its vertices and their values when sets join it, and when it is long.", [](Case& c) {
        checkPrimitive(c, kShader, GL_LINE_LOOP, "short");
        c.check("long",
                watchedLong(c, kShader, longPrimitive(c, GL_LINE_LOOP, kFairlyLongPrimitive), GL_LINE_LOOP));
      });

  suite.add(
      "Vertices.LineLoopInFixedFunction", {Rule::Vtx1, Rule::Vtx2},
      "The same without a shader, and when a set joins the loop just once.", [](Case& c) {
        for (int leading = 1; leading <= 4; ++leading) {
          const Phrase loop =
              primitiveAfterEach(GL_LINE_LOOP, 5, [&](int i) { return onlyIf(i == leading, write(0)); });
          c.check(fmt::format("after{}", leading), {preset(0), kFeedback.around(c, loop, GL_LINE_LOOP)});
        }
        const Phrase joined =
            primitiveAfterEach(GL_LINE_LOOP, 4, [](int i) { return onlyIf(i == 3, write(0)); });
        c.check("then-line",
                kFeedback.around(c, {joined, primitive(GL_LINES, {vertex(6), vertex(9)})}, GL_LINES));
        checkPrimitive(c, kFeedback, GL_LINE_LOOP, "short");
        c.check("long", watchedLong(c, kFeedback, longPrimitive(c, GL_LINE_LOOP, kFairlyLongPrimitive),
                                    GL_LINE_LOOP));
      });
});

}  // namespace
}  // namespace texcoord::cases
