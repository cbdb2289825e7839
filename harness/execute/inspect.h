#pragma once

#include "harness/context/driver.h"
#include "harness/program/capabilities.h"
#include "reports/result.h"

namespace texcoord {

// Asks a fresh context what it is and what it promises. Any function may be missing or do nothing, and a
// limit may be nonsense: it is then replaced by the least that is allowed, and its own case fails.
Capabilities inspect(Driver& driver, reports::Identity& identity);

}  // namespace texcoord
