// Plainer versions of a failing program. They all lead towards one form, so that the failures of one defect
// meet. Each pass offers candidates, legal or not, until one is taken, and says whether one was.
#pragma once

#include <functional>

#include "harness/triage/failure.h"

namespace texcoord {

using Offer = std::function<bool(const Program&)>;

// Lower is plainer, and no descent is endless.
std::vector<double> weightOf(const Program& program);
// Whether it sets coordinates other than the plainest. Those of a lookup do not count: they must suit the
// texture.
bool hasSpecialValues(const Failure& failure);

// The failing write alone, read in the plainest ways: most failures of a broad defect need no more.
bool guesses(const Failure& failure, const Capabilities& capabilities, const Offer& offer);
bool plainerForms(const Failure& failure, const Capabilities& capabilities, const Offer& offer);

Program withSingleRounds(Program program);
// Offers ever fewer rounds of each loop.
bool shortenLoops(const Program& program, const Offer& offer);

}  // namespace texcoord
