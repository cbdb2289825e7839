// Shows which driver was tested, and tells two drivers apart.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "reports/result.h"

namespace texcoord::reports {

// Labels with their values, such as {"Renderer", "llvmpipe (software)"}. Empty values are left out.
using Facts = std::vector<std::pair<std::string, std::string>>;

Facts describe(const Identity& identity);

// Names the first thing that makes these different drivers; empty if they are the same. The machine, the
// label and where files lie do not count, so that shards can run anywhere.
std::string driverDifference(const Identity& first, const Identity& second);

// The same for any two lists with the same labels.
std::string firstDifference(const Facts& first, const Facts& second);

}  // namespace texcoord::reports
