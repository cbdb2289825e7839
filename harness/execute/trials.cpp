#include "harness/execute/trials.h"

namespace texcoord {

std::vector<Mismatch> LocalTrials::attempt(const Program& program, Freshness freshness) {
  if (freshness == Freshness::Fresh) {
    interrupt();
    return Session(subject_).run(program).mismatches;
  }
  if (std::exchange(interrupted_, false) && used_) used_->resume();
  if (used_ && used_->reusable()) {
    used_->planReset();
    used_->reset();
  }
  if (!used_ || !used_->reusable()) used_.emplace(subject_);
  return used_->run(program).mismatches;
}

}  // namespace texcoord
