// Where a lookup must land, or what its depth comparison must give.
#pragma once

#include <optional>

#include "harness/observe/lookups.h"
#include "harness/observe/rasteriser.h"

namespace texcoord {

// The texel on each axis of the layout; for a comparison, 1 if it passes and 0 if not. Empty where the
// fragment's coordinates leave it open.
std::optional<Expectation> expectedReading(const Fragment& fragment, const LookupInfo& lookup,
                                           const Layout& layout);

}  // namespace texcoord
