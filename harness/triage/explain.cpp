#include "harness/triage/explain.h"

#include <algorithm>
#include <set>

#include "harness/program/command_table.h"
#include "harness/program/commands.h"
#include "harness/triage/rewrites.h"

namespace texcoord {
namespace {

constexpr std::size_t kLongestExplained = 24;

// Nothing where each program with that value is illegal, judges nothing, or fails for another reason.
std::optional<bool> shows(const Failure& failure, int index, const Trait& trait, int value,
                          Experiments& experiments) {
  std::optional<bool> answer;
  const Command* watch = nullptr;
  const int reading = readingIndex(failure.program, failure.mismatch);
  const std::vector<Program> programs = variations(failure, index, trait, value);
  for (const Program& program : programs) {
    // Each further observer costs the driver a compilation, so one that can judge it is enough.
    if (watch != nullptr && watch->op == Op::Watch && program[reading] != *watch) continue;
    const Experiments::Answer asked = experiments.ask(failure, program);
    // What is computed wrongly gives another kind of nonsense for each type and each matrix.
    const bool computed = trait.key == "type" || trait.key == "matrix";
    if (asked.failure || (computed && asked.wrongValue && concernsValues(failure.kind))) return true;
    if (!asked.passed) continue;
    watch = &program[reading];
    // That another observer misses it says nothing of this value, and nor does one that sees less closely.
    const Command& own = failure.program[reading];
    const bool otherObserver = own.op == Op::Watch && (*watch)[field::observer] != own[field::observer];
    const bool blunter = readsExactly(own) && !readsExactly(*watch) && concernsValues(failure.kind) &&
                         failure.kind != FailureKind::Unwritten;
    if ((!otherObserver || trait.key == "observer") && !blunter) answer = false;
  }
  return answer;
}

std::optional<TraitCondition> conditionOf(const Failure& failure, int index, const Trait& trait,
                                          Experiments& experiments) {
  const int own = valueOf(trait, failure, index);
  std::vector<int> shown = {own};
  std::vector<int> spared;
  const auto attempt = [&](int value) {
    if (value == own || (trait.key == "primitive" && hasAdjacency(value) && !hasAdjacency(own))) return;
    if (const auto answer = shows(failure, index, trait, value, experiments))
      (*answer ? shown : spared).push_back(value);
  };
  // Where vertices are watched, a value may cost the driver a compilation. A few then speak for the rest if
  // they all show the defect; so do the plain stages for the others, if the defect is in one of them.
  const std::vector<int> values = trait.values(experiments.capabilities);
  const bool watched = failure.mismatch.through.op == Op::Watch;
  const bool costly = trait.isCostly() || (watched && (trait.isSet() || experiments.needsNewContexts()));
  const int few = costly ? std::min<int>(Trait::kPlainValues, values.size()) : values.size();
  std::for_each(values.begin(), values.begin() + few, attempt);
  const bool settled = trait.key == "stage" ? own < Trait::kPlainValues
                                            : spared.empty() && (shown.size() > 1 || trait.isCostly());
  if (!settled) std::for_each(values.begin() + few, values.end(), attempt);
  std::ranges::sort(shown);
  // Minimising could not make it plain, so it matters even where the plain value cannot be tried.
  const int plain = values.front();
  const bool matters = shown.front() != plain && !std::ranges::contains(spared, plain) &&
                       trait.key != "vertices" && !trait.isSet();
  // What there was no budget to vary must not pass for something that does not matter.
  if (experiments.exhausted()) return TraitCondition{index, &trait, true, shown};
  if (shown.size() + spared.size() == 1 && !matters) return {};
  // A unit past the sets stands for all such units.
  if (trait.isSet() && own > values.back() && shown.size() == 1)
    return TraitCondition{index, &trait, false, spared};
  const bool only =
      matters || (trait.key == "getter" && shown.front() != plain) || shown.size() <= spared.size();
  return TraitCondition{index, &trait, only, only ? shown : spared};
}

// Only the lookups of an observer that alone shows a defect are worth their compilations.
bool isWorthVarying(const Pattern& pattern, int index, const Trait& trait) {
  const TraitCondition* const observer = pattern.condition(index, "observer");
  return trait.key != "variant" || (observer != nullptr && observer->isSingle());
}

// Defects of batching drivers go away once a query, or the next vertex, has made them finish what they hold.
std::vector<Cure> curesOf(const Failure& failure, Experiments& experiments) {
  std::vector<Cure> cures;
  for (int before = 1; before <= failure.mismatch.command; ++before) {
    for (const Cure::Call call : {Cure::Call::Vertex, Cure::Call::Query}) {
      Program program = failure.program;
      program.insert(program.begin() + before,
                     call == Cure::Call::Vertex ? commands::vertex(kRingSize - 1) : commands::settle());
      if (experiments.ask(failure, program).passed) cures.push_back({before, call});
    }
  }
  return cures;
}

}  // namespace

bool canExplain(const Program& program) {
  return program.size() <= kLongestExplained && !Experiments::isSlow(program);
}

Pattern explain(const Failure& minimal, Experiments& experiments) {
  const Program& program = minimal.program;
  Pattern pattern{minimal};
  if (!canExplain(program)) {
    pattern = exactPattern(minimal);
    std::erase_if(pattern.conditions, [&](const TraitCondition& each) {
      return each.trait->isSet() || each.allows(0) || infoOf(program[each.command].op).role == Role::Reads;
    });
    return pattern;
  }
  pattern.needsItsValues = hasSpecialValues(minimal);

  // A set changes in all its commands at once. The reading comes first, so that it carries its set's
  // condition.
  std::vector<int> order = {readingIndex(program, minimal.mismatch)};
  for (int index = 0; index < std::ssize(program); ++index) {
    if (index != order.front()) order.push_back(index);
  }
  std::set<int> sets;
  for (const int index : order) {
    for (const Trait& trait : traitsOf(program[index].op)) {
      if (!trait.appliesTo(program[index]) || !isWorthVarying(pattern, index, trait)) continue;
      if (trait.isSet() && program[index].op == Op::Watch && (index != order.front() || minimal.set() < 0))
        continue;
      if (trait.isSet() && !sets.insert(valueOf(trait, minimal, index)).second) continue;
      if (auto condition = conditionOf(minimal, index, trait, experiments))
        pattern.conditions.push_back(std::move(*condition));
    }
  }
  pattern.cures = curesOf(minimal, experiments);
  return pattern;
}

}  // namespace texcoord
