#pragma once

#include "harness/cli/options.h"

namespace texcoord {

// The main function of a worker, a sandbox or a device lister. Gives the exit status.
int serveParent(const Options& options);

}  // namespace texcoord
