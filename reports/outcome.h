// How one result stands against what was expected of it.
#pragma once

#include <string>

namespace texcoord::reports {

struct Outcome {
  std::string label;  // deqp-runner's: "Pass", "ExpectedFail", "UnexpectedImprovement(Pass)", ...
  bool unexpected = false;
  std::string why;           // how it departs from the baseline, if there is an entry for it
  bool improvement = false;  // unexpected, but for the better
};

}  // namespace texcoord::reports
