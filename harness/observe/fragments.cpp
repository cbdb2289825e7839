// A fragment shader that spells out, across a large point, every component of every watched set. It sees
// all sets behind the fixed-function vertex stage, which feedback cannot, and at full precision.
#include <fmt/format.h>

#include <algorithm>

#include "harness/observe/pipeline.h"
#include "harness/observe/surface.h"

namespace texcoord {
namespace {

// The pattern repeats every kCell pixels, so a point shows all of it wherever it lies.
constexpr int kCell = 12;
constexpr int kPointSize = 15;
// Digit d is the fraction of value * 2^(10 d - 17) + 1/2. Digits overlap by two bits, so that they still
// fit together when the fragments of a point differ by rounding.
constexpr int kDigits = 4;
constexpr double kLargest = 60000;
constexpr float kResolution = 0x1p-23F;
double scaleOf(int digit) { return std::ldexp(1, 10 * digit - 17); }

std::string fragmentShader(const Command& watch) {
  std::string choice;
  forEachWatchedSet(watch, [&](int set) {
    choice += fmt::format("  if (i > {}.0) v = gl_TexCoord[{}];\n", 16 * set, set);
  });
  return fmt::format(R"(void main() {{
  vec2 cell = floor(mod(gl_FragCoord.xy, {0}.0));
  float i = cell.y * {0}.0 + cell.x + 0.5, c = mod(i, 16.0), d = mod(i, 4.0);
  vec4 v = vec4(0.0);
{1}  float x = c < 4.0 ? v.x : c < 8.0 ? v.y : c < 12.0 ? v.z : v.w;
  x *= d < 1.0 ? 1.0 / 131072.0 : d < 2.0 ? 1.0 / 128.0 : d < 3.0 ? 8.0 : 8192.0;
  float code = min(floor(fract(fract(x) + 0.5) * 4096.0), 4094.0);
  gl_FragColor = vec4(floor(mod((code + 0.5) / vec3(256.0, 16.0, 1.0), 16.0)) / 15.0, 1.0);
}}
)",
                     kCell, choice);
}

constexpr const char* kDecoderSource =
    R"(/* Four pixels spell a number; infinity if one of them was not drawn. */
static double decode(int left, int bottom, int first) {
  double x = 0, scale = 1.0 / 131072;
  for (int i = first; i < first + 4; i++, scale *= 1024) {
    int code = code_at(left + (i + 144 - left) % 12, bottom + (i / 12 + 144 - bottom) % 12, 0);
    double f = (code + 0.5) / 4096 - 0.5;
    if (code == 4095) return INFINITY;
    x = (floor(x * scale - f + 0.5) + f) / scale;
  }
  return x;
}
)";

struct Corner {
  int x;
  int y;
};
Corner cornerOf(const Position& position) {
  return {static_cast<int>(toWindow(position[0], position[3])) - kCell / 2,
          static_cast<int>(toWindow(position[1], position[3])) - kCell / 2};
}
Pixel pixelOf(Corner corner, int index) {
  constexpr int kAboveAny = kCell * kCell;
  return {corner.x + (index + kAboveAny - corner.x) % kCell,
          corner.y + (index / kCell + kAboveAny - corner.y) % kCell};
}

std::optional<double> decode(Memory& memory, Corner corner, int first) {
  double value = 0;
  for (int digit = 0; digit < kDigits; ++digit) {
    const int code = codeOf(colourAt(memory, pixelOf(corner, first + digit)));
    if (code == kBackground) return {};
    const double fraction = (code + 0.5) / kCodes - 0.5;
    value = (std::round(value * scaleOf(digit) - fraction) + fraction) / scaleOf(digit);
  }
  return value;
}

class Fragments : public VertexObserver {
  std::string_view lacks(const Command&, const Capabilities& capabilities) const override {
    if (!capabilities.has(Feature::Gl20)) return requirementOf(Feature::Gl20);
    return capabilities.pointSize < kPointSize ? "points 15 pixels wide" : surfaceLacks(capabilities);
  }

  bool understands(const Command& watch) const override {
    const StageInfo::Takes takes = stageOf(watch).takes;
    return watch[field::variant] == 0 &&
           (takes == StageInfo::Takes::Any || takes == StageInfo::Takes::Points);
  }

