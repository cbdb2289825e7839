#pragma once

#include "harness/suite/laboratory.h"
#include "harness/triage/shrinker.h"

namespace texcoord {

// Replays each failure, shrinks it, and adds the findings that the failures come to.
void addFindings(Laboratory& laboratory, reports::CaseResult& result, bool isolated);

// For a program that ends or hangs its process. Also gives what is left of it before any command is
// rewritten.
std::pair<reports::Finding, Program> findingOfEnding(Laboratory& laboratory, Sandbox& sandbox,
                                                     reports::Failure& failure);

// Adds a finding unless the result has it.
void addFinding(reports::CaseResult& result, const reports::Finding& finding);

inline constexpr double kShrinkPatience = 3;

}  // namespace texcoord
