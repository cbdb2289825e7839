// Finds the shortest, plainest program that fails in the same way.
#pragma once

#include <functional>

#include "harness/execute/trials.h"
#include "harness/triage/diagnosis.h"

namespace texcoord {

struct Failing {
  Program program;
  Mismatch mismatch;
};

class Shrinker {
 public:
  // `budget` counts steps, never seconds, so results repeat: a short trial costs 1.
  Shrinker(const Capabilities& capabilities, Trials& trials, Freshness freshness, Failing start, int budget);

  // Removes commands for as long as the very same reading of the very same write stays wrong in the same way.
  // Another defect in the program cannot take over meanwhile, even one of the same kind.
  void isolate();
  // Removes and simplifies commands for as long as the failure keeps its kind.
  void simplify();

  const Failing& best() const { return best_; }
  bool exhausted() const { return budget_ <= 0; }

 private:
  bool removeAll();
  bool removeGroups(const std::vector<std::vector<int>>& groups);
  bool remove(const std::vector<int>& ids);
  bool accept(const Program& candidate, std::vector<int> ids = {});
  bool sparesOtherSet(const Program& program, const Mismatch& mismatch);
  bool keepsAnchor(const Mismatch& mismatch, const std::vector<int>& ids) const;
  bool keepsKind(const Mismatch& mismatch, const FailureKind& kind, std::size_t commands) const;

  const Capabilities& capabilities_;
  Trials& trials_;
  Freshness freshness_;
  Failing best_;
  FailureKind kind_;
  std::vector<int> ids_;  // of the commands of best_, which removals leave as they are
  bool anchored_ = false;
  bool ofOneSet_ = false;  // it must stay so, or a defect of every set could take over
  double budget_;
};

}  // namespace texcoord
