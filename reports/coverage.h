// What a run says of each entry point and of each rule.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "reports/recorded_run.h"

namespace texcoord::reports {

// Stands for the entry points, unknown, that a case would have checked had it run to its end.
inline constexpr const char* kUnknownEntryPoint = "";

// How a case ended for each entry point. One that is named after an entry point speaks for it even without a
// result.
std::map<std::string, Status> entryPointsOf(const CaseResult& result,
                                            const std::set<std::string>& entryPoints);

struct RuleCoverage {
  // The first that holds of: "violated", "crashed" (a case of it did, for no known rule), "warned",
  // "unfinished" (a case of it did not run to its end), "held", "recorded" (it is not required),
  // "inconclusive" (its cases fail for other rules), "blocked" (by a broken observer), "not applicable",
  // "untested" (it cannot be tested) and "not run".
  std::string state;
  std::set<std::string> cases;
  std::set<std::string> remarks;  // notes, and why it was skipped or is untested
};

// By rule id, for each rule of the header.
std::map<std::string, RuleCoverage> ruleCoverage(const RecordedRun& run);

}  // namespace texcoord::reports
