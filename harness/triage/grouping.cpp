#include "harness/triage/grouping.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "harness/triage/explain.h"
#include "harness/triage/rewrites.h"
#include "harness/triage/trigger.h"
#include "reports/text.h"

namespace texcoord {
namespace {

bool failsLike(const KnownPattern& known, FailureKind kind) {
  const FailureKind own = known.pattern.failure.kind;
  return areAlike(own, kind) || (known.erratic && concernsValues(own) && concernsValues(kind));
}

// What few defects have in common, such as the one entry point, getter or high set that shows them.
std::set<std::string> rareConditions(const Pattern& pattern) {
  constexpr std::string_view kTelling[] = {"set",     "type", "getter", "misuse",
                                           "variant", "call", "source", "state"};
  const Program& program = pattern.failure.program;
  const auto needsItsEntryPoint = [&](int index) {
    return program[index].op == Op::Set && pattern.condition(index, "size") != nullptr &&
           pattern.entryPoints(index) == 1;
  };
  std::set<std::string> rare;
  for (int index = 0; index < std::ssize(program); ++index) {
    const Command& command = program[index];
    if (command.op == Op::BadTarget || (command.op == Op::Array && command[field::type] != Type::Float))
      rare.emplace(nameOf(command.op));
    if (needsItsEntryPoint(index)) rare.emplace(command.setter().name);
  }
  // Few programs use these, so wrong values that need one of them share a cause.
  for (const Op seldom : {Op::Sprite, Op::Image, Op::Map}) {
    if (!concernsValues(pattern.failure.kind) || std::ranges::count(program, seldom, &Command::op) == 0)
      continue;
    rare.emplace(nameOf(seldom));
    break;
  }
  for (const TraitCondition& condition : pattern.conditions) {
    const Trait& trait = *condition.trait;
    // A defect of one entry point spares the others of its type.
    if (trait.key == "type" && needsItsEntryPoint(condition.command)) continue;
    if (!condition.allows(0) && !(trait.isSet() && condition.allows(1)) &&
        std::ranges::count(kTelling, trait.key) > 0)
      rare.insert(fmt::format("{} {} {}", trait.isSet() ? trait.key : trait.label, condition.only,
                              fmt::join(condition.values, " ")));
  }
  return rare;
}

// Whether what reads `general` would also have shown the value that `special` reads.
bool seesAsMuch(const Pattern& general, const Pattern& special) {
  const Failure& failure = general.failure;
  const Command& through = failure.mismatch.through;
  if (endsProcess(failure.kind)) {
    // A crash reads nothing, but may still need the stage or observer that it was watched through.
    const auto watch = std::ranges::find(failure.program, Op::Watch, &Command::op);
    return watch == failure.program.end() ||
           std::ranges::any_of(special.failure.program, [&](const Command& command) {
             return general.admits(static_cast<int>(watch - failure.program.begin()), command);
           });
  }
  if (through.op == special.failure.mismatch.through.op) return true;
  return through.op == Op::Query && !through[field::raster] && through[field::getter] == Getter::Float &&
         !general.narrows(failure.mismatch.command, "getter");
}

bool isSpecialCase(const Pattern& special, const Pattern& general) {
  const bool holds = general.stimulusOccursIn(special.failure.program) ||
                     ((concernsValues(general.failure.kind) || !canExplain(general.failure.program)) &&
                      maySetOff(general, special.failure) && featuresOf(general) <= featuresOf(special));
  const TraitCondition* const sets =
      special.condition(readingIndex(special.failure.program, special.failure.mismatch), "set");
  const bool shareASet = sets != nullptr && sets->allows(general.failure.set());
  return holds && seesAsMuch(general, special) && !general.rulesOut(special.failure, shareASet) &&
         (special.needsItsValues || !general.needsItsValues);
}

bool areRelated(const KnownPattern& known, const Pattern& pattern) {
  const Pattern& other = known.pattern;
  const FailureKind kind = pattern.failure.kind;
  if (!other.repeats || other.failure.disputed() != pattern.failure.disputed()) return false;
  const std::set<std::string> rare = rareConditions(pattern);
  if (std::ranges::find_first_of(rare, rareConditions(other)) != rare.end()) return true;
  if (kind == FailureKind::MissingFunction) return false;
  if (usesBrokenFeature(other, pattern.failure.program)) {
    // Compiling a list and calling it can be broken apart.
    const auto calls = [](const Pattern& each) {
      return std::ranges::count(each.failure.program, Op::CallList, &Command::op) > 0;
    };
    return !breaksAFeature(pattern) || calls(pattern) == calls(other);
  }
  const bool vague = familyOf(kind) == KindFamily::Vague ||
                     familyOf(other.failure.kind) == KindFamily::Vague || pattern.needsItsValues ||
                     other.needsItsValues;
  const bool agree =
      failsLike(known, kind) || (vague && concernsValues(kind) && concernsValues(other.failure.kind));
  // Calls as particular as these, found in order in another shortest program, speak louder than its kind.
  const auto isCore = [](const Pattern& general, const Pattern& special) {
    constexpr int kParticular = 4;
    return concernsValues(general.failure.kind) && concernsValues(special.failure.kind) &&
           featuresOf(general) == 0 && particularityOf(general) >= kParticular &&
           general.stimulusOccursIn(special.failure.program);
  };
  return (agree || isCore(pattern, other) || isCore(other, pattern)) &&
         (isSpecialCase(pattern, other) || isSpecialCase(other, pattern));
}

}  // namespace

void KnownPatterns::add(const reports::Defect& defect, bool ofBaseline) {
  for (const std::string& text : defect.patterns) {
    KnownPattern*& entry = byText_[defect.name + ' ' + text];
    if (entry == nullptr)
      entry = &known_.emplace_back(KnownPattern{parsePattern(text), defect.name, ofBaseline});
    entry->particularity = particularityOf(entry->pattern);
    entry->erratic = entry->erratic || defect.erratic;
  }
}

template <typename Predicate>
const KnownPattern* KnownPatterns::first(Predicate predicate) const {
  const auto found = std::ranges::find_if(known_, predicate);
  return found == known_.end() ? nullptr : &*found;
}

const KnownPattern* KnownPatterns::matching(const Failure& failure) const {
  return first([&](const KnownPattern& known) {
    const Pattern& pattern = known.pattern;
    if (!pattern.repeats || !failsLike(known, failure.kind)) return false;
    if (failure.kind == FailureKind::MissingFunction && failure.writer() < 0)
      return reports::lowerCase(pattern.failure.mismatch.function.data()) ==
             reports::lowerCase(failure.mismatch.function.data());
    // Unusual values may hide another defect behind the same calls, so they must go first if they can.
    if (pattern.failure.program.size() != failure.program.size()) return false;
    const bool sameValues =
        pattern.needsItsValues ? pattern.failure.program == failure.program : !hasSpecialValues(failure);
    return pattern.occursIn(failure.program, failure.mismatch) && sameValues;
  });
}

const KnownPattern* KnownPatterns::occurringIn(const Program& program, const Mismatch& mismatch,
                                               FailureKind kind) const {
  return first([&](const KnownPattern& known) {
    return known.pattern.repeats && !known.pattern.needsItsValues && failsLike(known, kind) &&
           known.pattern.occursIn(program, mismatch);
  });
}

const KnownPattern* KnownPatterns::relatedTo(const Pattern& pattern) const {
  return first([&](const KnownPattern& known) { return !known.ofBaseline && areRelated(known, pattern); });
}

std::vector<const KnownPattern*> KnownPatterns::setOffBy(const Failure& failure) const {
  std::vector<const KnownPattern*> found;
  for (const KnownPattern& known : known_) {
    if (maySetOff(known.pattern, failure)) found.push_back(&known);
  }
  std::ranges::stable_sort(found, std::greater(), &KnownPattern::particularity);
  return found;
}

const KnownPattern* KnownPatterns::suspectedIn(const Program& withHistory, const Failure& failure) const {
  return first([&](const KnownPattern& known) {
    const Pattern& pattern = known.pattern;
    if (pattern.failure.disputed() != failure.disputed()) return false;
    if (!pattern.repeats) return failsLike(known, failure.kind);
    return (failsLike(known, failure.kind) ||
            (concernsValues(pattern.failure.kind) && concernsValues(failure.kind))) &&
           pattern.stimulusOccursIn(withHistory);
  });
}

bool couldBe(const KnownPattern& known, const Failure& failure) {
  if (breaksAFeature(known.pattern) && !endsProcess(failure.kind))
    return usesBrokenFeature(known.pattern, failure.program) &&
           known.pattern.failure.disputed() == failure.disputed();
  const bool vague = familyOf(failure.kind) == KindFamily::Vague;
  return (failsLike(known, failure.kind) || vague) && maySetOff(known.pattern, failure) &&
         !known.pattern.rulesOut(failure);
}

bool isSlip(const KnownPattern& known, const Failure& original, const Failure& shorter) {
  const Pattern& pattern = known.pattern;
  return failsLike(known, shorter.kind) && pattern.rulesOut(original) && !pattern.rulesOut(shorter) &&
         maySetOff(pattern, shorter);
}

}  // namespace texcoord
