#pragma once

#include <optional>

#include "harness/cli/options.h"

namespace texcoord {

// Gives nothing once it has answered --help or --version. Throws std::runtime_error for bad arguments.
std::optional<Options> parseCommandLine(int argc, char** argv);

}  // namespace texcoord
