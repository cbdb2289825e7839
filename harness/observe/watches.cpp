#include "harness/observe/watches.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/observe/lookups.h"
#include "harness/observe/pipeline.h"
#include "harness/program/commands.h"

namespace texcoord {
namespace {

constexpr std::string_view kPlain[] = {"Fixed/Feedback",
                                       "Fixed/Fragments",
                                       "Fixed/Colours",
                                       "Fixed/2D",
                                       "Fixed/Rectangle",
                                       "Fixed/Shadow2D",
                                       "Fixed/Cube",
                                       "Fixed/Gaps",
                                       "Fixed/TXP_3D",
                                       "Fixed/SampleMap_STQ_DQ",
                                       "Glsl/CapturePoints",
                                       "Glsl/CaptureLines",
                                       "Glsl/CaptureTriangles",
                                       "Glsl/2D",
                                       "ArbProgram/Feedback",
                                       "ArbMatrix/TXP_3D",
                                       "GlslMatrix/Colours",
                                       "GeometryTriangles/Colours",
                                       "Separable/Colours"};

constexpr Lookup kMainLookups[] = {kLookup2d, kLookupGlslProjective, kLookupTxp};

}  // namespace

std::vector<NamedWatch> allWatches(int set, int moreSets) {
  std::vector<NamedWatch> watches;
  for (const StageInfo& info : kStages) {
    const auto stage = static_cast<Stage>(&info - kStages);
    const auto add = [&](std::string_view consumer, Observer observer, int sets, int variant = 0) {
      const Command command = commands::watch(observer, sets, stage, variant);
      std::string name = fmt::format("{}/{}", info.name, consumer);
      const bool plain = std::ranges::contains(kPlain, name);
      if (understood(command)) watches.push_back({std::move(name), command, plain});
    };
    const int one = 1 << set;
    const int builtIns = stage == Stage::GlslIndexed ? kCaptureBuiltIns : 0;
    add("Feedback", Observer::Feedback, stage == Stage::Fixed ? 1 : one);
    add("CapturePoints", Observer::TransformFeedback, one | moreSets, kCapturePoints + builtIns);
    add("CaptureLines", Observer::TransformFeedback, one | moreSets, kCaptureLines + builtIns);
    add("CaptureTriangles", Observer::TransformFeedback, one | moreSets, kCaptureTriangles + builtIns);
    add("Fragments", Observer::Fragments, one | moreSets);
    add("Colours", Observer::Colours, one);
    for (int lookup = 0; lookup < std::ssize(allLookups()); ++lookup) {
      if (stage == Stage::Fixed || std::ranges::contains(kMainLookups, lookup))
        add(allLookups()[lookup].name, Observer::Texels, one, lookup);
    }
  }
  return watches;
}

bool canWatch(const Command& watch, GLenum primitive) {
  Drawing drawing{watch};
  drawing.batches.push_back({primitive});
  return understood(watch) && canJudge(drawing);
}

GLenum primitiveFor(const Command& watch) {
  for (const GLenum primitive : std::initializer_list<GLenum>{GL_TRIANGLES, kPatches, GL_LINES}) {
    if (canWatch(watch, primitive)) return primitive;
  }
  return GL_POINTS;
}

Vec4 coordinatesFor(const Command& watch, int salt, double divisor) {
  // From 0 to 1, and clear of the edges of texels.
  const auto share = [&](int component) {
    return ((salt * (3 + 2 * component) + component) % 16 * 4 + 1.5) / 64;
  };
  if (watch[field::observer] != Observer::Texels)
    return {12 * share(0), 12 * share(1), 12 * share(2), divisor};

  const LookupInfo& lookup = lookupOf(watch);
  const Layout layout = layoutOf(lookup, 0);
  Vec4 values = {share(0), share(1), share(2), divisor};
  for (int i = 0; i < std::ssize(lookup.reads); ++i) {
    double& value = values[componentOf(lookup.reads[i])] = share(i);
    if (lookup.compares() && i + 1 == std::ssize(lookup.reads)) {
      value = (1 + salt * 3 % 7) / 8.0;
    } else if (lookup.isCube()) {
      value = i == 3 ? salt % 2 : i == salt / 2 % 3 ? 2 - 4 * (salt % 2) : 3 * value - 1.5;
    } else if (const auto [size, kind] = layout.axes[i];
               kind == Axis::Kind::Texels || kind == Axis::Kind::Layers) {
      value = std::floor(value * size) + (kind == Axis::Kind::Texels ? 0.5 : 0.25);
    }
    if (lookup.divisor != 0) value *= divisor;
  }
  if (lookup.divisor != 0 && lookup.divisor != 'q') {
    values[componentOf(lookup.divisor)] = divisor;
    values[3] = divisor + 2;
  }
  return values;
}

std::string describeWatch(const Command& watch) {
  constexpr std::string_view kObservers[] = {
#define OBSERVER(name, function, wording) wording,
#include "harness/program/observers.inc"
#undef OBSERVER
  };
  std::string phrase(kObservers[watch.get(field::observer)]);
  const std::string_view variant = understood(watch) ? observerOf(watch).variantPhrase(watch) : "";
  if (!variant.empty()) phrase += fmt::format(" ({})", variant);
  return stageOf(watch).phrase.empty() ? phrase : fmt::format("{}, {}", phrase, stageOf(watch).phrase);
}

}  // namespace texcoord
