#pragma once

#include <cstdint>

#include "harness/program/command.h"

namespace texcoord {

// A legal program of about `length` commands over all that the context offers: every setter, set and path.
// Its vertices are watched by `watch`. The same seed gives the same program on every system.
Program randomProgram(std::uint64_t seed, int length, const Command& watch, const Capabilities& capabilities);

}  // namespace texcoord
