// Plainer versions of a program. They all lead towards one form, so that the failures of one defect meet.
#pragma once

#include <functional>

#include "harness/observe/judge.h"

namespace texcoord {

using Offer = std::function<bool(const Program&)>;

// With the plainest values and positions.
Program renumbered(Program program);

Program withSetsSwapped(Program program, int a, int b);

// A strict order without endless descents.
bool isPlainer(const Program& left, const Program& right);

// Offers candidates, legal or not, until one is taken, and says whether one was.
bool forEachRewrite(const Program& program, const Mismatch& mismatch, const Capabilities& capabilities,
                    const Offer& offer);
// Offers ever fewer rounds of each loop, and says whether any was taken.
bool shortenLoops(const Program& program, const Offer& offer);

}  // namespace texcoord
