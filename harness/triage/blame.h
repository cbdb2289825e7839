// Which rule a failure breaks.
#pragma once

#include "harness/triage/pattern.h"

namespace texcoord {

// From one reading in any program.
Rule ruleOf(const Failure& failure);
// From a minimal program, in which every command matters, and its conditions.
Rule ruleOf(const Pattern& pattern);

}  // namespace texcoord
