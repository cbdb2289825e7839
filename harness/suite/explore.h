// The open-ended list of cases that `explore` works through.
#pragma once

#include <optional>

#include "harness/suite/case.h"

namespace texcoord {

// For a name that exploreCaseName() gives.
std::optional<CaseDefinition> exploreCase(const std::string& name);

// Adds seeded random programs, watched in turn by each observer that the context has.
void checkRandomPrograms(Case& c, std::uint64_t batch, int programs, int length);

}  // namespace texcoord
