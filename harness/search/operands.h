// The values of one random program.
#pragma once

#include "harness/search/vocabulary.h"

namespace texcoord {

// Few lists meet more often than many. Programs compile those below this one, and start with this one.
inline constexpr int kSpareList = 3;

class Operands {
 public:
  // `repeats`: whether writes may repeat earlier values, which drivers take for redundant.
  Operands(const Vocabulary& vocabulary, Dice& dice, bool repeats)
      : vocabulary_(vocabulary), dice_(dice), repeats_(repeats) {}

  // `corner` is the ring position that a vertex would take.
  Command fill(Command form, int corner);

 private:
  Command setter(Command form);
  Vec4 coordinates(Type type);

  const Vocabulary& vocabulary_;
  Dice& dice_;
  bool repeats_;
  Program setters_;
  int writes_ = 0;
};

}  // namespace texcoord
