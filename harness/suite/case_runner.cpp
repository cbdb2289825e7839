#include "harness/suite/case_runner.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <chrono>

#include "harness/program/program_text.h"
#include "harness/suite/explore.h"
#include "harness/suite/preparation.h"
#include "harness/suite/prober.h"
#include "harness/suite/searcher.h"
#include "harness/triage/fingerprint.h"
#include "reports/names.h"

namespace texcoord {
namespace {

using reports::Status;
using Kind = Subcase::Kind;

// Lets a gate tell whether its baseline ran the very same programs. `explore` leaves out those that a known
// defect would crash, and which of its sequences are reported depends on what was found before, so those have
// none.
std::string digestOf(const std::vector<Subcase>& subcases, const Searcher& searcher, bool listed) {
  std::string text;
  for (const Subcase& subcase : subcases) {
    if (subcase.kind == Kind::Search && !listed) return {};
    if (!listed && searcher.avoids(subcase.program)) continue;
    text += subcase.label + toText(subcase.program);
    if (subcase.kind == Kind::Search) text += subcase.space.letters;
  }
  return fingerprint(text);
}

class CaseRunner {
 public:
  CaseRunner(Laboratory& laboratory, const CaseDefinition& definition, const Control* control)
      : laboratory_(laboratory),
        capabilities_(laboratory.subject.capabilities),
        definition_(definition),
        control_(control),
        tally_(laboratory, definition) {}

  RawResult run() {
    Case planned(capabilities_, laboratory_.settings.seed);
    if (planned.require(Feature::Family)) definition_.body(planned);
    if (!planned.lack.empty()) tally_.skip(planned.lack);
    for (auto& [rule, text] : planned.notes) tally_.note(rule, std::move(text));
    for (std::string& text : planned.coverageNotes) tally_.result.notes.push_back({.text = std::move(text)});
    // Controls have contexts of their own, so they all run before this case's is made.
    std::erase_if(planned.subcases, [&](Subcase& subcase) { return !prepare(subcase); });
    laboratory_.context.discard();
    laboratory_.announce(Tag::Control, control_ != nullptr ? control_->observer : "");
    Prober prober(laboratory_, tally_);
    Searcher searcher(laboratory_, tally_, definition_.listed);
    if (definition_.openEnded)
      tally_.result.programs = digestOf(planned.subcases, searcher, definition_.listed);
    laboratory_.announce(Tag::Digest, tally_.result.programs);
    // A search starts again, since its shorter sequences explain the longer ones.
    const bool resumes =
        control_ == nullptr && !std::ranges::contains(planned.subcases, Kind::Search, &Subcase::kind);
    for (std::size_t index = resumes ? laboratory_.subcasesDone : 0; index < planned.subcases.size();
         ++index) {
      const Subcase& subcase = planned.subcases[index];
      laboratory_.announce(Tag::Subcase, fmt::format("{} {} {}", resumes ? index : 0,
                                                     resumes ? tally_.result.checks : 0, subcase.label));
      if (subcase.kind == Kind::Search) {
        searcher.search(subcase.label, subcase.space);
      } else if (subcase.kind == Kind::Probe) {
        prober.probe(subcase);
      } else if (!searcher.avoids(subcase.program)) {
        check(subcase);
      }
    }
    prober.finish();
    return tally_.finish();
  }

 private:
  bool passes(const Control& control) {
    return &control == control_ || brokenObserverBehind(laboratory_, control).empty();
  }

  bool prepare(Subcase& subcase) {
    const std::string& wanted = laboratory_.settings.subcase;
    if (control_ == nullptr && !wanted.empty() && subcase.label != wanted) return false;
    const Obstacle obstacle = prepareSubcase(
        subcase, capabilities_, [&](const Control& control) { return passes(control); }, definition_.rules,
        control_ != nullptr);
    if (!obstacle.lack.empty()) tally_.skip(obstacle.lack);
    if (obstacle.broken != nullptr) tally_.skipFor(brokenObserverBehind(laboratory_, *obstacle.broken));
    if (obstacle) return false;
    if (obstacle.missed != nullptr) tally_.checkLessFor(brokenObserverBehind(laboratory_, *obstacle.missed));
    if (control_ != nullptr || subcase.kind == Kind::Search || subcase.program.empty() ||
        subcase.program.back().op == Op::CheckError)
      return true;
    if (const Control& errors = *controlsFor({commands::checkError()}).front(); passes(errors)) {
      subcase.program.push_back(commands::checkError());
    } else {
      tally_.checkLessFor(errors.observer);
    }
    return true;
  }

  void check(const Subcase& subcase) {
    const Program& program = subcase.program;
    ReusedContext& context = laboratory_.context;
    const Outcome* outcome = nullptr;
    try {
      outcome = &context.run(program);
    } catch (const ContextError& error) {
      // A driver may refuse a second context, but not the first.
      if (!context.exists()) throw;
      context.discard();
      return tally_.skip(fmt::format("another context ({})", error.what()));
    }
    tally_.result.checks += outcome->checks;
    tally_.markJudged(program, *outcome);
    for (const Mismatch& mismatch : outcome->mismatches)
      tally_.fail(subcase.label, {classify(program, mismatch), context.history().beforeLatest()},
                  outcome->images);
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
};

RawResult runTimed(Laboratory& laboratory, const CaseDefinition& definition, const Control* control) {
  const auto start = std::chrono::steady_clock::now();
  RawResult raw = CaseRunner(laboratory, definition, control).run();
  raw.result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return raw;
}

}  // namespace

std::optional<CaseDefinition> findCase(const std::string& name) {
  const auto listed = std::ranges::lower_bound(allCases(), name, {}, &CaseDefinition::name);
  return listed != allCases().end() && listed->name == name ? *listed : exploreCase(name);
}

RawResult runCase(Laboratory& laboratory, const CaseDefinition& definition) {
  return runTimed(laboratory, definition, nullptr);
}

std::string caseNameOf(const Control& control) { return reports::controlOf(control.observer); }

const RawResult& resultOfControl(Laboratory& laboratory, const Control& control) {
  if (const auto known = laboratory.controls.find(control.observer); known != laboratory.controls.end())
    return known->second;
  const Program program = control.program(control.use, laboratory.subject.capabilities);
  // The case that needs a control is not the one to report its failure.
  const auto onFailure = std::exchange(laboratory.settings.onFailure, nullptr);
  RawResult raw = runTimed(
      laboratory, {.name = caseNameOf(control), .body = [&](Case& c) { c.check("control", program); }},
      &control);
  laboratory.context.discard();
  laboratory.settings.onFailure = onFailure;
  if (raw.result.status == Status::Fail) raw.result.brokenObserver = control.observer;
  if (raw.result.brokenObserver.empty() && laboratory.soundObservers.insert(control.observer).second)
    laboratory.settings.onControlPassed(control.observer);
  return laboratory.controls[control.observer] = std::move(raw);
}

std::string brokenObserverBehind(Laboratory& laboratory, const Control& control) {
  if (laboratory.fatalControls.contains(control.observer)) return control.observer;
  if (laboratory.soundObservers.contains(control.observer)) return {};
  return resultOfControl(laboratory, control).result.brokenObserver;
}

}  // namespace texcoord
