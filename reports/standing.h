// How one result stands against what was expected of it.
#pragma once

#include <string>

namespace texcoord::reports {

// What is unexpected about a result.
enum class News { None, NewFailure, NewlyTested, LostCoverage, BrokenObserver, Improvement };

struct Standing {
  std::string label;  // deqp-runner's: "Pass", "ExpectedFail", "UnexpectedImprovement(Pass)", ...
  bool unexpected = false;
  std::string why;  // how it departs from the baseline
  News news = News::None;
};

}  // namespace texcoord::reports
