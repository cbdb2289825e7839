// The order in which a supervised run takes its cases. No verdict depends on it.
#pragma once

#include <string>
#include <vector>

#include "reports/result.h"

namespace texcoord {

// Within a tier, cases go by the latest rule that each cites.
enum class CaseOrder {
  // Written cases before random programs: triage then meets each defect in its plainest form.
  BasicFirst,
  // For the earliest sign of news: the random programs that need no drawing, one case of each check, the
  // rest, and last what is dear or can only warn.
  WidestFirst
};

std::vector<std::string> inOrder(std::vector<reports::CaseInfo> cases, CaseOrder order);

}  // namespace texcoord
