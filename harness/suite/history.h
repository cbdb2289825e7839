#pragma once

#include <algorithm>
#include <vector>

#include "harness/program/commands.h"

namespace texcoord {

// The fewest whole programs at the end of a history that make this many commands, or all that there are. Each
// follows a reset, so the tail is a legal program.
inline Program tailOf(std::span<const Command> history, std::size_t commands) {
  const Program endOfReset = {commands::activeTexture(0), commands::settle()};
  const auto latest = history.end() - static_cast<std::ptrdiff_t>(std::min(commands, history.size()));
  const auto found = std::find_end(history.begin(), latest, endOfReset.begin(), endOfReset.end());
  return {found == latest ? history.begin() : found + std::ssize(endOfReset), history.end()};
}

// The latest programs that a context has run, each with the reset after it.
class History {
 public:
  static constexpr std::size_t kKept = 2000;

  void startProgram(const Program& program) {
    if (commands_.size() > 8 * kKept)
      commands_.erase(commands_.begin(), commands_.end() - std::ssize(tailOf(commands_, kKept)));
    running_ = commands_.size();
    append(program);
  }
  void append(const Program& more) { commands_.insert(commands_.end(), more.begin(), more.end()); }
  void clear() { *this = {}; }

  // What ran before the latest program.
  Program before(std::size_t commands = kKept) const {
    return tailOf(std::span(commands_).first(running_), commands);
  }
  // The latest program, and as much of its reset as has started.
  Program running() const {
    return {commands_.begin() + static_cast<std::ptrdiff_t>(running_), commands_.end()};
  }

 private:
  Program commands_;
  std::size_t running_ = 0;
};

}  // namespace texcoord
