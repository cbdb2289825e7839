// What a run is held against: a baseline, skips and flakes.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "reports/error.h"
#include "reports/result.h"

namespace texcoord::reports {

struct Expected {
  Status status = Status::Pass;
  // Sorted, each with the name of its defect if the baseline gives one. Without them it may fail anywhere.
  std::optional<std::vector<Signature>> signatures;
  std::set<std::string> defects;  // that it showed
  bool anyFailure = false;        // "ExpectedFail" does not say whether it failed, crashed or timed out
  std::optional<std::uint64_t> leftOut;  // subcases
  std::string brokenObserver;            // for which it skipped or checked less
  std::string programs;                  // as in CaseResult

  bool operator==(const Expected&) const = default;
};

using Baseline = std::map<std::string, Expected>;

struct Expectations {
  Baseline baseline;
  std::map<std::string, Defect> defects;  // the baseline's, by name
  // What the baseline's driver had; zero or empty where the baseline does not say.
  int sets = 0;
  int units = 0;
  std::set<std::string> extensions;
  std::set<std::string> brokenObservers;

  bool hasBaseline = false;          // one was given, though it may be empty
  std::vector<std::string> unknown;  // baseline entries that name no case of the suite
  std::vector<std::string> notices;  // what else the user should know of these files, as sentences
  std::vector<std::string> skips;    // regular expressions
  std::vector<std::string> flakes;

  bool operator==(const Expectations&) const = default;
};

// An empty path means that the option was not given.
struct ExpectationFiles {
  std::filesystem::path baseline;  // a CSV file, a results folder or its results.jsonl
  std::filesystem::path skips;
  std::filesystem::path flakes;
};

// `catalogue` is every case of the suite, whatever the filter. Throws Error, naming file and line.
Expectations loadExpectations(const ExpectationFiles& files, const std::vector<CaseInfo>& catalogue);

// The baseline's signature that covers this place and kind, or null. One with no kind covers any kind. Its
// finding is empty where the baseline names no defects.
const Signature* knownSignature(const Expectations& expectations, const std::string& caseName,
                                const Signature& seen);

}  // namespace texcoord::reports
