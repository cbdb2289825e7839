#pragma once

#include <string>

#include "harness/execute/session.h"
#include "harness/triage/failure.h"

namespace texcoord {

// A standalone C program that makes the calls up to a failure and repeats that one check. `finding` has the
// name, title, rule and wording.
std::string reproducerOf(const Subject& subject, const Failure& failure, const reports::Finding& finding);

}  // namespace texcoord
