// Other ways to see what a Watch was to see.
#pragma once

#include <optional>
#include <vector>

#include "harness/program/command.h"

namespace texcoord {

// Watches of these sets behind the same vertex side, the most exact first. `watch`'s own observer leads, and
// with `sameObserver` is the only one.
std::vector<Command> substitutesFor(const Command& watch, int sets, bool sameObserver);

// The program with `substitute` in the place of `watch`.
Program withSubstitute(Program program, const Command& watch, const Command& substitute);

// The program with a small triangle for each point; empty where it has none, or its points are what it is
// about.
std::optional<Program> withTriangles(const Program& program);

}  // namespace texcoord
