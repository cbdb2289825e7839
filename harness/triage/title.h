// A pattern in words: a line that could head a bug report, and its conditions.
#pragma once

#include "harness/triage/pattern.h"

namespace texcoord {

// `ending` says how the process ended, for a crash.
std::string titleOf(const Pattern& pattern, std::string_view ending);
std::vector<reports::Condition> conditionsOf(const Pattern& pattern);

}  // namespace texcoord
