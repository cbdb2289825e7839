// The old name of Standing.
#pragma once

#include "reports/standing.h"

namespace texcoord::reports {

using Outcome = Standing;

}  // namespace texcoord::reports
