// How later runs differ from a first one.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "reports/assessment.h"

namespace texcoord::reports {

enum class ChangeKind { Regression, Fix, Other };

struct Change {
  ChangeKind kind;
  std::string text;  // "Pass -> Fail: ..."
};

struct Comparison {
  std::map<std::string, Change> cases;   // only those that changed
  std::vector<std::string> regressions;  // of the run as a whole
  std::vector<std::string> newFindings;
  std::vector<std::string> vanishedFindings;

  std::size_t count(ChangeKind kind) const;
};

Comparison compareRuns(const RecordedRun& before, const RecordedRun& after);

// One driver of `compare`.
struct Column {
  std::string name;
  const RecordedRun* run;
  Assessment assessment;
  Comparison comparison;  // with the first column
};

}  // namespace texcoord::reports
