// The order in which a supervised run takes its cases. No verdict depends on it.
#pragma once

#include <string>
#include <vector>

#include "reports/result.h"

namespace texcoord {

// Within a tier, cases go by the latest rule that each cites. The pipeline and the sequences come last in
// both.
enum class CaseOrder {
  // Written cases before random programs: triage then meets each defect in its plainest form.
  BasicFirst,
  // For the earliest sign of news: the random programs that need no drawing, one case of each check, the
  // rest.
  WidestFirst
};

std::vector<std::string> inOrder(std::vector<reports::CaseInfo> cases, CaseOrder order);

}  // namespace texcoord
