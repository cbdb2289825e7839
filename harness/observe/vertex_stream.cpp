#include "harness/observe/vertex_stream.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "harness/observe/pipeline.h"

namespace texcoord {
namespace {

// In pixels: more than any rounding of positions, less than the distance between two vertices.
constexpr double kReach = 1.5;

int slotsOf(const Shape& shape, bool clipped) {
  const GLenum mode = clipped ? shape.batch->polygonMode : GL_FILL;
  if (shape.size < 3 || mode == GL_POINT) return shape.size;
  return mode == GL_LINE ? 2 * shape.size : 3 * (shape.size - 2);
}

template <typename Visit>
void forEachPlane(const Batch& batch, Visit visit) {
  for (const Position& plane : {Position{1, 0, 0, 1}, {-1, 0, 0, 1}, {0, 1, 0, 1}, {0, -1, 0, 1}})
    visit(plane);
  if (batch.clipPlane) visit(*batch.clipPlane);
}
double depthInside(const Position& plane, const Position& position) {
  return std::inner_product(plane.begin(), plane.end(), position.begin(), 0.0);
}

struct Place {
  double x;
  double y;
};
Place placeOf(const Position& position) {
  return {toWindow(position[0], position[3]), toWindow(position[1], position[3])};
}
bool near(Place place, double x, double y, double reach) {
  return std::abs(place.x - x) < reach && std::abs(place.y - y) < reach;
}

// How far towards `inside` a vertex moves when its line is clipped.
double clippedShare(const Batch& batch, const Position& outside, const Position& inside) {
  double share = 0;
  forEachPlane(batch, [&](const Position& plane) {
    const double from = depthInside(plane, outside);
    if (from < 0) share = std::max(share, from / (from - depthInside(plane, inside)));
  });
  return share;
}

}  // namespace

void markStream(Script& script) {
  script(fillBytes(), place(Storage::Stream), kMarkerByte, streamLength(sizeof(float)));
}

bool clippedPredictably(const Drawing& drawing) {
  // Nearer to a plane than this, rounding decides the side.
  constexpr double kDoubt = 1e-3;
  bool predictable = true;
  drawing.forEachShape([&](const Shape& shape) {
    int outside = 0;
    for (const int vertex : std::span(shape.vertices).first(shape.size)) {
      double depth = 1;
      forEachPlane(*shape.batch, [&](const Position& plane) {
        depth = std::min(depth, depthInside(plane, drawing.positions[vertex]));
      });
      outside += depth < kDoubt ? 1 : 0;
    }
    predictable = predictable && outside <= (shape.size == 2 ? 1 : 0);
  });
  return predictable;
}

int slotsOf(const Drawing& drawing, bool clipped) {
  int slots = 0;
  drawing.forEachShape([&](const Shape& shape) { slots += slotsOf(shape, clipped); });
  return slots;
}

bool recognisable(const Drawing& drawing) {
  bool distinct = true;
  drawing.forEachShape([&](const Shape& shape) {
    for (int i = 1; i < shape.size; ++i) {
      const Place place = placeOf(drawing.positions[shape.vertices[i]]);
      for (int j = 0; j < i; ++j) {
        distinct =
            distinct && !near(placeOf(drawing.positions[shape.vertices[j]]), place.x, place.y, 2 * kReach);
      }
    }
  });
  return distinct;
}

void judgeStream(Judge& judge, const Drawing& drawing, std::span<const StreamVertex> stream, bool clipped) {
  if (!judge.compare(Expectation::exactly(slotsOf(drawing, clipped), Rule::Vtx3),
                     {static_cast<double>(stream.size())}, {Symptom::WrongCount})) {
    return;
  }
  const int watchedSets = drawing.watchedSets();
  int first = 0;
  drawing.forEachShape([&](const Shape& shape) {
    const int last = first + slotsOf(shape, clipped);
    for (int corner = 0; corner < shape.size; ++corner) {
      const int vertex = shape.vertices[corner];
      const int other = shape.vertices[shape.size - 1 - corner];
      Position position = drawing.positions[vertex];
      const double share =
          clipped && shape.size == 2 ? clippedShare(*shape.batch, position, drawing.positions[other]) : 0;
      for (int i = 0; share > 0 && i < 4; ++i) {
        position[i] = static_cast<float>(std::lerp(position[i], drawing.positions[other][i], share));
      }
      const Place place = placeOf(position);
      Site site{Symptom::LostVertex,
                -1,
                vertex,
                {first, last, static_cast<int>(place.x * 2), static_cast<int>(place.y * 2)}};
      bool found = false;
      for (const StreamVertex& seen : stream.subspan(first, last - first)) {
        if (!near(place, seen.x, seen.y, kReach)) continue;
        found = true;
        const float* values = seen.sets;
        const Coordinates* input = &drawing.inputs[vertex * watchedSets];
        forEachWatchedSet(drawing.watch, [&](int set) {
          const float* const value = std::exchange(values, values + 4);
          const Coordinates& given = *input++;
          // Nearly every vertex arrives untouched, and needs no tolerance worked out.
          if (share == 0 && given.known() && shape.batch->transforms[set] == Transform{} &&
              std::equal(value, value + 4, given.value.begin())) {
            return judge.pass(given.writer);
          }
          Coordinates expected = drawing.output(*shape.batch, vertex, set);
          if (share > 0) {
            expected = interpolated(expected, drawing.output(*shape.batch, other, set), share);
            expected.rule = Rule::Pix9;
          }
          if (expected.known()) {
            judge.compare(Expectation::of(expected.after(1)), {value[0], value[1], value[2], value[3]},
                          {Symptom::WrongValue, set, vertex, site.where});
          }
        });
      }
      if (!found) judge.compare(Expectation::exactly(1, Rule::Vtx1), {0}, site);
    }
    first = last;
  });
}

Reader streamReader(const Mismatch& mismatch, const std::string& count, const std::string& slot) {
  const Site& site = mismatch.site;
  if (site.symptom == Symptom::WrongCount) return {"", fmt::format("seen[0] = {};\n", count)};
  const Drawing drawing{mismatch.through};
  const std::string action =
      site.symptom == Symptom::LostVertex
          ? "(void)sets, seen[0] = 1;"
          : fmt::format("for (int c = 0; c < 4; c++) seen[c] = sets[{} + c];", 4 * drawing.slotOf(site.set));
  return {"", fmt::format("for (int i = {}; i < {} && i < {}; i++) {{\n  {}\n"
                          "  if (fabs(x - {}) < {} && fabs(y - {}) < {})\n    {}\n}}\n",
                          site.where[0], site.where[1], count, slot, site.where[2] / 2.0, kReach,
                          site.where[3] / 2.0, kReach, action)};
}

}  // namespace texcoord
