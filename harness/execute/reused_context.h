// Runs each program from the initial values: after a reset where that is enough, else in a new context.
#pragma once

#include <optional>

#include "harness/execute/history.h"
#include "harness/execute/session.h"
#include "harness/execute/trials.h"

namespace texcoord {

class ReusedContext : public Trials {
 public:
  explicit ReusedContext(const Subject& subject) : subject_(subject) {}

  // The outcome lasts until the next call. Throws ContextError.
  const Outcome& run(const Program& program);
  Trial attempt(const Program& program, Freshness freshness) override;

  bool exists() const { return session_.has_value(); }
  void discard() override { session_.reset(); }
  const History& history() const { return history_; }

 private:
  const Subject& subject_;
  std::optional<Session> session_;
  History history_;
};

}  // namespace texcoord
