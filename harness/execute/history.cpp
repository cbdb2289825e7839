#include "harness/execute/history.h"

#include <algorithm>
#include <span>

namespace texcoord {
namespace {

constexpr std::size_t kCommandsKept = 4000;

}  // namespace

Program joined(const Programs& programs, std::size_t count) {
  Program whole;
  for (const auto& program : std::span(programs).last(std::min(count, programs.size())))
    whole.insert(whole.end(), program->begin(), program->end());
  return whole;
}

void History::start(const Program& program) {
  std::shared_ptr<Program> spare;
  while (!programs_.empty() && commands_ - programs_.front()->size() >= kCommandsKept) {
    commands_ -= programs_.front()->size();
    spare = std::move(programs_.front());
    programs_.pop_front();
  }
  // A search runs millions of programs, so their memory goes round.
  if (spare.use_count() != 1) spare = std::make_shared<Program>();
  *spare = program;
  commands_ += program.size();
  programs_.push_back(std::move(spare));
}

void History::addReset(const Program& reset) {
  programs_.back()->insert(programs_.back()->end(), reset.begin(), reset.end());
  commands_ += reset.size();
}

Programs History::beforeLatest() const {
  return programs_.empty() ? Programs{} : Programs(programs_.begin(), programs_.end() - 1);
}

}  // namespace texcoord
