// Where triage tries programs: in this process, in a disposable one, or on a test's fake driver.
#pragma once

#include <string>

#include "harness/observe/judge.h"

namespace texcoord {

enum class Freshness {
  Fresh,  // in a new context
  Reset   // in a used one, put back to its initial values: far cheaper, but a driver may remember
};

// What a program came to. A crash or a hang is one more mismatch.
struct Trial : Outcome {
  bool ran = false;
  std::string ending;  // "SIGSEGV", "exit 0"
  std::string output;  // what the process printed before it ended
};

class Trials {
 public:
  virtual ~Trials() = default;
  // The program must be legal in a fresh context. Throws ContextError.
  virtual Trial attempt(const Program& program, Freshness freshness) = 0;
  // Drops the used context, which a reset no longer mends.
  virtual void discard() {}
};

}  // namespace texcoord
