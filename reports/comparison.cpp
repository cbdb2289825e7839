#include "reports/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

#include "reports/gate.h"
#include "reports/names.h"
#include "reports/summary.h"

namespace texcoord::reports {
namespace {

std::optional<Change> changeOf(const CaseResult& before, const CaseResult& after, const Gate& gate) {
  const Standing standing = gate.standing(after);
  std::string text = fmt::format("{} -> {}", statusName(before.status), statusName(after.status));
  if (standing.news == News::Improvement)
    return Change{isFailure(after.status) ? ChangeKind::Other : ChangeKind::Fix, text};
  if (standing.unexpected) {
    // The arrow already says what the case was.
    const std::string why = before.status == after.status ? standing.why : headline(AssessedCase{&after, {}});
    return Change{ChangeKind::Regression, why == statusName(after.status) ? text : text + ": " + why};
  }
  if (isTested(before.status) && after.status == Status::Missing) return Change{ChangeKind::Regression, text};
  if (before.status != after.status) return Change{ChangeKind::Other, text};
  if (before.signatures != after.signatures) {
    return Change{ChangeKind::Other, fmt::format("{}: in {} places, was {}", text, after.signatures.size(),
                                                 before.signatures.size())};
  }
  return std::nullopt;
}

std::vector<std::string> newFindings(const RecordedRun& before, const RecordedRun& after) {
  std::vector<std::string> names;
  for (const auto& [name, finding] : after.findings) {
    if (!before.findings.contains(name)) names.push_back(name);
  }
  return names;
}

// A finding has not vanished just because none of its cases was tested again.
std::vector<std::string> vanishedFindings(const RecordedRun& before, const RecordedRun& after) {
  std::set<std::string> names;
  for (const auto& [name, result] : before.results) {
    const auto later = after.results.find(name);
    if (later == after.results.end() || !isTested(later->second.status)) continue;
    for (const Finding& mention : result.findings) {
      if (!after.findings.contains(mention.name)) names.insert(mention.name);
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace

std::size_t Comparison::count(ChangeKind kind) const {
  return std::ranges::count_if(cases, [&](const auto& entry) { return entry.second.kind == kind; }) +
         (kind == ChangeKind::Regression ? regressions.size() : 0);
}

Comparison compareRuns(const RecordedRun& before, const RecordedRun& after) {
  const Expectations expectations = expectationsFrom(before);
  const Gate gate(after.header, expectations, after.findings);
  Comparison comparison{.newFindings = newFindings(before, after),
                        .vanishedFindings = vanishedFindings(before, after)};
  comparison.regressions = gate.lostFeatures();

  // Two searches stop at different cases, and that is no change in the driver.
  const bool commonCasesOnly = isOpenEnded(before.header) && isOpenEnded(after.header);
  const CaseResult absent;
  const auto add = [&](const std::string& name, const CaseResult& earlier, const CaseResult& later) {
    if (auto change = changeOf(earlier, later, gate)) comparison.cases.emplace(name, std::move(*change));
  };
  for (const auto& [name, result] : before.results) {
    const auto later = after.results.find(name);
    if (later != after.results.end()) {
      add(name, result, later->second);
    } else if (!commonCasesOnly) {
      add(name, result, absent);
    }
  }
  for (const auto& [name, result] : after.results) {
    if (!commonCasesOnly && !before.results.contains(name)) add(name, absent, result);
  }
  return comparison;
}

}  // namespace texcoord::reports
