// Asks the driver whether a changed program still shows a failure, within a budget.
#pragma once

#include <map>

#include "harness/execute/trials.h"
#include "harness/triage/failure.h"

namespace texcoord {

class Experiments {
 public:
  // `budget` counts steps, never seconds, so that results repeat: a short trial costs 1.
  Experiments(const Capabilities& capabilities, Trials& trials, Freshness freshness, double budget)
      : capabilities(capabilities), trials_(trials), freshness_(freshness), budget_(budget) {}

  struct Answer {
    bool passed =
        false;  // the program was legal, looked at a write if the failure does, and gave no mismatch
    std::optional<Failure> failure;
    bool wrongValue = false;  // in whatever way
  };
  Answer ask(const Failure& failure, const Program& changed);

  // New contexts cost as much as hundreds of short programs. After this, if the failure also shows after a
  // reset, only programs that do the same get one.
  void screenLike(const Failure& failure);
  bool needsNewContexts() const { return freshness_ == Freshness::Fresh; }
  double budget() const { return budget_; }
  bool exhausted() const { return budget_ <= 0; }
  // Whether a program takes so long that it should get only the experiments that pay best.
  static bool isSlow(const Program& program);

  const Capabilities& capabilities;

 private:
  Answer run(const Failure& failure, const Program& changed, Freshness freshness, int repeat);

  struct Remembered {
    std::vector<Mismatch> mismatches;
    bool judgedAWrite = false;
    bool ran = false;
  };

  Trials& trials_;
  Freshness freshness_;
  double budget_;
  bool screens_ = false;
  std::map<std::string, Remembered> remembered_;
};

// Among the mismatches of a program, the one that is that failure again.
std::optional<Failure> sameFailureAmong(const std::vector<Mismatch>& mismatches, const Program& program,
                                        const Failure& failure);

}  // namespace texcoord