  bool accepts(const Drawing& drawing) const override {
    const auto fits = [](const Position& position) {
      const Corner corner = cornerOf(position);
      return std::min(corner.x, corner.y) > 0 && std::max(corner.x, corner.y) < kViewportSize - kCell;
    };
    return std::ranges::all_of(drawing.positions, fits) &&
           std::ranges::all_of(drawing.batches, [](const Batch& batch) {
             return batch.primitive == GL_POINTS && !batch.clipPlane;
           });
  }

  Pipeline pipelineOf(const Command&) const override { return {.fragmentShader = fragmentShader}; }

  void start(Workbench& bench, const Command&) const override {
    clearSurface(bench);
    bench.script(GL(glPointSize), kPointSize);
  }

  void finish(Workbench& bench, const Drawing&) const override {
    readSurface(bench);
    bench.script(GL(glPointSize), 1);
  }

  void judgeVertices(Judge& judge, const Drawing& drawing) const override {
    std::vector<Corner> later;
    PixelJudge pixels(judge);
    // Last first, since a later point hides an earlier one.
    for (auto batch = drawing.batches.rbegin(); batch != drawing.batches.rend(); ++batch) {
      for (int vertex = batch->first + batch->count; vertex-- > batch->first;) {
        const Corner corner = cornerOf(drawing.positions[vertex]);
        const auto within = [&](int distance) {
          return std::ranges::any_of(later, [&](Corner other) {
            return std::abs(other.x - corner.x) <= distance && std::abs(other.y - corner.y) <= distance;
          });
        };
        if (within(0)) continue;
        if (!within(kPointSize - 1)) {
          forEachWatchedSet(drawing.watch, [&](int set) {
            judgePoint(judge, drawing.output(*batch, vertex, set),
                       {Symptom::WrongValue, set, vertex, {corner.x, corner.y}}, pixels);
          });
        }
        later.push_back(corner);
      }
    }
    pixels.keepImages();
  }

  static void judgePoint(Judge& judge, const Coordinates& carried, const Site& site, PixelJudge& pixels) {
    if (!carried.known() ||
        std::ranges::any_of(carried.value, [](float value) { return std::abs(value) > kLargest; }))
      return;
    // Interpolation, even of a constant, may multiply and divide by w.
    Coordinates expected = carried.after(2);
    for (float& slack : expected.slack) slack += kResolution;
    const Corner corner{site.where[0], site.where[1]};
    Vec4 observed = {};
    bool drawn = true;
    for (int i = 0; i < 4; ++i) {
      const std::optional<double> value = decode(judge.memory(), corner, 16 * site.set + kDigits * i);
      drawn = drawn && value;
      observed[i] = value.value_or(0);
    }
    const Expectation expectation = Expectation::of(expected);
    if (drawn) {
      judge.compare(expectation, observed, site);
    } else {
      pixels.nothingDrawn(expectation, site);
    }
    const unsigned wrong = drawn ? expectation.wrongIn(observed) : 0b1111;
    for (int i = 0; i < 4 * kDigits; ++i) {
      const double scaled = expected.value[i / kDigits] * scaleOf(i % kDigits) + 0.5;
      pixels.mark(pixelOf(corner, 16 * site.set + i),
                  colourOf(static_cast<int>((scaled - std::floor(scaled)) * kCodes)),
                  (wrong >> (i / kDigits) & 1) != 0);
    }
  }

  Reader vertexReader(const Mismatch& mismatch) const override {
    const Site& site = mismatch.site;
    return {std::string(kPixelSource) + kDecoderSource,
            fmt::format("for (int c = 0; c < 4; c++) seen[c] = decode({}, {}, {} + 4 * c);\n{}",
                        site.where[0], site.where[1], 16 * site.set,
                        site.symptom == Symptom::NothingDrawn
                            ? "seen[0] = !isinf(seen[0] + seen[1] + seen[2] + seen[3]);\n"
                            : "")};
  }
};

}  // namespace

const VertexObserver& fragmentObserver() {
  static const Fragments kObserver;
  return kObserver;
}

}  // namespace texcoord
