#include "reports/coverage.h"

#include "reports/names.h"
#include "reports/patterns.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

struct Evidence {
  std::set<std::string> cases;
  std::set<std::string> notes;
  std::set<std::string> skipReasons;
  bool violated = false;
  bool crashed = false;
  bool warned = false;
  bool unfinished = false;
  bool passed = false;
  bool tested = false;
  bool blocked = false;
  bool inapplicable = false;
};

// A case cites several rules and breaks some. One that names none counts against them all.
void blame(std::map<std::string, Evidence>& evidence, const RecordedRun& run, const CaseResult& result,
           const std::vector<std::string>& cited) {
  std::map<std::string, bool> onlyWarned;
  const auto add = [&](const std::string& rule, bool warning) {
    if (!rule.empty()) onlyWarned.try_emplace(rule, true).first->second &= warning;
  };
  // A finding knows better than the raw failure which rule was broken.
  for (const Failure& failure : result.failures) {
    if (!run.findings.contains(failure.finding)) add(failure.rule, false);
  }
  for (const Finding& mention : result.findings) {
    const Finding& finding = run.findings.at(mention.name);
    add(finding.rule, finding.warning);
  }
  const bool crashedForNoRule = onlyWarned.empty() && endedEarly(result.status);
  if (onlyWarned.empty()) {
    for (const std::string& rule : cited) add(rule, false);
  }
  for (const auto& [id, warning] : onlyWarned) {
    Evidence& rule = evidence[id];
    rule.cases.insert(result.name);
    (crashedForNoRule                           ? rule.crashed
     : warning || result.status == Status::Warn ? rule.warned
                                                : rule.violated) = true;
  }
}

std::string stateOf(const RuleInfo& rule, const Evidence& evidence) {
  if (evidence.violated) return "violated";
  if (evidence.crashed) return "crashed";
  if (evidence.warned) return "warned";
  if (evidence.unfinished) return "unfinished";
  if (evidence.passed)
    return rule.category == "required" || rule.category == "prerequisite" ? "held" : "recorded";
  if (evidence.tested) return "inconclusive";
  if (evidence.blocked) return "blocked";
  if (!rule.untested.empty()) return "untested";
  return evidence.inapplicable ? "not applicable" : "not run";
}

}  // namespace

std::map<std::string, Status> entryPointsOf(const CaseResult& result,
                                            const std::set<std::string>& entryPoints) {
  std::map<std::string, Status> statuses = result.entryPoints;
  if (!endedEarly(result.status) && result.status != Status::Skip) return statuses;
  for (const std::string_view part : split(result.name, "/")) {
    const std::string own = "glMultiTexCoord" + std::string(part);
    if (!entryPoints.contains(own)) continue;
    statuses[own] = result.status;
    return statuses;
  }
  if (endedEarly(result.status)) statuses[kUnknownEntryPoint] = result.status;
  return statuses;
}

std::map<std::string, RuleCoverage> ruleCoverage(const RecordedRun& run) {
  std::map<std::string, std::vector<std::string>> citations;
  for (const CaseInfo& info : run.header.cases) citations[info.name] = info.rules;
  const Patterns skips(run.expectations.skips);

  std::map<std::string, Evidence> evidence;
  for (const auto& [name, result] : run.results) {
    const std::vector<std::string>& cited = citations[name];
    for (const std::string& id : cited) {
      Evidence& rule = evidence[id];
      rule.cases.insert(name);
      rule.tested |= isTested(result.status);
      rule.passed |= result.status == Status::Pass;
      rule.unfinished |= endedEarly(result.status);
      if (result.status != Status::Skip) continue;
      rule.skipReasons.insert(result.reason);
      rule.blocked |= !result.brokenObserver.empty();
      rule.inapplicable |= !skips.match(name);
    }
    for (const Note& note : result.notes) evidence[note.rule].notes.insert(note.text);
    if (isTested(result.status) && result.status != Status::Pass) blame(evidence, run, result, cited);
  }

  std::map<std::string, RuleCoverage> coverage;
  for (const RuleInfo& rule : run.header.rules) {
    if (coverage.contains(rule.id)) continue;
    Evidence& found = evidence[rule.id];
    RuleCoverage row{stateOf(rule, found), std::move(found.cases), std::move(found.notes)};
    if (!found.tested) row.remarks.merge(found.skipReasons);
    row.remarks.insert(rule.untested);
    row.remarks.erase("");
    coverage.emplace(rule.id, std::move(row));
  }
  return coverage;
}

}  // namespace texcoord::reports
