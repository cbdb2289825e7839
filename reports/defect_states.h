// Which defects are new, known and fixed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "reports/gate.h"
#include "reports/recorded_run.h"

namespace texcoord::reports {

// In the order in which they are shown.
enum class DefectState {
  New,
  NewlyTested,  // new, but only in cases that the baseline's run could not test
  Fixed,        // its own program now passes
  Vanished,     // its program was not run, but its cases no longer fail at its places
  Known,        // even if no case shows it, so long as its program or its places still fail
  NotTested,
};

std::string_view stateName(DefectState state);

struct AssessedCase {
  const CaseResult* result;
  Standing standing;
  bool explained = false;  // a new or fixed defect tells why it is unexpected
};

struct AssessedFinding {
  Finding finding;  // only a Defect if no result spells it out; always with a title
  DefectState state = DefectState::New;
  std::vector<std::string> cases;    // that show it or, if none does, that did in the baseline
  std::vector<std::string> blocked;  // cases that skip because it breaks their observer
  std::string remark;                // why no case shows it
  bool seen = false;                 // a result of this run mentions it
  bool prerequisite = false;
  bool unexpected = false;  // it is a reason for exit status 1
};

// New or NewlyTested.
bool isNew(const AssessedFinding& assessed);
bool isPrerequisite(const Header& header, const std::string& rule);

// The run's findings and the baseline's defects, the most pressing first.
std::vector<AssessedFinding> assessFindings(const RecordedRun& run, const Expectations& expectations,
                                            const Gate& gate, const std::vector<AssessedCase>& cases);

}  // namespace texcoord::reports
