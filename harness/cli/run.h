// The subcommands that write a results folder. Each gives its exit status.
#pragma once

#include "harness/cli/options.h"

namespace texcoord {

int runCases(const Options& options);
int explore(const Options& options);

}  // namespace texcoord
