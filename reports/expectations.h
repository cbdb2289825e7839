// Baselines, skips and flakes, as read from the user's files.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reports/error.h"
#include "reports/result.h"

namespace texcoord::reports {

struct Expected {
  Status status = Status::Pass;
  std::optional<std::vector<std::string>> places;  // sorted; without them the case may fail anywhere

  bool operator==(const Expected&) const = default;
};

using Baseline = std::map<std::string, Expected>;

struct Expectations {
  Baseline baseline;
  int sets = 0;                      // how many the baseline's driver had; 0 unless it was a results folder
  std::vector<std::string> unknown;  // baseline entries that name no case of the suite
  std::vector<std::string> skips;    // regular expressions
  std::vector<std::string> flakes;

  bool operator==(const Expectations&) const = default;
};

// An empty path means that the option was not given.
struct ExpectationFiles {
  std::filesystem::path baseline;  // a file or a results folder
  std::filesystem::path skips;
  std::filesystem::path flakes;
};

// `catalogue` is every case of the suite, whatever the filter. Throws Error, naming file and line.
Expectations loadExpectations(const ExpectationFiles& files, const std::vector<CaseInfo>& catalogue);

// `source` names the text in errors.
Baseline parseBaseline(std::string_view text, std::string_view source);
std::vector<std::string> parsePatterns(std::string_view text, std::string_view source);

// The line, without its newline, that expects exactly this result.
std::string baselineLine(const CaseResult& result);

}  // namespace texcoord::reports
