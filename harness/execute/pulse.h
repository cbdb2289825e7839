// Tells a slow driver from a stuck one: the count moves whenever a GL call returns.
#pragma once

#include <atomic>

namespace texcoord {

inline std::atomic<unsigned> pulse;

// Only a change matters, so a count that two threads lose between them does no harm.
inline void beat() { pulse.store(pulse.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed); }

}  // namespace texcoord
