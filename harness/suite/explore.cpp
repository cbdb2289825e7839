#include "harness/suite/explore.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "harness/compile/compiler.h"
#include "harness/suite/engine.h"

namespace texcoord {
namespace {

constexpr std::string_view kCheck = "Explore.";
constexpr std::string_view kRandom = "Random";
// How many letters one case varies; those before them are in its name.
constexpr int kFreeLetters = 5;
constexpr int kRandomEvery = 3;

// Names must not depend on the driver, so they are laid out for a context that has everything.
const Capabilities& fullCapabilities() {
  static const Capabilities kFull = [] {
    Capabilities full = capabilitiesOf("4.6", false, false, [](std::string_view) { return true; });
    full.sets = full.reportedSets = full.units = kMostWatchedSets;
    full.pointSize = full.colourBits = 32;
    return full;
  }();
  return kFull;
}

// The cases of one round, in which the fastest views reach that length.
std::vector<std::string> namesOfRound(int round) {
  std::vector<std::pair<double, std::string>> spread;
  for (const View& view : allViews()) {
    const int length = round - view.lag;
    if (length < 1) continue;
    const std::vector<std::string> prefixes = prefixesOf(
        {view, kAlphabet, length}, std::max(round - kFreeLetters - view.lag / 2, 0), fullCapabilities());
    for (std::size_t i = 0; i < prefixes.size(); ++i) {
      // Stepping through them out of order lets a round that is cut short sample the whole alphabet.
      constexpr double kGoldenRatio = 0.6180339887498949;
      spread.emplace_back(
          std::fmod(static_cast<double>(i) * kGoldenRatio, 1),
          fmt::format("{}{}/{}{}{}", kCheck, view.name, length, prefixes[i].empty() ? "" : "/", prefixes[i]));
    }
  }
  std::ranges::sort(spread);
  std::vector<std::string> names;
  names.reserve(spread.size());
  for (auto& [order, name] : spread) names.push_back(std::move(name));
  return names;
}

std::uint64_t seedOf(const Case& c, std::uint64_t batch) {
  constexpr std::uint64_t kMultiplier = 0x9E3779B97F4A7C15;
  return (c.seed * kMultiplier + batch) * kMultiplier;
}

std::optional<Command> anyWatch(const Case& c, Dice& dice) {
  using commands::watch;
  const int one = 1 << dice.among(c.watchedSets());
  const int some = dice.percent(20) ? c.watchedBits() : one | 1 << dice.below(2);
  const std::optional<Command> watches[] = {
      std::nullopt,
      watch(Observer::Feedback, 1),
      watch(Observer::Feedback, one, Stage::Glsl),
      watch(Observer::TransformFeedback, some, Stage::Glsl, kCapturePoints),
      watch(Observer::TransformFeedback, some, Stage::Glsl, kCaptureLines),
      watch(Observer::TransformFeedback, some, Stage::Glsl, kCaptureTriangles),
      watch(Observer::Fragments, some),
      watch(Observer::Texels, 1 << dice.among(c.units()))};
  return dice.among(watches);
}

void exploreRandomly(Case& c, int number) {
  // The listed cases use the batches below.
  constexpr int kFirstBatch = 100;
  constexpr int kPrograms = 600;
  Dice dice(~seedOf(c, number));
  // Braces fix the order of the throws.
  Recipe recipe{.watch = anyWatch(c, dice),
                .length = dice.between(8, 30),
                .sets = dice.between(2, 4),
                .sizes = dice.between(2, 4),
                .setUps = dice.between(1, 3),
                .contexts = dice.percent(10),
                .incomplete = dice.percent(25),
                .focus = static_cast<Op>(dice.below(static_cast<int>(Op::Count)))};
  checkRandomPrograms(c, kFirstBatch + number, recipe.contexts ? kPrograms / 4 : kPrograms, recipe);
}

}  // namespace

std::optional<std::string> exploreCaseName(std::uint64_t index, int length) {
  static std::vector<std::string> names;
  static std::vector<std::size_t> roundEnds = {0};
  const std::uint64_t exhaustive = index - index / kRandomEvery;
  const int longest = length == 0 ? kLongestExploreLength : length;
  while (exhaustive >= names.size() && std::ssize(roundEnds) <= longest) {
    std::ranges::move(namesOfRound(static_cast<int>(roundEnds.size())), std::back_inserter(names));
    roundEnds.push_back(names.size());
  }
  if (exhaustive >= roundEnds[std::min<std::size_t>(longest, roundEnds.size() - 1)]) return {};
  if (index % kRandomEvery == kRandomEvery - 1)
    return fmt::format("{}{}/{}", kCheck, kRandom, index / kRandomEvery + 1);
  return names[exhaustive];
}

std::optional<CaseDefinition> exploreCase(const std::string& name) {
  const std::size_t slash = name.find('/');
  if (!name.starts_with(kCheck) || slash == std::string::npos) return {};
  const std::string part = name.substr(kCheck.size(), slash - kCheck.size());
  int number = 0;
  const char* const end = name.data() + name.size();
  const char* const rest = std::from_chars(name.data() + slash + 1, end, number).ptr;
  if (part == kRandom)
    return CaseDefinition{.name = name,
                          .body = [number](Case& c) { exploreRandomly(c, number); },
                          .listed = false,
                          .openEnded = true};
  const View* view = findView(part);
  const std::string prefix(std::min(rest + 1, end), end);
  if (view == nullptr || prefix.find_first_not_of(kAlphabet) != std::string::npos || number < 1 ||
      number > kLongestExploreLength)
    return {};
  return CaseDefinition{.name = name,
                        .body = [=](Case& c) { c.search(*view, kAlphabet, number, prefix); },
                        .listed = false,
                        .openEnded = true};
}

void checkRandomPrograms(Case& c, std::uint64_t batch, int programs, Recipe recipe) {
  if (recipe.watch && !lackOf(*recipe.watch, c.capabilities).empty())
    recipe.watch = commands::watch(Observer::Texels, 1 << c.units().back());
  for (Program& program : randomPrograms(seedOf(c, batch), programs, recipe, c.capabilities))
    c.check(fmt::format("program{}", c.subcases.size()), std::move(program));
}

}  // namespace texcoord
