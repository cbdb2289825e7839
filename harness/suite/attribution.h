#pragma once

#include "harness/suite/laboratory.h"

namespace texcoord {

// Names the finding of each signature and failure. Calls whose outcome is defined are tried in `trials`.
void attributeFailures(Laboratory& laboratory, RawResult& raw, Trials& trials);

}  // namespace texcoord
