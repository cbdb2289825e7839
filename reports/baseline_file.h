// failures.csv: a `name,Status` row for each failed case, and what else a gate needs in "#:" comments.
// docs/baselines.md gives the format.
#pragma once

#include <string>
#include <string_view>

#include "reports/recorded_run.h"

namespace texcoord::reports {

struct BaselineFile {
  Expectations expectations;
  // From a run of the whole suite, how many cases that had: those that the file does not name passed.
  std::size_t suiteSize = 0;
  bool countsLeftOut = false;  // a case with no count of subcases left out none
};

// `source` names the text in errors and notices.
BaselineFile parseBaseline(std::string_view text, std::string_view source);

std::string baselineText(const RecordedRun& run);

inline constexpr int kBaselineFormat = 2;
inline constexpr std::string_view kStatementMark = "#:";
inline constexpr std::string_view kContinuationMark = "#:+";
// A comma would end a spreadsheet's cell, so patterns hold this in its place.
inline constexpr char kCommaInPattern = '~';
// In a place, the set at its end: "set$:GetFloatv:{0..7}".
inline constexpr char kOwnSet = '$';
inline constexpr std::string_view kAnyKind = "*";

}  // namespace texcoord::reports
