// Whether two shortest programs show one defect. From outside a driver this can only be a guess.
#pragma once

#include "harness/triage/needs.h"

namespace texcoord {

struct KnownPattern {
  Pattern pattern;
  std::string finding;
  bool ofBaseline = false;
  bool erratic = false;
  bool otherForm = false;  // it joined its finding by kinship
  int particularity = 0;
  Needs needs;
};

bool failsLike(const KnownPattern& known, FailureKind kind);
bool areRelated(const KnownPattern& known, const KnownPattern& candidate);
// For a program that no one wrote to show one thing, whose many guises would each look new.
bool isGuiseOf(const KnownPattern& known, const KnownPattern& candidate);

}  // namespace texcoord
