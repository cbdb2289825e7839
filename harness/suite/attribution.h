#pragma once

#include "harness/suite/laboratory.h"

namespace texcoord {

// Names the finding of each signature and failure. `isolated`: every call is made in a disposable process.
void attributeFailures(Laboratory& laboratory, RawResult& raw, bool isolated);

}  // namespace texcoord
