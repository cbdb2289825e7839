// The HTML pages. Each is one file: the style and script of page/, and its data as JSON.
#pragma once

#include <string>
#include <vector>

#include "reports/comparison.h"

namespace texcoord::reports {

std::string reportPage(const RecordedRun& run, const Assessment& assessment);
std::string comparisonPage(const std::vector<Column>& columns);

}  // namespace texcoord::reports
