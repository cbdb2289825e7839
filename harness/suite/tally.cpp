#include "harness/suite/tally.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/observe/controls.h"
#include "harness/platform/process.h"
#include "harness/program/program_text.h"
#include "harness/triage/blame.h"
#include "harness/triage/wording.h"

namespace texcoord {
namespace {

using reports::Status;

// A case about one setter fails in few ways; one about many programs, in many.
constexpr int kAlikeForOneSetter = 1;
constexpr int kAlikeOtherwise = 3;
constexpr std::size_t kMostShown = 24;

int severity(Status status) {
  return status == Status::Fail ? 3 : status == Status::Warn ? 2 : status == Status::Pass ? 1 : 0;
}

const Setter* writerOf(const Failure& failure) {
  const int writer = failure.writer();
  return writer >= 0 && failure.program[writer].callsSetter() ? &failure.program[writer].setter() : nullptr;
}

bool isSearchedSequence(const std::string& subcase) { return subcase.contains('/'); }

std::string readingName(const Failure& failure) {
  if (failure.kind == FailureKind::Crash) return "Crash";
  if (failure.kind == FailureKind::Hang) return "Hang";
  if (failure.kind == FailureKind::MissingFunction) return "Lookup";
  const Command& through = failure.mismatch.through;
  const bool named = through.op == Op::Query || through.op == Op::Watch || through.op == Op::CheckError;
  return named ? observerNameOf(through) : std::string(choiceOf(through));
}

}  // namespace

Tally::Tally(const Laboratory& laboratory, const CaseDefinition& definition)
    : result{definition.name},
      laboratory_(laboratory),
      setter_(definition.setter),
      listed_(definition.listed),
      openEnded_(definition.openEnded || !definition.listed),
      generated_(definition.generated || openEnded_),
      bySetter_(allSetters().size(), Status::Missing) {}

std::string Tally::placeOf(const std::string& subcase, const Failure& failure) const {
  const Setter* writer = setter_ == nullptr ? writerOf(failure) : nullptr;
  return fmt::format("{}{}{}:{}:{}", subcase, writer != nullptr ? "/" : "",
                     writer != nullptr ? writer->shortName() : "", readingName(failure),
                     failure.set() < 0 ? "-" : std::to_string(failure.set()));
}

void Tally::fail(const std::string& subcase, Sighting sighting, const std::optional<reports::Images>& images,
                 std::string knownAs) {
  const Failure& failure = sighting.failure;
  failed_ = failed_ || !failure.disputed();
  const Setter* writer = setter_ == nullptr ? writerOf(failure) : nullptr;
  if (writer != nullptr && !failure.disputed()) mark(*writer, Status::Fail);
  reports::Signature signature{placeOf(subcase, failure), std::string(nameOf(failure.kind))};
  // Hundreds of random programs may fail, so each is known by its label alone.
  if (openEnded_ && !isSearchedSequence(subcase))
    signature = {subcase + ":-:-", failure.disputed() ? "warning" : ""};
  if (!signatures_.insert(signature).second) return;
  result.signatures.push_back(std::move(signature));
  laboratory_.announce(Tag::Failed, toHex({failure.mismatch}) + ' ' + subcase);

  int shown = -1;
  if (isWorthShowing(subcase, failure)) {
    shown = static_cast<int>(shown_.size());
    shown_.push_back(sightings_.size());
    reports::Failure& worded = result.failures.emplace_back(describe(subcase, sighting));
    if (failure.mismatch.through.op == Op::Watch) worded.images = images;
    if (laboratory_.settings.onFailure) laboratory_.settings.onFailure(worded, failure.disputed());
  }
  sighting.generated = generated_;
  sighting.novel = openEnded_ && !baselineRanThesePrograms();
  sighting.passedBefore =
      !sighting.novel && !failure.disputed() && baselinePassedAt(result.signatures.back().place);
  sightings_.push_back({std::move(sighting), subcase, shown, std::move(knownAs)});
}

bool Tally::baselineRanThesePrograms() const {
  const reports::Baseline& baseline = laboratory_.expectations.baseline;
  const auto expected = baseline.find(result.name);
  return !result.programs.empty() && expected != baseline.end() &&
         expected->second.programs == result.programs;
}

bool Tally::baselinePassedAt(const std::string& place) const {
  const reports::Expectations& expectations = laboratory_.expectations;
  const auto entry = expectations.baseline.find(result.name);
  if (entry == expectations.baseline.end() || entry->second.leftOut.value_or(0) > 0) return false;
  const reports::Expected& expected = entry->second;
  // A search reports only its shortest failing sequences, and a crash may have hidden the rest of a case.
  return expected.status == Status::Pass ||
         (expected.status == Status::Fail && expected.signatures &&
          !(openEnded_ && isSearchedSequence(place)) &&
          reports::knownSignature(expectations, result.name, {place}) == nullptr);
}

// Whether it tells something that those already shown do not.
bool Tally::isWorthShowing(const std::string& subcase, const Failure& failure) const {
  const auto sort = [](const Failure& each) {
    return std::tuple(each.kind, each.mismatch.expected.rule, each.mismatch.through.op);
  };
  int alike = 0;
  for (const std::size_t index : shown_) {
    const RawResult::Seen& seen = sightings_[index];
    if (sort(seen.sighting.failure) != sort(failure)) continue;
    if (seen.subcase == subcase || ++alike == (setter_ != nullptr ? kAlikeForOneSetter : kAlikeOtherwise))
      return false;
  }
  return shown_.size() < kMostShown;
}

reports::Failure Tally::describe(const std::string& subcase, const Sighting& sighting) const {
  const Failure& failure = sighting.failure;
  Wording wording = wordingOf(failure, sighting.ending);
  std::string program = toText(failure.program);
  // A searched sequence is no subcase of its own.
  std::string rerun =
      listed_ && !openEnded_
          ? laboratory_.settings.command + ' ' +
                platform::shellCommand({"--gtest_filter=" + result.name, "--subcase", subcase})
          : laboratory_.replayCommand(program);
  return {.subcase = subcase,
          .rule = std::string(idOf(ruleOf(failure))),
          .what = std::move(wording.what),
          .expected = std::move(wording.expected),
          .observed = std::move(wording.observed),
          .calls = callsOf(failure, laboratory_.subject.capabilities),
          .program = std::move(program),
          .rerun = std::move(rerun)};
}

void Tally::mark(const Setter& setter, Status status) {
  Status& worst = bySetter_[setter.index()];
  if (severity(status) > severity(worst)) worst = status;
}

void Tally::markJudged(const Program& program, const Outcome& outcome) {
  for (std::size_t i = 0; i < program.size() && setter_ == nullptr; ++i) {
    if (outcome.judgedWriters[i] && program[i].callsSetter()) mark(program[i].setter(), Status::Pass);
  }
}

void Tally::skip(std::string_view lack) {
  if (result.leftOut++ == 0) lack_ = lack;
}

void Tally::skipFor(const std::string& brokenObserver) {
  if (result.brokenObserver.empty()) result.brokenObserver = brokenObserver;
  skip(fmt::format("the observer {}", brokenObserver));
}

RawResult Tally::finish() {
  if (!sightings_.empty()) {
    result.status = failed_ ? Status::Fail : Status::Warn;
    result.brokenObserver.clear();
  } else if (result.checks == 0 && !result.brokenObserver.empty()) {
    result.status = Status::Skip;
    result.reason = fmt::format("the observer {} fails its control", result.brokenObserver);
  } else if (result.checks == 0) {
    result.status = Status::Skip;
    result.reason = result.leftOut > 0 ? "needs " + lack_ : "has nothing to check on this context";
  } else {
    result.status = Status::Pass;
    if (result.brokenObserver.empty()) result.brokenObserver = halfBlind_;
    if (result.leftOut > 0)
      result.reason = fmt::format("left out {} of its subcases; the first needs {}", result.leftOut, lack_);
  }
  if (setter_ != nullptr) bySetter_[setter_->index()] = result.status;
  for (const Setter& setter : allSetters()) {
    const Status status = bySetter_[setter.index()];
    if (setter.hasTarget && status != Status::Missing) result.entryPoints.emplace(setter.name, status);
  }
  return {std::move(result), std::move(sightings_)};
}

}  // namespace texcoord
