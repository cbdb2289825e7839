// The third stage of triage: varies one thing at a time in a minimal program, and notes what still fails.
#pragma once

#include "harness/triage/experiments.h"
#include "harness/triage/pattern.h"

namespace texcoord {

// Too long a program is not varied, and its pattern holds only for its very commands.
bool canExplain(const Program& program);
Pattern explain(const Failure& minimal, Experiments& experiments);

}  // namespace texcoord
