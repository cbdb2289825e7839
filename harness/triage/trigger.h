// What sets a defect off, loosely: the sorts of command that its pattern needs, in any order.
//
// A defect of a real driver has dozens of shortest programs, and random ones keep meeting more. A pattern
// would call each of those new, so programs that no baseline has seen are matched by trigger.
#pragma once

#include "harness/triage/pattern.h"

namespace texcoord {

// Whether the failure's program holds the pattern's trigger, and fails in a way that it could cause.
bool maySetOff(const Pattern& pattern, const Failure& failure);

// The program without the most particular part of that trigger, and without what is then illegal.
Program defused(const Pattern& pattern, const Program& program, const Capabilities& capabilities);

// If the plainest use of one feature, such as a list or a push, is enough to fail whatever else is varied:
// its operation. Every other use of that feature is then suspect.
std::optional<Op> brokenFeatureOf(const Pattern& pattern);
bool uses(const Program& program, Op feature);

// Higher for a trigger that fewer programs hold.
int particularityOf(const Pattern& pattern);

}  // namespace texcoord
