// What a run amounts to: how each case and each defect stands, the verdict and the exit status.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "reports/defect_states.h"
#include "reports/recorded_run.h"
#include "reports/standing.h"

namespace texcoord::reports {

enum class Verdict { Conforms, DoesNotConform, Partial, Incomplete };

std::string_view verdictName(Verdict verdict);

// Points into the run that it was made from.
struct Assessment {
  bool hasBaseline = false;
  std::vector<AssessedCase> cases;        // by name
  std::vector<AssessedFinding> findings;  // with the baseline's; the most pressing first
  std::map<Status, std::size_t> counts;
  std::size_t unexpected = 0;  // cases
  std::uint64_t checks = 0;
  std::uint64_t sequences = 0;

  Verdict verdict = Verdict::Incomplete;
  std::vector<std::string> reasons;      // for the verdict, as sentences
  std::vector<std::string> regressions;  // what is unexpected of the run as a whole
  std::vector<std::string> notices;      // about the user's files, and about what was covered
  int exitStatus = kExitNotTested;
  std::string gate;  // the sentence that explains the exit status
};

// Against the run's own expectations, or against others.
Assessment assess(const RecordedRun& run);
Assessment assess(const RecordedRun& run, const Expectations& expectations);

// "1 new, 2 fixed, 27 known": the same words wherever a run is held against a baseline.
std::string defectCounts(const Assessment& assessment);

}  // namespace texcoord::reports
