#include "harness/suite/explore.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "harness/compile/compiler.h"
#include "harness/search/random_program.h"
#include "harness/suite/engine.h"

namespace texcoord {
namespace {

constexpr std::string_view kCheck = "Explore.";
constexpr std::string_view kRandom = "Random";
// How many letters one case varies; those before them are in its name.
constexpr int kFreeLetters = 5;
constexpr int kRandomEvery = 16;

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
                          .body = [number](Case& c) { checkRandomPrograms(c, number, 40, 120); },
                          .listed = false};
  const View* view = findView(part);
  const std::string prefix(std::min(rest + 1, end), end);
  if (view == nullptr || prefix.find_first_not_of(kAlphabet) != std::string::npos || number < 1 ||
      number > kLongestExploreLength)
    return {};
  return CaseDefinition{
      .name = name, .body = [=](Case& c) { c.search(*view, kAlphabet, number, prefix); }, .listed = false};
}

void checkRandomPrograms(Case& c, std::uint64_t batch, int programs, int length) {
  using commands::watch;
  const int last = 1 << c.lastWatchedSet();
  Program watches = {watch(Observer::Feedback, 1),
                     watch(Observer::TransformFeedback, c.watchedBits(), Stage::Glsl),
                     watch(Observer::Fragments, c.watchedBits()),
                     watch(Observer::Feedback, last, Stage::Glsl),
                     watch(Observer::TransformFeedback, c.watchedBits(), Stage::Glsl, kCaptureTriangles),
                     watch(Observer::Texels, 1 << c.units().back())};
  std::erase_if(watches, [&](const Command& each) { return !lackOf(each, c.capabilities).empty(); });
  for (int i = 0; i < programs && c.require(!watches.empty(), "any way to watch vertices"); ++i) {
    constexpr std::uint64_t kMultiplier = 0x9E3779B97F4A7C15;
    const std::uint64_t seed = (c.seed * kMultiplier + batch) * kMultiplier + i;
    c.check(fmt::format("program{}", i),
            randomProgram(seed, length, watches[i % watches.size()], c.capabilities));
  }
}

}  // namespace texcoord
