#include "harness/suite/explore.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "harness/compile/compiler.h"
#include "harness/observe/watches.h"
#include "harness/program/command_table.h"
#include "harness/search/paths.h"
#include "harness/suite/engine.h"

namespace texcoord {
namespace {

constexpr std::string_view kCheck = "Explore.";
// How many letters one case varies; those before them are in its name.
constexpr int kFreeLetters = 5;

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

// Mostly the observers that see every vertex of every primitive, then the plain ones, then any.
std::optional<Command> anyWatch(const Case& c, Dice& dice) {
  const int breadth = dice.below(10);
  if (breadth == 0) return std::nullopt;
  const int set = dice.among(c.units());
  std::vector<NamedWatch> watches = allWatches(set, 1 << dice.among(c.watchedSets()));
  std::erase_if(watches, [&](const NamedWatch& each) {
    const Observer observer = each.command[field::observer];
    const bool exact = observer == Observer::Feedback || observer == Observer::TransformFeedback;
    return !lackOf(each.command, c.capabilities).empty() || (breadth < 8 && !each.plain) ||
           (breadth < 5 && !exact);
  });
  if (watches.empty()) return commands::watch(Observer::Texels, 1 << set);
  return dice.among(watches).command;
}

void exploreRandomly(Case& c, int number) {
  constexpr int kPrograms = 600;
  Dice dice(~seedOf(c, number));
  // Braces fix the order of the throws.
  Recipe recipe{.watch = anyWatch(c, dice),
                .length = dice.between(8, 24),
                .sets = dice.between(2, 3),
                .sizes = dice.between(2, 4),
                .setUps = dice.between(1, 3),
                .contexts = dice.percent(10),
                .incomplete = dice.percent(25),
                .focus = dice.among(allOps()).op};
  checkRandomPrograms(c, dice.below(std::numeric_limits<int>::max()),
                      recipe.contexts ? kPrograms / 4 : kPrograms, recipe);
}

// Primitives that outgrow a driver's buffers.
void exploreAtLength(Case& c, int number) {
  constexpr int kPrograms = 24;
  const Recipe recipe{.watch = commands::watch(Observer::Feedback, 1),
                      .length = 4,
                      .focus = Op::Repeat,
                      .mostRepeats = 16'000};
  checkRandomPrograms(c, ~number, kPrograms, recipe);
}

void exploreTriples(Case& c, int number) {
  std::vector<LabelledPath> paths = pathTriples(c.capabilities, number - 1);
  // Once all are covered, their turns go to random programs, which never run out.
  if (paths.empty()) return exploreRandomly(c, -number);
  for (LabelledPath& path : paths) c.check(std::move(path.label), std::move(path.program));
}

// The parts of `explore` whose cases are numbered from 1, without end.
struct Series {
  char letter;
  std::string_view name;
  void (*body)(Case&, int number);
};
constexpr Series kSeries[] = {
    {'r', "Random", exploreRandomly}, {'t', "Triples", exploreTriples}, {'l', "Long", exploreAtLength}};
// The order in which they take turns with the sequences, which are the dots.
constexpr std::string_view kTurns = "rt..r..rt..l..rt..r..";

std::optional<std::string> sequencesName(std::uint64_t index, int longest) {
  static std::vector<std::string> names;
  static std::vector<std::size_t> roundEnds = {0};
  while (index >= names.size() && std::ssize(roundEnds) <= longest) {
    std::ranges::move(namesOfRound(static_cast<int>(roundEnds.size())), std::back_inserter(names));
    roundEnds.push_back(names.size());
  }
  if (index >= roundEnds[std::min<std::size_t>(longest, roundEnds.size() - 1)]) return {};
  return names[index];
}

}  // namespace

std::optional<std::string> exploreCaseName(std::uint64_t index, int length) {
  if (length != 0) return sequencesName(index, length);
  const std::size_t turn = index % kTurns.size();
  const char letter = kTurns[turn];
  const std::uint64_t earlier = index / kTurns.size() * std::ranges::count(kTurns, letter) +
                                std::ranges::count(kTurns.substr(0, turn), letter);
  if (letter == '.') return sequencesName(earlier, kLongestExploreLength);
  return fmt::format("{}{}/{}", kCheck, std::ranges::find(kSeries, letter, &Series::letter)->name,
                     earlier + 1);
}

std::optional<CaseDefinition> exploreCase(const std::string& name) {
  const std::size_t slash = name.find('/');
  if (!name.starts_with(kCheck) || slash == std::string::npos) return {};
  const std::string part = name.substr(kCheck.size(), slash - kCheck.size());
  int number = 0;
  const char* const end = name.data() + name.size();
  const char* const rest = std::from_chars(name.data() + slash + 1, end, number).ptr;
  if (const auto* series = std::ranges::find(kSeries, part, &Series::name); series != std::end(kSeries))
    return CaseDefinition{
        .name = name, .body = [=](Case& c) { series->body(c, number); }, .listed = false, .openEnded = true};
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
