#include "harness/suite/case_runner.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <chrono>

#include "harness/program/program_text.h"
#include "harness/suite/preparation.h"
#include "harness/suite/prober.h"
#include "harness/suite/searcher.h"

namespace texcoord {
namespace {

using reports::Status;
using Kind = Subcase::Kind;

class CaseRunner {
 public:
  CaseRunner(Laboratory& laboratory, const CaseDefinition& definition, const Control* control)
      : laboratory_(laboratory),
        capabilities_(laboratory.subject.capabilities),
        definition_(definition),
        control_(control),
        tally_(laboratory, definition),
        context_(laboratory) {}

  reports::CaseResult run() {
    Case planned(capabilities_, laboratory_.settings.seed);
    if (planned.require(Feature::Family)) definition_.body(planned);
    if (!planned.lack.empty()) tally_.skip(planned.lack);
    for (auto& [rule, text] : planned.notes) tally_.note(rule, std::move(text));
    // Controls have contexts of their own, so they all run before this case's is made.
    std::erase_if(planned.subcases, [&](Subcase& subcase) { return !prepare(subcase); });
    Prober prober(laboratory_, tally_);
    // A listed case must meet the same sequences whatever its worker has run before.
    Searcher searcher(laboratory_, context_, tally_,
                      definition_.listed ? std::span<Program>() : laboratory_.avoided);
    for (const Subcase& subcase : planned.subcases) {
      laboratory_.settings.onProgress();
      if (subcase.kind == Kind::Search) {
        searcher.search(subcase.label, subcase.space);
      } else if (subcase.kind == Kind::Probe) {
        prober.probe(subcase);
      } else {
        check(subcase);
      }
    }
    prober.finish();
    context_.discard();
    return tally_.finish();
  }

 private:
  bool passes(const Control& control) {
    return &control == control_ || resultOfControl(laboratory_, control).brokenObserver.empty();
  }

  bool prepare(Subcase& subcase) {
    const std::string& wanted = laboratory_.settings.subcase;
    if (control_ == nullptr && !wanted.empty() && subcase.label != wanted) return false;
    const Obstacle obstacle = prepareSubcase(
        subcase, capabilities_, [&](const Control& control) { return passes(control); }, definition_.rules);
    if (!obstacle.lack.empty()) tally_.skip(obstacle.lack);
    if (obstacle.broken != nullptr)
      tally_.skipFor(resultOfControl(laboratory_, *obstacle.broken).brokenObserver);
    if (!obstacle.lack.empty() || obstacle.broken != nullptr) return false;
    if (control_ == nullptr && subcase.kind != Kind::Search && !subcase.program.empty() &&
        subcase.program.back().op != Op::CheckError &&
        passes(*controlsFor({commands::checkError()}).front())) {
      subcase.program.push_back(commands::checkError());
    }
    return true;
  }

  void check(const Subcase& subcase) {
    const Program& program = subcase.program;
    const Outcome* outcome = nullptr;
    try {
      outcome = &context_.run(subcase.label, program);
    } catch (const ContextError& error) {
      // A driver may refuse a second context, but not the first.
      if (!context_.exists()) throw;
      context_.discard();
      return tally_.skip(fmt::format("another context ({})", error.what()));
    }
    tally_.result.checks += outcome->checks;
    tally_.markJudged(program, *outcome);
    for (const Mismatch& mismatch : outcome->mismatches) {
      tally_.markFailed(subcase.label, program, mismatch);
      if (!tally_.wants(subcase.label, program, mismatch)) continue;
      reports::Failure failure = tally_.describe(subcase.label, program, mismatch);
      failure.history = toText(context_.history().before());
      if (mismatch.through.op == Op::Watch) failure.images = outcome->images;
      tally_.keep(std::move(failure), mismatch.expected.disputed);
    }
    if (subcase.kind == Kind::Record) {
      tally_.note(subcase.rule,
                  fmt::format("{}: ({:.10g}).", subcase.text, fmt::join(outcome->lastQueried, ", ")));
    }
  }

  Laboratory& laboratory_;
  const Capabilities& capabilities_;
  const CaseDefinition& definition_;
  const Control* control_;  // the one that this case is, if any
  Tally tally_;
  CaseContext context_;
};

reports::CaseResult runTimed(Laboratory& laboratory, const CaseDefinition& definition,
                             const Control* control) {
  const auto start = std::chrono::steady_clock::now();
  reports::CaseResult result = CaseRunner(laboratory, definition, control).run();
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace

reports::CaseResult runCase(Laboratory& laboratory, const CaseDefinition& definition) {
  return runTimed(laboratory, definition, nullptr);
}

std::string caseNameOf(const Control& control) { return "Observer." + control.observer; }

const reports::CaseResult& resultOfControl(Laboratory& laboratory, const Control& control) {
  if (const auto known = laboratory.controls.find(control.observer); known != laboratory.controls.end())
    return known->second;
  const Program program = control.program(control.use, laboratory.subject.capabilities);
  for (const Control* other : controlsFor(program)) {
    if (other != &control && lackOf(other->use, laboratory.subject.capabilities).empty())
      resultOfControl(laboratory, *other);
  }
  // The case that needs a control is not the one to report its failure.
  const auto onFailure = std::exchange(laboratory.settings.onFailure, nullptr);
  if (laboratory.announces) tellParent(Tag::Control, control.observer);
  reports::CaseResult result = runTimed(
      laboratory, {.name = caseNameOf(control), .body = [&](Case& c) { c.check("control", program); }},
      &control);
  if (laboratory.announces) tellParent(Tag::Control);
  laboratory.settings.onFailure = onFailure;
  if (result.status == Status::Fail) result.brokenObserver = control.observer;
  return laboratory.controls[control.observer] = std::move(result);
}

}  // namespace texcoord
