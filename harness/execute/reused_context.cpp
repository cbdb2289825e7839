#include "harness/execute/reused_context.h"

namespace texcoord {

const Outcome& ReusedContext::run(const Program& program) {
  const auto announce = [&](Phase phase, const Program& commands) {
    if (subject_.hooks.beforeProgram) subject_.hooks.beforeProgram(phase, commands);
  };
  if (session_ && session_->reusable()) {
    const Program& reset = session_->planReset();
    announce(Phase::Reset, reset);
    history_.addReset(reset);
    session_->reset();
  }
  const bool fresh = !session_ || !session_->reusable();
  announce(fresh ? Phase::FirstProgram : Phase::NextProgram, program);
  if (fresh) {
    history_.clear();
    session_.emplace(subject_);
  }
  history_.start(program);
  return session_->run(program);
}

Trial ReusedContext::attempt(const Program& program, Freshness freshness) {
  if (freshness == Freshness::Reset) return {run(program), true};
  return {ReusedContext(subject_).run(program), true};
}

}  // namespace texcoord
