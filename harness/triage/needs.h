// What a shortest program needs in order to fail, apart from the calls that only supply a value or read it.
#pragma once

#include <set>

#include "harness/triage/pattern.h"

namespace texcoord {

struct Needs {
  // The commands that do more than write a set, draw or read. By index.
  std::vector<int> causes;
  // The entry points, commands and stages that few programs use.
  std::set<std::string> rareCalls;
  // The conditions that few programs meet. By index.
  std::vector<int> rareConditions;
  // Where a value is lost or goes astray: the GL functions that may have done it, an observer's too.
  std::set<std::string_view> suspectCalls;
};

Needs needsOf(const Pattern& pattern, const Capabilities& capabilities);

}  // namespace texcoord
