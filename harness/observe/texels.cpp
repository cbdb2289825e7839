// Texturing: each texel's colour spells its address, so a pixel tells where its lookup landed.
#include <fmt/format.h>

#include <algorithm>

#include "harness/observe/pipeline.h"
#include "harness/observe/rasteriser.h"
#include "harness/observe/surface.h"
#include "harness/program/commands.h"

namespace texcoord {
namespace {

// The smallest maximum sizes that GL allows.
constexpr int kSize2d = 64;
constexpr int kSize3d = 16;

bool usesGlsl(int lookup) { return lookup == kLookupGlsl || lookup == kLookupGlslProjective; }
bool usesArbProgram(int lookup) { return lookup == kLookupTex || lookup == kLookupTxp; }
bool usesFixedFunction(int lookup) { return lookup < kLookupGlsl; }
bool divides(int lookup) { return lookup != kLookupCube && lookup != kLookupGlsl && lookup != kLookupTex; }

struct Texture {
  Argument target;
  std::array<int, 3> size;  // a cube map's third axis is the face
  int axes;
};

Texture textureOf(int lookup, const Capabilities& capabilities) {
  if (lookup == kLookup1d) return {ENUM(GL_TEXTURE_1D), {kSize2d, 1, 1}, 1};
  if (lookup == kLookup3d || usesArbProgram(lookup))
    return {ENUM(GL_TEXTURE_3D), {kSize3d, kSize3d, kSize3d}, 3};
  if (lookup == kLookupCube) return {ENUM(GL_TEXTURE_CUBE_MAP), {kSize3d, kSize3d, kSize3d}, 3};
  if (lookup != kLookupWide) return {ENUM(GL_TEXTURE_2D), {kSize2d, kSize2d, 1}, 2};
  const auto width =
      std::bit_floor(static_cast<unsigned>(std::clamp(capabilities.textureSize, kSize2d, kCodes)));
  return {ENUM(GL_TEXTURE_2D), {static_cast<int>(width), 1, 1}, 1};
}

void upload(Script& gl, const Texture& texture, int firstTexel = 0) {
  const auto [width, height, depth] = texture.size;
  const Argument rgba = ENUM(GL_RGBA);
  const Argument bytes = ENUM(GL_UNSIGNED_BYTE);
  const Argument texels = place(Storage::Texels, 4 * firstTexel);
  switch (static_cast<int>(texture.target.number)) {
    case GL_TEXTURE_1D: gl(GL(glTexImage1D), texture.target, 0, rgba, width, 0, rgba, bytes, texels); break;
    case GL_TEXTURE_2D:
      gl(GL(glTexImage2D), texture.target, 0, rgba, width, height, 0, rgba, bytes, texels);
      break;
    case GL_TEXTURE_3D:
      gl(GL(glTexImage3D), texture.target, 0, rgba, width, height, depth, 0, rgba, bytes, texels);
      break;
    default:
      for (int face = 0; face < 6; ++face) {
        gl(GL(glTexImage2D), hexadecimal(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face), 0, rgba, width, height, 0,
           rgba, bytes, place(Storage::Texels, 4 * face * width * height));
      }
  }
  gl(GL(glTexParameteri), texture.target, ENUM(GL_TEXTURE_MIN_FILTER), ENUM(GL_NEAREST));
  gl(GL(glTexParameteri), texture.target, ENUM(GL_TEXTURE_MAG_FILTER), ENUM(GL_NEAREST));
}

void bindTexture(Workbench& bench, const Texture& texture, int firstTexel = 0) {
  const std::array key = {static_cast<int>(texture.target.number), texture.size[0], texture.size[1],
                          firstTexel};
  bench.script(GL(glBindTexture), texture.target, objectName(bench.generated(GL(glGenTextures), key)));
  bench.object("texture", key, [&](int) { upload(bench.script, texture, firstTexel); });
}

std::string fragmentShader(const Command& watch) {
  const bool projective = watch.count == kLookupGlslProjective;
  return fmt::format(
      "uniform sampler2D codes;\nvoid main() {{ gl_FragColor = texture2D{}(codes, gl_TexCoord[{}]{}); }}\n",
      projective ? "Proj" : "", firstWatchedSet(watch), projective ? "" : ".st");
}

// Calls `visit` with each unit that the lookup uses made active.
template <typename Visit>
void forEachUnit(Workbench& bench, const Command& watch, Visit visit) {
  const int own = usesFixedFunction(watch.count) ? firstWatchedSet(watch) : 0;
  int active = bench.activeUnit;
  for (int unit = 0; unit < bench.capabilities.units; ++unit) {
    if (unit != own && watch.count != kLookupAllUnits) continue;
    if (std::exchange(active, unit) != unit) bench.activeTexture(unit);
    visit(unit == own);
  }
  if (active != bench.activeUnit) bench.activeTexture(bench.activeUnit);
}

// PIX-1: whether or not these calls raise an error, the unit must not texture.
void switchUnitPastLimit(Workbench& bench, Function& enableOrDisable) {
  bench.activeTexture(bench.capabilities.units);
  bindTexture(bench, {ENUM(GL_TEXTURE_2D), {1, 1, 1}});
  bench.script(enableOrDisable, ENUM(GL_TEXTURE_2D));
  bench.activeTexture(bench.activeUnit);
  for (int flag = 0; flag < 2; ++flag) bench.script(GL(glGetError));
}

struct Interval {
  double low = std::numeric_limits<double>::infinity();
  double high = -low;

