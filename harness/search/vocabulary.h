// The commands that one batch of random programs is made of. They come from the table of commands.
#pragma once

#include <optional>

#include "harness/program/command.h"
#include "harness/search/dice.h"

namespace texcoord {

// A driver compiles code for each new shader, vertex layout and state that it draws with, and that costs as
// much as a hundred programs. So a batch keeps to a few of each.
struct Recipe {
  std::optional<Command> watch;  // without one, only queries are judged
  int length = 12;               // in commands, roughly, besides set-up and the last queries
  int sets = 2;
  int sizes = 2;            // of setters
  int setUps = 1;           // forms of each command that sets state up
  bool contexts = false;    // whether further contexts may occur
  bool incomplete = false;  // whether a primitive may have vertices, but too few to show any coordinate
  Op focus = Op::Set;       // every program has it
  int mostRepeats = 70;     // past the primitives that a driver batches; thousands reach past its buffers
};

class Vocabulary {
 public:
  Vocabulary(const Recipe& recipe, const Capabilities& capabilities, Dice& dice);

  // Commands whose fields are filled in, but not their values. Empty where the operation is left out.
  const std::vector<Command>& formsOf(Op op) const { return forms_[static_cast<int>(op)]; }
  // Commands must meet on a set to interact, so there are few. The watched ones come first.
  const std::vector<int>& sets() const { return sets_; }

 private:
  std::vector<int> sets_;
  std::vector<std::vector<Command>> forms_;
};

}  // namespace texcoord
