// What the pages' scripts know of a run. page/model.js reads it.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "reports/assessment.h"

namespace texcoord::reports {

nlohmann::json pageData(const RecordedRun& run, const Assessment& assessment);

}  // namespace texcoord::reports
