// How one result stands against what was expected of it.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace texcoord::reports {

// What is unexpected about a result.
enum class News { None, NewFailure, NewlyTested, LostCoverage, BrokenObserver, Improvement };

inline std::string_view newsName(News news) {
  constexpr std::array kNames = {"",        "new failure", "newly tested", "lost coverage", "broken observer",
                                 "improved"};
  return kNames.at(static_cast<std::size_t>(news));
}

struct Standing {
  std::string label;  // deqp-runner's: "Pass", "ExpectedFail", "UnexpectedImprovement(Pass)", ...
  bool unexpected = false;
  std::string why;  // how it departs from the baseline
  News news = News::None;
};

}  // namespace texcoord::reports
