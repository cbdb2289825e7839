// The respects in which a command can be varied, one at a time. They come from the table of commands,
// except that an entry point counts as its size, type, form and family.
#pragma once

#include <functional>
#include <optional>

#include "harness/triage/failure.h"

namespace texcoord {

struct Trait {
  std::string_view key;    // in the text of a pattern
  std::string_view label;  // for people
  std::function<bool(const Command&)> appliesTo;
  std::function<int(const Command&)> get;
  std::function<std::optional<Command>(const Command&, int value)> with;
  std::function<std::vector<int>(const Capabilities&)> values;  // the plainest first
  std::function<std::string(int value)> nameOf;

  bool isSet() const { return key == "set"; }
  // Each value costs the driver a compilation, so only the first few are tried unless there is a reason.
  bool isCostly() const { return key == "stage" || key == "variant"; }
  static constexpr int kPlainValues = 3;
};

// Those of a setter come first, in this order.
enum SetterTrait { kSetterSize, kSetterType, kSetterForm, kSetterFamily, kSetterTraits };
const std::vector<Trait>& traitsOf(Op op);

// The trait of the command at `index`. A Watch stands for the set that was read through it.
int valueOf(const Trait& trait, const Failure& failure, int index);

// Programs in which that trait has another value, with whatever must change along with it. The least
// changed come first, and any may be illegal.
std::vector<Program> variations(const Failure& failure, int index, const Trait& trait, int value);

// The command that a failure's reading went through: a Collect reads through its Watch.
int readingIndex(const Program& program, const Mismatch& mismatch);

Program withSetsSwapped(Program program, int a, int b);

}  // namespace texcoord
