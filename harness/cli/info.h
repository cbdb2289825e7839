// The subcommands that only look. Each gives its exit status.
#pragma once

#include "harness/cli/options.h"

namespace texcoord {

int showDrivers(const Options& options);
int listCases(const Options& options);

}  // namespace texcoord
