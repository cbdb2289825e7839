// How later runs differ from a first one.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "reports/assessment.h"

namespace texcoord::reports {

enum class ChangeKind { Regression, NewlyTested, Fix, Other };

struct Change {
  ChangeKind kind;
  std::string text;  // "Pass -> Fail: ..."
};

struct Comparison {
  Assessment assessment;                // of the later run, with the earlier one as its baseline
  std::map<std::string, Change> cases;  // only those that changed
  // The earlier run's name for each finding that the later one names otherwise.
  std::map<std::string, std::string> earlierNames;

  std::size_t count(ChangeKind kind) const;
};

Comparison compareRuns(const RecordedRun& before, const RecordedRun& after);

// One driver of `compare`.
struct Column {
  std::filesystem::path folder;
  const RecordedRun* run;
  Comparison comparison;  // with the first column
};

}  // namespace texcoord::reports
