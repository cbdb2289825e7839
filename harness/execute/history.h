// The latest programs that a context has run.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "harness/program/command.h"

namespace texcoord {

// Oldest first, each with the reset that followed it. Failures share these rather than copy them.
using Programs = std::vector<std::shared_ptr<const Program>>;

// The last `count` of them as one program.
Program joined(const Programs& programs, std::size_t count);

class History {
 public:
  void start(const Program& program);
  void addReset(const Program& reset);
  void clear() { *this = {}; }

  // The latest program, and its reset once that has started.
  Program latest() const { return programs_.empty() ? Program{} : *programs_.back(); }
  Programs beforeLatest() const;

 private:
  std::deque<std::shared_ptr<Program>> programs_;
  std::size_t commands_ = 0;
};

}  // namespace texcoord
