#include "harness/triage/pattern.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "harness/program/command_table.h"
#include "harness/program/commands.h"

namespace texcoord {
namespace {

// `readSet` is the set that a Watch stands for, if it is the one that was read through.
bool meets(const TraitCondition& condition, const Command& command, int readSet = -1) {
  const Trait& trait = *condition.trait;
  if (!trait.appliesTo(command)) return true;
  if (!trait.isSet() || command.op != Op::Watch) return condition.allows(trait.get(command));
  return readSet < 0 || condition.allows(readSet);
}

bool meetsAll(const Pattern& pattern, int index, const Command& command, int readSet = -1) {
  return command.op == pattern.failure.program[index].op &&
         std::ranges::all_of(pattern.conditions, [&](const TraitCondition& condition) {
           return condition.command != index || meets(condition, command, readSet);
         });
}

bool isCured(const Pattern& pattern, int before, const Command& by) {
  const bool queries = by.op == Op::Query || by == commands::settle();
  return std::ranges::any_of(pattern.cures, [&](const Cure& cure) {
    return cure.before == before && (cure.call == Cure::Call::Query ? queries : by.op == Op::Vertex);
  });
}

bool isCuredAfterWrite(const Pattern& pattern, const Failure& other) {
  const int next = pattern.failure.writer() + 1;
  if (next == 0 || next == std::ssize(pattern.failure.program) || other.writer() < 0) return false;
  for (int at = other.writer() + 1; at < other.mismatch.command; ++at) {
    if (other.program[at].op == pattern.failure.program[next].op) return false;
    if (isCured(pattern, next, other.program[at])) return true;
  }
  return false;
}

template <typename Indices>
bool occurInOrder(const Pattern& pattern, const Indices& indices, const Program& program) {
  auto next = program.begin();
  for (const int index : indices) {
    next = std::find_if(next, program.end(),
                        [&](const Command& command) { return meetsAll(pattern, index, command); });
    if (next++ == program.end()) return false;
  }
  return true;
}

}  // namespace

bool TraitCondition::allows(int value) const {
  // Primitives with adjacency are tried only for a defect that needs one. Else each goes with its plain twin.
  if (only && trait->key == "primitive" && std::ranges::none_of(values, hasAdjacency))
    value = static_cast<int>(withoutAdjacency(value));
  return only == (std::ranges::contains(values, value));
}

bool TraitCondition::overlaps(const TraitCondition& other) const {
  if (!only) return !other.only || other.overlaps(*this);
  return std::ranges::any_of(values, [&](int value) { return other.allows(value); });
}

const TraitCondition* Pattern::condition(int command, std::string_view key) const {
  const auto found = std::ranges::find_if(conditions, [&](const TraitCondition& each) {
    return each.command == command && each.trait->key == key;
  });
  return found == conditions.end() ? nullptr : &*found;
}

bool Pattern::narrows(int command, std::string_view key) const {
  const TraitCondition* const found = condition(command, key);
  return found != nullptr && found->narrows();
}

bool Pattern::admits(int command, const Command& other) const { return meetsAll(*this, command, other); }

int Pattern::entryPoints(int command) const {
  const Command& own = failure.program[command];
  return static_cast<int>(std::ranges::count_if(allSetters(), [&](const Setter& setter) {
    return std::ranges::all_of(std::span(traitsOf(own.op)).first(kSetterTraits), [&](const Trait& trait) {
      const int value = trait.get(own.with(field::setter, setter.index()));
      const TraitCondition* const known = condition(command, trait.key);
      return known != nullptr ? known->allows(value) : value == trait.get(own);
    });
  }));
}

bool Pattern::occursIn(const Program& program, const Mismatch& mismatch) const {
  const Program& own = failure.program;
  const int reading = readingIndex(own, failure.mismatch);
  const int writer = mismatch.expected.writer;
  const int set = mismatch.site.set;
  if (mismatch.expected.disputed != failure.disputed() || (set < 0) != (failure.set() < 0) ||
      !meetsAll(*this, reading, program[readingIndex(program, mismatch)], set))
    return false;
  if (failure.writer() >= 0 && (writer < 0 || !meetsAll(*this, failure.writer(), program[writer])))
    return false;

  // Whether the commands from `index` on can be found from `first` on. Dead ends are remembered.
  std::set<std::pair<int, int>> tried;
  const auto embeds = [&](const auto& self, int index, int first) -> bool {
    const bool last = index == failure.mismatch.command;
    if (index == reading && !last) return self(self, index + 1, first);
    if (!cures.empty() && !tried.emplace(index, first).second) return false;
    for (int at = first; at <= mismatch.command; ++at) {
      const Command& command = program[at];
      // A command on the set that is read must stay on it, and one on another set must stay off it.
      const bool fits = last ? at == mismatch.command
                        : index == failure.writer()
                            ? at == writer
                            : at < mismatch.command && meetsAll(*this, index, command) &&
                                  (set < 0 || !namesSet(command) ||
                                   (command.set == set) == (own[index].set == failure.set()));
      if (fits && (last || self(self, index + 1, at + 1))) return true;
      // Without cures, the earliest fit is as good as any.
      if ((fits && cures.empty()) || (first > 0 && isCured(*this, index, command))) return false;
    }
    return false;
  };
  return embeds(embeds, 0, 0);
}

bool Pattern::stimulusOccursIn(const Program& program) const {
  // Many commands make a driver finish what it holds, so a flush may have any guise.
  std::vector<int> indices = stimulusOf(failure);
  std::erase_if(indices, [&](int index) { return failure.program[index] == commands::pause(Pause::Flush); });
  return occurInOrder(*this, indices, program);
}

bool Pattern::callsOccurIn(const Program& program) const {
  return occurInOrder(*this, std::views::iota(0, static_cast<int>(failure.program.size())), program);
}

bool Pattern::rulesOut(const Failure& other, bool onAnySet) const {
  if (isCuredAfterWrite(*this, other)) return true;
  const int reading = readingIndex(failure.program, failure.mismatch);
  return std::ranges::any_of(conditions, [&](const TraitCondition& condition) {
    if (onAnySet && condition.trait->isSet()) return false;
    const int twin = condition.command == reading            ? readingIndex(other.program, other.mismatch)
                     : condition.command == failure.writer() ? other.writer()
                                                             : -1;
    bool present = false;
    for (int i = 0; i < std::ssize(other.program); ++i) {
      if (other.program[i].op != failure.program[condition.command].op || (twin >= 0 && i != twin)) continue;
      if (meets(condition, other.program[i], other.set())) return false;
      present = true;
    }
    return present;
  });
}

Pattern exactPattern(Failure failure) {
  Pattern pattern{std::move(failure)};
  const Program& program = pattern.failure.program;
  for (int index = 0; index < std::ssize(program); ++index) {
    for (const Trait& trait : traitsOf(program[index].op)) {
      if (trait.appliesTo(program[index]))
        pattern.conditions.push_back({index, &trait, true, {valueOf(trait, pattern.failure, index)}});
    }
  }
  return pattern;
}

std::vector<int> stimulusOf(const Failure& failure) {
  std::vector<int> indices;
  for (int i = 0; i < std::ssize(failure.program); ++i) {
    if (infoOf(failure.program[i].op).role != Role::Reads) indices.push_back(i);
  }
  return indices;
}

}  // namespace texcoord
