#include "harness/search/draft.h"

#include <algorithm>

#include "harness/compile/compiler.h"
#include "harness/program/command_table.h"
#include "harness/program/commands.h"

namespace texcoord {

bool Draft::add(const Command& command) {
  trial_ = model_;
  if (!admit(trial_, command)) return false;
  std::swap(model_, trial_);
  program_.push_back(command);
  std::erase(closers_, command.op);
  // A list may hold a Begin without its End, and the reset pops what is left on the stacks.
  const OpInfo& info = infoOf(command.op);
  if (info.closer != Op::Count && info.role != Role::Saves && info.role != Role::Draws)
    closers_.push_back(info.closer);
  return true;
}

bool Draft::attempt(const std::function<bool()>& write) {
  saved_ = model_;
  const std::size_t length = program_.size();
  const std::vector<Op> closers = closers_;
  if (write()) {
    trial_ = model_;
    const auto admitted = [&](const Command& command) { return admit(trial_, command); };
    if (std::ranges::all_of(closing(), admitted) && trial_.closed()) return true;
  }
  std::swap(model_, saved_);
  program_.resize(length);
  closers_ = closers;
  return false;
}

Program Draft::finish() {
  for (const Command& command : closing()) program_.push_back(command);
  model_ = fresh_;
  closers_.clear();
  return std::exchange(program_, {});
}

bool Draft::watching() const { return std::ranges::contains(closers_, Op::Collect); }

Program Draft::closing() const {
  Program rest;
  // A pop after the watch could bring the observer's set-up back.
  if (watching()) rest.assign(model_.context().pushes.size(), commands::popAttrib());
  for (auto closer = closers_.rbegin(); closer != closers_.rend(); ++closer) rest.push_back({*closer});
  return rest;
}

}  // namespace texcoord
