// What sets a defect off, loosely: the sorts of command that its pattern needs, in any order.
//
// A defect of a real driver has dozens of shortest programs, and random ones keep meeting more. A pattern
// would call each of those new, so programs that no baseline has seen are matched by trigger.
#pragma once

#include "harness/triage/pattern.h"

namespace texcoord {

// Whether a query alone shows it, so that it says nothing of a set that was written.
bool isOfInitialValue(const Failure& failure);

// Whether the failure's program holds the pattern's trigger, and fails in a way that it could cause.
bool maySetOff(const Pattern& pattern, const Failure& failure);

// The program without the most particular part of that trigger, and without what is then illegal.
Program defused(const Pattern& pattern, const Program& program, const Capabilities& capabilities);

// Whether the plainest use of one feature, such as a list or a push, is enough to fail. Every other use of
// that feature is then suspect.
bool breaksAFeature(const Pattern& pattern);
// Whether the program uses the pattern's broken feature, under its conditions.
bool usesBrokenFeature(const Pattern& pattern, const Program& program);

// How many of its commands are more than a write or a draw.
int featuresOf(const Pattern& pattern);
// Higher for a trigger that fewer programs hold.
int particularityOf(const Pattern& pattern);

}  // namespace texcoord
