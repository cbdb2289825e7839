// The Watches that there are: each vertex side with each consumer that fits it.
#pragma once

#include <string>
#include <vector>

#include "harness/program/command.h"

namespace texcoord {

struct NamedWatch {
  std::string name;  // "GeometryLines/Feedback": the vertex side, then the consumer
  Command command;
  bool plain;  // one of a few that between them hold each kind of vertex side and of consumer
};

// Each vertex side with each of the main consumers, and every other lookup behind fixed function. They watch
// `set`, and where they can the rest of `moreSets` too; feedback in fixed function sees only set 0. The names
// and their order do not depend on the arguments.
std::vector<NamedWatch> allWatches(int set, int moreSets = 0);

// Whether the Watch's vertex side takes this primitive, and its observer can see it.
bool canWatch(const Command& watch, GLenum primitive);
// The plainest filled primitive for which that holds; else lines or points.
GLenum primitiveFor(const Command& watch);

// Values that the Watch's consumer can tell apart, different for each salt. Where it divides, `divisor` is
// what it divides by; elsewhere that is q, unless q has another use.
Vec4 coordinatesFor(const Command& watch, int salt, double divisor = 1);

// "feedback, under a vertex shader".
std::string describeWatch(const Command& watch);

}  // namespace texcoord
