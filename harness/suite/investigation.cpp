#include "harness/suite/investigation.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/program/program_text.h"
#include "harness/suite/case_runner.h"
#include "harness/suite/explore.h"
#include "harness/suite/findings.h"
#include "harness/suite/history.h"
#include "harness/suite/tally.h"
#include "reports/codec.h"

namespace texcoord {
namespace {

// How many different ways to crash one case of `explore` steps around.
constexpr int kMostRounds = 24;

struct LastSeen {
  std::string control;
  std::string subcase;
  History history;

  void hear(Tag tag, std::string_view text) {
    if (tag == Tag::Control) control = text;
    if (tag == Tag::FreshContext || tag == Tag::Control) history.clear();
    if (tag != Tag::Running) return;
    // A reset has no label, and belongs to the program before it.
    const std::size_t space = text.find(' ');
    const Program program = parseProgram(text.substr(space));
    if (space == 0) return history.append(program);
    history.startProgram(program);
    subcase = text.substr(0, space);
  }
};

void absorb(reports::CaseResult& result, reports::CaseResult rest) {
  result.checks = rest.checks;
  result.sequences = rest.sequences;
  std::ranges::move(rest.failures, std::back_inserter(result.failures));
  std::ranges::move(rest.places, std::back_inserter(result.places));
}

}  // namespace

void investigateEnding(Laboratory& laboratory, reports::CaseResult& result) {
  const bool explores = exploreCase(result.name).has_value();
  const auto definition = std::ranges::find(allCases(), result.name, &CaseDefinition::name);
  if (definition != allCases().end() && definition->setter != nullptr && definition->setter->hasTarget) {
    result.entryPoints.emplace(definition->setter->name, result.status);
  }
  for (int round = 0; round < (explores ? kMostRounds : 1); ++round) {
    Sandbox sandbox(laboratory.settings, laboratory.patience(kShrinkPatience));
    for (const Program& pattern : laboratory.avoided) sandbox.send(Tag::Avoid, toText(pattern));
    sandbox.send(Tag::RunCase, result.name);
    LastSeen last;
    if (const auto rest = sandbox.await([&](Tag tag, std::string_view text) { last.hear(tag, text); })) {
      if (explores) absorb(result, reports::caseResultFromJson(*rest));
      break;
    }
    if (!last.control.empty()) {
      const bool own = result.name == caseNameOf({last.control});
      reports::CaseResult& control = laboratory.controls[last.control] = result;
      control.name = caseNameOf({last.control});
      control.brokenObserver = last.control;
      result.brokenObserver = last.control;
      if (!own) {
        laboratory.controls[last.control].entryPoints.clear();
        Tally skipped(laboratory, definition != allCases().end() ? *definition : CaseDefinition{result.name});
        skipped.skipFor(last.control);
        result = skipped.finish();
        return;
      }
    }
    const Program program = last.history.running();
    if (program.empty()) break;

    const Mismatch ending =
        endingMismatch(sandbox.ending().timedOut, program, static_cast<int>(program.size()) - 1);
    reports::Failure failure = failureOf(last.subcase, program, ending, laboratory.subject.capabilities);
    failure.history = toText(last.history.before());
    failure.rerun = replayCommand(laboratory.settings, failure.program);
    if (!sandbox.ending().timedOut) failure.observed += ": " + sandbox.ending().cause;
    const auto [finding, pattern] = findingOfEnding(laboratory, sandbox, failure);
    result.places.push_back(
        fmt::format("{}:{}:-", last.subcase, ending.site.symptom == Symptom::Hang ? "Hang" : "Crash"));
    result.failures.push_back(std::move(failure));
    addFinding(result, finding);
    if (explores) laboratory.avoided.push_back(pattern);
  }
  std::ranges::sort(result.places);
  result.places.erase(std::unique(result.places.begin(), result.places.end()), result.places.end());
  addFindings(laboratory, result, true);
}

}  // namespace texcoord
