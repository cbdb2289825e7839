#include "harness/search/trials.h"

namespace texcoord {

std::vector<Mismatch> LocalTrials::attempt(const Program& program, Freshness freshness) {
  if (freshness == Freshness::Reset && session_ && session_->reusable()) {
    session_->planReset();
    session_->reset();
  }
  if (freshness == Freshness::Fresh || !session_ || !session_->reusable()) session_.emplace(subject_);
  return session_->run(program).mismatches;
}

}  // namespace texcoord