  void include(double value, double slack) {
    low = std::min(low, value - slack);
    high = std::max(high, value + slack);
  }
};

// The lookup's coordinates, from 0 to 1 across the texture. False where they cannot be bounded.
bool locate(const Coordinates& coordinates, int lookup, std::array<Interval, 3>& bounds) {
  const auto& value = coordinates.value;
  const auto& slack = coordinates.slack;
  const auto quotient = [&](int axis, int top, double sign, double bottom, double bottomSlack, double scale,
                            double offset) {
    const double ratio = sign * value[top] / bottom;
    const double error = (slack[top] + std::abs(ratio) * bottomSlack) / (bottom - bottomSlack) +
                         2 * kErrorPerOperation * std::abs(ratio);
    bounds[axis].include(ratio * scale + offset, error * scale);
  };
  if (lookup != kLookupCube) {
    for (int axis = 0; axis < 3; ++axis)
      quotient(axis, axis, 1, divides(lookup) ? value[3] : 1, divides(lookup) ? slack[3] : 0, 1, 0);
    return true;
  }
  const int major = static_cast<int>(std::ranges::max_element(value.begin(), value.begin() + 3, {},
                                                              [](float each) { return std::abs(each); }) -
                                     value.begin());
  const double length = std::abs(value[major]);
  if (length <= 2 * slack[major]) return false;
  const double sign = value[major] < 0 ? -1 : 1;
  quotient(0, major == 0 ? 2 : 0, major == 0 ? -sign : major == 1 ? 1 : sign, length, slack[major], 0.5, 0.5);
  quotient(1, major == 1 ? 2 : 1, major == 1 ? sign : -1, length, slack[major], 0.5, 0.5);
  bounds[2].include((2 * major + (sign < 0 ? 1 : 0) + 0.5) / kSize3d, 0);
  constexpr double kFaceMargin = 0.5 / kSize3d;
  return bounds[2].low == bounds[2].high && std::min(bounds[0].low, bounds[1].low) > kFaceMargin &&
         std::max(bounds[0].high, bounds[1].high) < 1 - kFaceMargin;
}

std::optional<Expectation> expectedTexel(const Fragment& fragment, int lookup, const Texture& texture) {
  std::array<Interval, 3> bounds;
  Expectation expected = Expectation::of(fragment.hull.back());
  for (const Coordinates& coordinates : fragment.hull) {
    if (!locate(coordinates, lookup, bounds)) return {};
    expected.disputed = expected.disputed || coordinates.certainty == Certainty::Disputed;
  }
  expected.length = texture.axes;
  expected.size = 4;
  bool narrowed = false;
  for (int axis = 0; axis < texture.axes; ++axis) {
    const double size = texture.size[axis];
    const double first = std::floor(bounds[axis].low * size - kTexelAddressError);
    const double last = std::floor(bounds[axis].high * size + kTexelAddressError);
    // How far out a sampler can repeat is not specified; this much is within anyone's reach.
    constexpr double kFarthestTexel = 8192;
    const bool bounded = last - first + 1 < size && std::max(-first, last) < kFarthestTexel;
    const double middle = bounded ? (first + last) / 2 : 0;
    expected.value[axis] = middle - size * std::floor(middle / size);
    expected.slack[axis] = bounded ? (last - first) / 2 : size;
    narrowed = narrowed || bounded;
  }
  return narrowed ? std::optional(expected) : std::nullopt;
}

class Texels : public VertexObserver {
  std::string_view lacks(const Command& watch, const Capabilities& capabilities) const override {
    const int lookup = watch.count;
    if (usesFixedFunction(lookup) && firstWatchedSet(watch) >= capabilities.units)
      return "more texture units";
    if (lookup == kLookupPastUnits && capabilities.selectableUnits <= capabilities.units)
      return "a unit past MAX_TEXTURE_UNITS";
    const Feature needed = usesGlsl(lookup)                               ? Feature::Gl20
                           : usesArbProgram(lookup)                       ? Feature::FragmentProgram
                           : lookup == kLookup3d || lookup == kLookupCube ? Feature::Gl13
                           : lookup == kLookup1d                          ? Feature::Desktop
                                                                          : Feature::Family;
    return capabilities.has(needed) ? surfaceLacks(capabilities) : requirementOf(needed);
  }

