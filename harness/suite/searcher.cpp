#include "harness/suite/searcher.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/program/program_text.h"

namespace texcoord {
namespace {

constexpr std::size_t kShortHistory = 100;
constexpr int kSearchShrinkBudget = 300;
// Past this many unexplained failures a search is telling us that everything is broken.
constexpr std::size_t kMostPatterns = 1000;

// Whether the pattern's commands occur in the program in order, whatever their values.
bool matches(std::span<const Command> program, std::span<const Command> pattern) {
  auto next = pattern.begin();
  for (const Command& command : program) {
    if (next != pattern.end() && command.op == next->op && command.which == next->which &&
        command.set == next->set && command.mode == next->mode)
      ++next;
  }
  return next == pattern.end();
}

// The same, with the write that was expected in the same part: a later write that is lost is another defect.
bool matches(const Program& program, const Mismatch& mismatch, const Failing& pattern) {
  const int writer = mismatch.expected.writer + 1;
  const int its = pattern.mismatch.expected.writer + 1;
  const std::span<const Command> whole = program;
  const std::span<const Command> part = pattern.program;
  return mismatch.site.set == pattern.mismatch.site.set &&
         matches(whole.subspan(writer), part.subspan(its)) && matches(whole.first(writer), part.first(its));
}

}  // namespace

// The calls that end the process may finish in the reset.
bool Searcher::avoids(const Program& program) const {
  if (avoided_.empty()) return false;
  const Program whole = withReset(program, laboratory_.subject.capabilities);
  return std::ranges::any_of(avoided_, [&](const Program& pattern) { return matches(whole, pattern); });
}

void Searcher::search(const std::string& label, const Space& space) {
  enumerate(space, laboratory_.subject.capabilities, [&](std::string_view word, const Program& program) {
    if (avoids(program)) return true;
    constexpr int kSequencesPerHeartbeat = 64;
    if (++tally_.result.sequences % kSequencesPerHeartbeat == 0) laboratory_.settings.onProgress();
    const Outcome& outcome = context_.run(label, program);
    tally_.result.checks += outcome.checks;
    if (!outcome.mismatches.empty())
      explain(fmt::format("{}/{}", space.view->name, toName(word)), program, std::vector(outcome.mismatches));
    return patterns_.size() < kMostPatterns;
  });
  if (patterns_.size() >= kMostPatterns)
    tally_.result.reason = fmt::format("the search stopped at {} failing patterns", kMostPatterns);
}

// A sequence that contains a known failing pattern, and fails in its way, tells nothing new. A defect
// that such a sequence also shows has a shortest sequence of its own, which the search reaches too.
void Searcher::explain(const std::string& label, const Program& program,
                       const std::vector<Mismatch>& mismatches) {
  bool spoilt = false;
  for (const Mismatch& mismatch : mismatches) {
    const FailureKind kind = kindOf(mismatch, program);
    const auto explains = [&](const Pattern& known) {
      return known.kind == kind && matches(program, mismatch, known.failing);
    };
    if (std::ranges::any_of(patterns_, explains)) continue;
    // A value that the sequence never gave may be left from an earlier one, and would spoil the next too.
    const bool foreign = kind.origin != Origin::SameSet && kind.origin != Origin::OtherSet;
    const Program history = context_.history().before(foreign ? History::kKept : kShortHistory);
    Shrinker shrinker(laboratory_.subject.capabilities, context_, Freshness::Reset, {program, mismatch},
                      kSearchShrinkBudget);
    shrinker.isolate();
    patterns_.push_back({shrinker.best(), kind});
    tally_.markFailed(label, program, mismatch);
    spoilt = spoilt || (foreign && kind.origin == Origin::Computed);
    reports::Failure failure = failureOf(label, program, mismatch, laboratory_.subject.capabilities);
    failure.history = toText(history);
    failure.rerun = replayCommand(laboratory_.settings, failure.program);
    tally_.keep(std::move(failure), mismatch.expected.disputed);
  }
  if (spoilt) context_.discard();
}

}  // namespace texcoord
