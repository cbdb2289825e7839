#pragma once

#include "harness/suite/laboratory.h"

namespace texcoord {

// Runs a case again in a disposable child, which announces each program before running it. Each program that
// it does not survive is triaged and then left out, so that the rest of the case is judged too.
// `afterFailures`: earlier cases had failed in the process that ended, and may have spoilt its heap. The case
// is then not blamed for an ending that does not happen again.
reports::CaseResult investigateEnding(Laboratory& laboratory, const reports::CaseResult& ended,
                                      bool afterFailures);

}  // namespace texcoord