  bool understands(const Command& watch) const override {
    const auto stage = static_cast<Stage>(watch.mode);
    return watchesOneSet(watch) && watch.count < kLookups &&
           (stage == Stage::Fixed ||
            (stage == Stage::Glsl ? usesGlsl(watch.count) : usesArbProgram(watch.count)));
  }

  // Which pixels a line covers is left too loose to judge.
  bool accepts(const Drawing& drawing) const override {
    return std::ranges::none_of(drawing.batches,
                                [](const Batch& batch) { return dimensionOf(batch.primitive) == 2; });
  }

  void open(Workbench& bench, const Command& watch) const override {
    Script& gl = bench.script;
    const int lookup = watch.count;
    const Texture texture = textureOf(lookup, bench.capabilities);
    clearSurface(bench);
    makeCodeTexels(bench);
    forEachUnit(bench, watch, [&](bool own) {
      // The other units multiply by one white texel.
      bindTexture(bench, own ? texture : Texture{texture.target, {1, 1, 1}}, own ? 0 : kCodes - 1);
      if (!usesFixedFunction(lookup)) return;
      gl(GL(glTexEnvi), ENUM(GL_TEXTURE_ENV), ENUM(GL_TEXTURE_ENV_MODE),
         own ? ENUM(GL_REPLACE) : ENUM(GL_MODULATE));
      gl(GL(glEnable), texture.target);
    });
    if (lookup == kLookupPastUnits) switchUnitPastLimit(bench, GL(glEnable));
    bindPipeline(bench, watch, {.fragmentShader = usesGlsl(lookup) ? fragmentShader : nullptr}, lookup);
    if (usesArbProgram(lookup)) {
      loadArbProgram(gl, ENUM(GL_FRAGMENT_PROGRAM_ARB),
                     fmt::format("!!ARBfp1.0\n{} result.color, fragment.texcoord[{}], texture[0], 3D;\nEND\n",
                                 lookup == kLookupTex ? "TEX" : "TXP", firstWatchedSet(watch)));
      gl(GL(glEnable), ENUM(GL_FRAGMENT_PROGRAM_ARB));
    }
  }

