// What a run says of each entry point and of each rule.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "reports/recorded_run.h"

namespace texcoord::reports {

// The worst that a check saw of an entry point, and the first case that saw it.
struct MatrixCell {
  Status status;
  std::string caseName;
};

// By check, then by entry point. A check that names no entry point is left out.
using Matrix = std::map<std::string, std::map<std::string, MatrixCell>>;

Matrix entryPointMatrix(const RecordedRun& run);

struct RuleCoverage {
  // "violated", "warned", "held", "recorded" (a rule that is not required), "inconclusive" (its cases
  // fail for other rules), "skipped", "untested" (it cannot be tested) or "not run".
  std::string state;
  std::set<std::string> cases;
  std::set<std::string> remarks;  // notes, and why it was skipped or is untested
};

// By rule id, for each rule of the header.
std::map<std::string, RuleCoverage> ruleCoverage(const RecordedRun& run);

}  // namespace texcoord::reports
