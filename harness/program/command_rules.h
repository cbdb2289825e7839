#pragma once

#include <optional>

#include "harness/program/command.h"

namespace texcoord {

// The rule that a driver breaks if it goes wrong only where a program holds these commands, in these forms.
// Empty where they are all plain ones, whose rule depends on what went wrong.
std::optional<Rule> ruleOfSpecialCommands(const Program& minimal);

}  // namespace texcoord
