// The context of one case. Each program in it starts from the initial values.
#pragma once

#include "harness/suite/history.h"
#include "harness/suite/laboratory.h"

namespace texcoord {

class CaseContext : public Trials {
 public:
  explicit CaseContext(const Laboratory& laboratory) : laboratory_(laboratory) {}

  // The outcome lasts until the next call. Throws ContextError.
  const Outcome& run(std::string_view label, const Program& program);
  std::vector<Mismatch> attempt(const Program& program, Freshness) override {
    return run("shorter", program).mismatches;
  }

  bool exists() const { return session_.has_value(); }
  // The next program gets a fresh context.
  void discard() { session_.reset(); }
  const History& history() const { return history_; }

 private:
  const Laboratory& laboratory_;
  std::optional<Session> session_;
  History history_;
};

}  // namespace texcoord
