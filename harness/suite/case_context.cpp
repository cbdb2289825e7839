#include "harness/suite/case_context.h"

#include <fmt/format.h>

#include "harness/program/program_text.h"

namespace texcoord {

const Outcome& CaseContext::run(std::string_view label, const Program& program) {
  if (session_ && session_->reusable()) {
    const Program& reset = session_->planReset();
    if (laboratory_.announces) tellParent(Tag::Running, ' ' + toText(reset));
    history_.append(reset);
    session_->reset();
  }
  if (!session_ || !session_->reusable()) {
    if (laboratory_.announces) tellParent(Tag::FreshContext);
    history_.clear();
    session_.emplace(laboratory_.subject);
  }
  if (laboratory_.announces) tellParent(Tag::Running, fmt::format("{} {}", label, toText(program)));
  history_.startProgram(program);
  return session_->run(program);
}

}  // namespace texcoord
