// The open-ended list of cases that `explore` works through.
#pragma once

#include <optional>

#include "harness/search/random_program.h"
#include "harness/suite/case.h"

namespace texcoord {

// For a name that exploreCaseName() gives.
std::optional<CaseDefinition> exploreCase(const std::string& name);

// Adds a batch of seeded random programs. Where the context lacks the recipe's watch, another stands in.
void checkRandomPrograms(Case& c, std::uint64_t batch, int programs, Recipe recipe);

}  // namespace texcoord
