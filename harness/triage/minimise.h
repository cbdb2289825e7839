// The second stage of triage: the shortest, plainest program that shows the same failure.
#pragma once

#include <functional>

#include "harness/triage/experiments.h"

namespace texcoord {

struct Guidance {
  // A failure that needs no more work, as when it is a known defect's.
  std::function<bool(const Failure&)> isKnown = [](const Failure&) { return false; };
  // One that must be another defect's, however like this one it looks.
  std::function<bool(const Failure&)> isBarred = [](const Failure&) { return false; };
};

Failure minimise(Failure failure, Experiments& experiments, const Guidance& guidance = {});

}  // namespace texcoord
