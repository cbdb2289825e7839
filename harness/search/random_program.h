// Swarm testing: each program draws on a random few of the features, and so goes deep into them.
#pragma once

#include "harness/search/vocabulary.h"

namespace texcoord {

// Legal programs. The same seed gives the same ones on every system.
std::vector<Program> randomPrograms(std::uint64_t seed, int count, const Recipe& recipe,
                                    const Capabilities& capabilities);

}  // namespace texcoord
