// The features of one random program.
#pragma once

#include "harness/search/vocabulary.h"

namespace texcoord {

class Swarm {
 public:
  Swarm(const Vocabulary& vocabulary, Op focus, Dice& dice);

  bool has(Op op) const;
  // A form of one of the chosen operations.
  const Command& draw(Dice& dice) const { return *dice.among(urn_); }

  const Command& vertex(Dice& dice) const { return *dice.among(vertices_); }

 private:
  std::vector<const Command*> urn_;  // a form occurs as often as it is to be drawn
  std::vector<const Command*> vertices_;
};

}  // namespace texcoord
