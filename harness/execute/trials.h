// Where a shrinker tries its candidates.
#pragma once

#include <optional>

#include "harness/execute/session.h"

namespace texcoord {

enum class Freshness {
  Fresh,  // in a new context
  Reset   // in a used one, put back to its initial values: far cheaper, but a driver may remember
};

class Trials {
 public:
  virtual ~Trials() = default;
  // The program must be legal in a fresh context.
  virtual std::vector<Mismatch> attempt(const Program& program, Freshness freshness) = 0;
};

class LocalTrials : public Trials {
 public:
  explicit LocalTrials(const Subject& subject) : subject_(subject) {}
  std::vector<Mismatch> attempt(const Program& program, Freshness freshness) override;
  // Call this first if other contexts have been current since the last attempt.
  void interrupt() { interrupted_ = true; }
  void discard() { used_.reset(); }

 private:
  const Subject& subject_;
  std::optional<Session> used_;
  bool interrupted_ = false;
};

}  // namespace texcoord
