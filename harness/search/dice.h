#pragma once

#include <cstdint>
#include <iterator>
#include <random>
#include <vector>

namespace texcoord {

// The same seed gives the same throws on every system, which the standard's distributions do not. Compilers
// evaluate arguments in different orders, so no call may have two throws among its arguments.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  int below(int limit) { return static_cast<int>(engine_() % static_cast<unsigned>(limit)); }
  int between(int lowest, int highest) { return lowest + below(highest - lowest + 1); }
  bool percent(int chance) { return below(100) < chance; }
  const auto& among(const auto& choices) { return choices[below(static_cast<int>(std::size(choices)))]; }
  // That many of the choices, or all if there are fewer.
  template <typename T>
  std::vector<T> some(std::vector<T> choices, int count) {
    while (std::ssize(choices) > count) {
      std::swap(choices[below(static_cast<int>(choices.size()))], choices.back());
      choices.pop_back();
    }
    return choices;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace texcoord
