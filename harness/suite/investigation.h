#pragma once

#include "harness/suite/laboratory.h"

namespace texcoord {

// Reruns a case that crashed or hung in a disposable child, which announces each program before running it,
// and shrinks the one that it does not survive.
void investigateEnding(Laboratory& laboratory, reports::CaseResult& result);

}  // namespace texcoord
