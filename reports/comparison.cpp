#include "reports/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "reports/names.h"
#include "reports/wording.h"

namespace texcoord::reports {
namespace {

// How many of its signatures each later finding shares with each earlier one.
using Overlaps = std::map<std::string, std::map<std::string, std::size_t>>;

Overlaps overlapsOf(const RecordedRun& after, const Expectations& expectations) {
  const Gate gate(after.header, expectations, after.findings);
  Overlaps overlaps;
  for (const auto& [name, result] : after.results) {
    if (gate.searchedElsewhere(result)) continue;
    for (const Finding& mention : result.findings) {
      if (expectations.defects.contains(mention.name)) continue;
      for (const Signature& seen : signaturesOf(result, mention.name)) {
        const Signature* known = knownSignature(expectations, name, seen);
        if (known == nullptr) continue;
        for (const std::string& earlier : expectations.baseline.at(name).defects) {
          if (known->finding.empty() || known->finding == earlier) ++overlaps[mention.name][earlier];
        }
      }
    }
  }
  return overlaps;
}

// Runs that were triaged apart may name one defect differently.
std::map<std::string, std::string> earlierNames(const RecordedRun& after, const Expectations& expectations) {
  Overlaps overlaps = overlapsOf(after, expectations);
  std::map<std::string, std::string> names;
  for (const auto& [name, finding] : after.findings) {
    if (expectations.defects.contains(name)) continue;
    std::size_t mostShared = 0;
    for (const auto& [earlier, defect] : expectations.defects) {
      const auto recheck = after.rechecks.find(earlier);
      if (recheck != after.rechecks.end() && recheck->second == Recheck::Result::Passes) continue;
      const std::size_t shared = 2 * overlaps[name][earlier] + (isSameDefect(finding, defect) ? 1 : 0);
      if (shared <= mostShared) continue;
      mostShared = shared;
      names[name] = earlier;
    }
  }
  return names;
}

// Gives the earlier run's defects the later run's names.
void rename(Expectations& expectations, const std::map<std::string, std::string>& names,
            const Findings& later) {
  for (const auto& [name, earlier] : names) {
    Defect defect = expectations.defects.at(earlier);
    defect.name = name;
    expectations.defects.emplace(name, std::move(defect));
    for (auto& [caseName, expected] : expectations.baseline) {
      if (expected.defects.contains(earlier)) expected.defects.insert(name);
    }
  }
  for (const auto& [name, earlier] : names) {
    if (later.contains(earlier)) continue;
    expectations.defects.erase(earlier);
    for (auto& [caseName, expected] : expectations.baseline) expected.defects.erase(earlier);
  }
}

ChangeKind kindOf(const CaseResult& before, const AssessedCase& after) {
  switch (after.standing.news) {
    case News::NewFailure:
    case News::BrokenObserver: return ChangeKind::Regression;
    case News::NewlyTested: return ChangeKind::NewlyTested;
    // A case that failed has lost nothing that worked.
    case News::LostCoverage: return isFailure(before.status) ? ChangeKind::Other : ChangeKind::Regression;
    case News::Improvement: return isFailure(after.result->status) ? ChangeKind::Other : ChangeKind::Fix;
    case News::None: break;
  }
  return isTested(before.status) && after.result->status == Status::Missing ? ChangeKind::Regression
                                                                            : ChangeKind::Other;
}

std::optional<Change> changeOf(const CaseResult& before, const AssessedCase& after) {
  const auto& [result, standing, explained] = after;
  const std::string arrow = fmt::format("{} -> {}", statusName(before.status), statusName(result->status));
  const ChangeKind kind = kindOf(before, after);
  if (standing.unexpected && standing.news != News::Improvement) {
    // The arrow already says what the case was.
    const std::string why = before.status == result->status ? standing.why : headline({result, {}});
    return Change{kind, why == statusName(result->status) ? arrow : arrow + ": " + why};
  }
  if (before.status != result->status) return Change{kind, arrow};
  if (result->signatures.size() >= before.signatures.size()) return std::nullopt;
  return Change{kind, fmt::format("{}: in {} places, was {}", arrow, result->signatures.size(),
                                  before.signatures.size())};
}

}  // namespace

std::size_t Comparison::count(ChangeKind kind) const {
  return std::ranges::count_if(cases, [&](const auto& entry) { return entry.second.kind == kind; }) +
         (kind == ChangeKind::Regression ? assessment.regressions.size() : 0);
}

Comparison compareRuns(const RecordedRun& before, const RecordedRun& after) {
  Expectations expectations = expectationsFrom(before);
  Comparison comparison{.earlierNames = earlierNames(after, expectations)};
  rename(expectations, comparison.earlierNames, after.findings);
  comparison.assessment = assess(after, expectations);

  // Two searches stop at different cases, and that is no change in the driver.
  const bool bothSearch = isOpenEnded(before.header) && isOpenEnded(after.header);
  const CaseResult absent;
  const auto add = [&](const std::string& name, const CaseResult& earlier, const AssessedCase& later) {
    if (auto change = changeOf(earlier, later)) comparison.cases.emplace(name, std::move(*change));
  };
  for (AssessedCase later : comparison.assessment.cases) {
    const auto earlier = before.results.find(later.result->name);
    if (earlier != before.results.end()) {
      add(earlier->first, earlier->second, later);
    } else if (!bothSearch || later.standing.unexpected) {
      if (bothSearch) later.standing.news = News::NewlyTested;
      add(later.result->name, absent, later);
    }
  }
  for (const auto& [name, result] : before.results) {
    if (!bothSearch && !after.results.contains(name)) add(name, result, {&absent, {}});
  }
  return comparison;
}

}  // namespace texcoord::reports
