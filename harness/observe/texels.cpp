// Texturing: each texel's colour spells its address, so a pixel tells where its lookup landed.
#include <fmt/format.h>

#include "harness/observe/lookup_set_up.h"
#include "harness/observe/pipeline.h"
#include "harness/observe/texel_address.h"
#include "harness/observe/vertex_sources.h"

namespace texcoord {
namespace {

// Empty for a colour that the lookup cannot give.
std::optional<Vec4> decode(int code, const LookupInfo& lookup, const Layout& layout, const Vec4& near) {
  if (lookup.compares())
    return code == 0 || code == kPassedCode ? std::optional(Vec4{code == 0 ? 0.0 : 1.0}) : std::nullopt;
  int texel = code ^ kScramble;
  if (code == kBackground || texel >= layout.texels()) return {};
  Vec4 address = {};
  for (int i = 0; i < layout.rank; ++i) {
    const auto [size, kind] = layout.axes[i];
    address[i] = kind == Axis::Kind::Repeats ? nearestCopy(texel % size, size, near[i]) : texel % size;
    texel /= size;
  }
  return address;
}

int encode(const Vec4& address, const LookupInfo& lookup, const Layout& layout) {
  if (lookup.compares()) return address[0] == 0 ? 0 : kPassedCode;
  int texel = 0;
  for (int i = layout.rank; i-- > 0;)
    texel = texel * layout.axes[i].size + static_cast<int>(address[i]) % layout.axes[i].size;
  return codeOfTexel(texel);
}

// PIX-6: older texts do not exempt a cube map in fixed function from the need for a positive q.
int divisorOf(const LookupInfo& lookup) {
  return lookup.sampler == Sampler::Environment ? 3 : lookup.divisor == 0 ? -1 : componentOf(lookup.divisor);
}

class Texels : public VertexObserver {
  std::string_view lacks(const Command& watch, const Capabilities& capabilities) const override {
    const LookupInfo& lookup = lookupOf(watch);
    const bool byUnit = lookup.sampler == Sampler::Environment || lookup.sampler == Sampler::AtiShader;
    if (byUnit && firstWatchedSet(watch) >= capabilities.units) return "more texture units";
    const std::string_view lack = lackFor(lookup, capabilities);
    return lack.empty() ? surfaceLacks(capabilities) : lack;
  }

  bool understands(const Command& watch) const override {
    if (!watchesOneSet(watch) || watch[field::variant] >= std::ssize(allLookups())) return false;
    const LookupInfo& lookup = lookupOf(watch);
    const StageInfo& stage = stageOf(watch);
    // From GLSL 1.50 these forms need whole blocks declared again.
    const bool blocks = std::max(lookup.version, glslVersionOf(stage)) >= 150;
    const bool indexed = watch[field::stage] == Stage::GlslIndexed ||
                         (lookup.sampler == Sampler::Glsl && lookup.setting == Setting::Indirect);
    if (blocks && (stage.separable || indexed)) return false;
    if (stage.language == StageInfo::Language::Fixed)
      return !stage.separable || lookup.sampler == Sampler::Glsl;
    // SH-4: other units would sample with sets that the vertex side does not write.
    return lookup.setting != Setting::AllUnits && lookup.setting != Setting::Gaps;
  }

  bool accepts(const Drawing&) const override { return true; }

  Pipeline pipelineOf(const Command& watch) const override {
    const LookupInfo& lookup = lookupOf(watch);
    if (lookup.sampler != Sampler::Glsl) return {.variant = -1};
    return {.fragmentShader = lookupShader, .version = lookup.version, .variant = watch[field::variant]};
  }

  std::string_view variantName(const Command& watch) const override { return controlNameOf(lookupOf(watch)); }
  std::string_view variantPhrase(const Command& watch) const override { return lookupOf(watch).name; }

  void start(Workbench& bench, const Command& watch) const override {
    clearSurface(bench);
    enableLookup(bench, watch);
  }

  void finish(Workbench& bench, const Drawing& drawing) const override {
    readSurface(bench);
    disableLookup(bench, drawing.watch);
  }

  void judgeVertices(Judge& judge, const Drawing& drawing) const override {
    const LookupInfo& lookup = lookupOf(drawing.watch);
    const int set = firstWatchedSet(drawing.watch);
    const Layout layout = layoutOf(lookup, judge.capabilities().textureSize);
    PixelJudge pixels(judge);
    for (const Fragment& fragment :
         rasterise(drawing, set, divisorOf(lookup), !judge.capabilities().has(Feature::Gl20))) {
      const std::optional<Expectation> expected = expectedReading(fragment, lookup, layout);
      if (!expected) continue;
      Site site = fragment.site(Symptom::WrongTexel, set);
      site.where[3] = layout.axes[0].size;
      const std::optional<Vec4> observed =
          decode(codeOf(colourAt(judge.memory(), fragment.pixel)), lookup, layout, expected->value);
      if (!observed) pixels.nothingDrawn(*expected, site);
      pixels.mark(fragment.pixel, colourOf(encode(expected->value, lookup, layout)),
                  !observed || !judge.compare(*expected, *observed, site));
    }
    pixels.keepImages();
  }

  Reader vertexReader(const Mismatch& mismatch) const override {
    const LookupInfo& lookup = lookupOf(mismatch.through);
    const Layout layout = layoutOf(lookup, mismatch.site.where[3]);
    const Pixel pixel = pixelOf(mismatch.site);
    std::string statements = fmt::format("int code = code_at({}, {}, {});\n", pixel.x, pixel.y, pixel.across);
    statements += lookup.compares()
                      ? fmt::format("int drawn = code == 0 || code == 0x{:X};\n", kPassedCode)
                      : fmt::format("int texel = code ^ 0x{:X}, drawn = code != {} && texel < {};\n",
                                    kScramble, kBackground, layout.texels());
    if (mismatch.site.symptom == Symptom::NothingDrawn)
      return {kPixelSource, statements + "seen[0] = drawn;\n"};
    if (lookup.compares()) statements += "seen[0] = code != 0;\n";
    for (int i = 0, stride = 1; !lookup.compares() && i < layout.rank; stride *= layout.axes[i++].size) {
      const auto [size, kind] = layout.axes[i];
      statements += fmt::format("seen[{}] = texel / {} % {};\n", i, stride, size);
      if (kind != Axis::Kind::Repeats) continue;
      statements +=
          fmt::format("seen[{0}] += {1} * round(({2} - seen[{0}]) / {1}); /* the texture repeats */\n", i,
                      size, mismatch.expected.value[i]);
    }
    return {kPixelSource, statements + "if (!drawn) seen[0] = INFINITY;\n"};
  }
};

}  // namespace

const VertexObserver& texelObserver() {
  static const Texels kObserver;
  return kObserver;
}

}  // namespace texcoord
