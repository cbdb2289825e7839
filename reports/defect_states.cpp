#include "reports/defect_states.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "reports/names.h"

namespace texcoord::reports {
namespace {

using Assessed = std::map<std::string, AssessedFinding>;

Assessed seenFindings(const RecordedRun& run, const Gate& gate, const std::vector<AssessedCase>& cases) {
  Assessed byName;
  for (const auto& [result, standing, explained] : cases) {
    for (const Finding& mention : result->findings) {
      const auto [entry, isFirst] = byName.try_emplace(mention.name);
      AssessedFinding& assessed = entry->second;
      const bool known = gate.knows(mention.name);
      if (isFirst) {
        assessed = {run.findings.at(mention.name), known ? DefectState::Known : DefectState::NewlyTested};
        assessed.seen = true;
      }
      if (assessed.cases.empty() || assessed.cases.back() != result->name)
        assessed.cases.push_back(result->name);
      if (known) continue;
      if (!gate.isNewlyTested(result->name)) assessed.state = DefectState::New;
      assessed.unexpected |= standing.unexpected && gate.counts(mention.name);
    }
  }
  return byName;
}

// For a defect whose own program was not run: what its cases say.
std::pair<DefectState, const char*> stateByPlaces(const RecordedRun& run, const Expectations& expectations,
                                                  const Gate& gate, const AssessedFinding& unseen) {
  bool tested = false;
  for (const std::string& name : unseen.cases) {
    const auto found = run.results.find(name);
    // Another search that misses a defect proves nothing.
    if (found == run.results.end() ? isOpenEnded(run.header) : gate.searchedElsewhere(found->second))
      continue;
    if (found == run.results.end() || !isTested(found->second.status)) {
      return {DefectState::NotTested, "a case that showed it was not tested"};
    }
    const CaseResult& result = found->second;
    const bool failsThere = std::ranges::any_of(result.signatures, [&](const Signature& seen) {
      const Signature* known = knownSignature(expectations, name, {seen.place});
      return known != nullptr && (known->finding.empty() || known->finding == unseen.finding.name);
    });
    if (failsThere) return {DefectState::Known, "its cases still fail at its places, for another defect"};
    if (endedEarly(result.status)) {
      return {DefectState::NotTested, "a case that showed it did not run to its end"};
    }
    tested = true;
  }
  if (tested) return {DefectState::Vanished, "its cases no longer fail at its places"};
  return {DefectState::NotTested, "only a search showed it"};
}

std::pair<DefectState, const char*> stateOfUnseen(const RecordedRun& run, const Expectations& expectations,
                                                  const Gate& gate, const AssessedFinding& unseen) {
  const auto recheck = run.rechecks.find(unseen.finding.name);
  const bool rechecked = recheck != run.rechecks.end();
  if (rechecked && recheck->second == Recheck::Result::CannotRun) {
    return {DefectState::NotTested, "its program cannot run on this driver"};
  }
  if (rechecked && recheck->second == Recheck::Result::StillFails) {
    return {DefectState::Known, "no case shows it, but its own program still fails"};
  }
  const auto state = rechecked ? std::pair(DefectState::Fixed, "its own program now passes")
                               : stateByPlaces(run, expectations, gate, unseen);
  const bool gone = state.first == DefectState::Fixed || state.first == DefectState::Vanished;
  const bool flaky = !unseen.cases.empty() && std::ranges::all_of(unseen.cases, [&](const std::string& name) {
    return gate.isFlake(name);
  });
  if (gone && (unseen.finding.erratic || flaky)) {
    return {DefectState::Known, "it comes and goes, and did not show this time"};
  }
  return state;
}

void addUnseen(Assessed& byName, const RecordedRun& run, const Expectations& expectations, const Gate& gate) {
  for (const auto& [name, defect] : expectations.defects) {
    AssessedFinding& assessed = byName[name];
    if (assessed.finding.title.empty()) assessed.finding.title = defect.title;
    if (assessed.finding.rule.empty()) assessed.finding.rule = defect.rule;
    if (!assessed.seen) assessed.finding = {defect};
  }
  for (const auto& [caseName, expected] : expectations.baseline) {
    for (const std::string& name : expected.defects) {
      const auto found = byName.find(name);
      if (found != byName.end() && !found->second.seen) found->second.cases.push_back(caseName);
    }
  }
  for (auto& [name, assessed] : byName) {
    if (assessed.seen) continue;
    std::tie(assessed.state, assessed.remark) = stateOfUnseen(run, expectations, gate, assessed);
    // A warning that has gone is news only under --strict, as a new one is.
    const auto onlyWarned = [&](const std::string& caseName) {
      return expectations.baseline.at(caseName).status == Status::Warn;
    };
    assessed.finding.warning = !assessed.cases.empty() && std::ranges::all_of(assessed.cases, onlyWarned);
    assessed.unexpected =
        assessed.state == DefectState::Fixed && (run.header.strict || !assessed.finding.warning);
  }
}

void addBlockedCases(Assessed& byName, const RecordedRun& run) {
  for (const auto& [name, result] : run.results) {
    if (result.status != Status::Skip || result.brokenObserver.empty()) continue;
    const auto control = run.results.find(controlOf(result.brokenObserver));
    if (control == run.results.end()) continue;
    for (const Finding& mention : control->second.findings) byName.at(mention.name).blocked.push_back(name);
  }
}

}  // namespace

std::string_view stateName(DefectState state) {
  constexpr std::array<std::string_view, 6> kNames = {"new",      "newly tested", "fixed",
                                                      "vanished", "known",        "not tested"};
  return kNames.at(static_cast<std::size_t>(state));
}

bool isNew(const AssessedFinding& assessed) {
  return assessed.state == DefectState::New || assessed.state == DefectState::NewlyTested;
}

bool isPrerequisite(const Header& header, const std::string& rule) {
  const auto found = std::ranges::find(header.rules, rule, &RuleInfo::id);
  return found != header.rules.end() && found->category == "prerequisite";
}

std::vector<AssessedFinding> assessFindings(const RecordedRun& run, const Expectations& expectations,
                                            const Gate& gate, const std::vector<AssessedCase>& cases) {
  Assessed byName = seenFindings(run, gate, cases);
  addUnseen(byName, run, expectations, gate);
  addBlockedCases(byName, run);
  std::vector<AssessedFinding> findings;
  findings.reserve(byName.size());
  for (auto& [name, assessed] : byName) {
    assessed.finding.title = titleOf(assessed.finding);
    assessed.prerequisite = isPrerequisite(run.header, assessed.finding.rule);
    findings.push_back(std::move(assessed));
  }
  std::ranges::stable_sort(findings, {}, [](const AssessedFinding& assessed) {
    return std::tuple(assessed.state, assessed.prerequisite, assessed.finding.warning, !assessed.seen,
                      -std::ssize(assessed.cases) - std::ssize(assessed.blocked),
                      assessed.finding.calls.size());
  });
  return findings;
}

}  // namespace texcoord::reports
