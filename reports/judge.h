// Holds results against expectations: the one rule behind --baseline and `compare`.
#pragma once

#include <string>

#include "reports/expectations.h"
#include "reports/outcome.h"
#include "reports/patterns.h"
#include "reports/run.h"

namespace texcoord::reports {

// A failure or, under --strict, a warning.
bool isUnsuccessful(Status status, bool strict);

// Expects every result of this run again.
Expectations expectationsFrom(const Run& run);

class Judge {
 public:
  // The expectations must outlive the judge.
  Judge(const Expectations& expectations, bool strict);

  bool skips(const std::string& name) const { return skips_.match(name); }
  // The places of the result must be sorted.
  Outcome outcome(const CaseResult& result) const;
  // Says so if the driver has fewer sets than the baseline's had; else empty.
  std::string lostSets(const Identity& identity) const;

 private:
  Outcome against(const Expected& expected, const CaseResult& result) const;

  const Expectations& expectations_;
  bool strict_;
  Patterns skips_;
  Patterns flakes_;
};

}  // namespace texcoord::reports
