// What kind of failure a mismatch is, and how to say it.
#pragma once

#include <string>
#include <vector>

#include "harness/observe/judge.h"

namespace texcoord {

// Where a wrong value seems to have come from.
enum class Origin : std::uint8_t { SameSet, OtherSet, Imprecise, Unwritten, Computed, Garbage };

// Shrinking keeps this, so that one defect does not turn into another.
struct FailureKind {
  Symptom symptom;
  Origin origin;
  bool onlyDefaults;  // the components that were given are right
  bool disputed;
  int detail;  // the error that was raised, or the like

  bool operator==(const FailureKind&) const = default;
};

FailureKind kindOf(const Mismatch& mismatch, const Program& program);

struct Wording {
  Rule rule;
  std::string what;
  std::string expected;
  std::string observed;
};

Wording wordingOf(const Mismatch& mismatch, const Program& program);

// The program's calls as C statements, without the observers' set-up.
std::vector<std::string> callsOf(const Program& program, const Capabilities& capabilities, int lastCommand);

}  // namespace texcoord
