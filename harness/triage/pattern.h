// A defect as triage knows it: a shortest program, and the conditions under which that program fails.
#pragma once

#include <string>

#include "harness/triage/traits.h"

namespace texcoord {

// What varying one trait of one command showed.
struct TraitCondition {
  int command = 0;
  const Trait* trait = nullptr;
  // Whether `values` are those that show the defect, or those that spare it: whichever are fewer.
  bool only = false;
  std::vector<int> values;

  bool narrows() const { return only || !values.empty(); }
  bool isSingle() const { return only && values.size() == 1; }
  bool allows(int value) const;
  bool overlaps(const TraitCondition& other) const;
};

// A call that makes the defect go away when it is put in before one of the commands.
struct Cure {
  enum class Call : std::uint8_t { Vertex, Query };
  int before = 0;
  Call call = Call::Vertex;
};
inline constexpr std::string_view kCureNames[] = {"vertex", "query"};

struct Pattern {
  // Of its mismatch, a pattern read from text knows only the commands, the set and the rule's certainty.
  Failure failure;
  std::vector<TraitCondition> conditions;
  std::vector<Cure> cures;
  bool needsItsValues = false;  // plain small numbers spare it
  bool repeats = true;          // else it was seen once, and this is the program that it was seen in

  // What is known of one trait of one command; null if it could not be varied.
  const TraitCondition* condition(int command, std::string_view key) const;
  bool narrows(int command, std::string_view key) const;
  // Whether another command could stand where that one does.
  bool admits(int command, const Command& other) const;
  // How many entry points meet the conditions of a setter call.
  int entryPoints(int command) const;

  // Whether the program has these commands in this order and under these conditions, with the write and
  // the reading that failed in the same parts and no cure between them. The kind of failure is not looked at.
  bool occursIn(const Program& program, const Mismatch& mismatch) const;
  // The same for its commands alone, wherever they lie and whatever reads them.
  bool stimulusOccursIn(const Program& program) const;
  // The same with its readings, any of which may be what ends a process.
  bool callsOccurIn(const Program& program) const;
  // Whether a failure's own commands are of a sort that was seen to spare this defect, or a cure follows its
  // write.
  bool rulesOut(const Failure& other, bool onAnySet = false) const;
};

// A pattern that holds only for these very commands, whatever their values.
Pattern exactPattern(Failure failure);

// The commands that bring a failure about, without those that only read it. Gives their indices.
std::vector<int> stimulusOf(const Failure& failure);

// In the words that reports::Defect::patterns allows.
std::string toText(const Pattern& pattern);
// Throws std::invalid_argument, naming the word at fault.
Pattern parsePattern(std::string_view text);

}  // namespace texcoord
