#include "harness/suite/tally.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/platform/process.h"
#include "harness/program/program_text.h"

namespace texcoord {
namespace {

using reports::Status;

// A case about one setter fails in few ways; one about many programs, in many.
constexpr int kAlikeForOneSetter = 1;
constexpr int kAlikeOtherwise = 3;
constexpr std::size_t kMostKept = 24;

int severity(Status status) {
  return status == Status::Fail ? 3 : status == Status::Warn ? 2 : status == Status::Pass ? 1 : 0;
}

const Setter* writerOf(const Program& program, int writer) {
  return writer >= 0 && program[writer].callsSetter() ? &program[writer].setter() : nullptr;
}

}  // namespace

reports::Failure failureOf(const std::string& subcase, const Program& program, const Mismatch& mismatch,
                           const Capabilities& capabilities) {
  Wording wording = wordingOf(mismatch, program);
  return {.subcase = subcase,
          .rule = std::string(idOf(wording.rule)),
          .what = std::move(wording.what),
          .expected = std::move(wording.expected),
          .observed = std::move(wording.observed),
          .calls = callsOf(program, capabilities, mismatch.command),
          .program = toText(program)};
}

std::string replayCommand(const EngineSettings& settings, const std::string& program) {
  return settings.command + ' ' + platform::shellCommand({"--replay", program});
}

Tally::Tally(const Laboratory& laboratory, const CaseDefinition& definition)
    : result{definition.name},
      laboratory_(laboratory),
      setter_(definition.setter),
      listed_(definition.listed),
      bySetter_(allSetters().size(), Status::Missing) {}

reports::Failure Tally::describe(const std::string& subcase, const Program& program,
                                 const Mismatch& mismatch) const {
  reports::Failure failure = failureOf(subcase, program, mismatch, laboratory_.subject.capabilities);
  const EngineSettings& settings = laboratory_.settings;
  failure.rerun = listed_
                      ? settings.command + ' ' +
                            platform::shellCommand({"--gtest_filter=" + result.name, "--subcase", subcase})
                      : replayCommand(settings, failure.program);
  return failure;
}

bool Tally::wants(const std::string& subcase, const Program& program, const Mismatch& mismatch) {
  if (kept_.size() >= kMostKept) return false;
  const Kept next{subcase, kindOf(mismatch, program), mismatch.expected.rule, mismatch.through.op};
  int alike = 0;
  for (const Kept& kept : kept_) {
    if (kept.kind != next.kind || kept.rule != next.rule || kept.through != next.through) continue;
    if (kept.subcase == subcase || ++alike == (setter_ != nullptr ? kAlikeForOneSetter : kAlikeOtherwise))
      return false;
  }
  kept_.push_back(next);
  return true;
}

void Tally::keep(reports::Failure failure, bool warning) {
  if (laboratory_.settings.onFailure) laboratory_.settings.onFailure(failure, warning);
  result.failures.push_back(std::move(failure));
}

void Tally::mark(const Setter& setter, Status status) {
  Status& worst = bySetter_[setter.index()];
  if (severity(status) > severity(worst)) worst = status;
}

void Tally::markFailed(const std::string& subcase, const Program& program, const Mismatch& mismatch) {
  const bool warning = mismatch.expected.disputed;
  failed_ = failed_ || !warning;
  const Setter* writer = setter_ == nullptr ? writerOf(program, mismatch.expected.writer) : nullptr;
  if (writer != nullptr && !warning) mark(*writer, Status::Fail);
  const Symptom symptom = mismatch.site.symptom;
  const std::string observer = symptom == Symptom::Crash             ? "Crash"
                               : symptom == Symptom::Hang            ? "Hang"
                               : symptom == Symptom::MissingFunction ? "Lookup"
                               : mismatch.through.op == Op::Query || mismatch.through.op == Op::Watch ||
                                       mismatch.through.op == Op::CheckError
                                   ? observerNameOf(mismatch.through)
                                   : std::string(choiceOf(mismatch.through));
  places_.insert(fmt::format("{}{}{}:{}:{}", subcase, writer != nullptr ? "/" : "",
                             writer != nullptr ? writer->shortName() : "", observer,
                             mismatch.site.set < 0 ? "-" : std::to_string(mismatch.site.set)));
}

void Tally::markJudged(const Program& program, const Outcome& outcome) {
  for (std::size_t i = 0; i < program.size() && setter_ == nullptr; ++i) {
    if (outcome.judgedWriters[i] && program[i].callsSetter()) mark(program[i].setter(), Status::Pass);
  }
}

void Tally::skip(std::string_view lack) {
  if (skipped_++ == 0) lack_ = lack;
}

void Tally::skipFor(const std::string& brokenObserver) {
  if (result.brokenObserver.empty()) result.brokenObserver = brokenObserver;
}

reports::CaseResult Tally::finish() {
  result.places.assign(places_.begin(), places_.end());
  if (!places_.empty()) {
    result.status = failed_ ? Status::Fail : Status::Warn;
    result.brokenObserver.clear();
  } else if (!result.brokenObserver.empty()) {
    result.status = Status::Skip;
    result.reason = fmt::format("the observer {} fails its control", result.brokenObserver);
  } else if (result.checks == 0) {
    result.status = Status::Skip;
    result.reason = skipped_ > 0 ? "needs " + lack_ : "has nothing to check on this context";
  } else {
    result.status = Status::Pass;
    if (skipped_ > 0)
      result.reason = fmt::format("left out {} of its subcases; the first needs {}", skipped_, lack_);
  }
  if (setter_ != nullptr) bySetter_[setter_->index()] = result.status;
  for (const Setter& setter : allSetters()) {
    const Status status = bySetter_[setter.index()];
    if (setter.hasTarget && status != Status::Missing) result.entryPoints.emplace(setter.name, status);
  }
  return std::move(result);
}

}  // namespace texcoord
