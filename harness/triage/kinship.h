// Whether two shortest programs show one defect. From outside a driver this can only be a guess.
#pragma once

#include "harness/triage/pattern.h"

namespace texcoord {

struct KnownPattern {
  Pattern pattern;
  std::string finding;
  bool ofBaseline = false;
  bool erratic = false;
  bool otherForm = false;  // it joined its finding by kinship
  int particularity = 0;
};

bool failsLike(const KnownPattern& known, FailureKind kind);
bool areRelated(const KnownPattern& known, const Pattern& pattern);

}  // namespace texcoord
