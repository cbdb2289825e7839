// Turns a failure into words, which is the last thing that happens to it.
#pragma once

#include <string>
#include <vector>

#include "harness/triage/failure.h"

namespace texcoord {

struct Wording {
  std::string what;
  std::string expected;
  std::string observed;
};

// `ending` says how the process ended, for a crash.
Wording wordingOf(const Failure& failure, std::string_view ending = {});

// The calls up to the failure as C statements. An observer's set-up is a comment, unless the process ended
// in it.
std::vector<std::string> callsOf(const Failure& failure, const Capabilities& capabilities);

std::string errorName(double code);
// "s, r and q", from a bit for each.
std::string componentNames(unsigned components);

}  // namespace texcoord
