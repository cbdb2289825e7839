#pragma once

#include <algorithm>
#include <vector>

#include "harness/model/command.h"

namespace texcoord {

// The latest programs that a context has run. Each starts from the initial values, so any tail of them is a
// legal program.
class History {
 public:
  static constexpr std::size_t kKept = 2000;

  void append(const Program& program) { commands_.insert(commands_.end(), program.begin(), program.end()); }

  void startProgram() {
    if (commands_.size() > 4 * kKept) {
      commands_.erase(commands_.begin(), commands_.begin() + startOfTail(kKept));
      starts_ = {0};
    }
    starts_.push_back(commands_.size());
  }

  void clear() { *this = {}; }

  // The fewest whole programs that make this many commands, or all that there are.
  Program latest(std::size_t commands = kKept) const {
    return {commands_.begin() + startOfTail(commands), commands_.end()};
  }

 private:
  std::ptrdiff_t startOfTail(std::size_t commands) const {
    const std::size_t wanted = commands_.size() - std::min(commands, commands_.size());
    return static_cast<std::ptrdiff_t>(*(std::ranges::upper_bound(starts_, wanted) - 1));
  }

  Program commands_;
  std::vector<std::size_t> starts_ = {0};
};

}  // namespace texcoord
