// The first stage of triage: makes a failure happen again, away from the case that met it.
#pragma once

#include "harness/execute/history.h"
#include "harness/triage/experiments.h"

namespace texcoord {

// The program, with the model's answers in place of those that a case spelt out.
Program withoutLiterals(Program program);

// The failure in a new context: alone, or else after as few of the programs before it as will do.
std::optional<Failure> reproduceFreshly(const Failure& failure, const Programs& history,
                                        Experiments& inNewContexts);

}  // namespace texcoord
