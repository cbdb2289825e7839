// junit.xml, for CI servers.
#pragma once

#include <string>

#include "reports/assessment.h"

namespace texcoord::reports {

// Holds a failure or an error exactly when the exit status is not 0.
std::string junitXml(const RecordedRun& run, const Assessment& assessment);

}  // namespace texcoord::reports
