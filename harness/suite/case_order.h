// The order in which a supervised run takes its cases. No verdict depends on it.
#pragma once

#include <string>
#include <vector>

#include "reports/result.h"

namespace texcoord {

enum class CaseOrder {
  // By the latest rule that each cites, then the combinations of the pipeline, then searches: triage then
  // meets each defect in its plainest
  // form.
  BasicFirst,
  // For the earliest sign of news: one case of each check in turn, the random programs before all.
  WidestFirst
};

std::vector<std::string> inOrder(std::vector<reports::CaseInfo> cases, CaseOrder order);

}  // namespace texcoord
