#include "harness/suite/searcher.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/compile/reset.h"

namespace texcoord {
namespace {

// Past this many unexplained failures a search is telling us that everything is broken.
constexpr std::size_t kMostSequences = 1000;

}  // namespace

Searcher::Searcher(Laboratory& laboratory, Tally& tally, bool listed)
    : laboratory_(laboratory), tally_(tally), listed_(listed) {
  for (const Pattern& pattern : laboratory.avoided) avoided_.push_back(&pattern);
  for (const KnownPattern& known : laboratory.triage.known().all()) {
    if (!listed && known.pattern.repeats && endsProcess(known.pattern.failure.kind))
      avoided_.push_back(&known.pattern);
  }
}

// The calls that end the process may finish in the reset.
bool Searcher::avoids(const Program& program) const {
  if (avoided_.empty()) return false;
  const Program whole = withReset(program, laboratory_.subject.capabilities);
  return std::ranges::any_of(avoided_, [&](const Pattern* pattern) { return pattern->callsOccurIn(whole); });
}

void Searcher::search(const std::string& label, const Space& space) {
  enumerate(space, laboratory_.subject.capabilities, [&](std::string_view word, const Program& program) {
    if (avoids(program)) return true;
    ++tally_.result.sequences;
    const Outcome& outcome = laboratory_.context.run(program);
    tally_.result.checks += outcome.checks;
    for (const Mismatch& mismatch : outcome.mismatches)
      sift(fmt::format("{}/{}", space.view.name, word), program, mismatch);
    return sequences_.size() < kMostSequences;
  });
  if (sequences_.size() >= kMostSequences)
    tally_.result.reason = fmt::format("{} stopped at {} failing sequences", label, kMostSequences);
}

// A sequence that contains a shorter failing one, and fails in its way, tells nothing new. A defect that it
// also shows has a shortest sequence of its own, which the search reaches too.
void Searcher::sift(const std::string& label, const Program& program, const Mismatch& mismatch) {
  const FailureKind kind = kindOf(program, mismatch);
  const auto explains = [&](const Pattern& earlier) {
    return earlier.failure.kind == kind && earlier.occursIn(program, mismatch);
  };
  if (std::ranges::any_of(sequences_, explains)) return;
  const KnownPattern* known = laboratory_.triage.known().occurringIn(program, mismatch, kind);
  if (known != nullptr && listed_ && !known->ofBaseline) known = nullptr;
  if (known == nullptr || listed_) sequences_.push_back(exactPattern(classify(program, mismatch)));
  if (known != nullptr && !recognised_.insert(known->finding).second) return;
  tally_.fail(label, {classify(program, mismatch), laboratory_.context.history().beforeLatest()}, {},
              known != nullptr ? known->finding : "");
}

}  // namespace texcoord