  void close(Workbench& bench, const Drawing& drawing) const override {
    const int lookup = drawing.watch.count;
    readSurface(bench);
    if (lookup == kLookupPastUnits) switchUnitPastLimit(bench, GL(glDisable));
    if (usesArbProgram(lookup)) bench.script(GL(glDisable), ENUM(GL_FRAGMENT_PROGRAM_ARB));
    unbindPipeline(bench, drawing.watch, usesGlsl(lookup));
    if (!usesFixedFunction(lookup)) return;
    forEachUnit(bench, drawing.watch,
                [&](bool) { bench.script(GL(glDisable), textureOf(lookup, bench.capabilities).target); });
  }

  void judge(Judge& judge, const Drawing& drawing) const override {
    const int lookup = drawing.watch.count;
    const int set = firstWatchedSet(drawing.watch);
    const Texture texture = textureOf(lookup, judge.capabilities());
    const auto [width, height, depth] = texture.size;
    const bool needsPositiveQ = usesFixedFunction(lookup) || divides(lookup);
    std::vector<JudgedPixel> pixels;
    for (const Fragment& fragment :
         rasterise(drawing, set, needsPositiveQ, !judge.capabilities().has(Feature::Gl20))) {
      const std::optional<Expectation> expected = expectedTexel(fragment, lookup, texture);
      if (!expected) continue;
      Vec4 observed = {};
      int expectedCode = 0;
      for (int axis = 0, stride = 1; axis < texture.axes; stride *= texture.size[axis++]) {
        // The texture repeats, so take the copy of the texel that lies nearest.
        const int size = texture.size[axis];
        const int texel = codeAt(judge.memory(), fragment.x, fragment.y) / stride % size;
        observed[axis] = texel + size * std::round((expected->value[axis] - texel) / size);
        expectedCode += static_cast<int>(expected->value[axis]) * stride;
      }
      const Site site{Symptom::WrongTexel, set, fragment.vertex, {fragment.x, fragment.y, width, height}};
      pixels.push_back({fragment.x, fragment.y, expectedCode, !judge.compare(*expected, observed, site)});
    }
    keepImages(judge, pixels);
  }

  Reader reader(const Mismatch& mismatch) const override {
    const auto [x, y, width, height] = mismatch.site.where;
    const std::array size = {width, height, kSize3d};
    std::string statements;
    for (int axis = 0, stride = 1; axis < mismatch.expected.length; stride *= size[axis++]) {
      statements += fmt::format(
          "seen[{0}] = code_at({1}, {2}) / {3} % {4};\n"
          "seen[{0}] += {4} * round(({5} - seen[{0}]) / {4}); /* the texture repeats */\n",
          axis, x, y, stride, size[axis], mismatch.expected.value[axis]);
    }
    return {kCodeAtSource, statements};
  }

  std::string_view variantName(const Command& watch) const override {
    if (usesGlsl(watch.count)) return "GlslSampler";
    if (usesArbProgram(watch.count)) return "FragmentProgram";
    return watch.count == kLookup3d     ? "3D"
           : watch.count == kLookupCube ? "Cube"
           : watch.count == kLookup1d   ? "1D"
                                        : "";
  }

  std::vector<Command> controls() const override {
    std::vector<Command> watches;
    for (const int lookup :
         {kLookup2d, kLookup1d, kLookup3d, kLookupCube, kLookupGlslProjective, kLookupTxp}) {
      watches.push_back(commands::watch(Observer::Texels, 1, Stage::Fixed, lookup));
    }
    watches.push_back(commands::watch(Observer::Texels, 1, Stage::Glsl, kLookupGlslProjective));
    watches.push_back(commands::watch(Observer::Texels, 1, Stage::ArbProgram, kLookupTxp));
    return watches;
  }
};

}  // namespace

const VertexObserver& texelObserver() {
  static const Texels kObserver;
  return kObserver;
}

}  // namespace texcoord
