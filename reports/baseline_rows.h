// The `name,Status` rows of a baseline, as deqp-runner and people write them.
#pragma once

#include <span>
#include <string>

#include "reports/expectations.h"

namespace texcoord::reports {

// False for a row that is no entry, such as a title or a header. Throws Error for an entry that is wrong.
bool addRow(Baseline& baseline, std::span<const std::string> cells);

}  // namespace texcoord::reports
