#include "reports/coverage.h"

#include <algorithm>
#include <array>

#include "reports/names.h"

namespace texcoord::reports {
namespace {

auto severity(Status status) {
  constexpr std::array kMildestFirst = {Status::Skip, Status::Pass,    Status::Missing, Status::Warn,
                                        Status::Fail, Status::Timeout, Status::Crash};
  return std::ranges::find(kMildestFirst, status) - kMildestFirst.begin();
}

struct Evidence {
  std::set<std::string> cases;
  std::set<std::string> notes;
  std::set<std::string> skipReasons;
  bool violated = false;
  bool warned = false;
  bool passed = false;
  bool tested = false;
};

// A case cites several rules and breaks some. One that names none, as a crash may, counts against them all.
void blame(std::map<std::string, Evidence>& evidence, const RecordedRun& run, const CaseResult& result,
           const std::vector<std::string>& cited) {
  std::map<std::string, bool> onlyWarned;
  for (const Failure& failure : result.failures) {
    const auto finding = run.findings.find(failure.finding);
    const bool warning = finding != run.findings.end() && finding->second.warning;
    if (!failure.rule.empty()) onlyWarned.try_emplace(failure.rule, true).first->second &= warning;
  }
  for (const Finding& mention : result.findings) {
    const Finding& finding = run.findings.at(mention.name);
    if (!finding.rule.empty()) onlyWarned.try_emplace(finding.rule, true).first->second &= finding.warning;
  }
  if (onlyWarned.empty()) {
    for (const std::string& rule : cited) onlyWarned[rule] = false;
  }
  for (const auto& [id, warning] : onlyWarned) {
    Evidence& rule = evidence[id];
    rule.cases.insert(result.name);
    (warning || result.status == Status::Warn ? rule.warned : rule.violated) = true;
  }
}

std::string stateOf(const RuleInfo& rule, const Evidence& evidence) {
  if (evidence.violated) return "violated";
  if (evidence.warned) return "warned";
  if (evidence.passed) return rule.category == "required" ? "held" : "recorded";
  if (evidence.tested) return "inconclusive";
  if (!rule.untested.empty()) return "untested";
  return evidence.skipReasons.empty() ? "not run" : "skipped";
}

}  // namespace

Matrix entryPointMatrix(const RecordedRun& run) {
  Matrix matrix;
  for (const auto& [name, result] : run.results) {
    if (result.entryPoints.empty()) continue;
    auto& column = matrix[std::string(checkOf(name))];
    for (const auto& [entryPoint, status] : result.entryPoints) {
      const auto cell = column.find(entryPoint);
      if (cell == column.end() || severity(status) > severity(cell->second.status)) {
        column[entryPoint] = {status, name};
      }
    }
  }
  return matrix;
}

std::map<std::string, RuleCoverage> ruleCoverage(const RecordedRun& run) {
  std::map<std::string, std::vector<std::string>> citations;
  for (const CaseInfo& info : run.header.cases) citations[info.name] = info.rules;

  std::map<std::string, Evidence> evidence;
  for (const auto& [name, result] : run.results) {
    const std::vector<std::string>& cited = citations[name];
    for (const std::string& id : cited) {
      Evidence& rule = evidence[id];
      rule.cases.insert(name);
      rule.tested |= isTested(result.status);
      rule.passed |= result.status == Status::Pass;
      if (result.status == Status::Skip) rule.skipReasons.insert(result.reason);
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
