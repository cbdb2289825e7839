// The paths that the default run takes, which cover each pair of values, and those that explore goes on to.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/program/command.h"

namespace texcoord {

struct LabelledPath {
  std::string label;
  Program program;
};

// Those whose Watch passes the filter. All together hold every pair that the context has.
std::vector<LabelledPath> pathPairs(const Capabilities& capabilities,
                                    const std::function<bool(const Command& watch)>& filter);
// One sentence: the share of all legal pairs that they hold, and what the context lacks for the rest.
std::string pairCoverage(const Capabilities& capabilities);

// A batch of the paths that hold every triple, counting from 0; empty past the last.
std::vector<LabelledPath> pathTriples(const Capabilities& capabilities, int batch);

}  // namespace texcoord
