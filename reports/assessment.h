// What a run amounts to: the standing of each case, the findings, the verdict and the exit status.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "reports/recorded_run.h"
#include "reports/standing.h"

namespace texcoord::reports {

enum class Verdict { Conforms, DoesNotConform, Partial, Incomplete };

std::string_view verdictName(Verdict verdict);

struct AssessedCase {
  const CaseResult* result;
  Standing standing;
};

struct AssessedFinding {
  const Finding* finding;
  std::vector<std::string> cases;
  bool unexpected = false;  // one of its cases is
};

// Points into the run that it was made from.
struct Assessment {
  std::vector<AssessedCase> cases;        // by name
  std::vector<AssessedFinding> findings;  // the most pressing first
  std::map<Status, std::size_t> counts;
  std::size_t unexpected = 0;
  std::uint64_t checks = 0;
  std::uint64_t sequences = 0;

  Verdict verdict = Verdict::Incomplete;
  std::vector<std::string> reasons;      // for the verdict, as sentences
  std::vector<std::string> regressions;  // what is unexpected of the run as a whole
  std::vector<std::string> unknownEntries;
  int exitStatus = kExitNotTested;
  std::string gate;  // the sentence that explains the exit status
};

Assessment assess(const RecordedRun& run);

}  // namespace texcoord::reports
