// The cases as GoogleTest sees them. GoogleTest starts only once, so a process calls one of these, once.
#pragma once

#include <string>
#include <vector>

#include "harness/cli/options.h"

namespace texcoord {

struct Selection {
  std::string filter;                    // empty if it takes everything
  std::vector<reports::CaseInfo> cases;  // in the catalogue's order
  std::vector<std::string> names;        // in the order to run them
};

// Lets GoogleTest filter, shard and shuffle, so that `run` takes the same cases as a plain run would.
// Throws std::runtime_error if none is left.
Selection selectCases(const Options& options, const std::vector<reports::CaseInfo>& catalogue);

// Acts as an ordinary GoogleTest program, and gives the exit status.
int runInThisProcess(const Options& options);

}  // namespace texcoord
