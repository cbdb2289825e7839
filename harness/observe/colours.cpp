// A fragment shader that draws one set as its colour. It is coarse, but shows all four components at each
// pixel of any primitive, and needs no texture, no feedback and no large point.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/observe/pipeline.h"
#include "harness/observe/rasteriser.h"

namespace texcoord {
namespace {

// A channel counts quarters, and starts again short of white. The number of levels is prime, so that the
// round numbers of the cases do not look alike.
constexpr int kLevels = 239;
constexpr double kStep = 0.25;
constexpr double kPeriod = kLevels * kStep;
constexpr double kLargestColoured = 8192;

constexpr const char* kUnwrapSource =
    R"(/* A channel counts quarters and starts again at 59.75, so take the value nearest to a guess. 1 if that fits. */
static int unwrap(double *values, const GLubyte *colour, const double *guess) {
  int fits = 1;
  for (int c = 0; c < 4; c++) {
    values[c] = colour[c] / 4.0 + 59.75 * round((guess[c] - colour[c] / 4.0) / 59.75);
    fits &= fabs(values[c] - guess[c]) <= 0.25;
  }
  return fits;
}
)";
static_assert(kPeriod == 59.75);

std::string colouringShader(const Command& watch) {
  return fmt::format(
      "void main() {{ gl_FragColor = floor(mod(gl_TexCoord[{}] * 4.0 + 0.5, {}.0)) / 255.0; }}\n",
      firstWatchedSet(watch), kLevels);
}

std::optional<Expectation> expectedAt(const Fragment& fragment) {
  Expectation expected = fragment.expectation();
  bool narrowed = false;
  for (int i = 0; i < 4; ++i) {
    Interval bounds;
    for (const Coordinates& each : fragment.hull) bounds.include(each.value[i], each.slack[i]);
    if (std::max(-bounds.low, bounds.high) > kLargestColoured) return {};
    expected.value[i] = (bounds.low + bounds.high) / 2;
    // Half a step is lost in the shader, and the conversion to eight bits may be one out.
    expected.slack[i] = (bounds.high - bounds.low) / 2 + 1.5 * kStep;
    narrowed = narrowed || expected.slack[i] < kPeriod / 2;
  }
  return narrowed ? std::optional(expected) : std::nullopt;
}

Vec4 unwrapped(const GLubyte* colour, const Vec4& near) {
  Vec4 values;
  for (int i = 0; i < 4; ++i) values[i] = nearestCopy(colour[i] * kStep, kPeriod, near[i]);
  return values;
}

// Many values have one colour. Where the expected one does not, another that the set has held says most.
Vec4 likeliest(const GLubyte* colour, const Expectation& expected, const Drawing& drawing) {
  const Vec4 nearest = unwrapped(colour, expected.value);
  if (expected.wrongIn(nearest) == 0) return nearest;
  const auto fits = [&](const Coordinates& held) {
    Expectation other = Expectation::of(held);
    other.slack.fill(kStep);
    return other.wrongIn(unwrapped(colour, other.value)) == 0;
  };
  if (const Vec4 initial = {0, 0, 0, 1}; fits(Coordinates{}) && expected.wrongIn(initial) != 0)
    return initial;
  const auto held = std::ranges::find_if(drawing.inputs, fits);
  if (held == drawing.inputs.end()) return nearest;
  const Vec4 value = Expectation::of(*held).value;
  return expected.wrongIn(value) != 0 ? value : nearest;
}

class Colours : public VertexObserver {
  std::string_view lacks(const Command&, const Capabilities& capabilities) const override {
    if (!capabilities.has(Feature::Gl20)) return requirementOf(Feature::Gl20);
    return std::min(capabilities.colourBits, capabilities.alphaBits) < 8
               ? "eight bits in each of four channels"
               : "";
  }

  bool understands(const Command& watch) const override {
    return watchesOneSet(watch) && watch[field::variant] == 0;
  }

  bool accepts(const Drawing&) const override { return true; }

  Pipeline pipelineOf(const Command&) const override { return {.fragmentShader = colouringShader}; }

  void start(Workbench& bench, const Command&) const override { clearSurface(bench); }

  void finish(Workbench& bench, const Drawing&) const override { readSurface(bench); }

  void judgeVertices(Judge& judge, const Drawing& drawing) const override {
    const int set = firstWatchedSet(drawing.watch);
    PixelJudge pixels(judge);
    for (const Fragment& fragment : rasterise(drawing, set, -1, false)) {
      const std::optional<Expectation> expected = expectedAt(fragment);
      if (!expected) continue;
      const Site site = fragment.site(Symptom::WrongValue, set);
      const GLubyte* colour = colourAt(judge.memory(), fragment.pixel);
      const Vec4 observed = likeliest(colour, *expected, drawing);
      Rgb wanted;
      for (int i = 0; i < 3; ++i)
        wanted[i] = static_cast<std::uint8_t>(
            std::lround(nearestCopy(expected->value[i], kPeriod, kPeriod / 2) / kStep));
      const bool drawn = codeOf(colour) != kBackground;
      if (!drawn) pixels.nothingDrawn(*expected, site);
      pixels.mark(fragment.pixel, wanted, !drawn || !judge.compare(*expected, observed, site));
    }
    pixels.keepImages();
  }

  Reader vertexReader(const Mismatch& mismatch) const override {
    const Pixel pixel = pixelOf(mismatch.site);
    const std::string where = fmt::format("({}, {}, {})", pixel.x, pixel.y, pixel.across);
    if (mismatch.site.symptom == Symptom::NothingDrawn)
      return {kPixelSource, fmt::format("seen[0] = code_at{} != {};\n", where, kBackground)};
    const auto numbers = [](const Vec4& values) {
      return fmt::format("(const double[]){{{}}}", fmt::join(values, ", "));
    };
    return {std::string(kPixelSource) + kUnwrapSource,
            fmt::format("if (!unwrap(seen, colour_at{0}, {1}))\n  unwrap(seen, colour_at{0}, {2});\n"
                        "if (code_at{0} == {3}) seen[0] = INFINITY;\n",
                        where, numbers(mismatch.observed), numbers(mismatch.expected.value), kBackground)};
  }
};

}  // namespace

const VertexObserver& colourObserver() {
  static const Colours kObserver;
  return kObserver;
}

}  // namespace texcoord
