#include "harness/triage/kinship.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "harness/program/command_table.h"
#include "harness/triage/explain.h"
#include "harness/triage/trigger.h"

namespace texcoord {
namespace {

bool uses(const Pattern& pattern, Op op) { return has(pattern.failure.program, op); }

bool usesAllCallsOf(const Pattern& pattern, const Pattern& other) {
  return std::ranges::all_of(stimulusOf(other.failure),
                             [&](int index) { return uses(pattern, other.failure.program[index].op); });
}

bool bothConcernValues(const Pattern& a, const Pattern& b) {
  return concernsValues(a.failure.kind) && concernsValues(b.failure.kind);
}

bool isVague(const Pattern& pattern) {
  return familyOf(pattern.failure.kind) == KindFamily::Vague || pattern.needsItsValues;
}

std::set<Op> causesOf(const KnownPattern& known) {
  std::set<Op> ops;
  for (const int index : known.needs.causes) ops.insert(known.pattern.failure.program[index].op);
  return ops;
}

// Whether some command meets the conditions of both, on whichever set.
bool canBeOneCommand(const Pattern& a, int first, const Pattern& b, int second) {
  const Command& command = b.failure.program[second];
  // Each misuse is checked by code of its own.
  if (command.op == Op::Misuse) return a.failure.program[first] == command;
  return a.failure.program[first].op == command.op &&
         std::ranges::all_of(a.conditions, [&](const TraitCondition& own) {
           if (own.command != first || own.trait->isSet() || !own.trait->appliesTo(command)) return true;
           const TraitCondition* const other = b.condition(second, own.trait->key);
           return other != nullptr && other->narrows() ? own.overlaps(*other)
                                                       : own.allows(own.trait->get(command));
         });
}

bool holdsCausesOf(const KnownPattern& known, const Pattern& other) {
  // Drivers apply texgen and the matrix in one step, so what skips that skips both.
  if (known.pattern.failure.kind == FailureKind::Untransformed && known.needs.causes.size() == 1 &&
      other.failure.kind == FailureKind::Untransformed)
    return true;
  return std::ranges::all_of(known.needs.causes, [&](int index) {
    // Many commands make a driver finish what it holds.
    const bool flushes =
        known.needs.causes.size() > 1 && known.pattern.failure.program[index].op == Op::Pause;
    return flushes ||
           std::ranges::any_of(std::views::iota(0, static_cast<int>(other.failure.program.size())),
                               [&](int at) { return canBeOneCommand(known.pattern, index, other, at); });
  });
}

// Whether nothing shows that the one's observer would miss the other.
bool admitsObserverOf(const Pattern& a, const Pattern& b) {
  const Command& through = b.failure.mismatch.through;
  const TraitCondition* const own =
      a.condition(readingIndex(a.failure.program, a.failure.mismatch), "observer");
  if (own == nullptr) return true;
  return through.op == Op::Watch ? own->allows(through.get(field::observer)) : !own->isSingle();
}

bool shareARareNeed(const KnownPattern& known, const KnownPattern& candidate) {
  const Pattern& a = known.pattern;
  const Pattern& b = candidate.pattern;
  const auto agree = [&](int first, int second) {
    const TraitCondition& left = a.conditions[first];
    const TraitCondition& right = b.conditions[second];
    const Trait& trait = *left.trait;
    if (trait.key != right.trait->key) return false;
    const bool same = left.only == right.only && left.values == right.values;
    // Many unrelated defects spare the low sets.
    if (trait.isSet())
      return same &&
             (known.needs.causes.empty() || std::ranges::includes(causesOf(candidate), causesOf(known)));
    // Lists assemble their primitives apart from Begin and End.
    if (trait.label != right.trait->label ||
        (trait.key == "primitive" && uses(a, Op::NewList) != uses(b, Op::NewList)))
      return false;
    // Each getter and each misuse has code of its own, and a wrong value seldom shares its cause with an
    // error.
    const bool loosely = !known.otherForm && trait.key != "getter" && trait.key != "misuse" &&
                         trait.key != "generate" &&
                         concernsValues(a.failure.kind) == concernsValues(b.failure.kind);
    return loosely ? left.overlaps(right) : same;
  };
  const auto meet = [](const auto& left, const auto& right, auto same) {
    return std::ranges::find_first_of(left, right, same) != left.end();
  };
  const Needs& own = known.needs;
  const Needs& other = candidate.needs;
  return meet(own.rareCalls, other.rareCalls, std::equal_to()) ||
         meet(own.suspectCalls, other.suspectCalls, std::equal_to()) ||
         meet(own.rareConditions, other.rareConditions, agree);
}

// Where one observer misreads the plainest point, whatever else it alone misreads has the same cause.
bool shareABrokenObserver(const KnownPattern& plain, const KnownPattern& other) {
  constexpr int kWatchedPoint = 6;
  const auto soleObserver = [](const Pattern& pattern) {
    const TraitCondition* const observers =
        pattern.condition(readingIndex(pattern.failure.program, pattern.failure.mismatch), "observer");
    return observers != nullptr && observers->isSingle() ? std::optional(Observer(observers->values[0]))
                                                         : std::nullopt;
  };
  const Failure& failure = plain.pattern.failure;
  const std::optional<Observer> observer = soleObserver(plain.pattern);
  // Each lookup has code of its own, and the pixels of a shader may be all that a driver can be seen through.
  return (observer == Observer::Feedback || observer == Observer::TransformFeedback) &&
         observer == soleObserver(other.pattern) && std::ssize(failure.program) == kWatchedPoint &&
         failure.writer() == 1 && plain.needs.causes.empty() &&
         bothConcernValues(plain.pattern, other.pattern) && !plain.pattern.narrows(0, "set") &&
         plain.pattern.admits(0, other.pattern.failure.mismatch.through);
}

// One cause, whichever way the values are supplied and read. A list's cause is what it holds.
bool haveTheSameCauses(const KnownPattern& a, const KnownPattern& b) {
  const Failure& first = a.pattern.failure;
  const Failure& second = b.pattern.failure;
  if (a.needs.causes.empty() || causesOf(a) != causesOf(b) || uses(a.pattern, Op::NewList)) return false;
  const bool alike = areAlike(first.kind, second.kind) ||
                     (concernsGeometry(first.kind) && concernsGeometry(second.kind)) ||
                     (bothConcernValues(a.pattern, b.pattern) && (isVague(a.pattern) || isVague(b.pattern)));
  return alike && admitsObserverOf(a.pattern, b.pattern) && admitsObserverOf(b.pattern, a.pattern) &&
         (holdsCausesOf(a, b.pattern) || holdsCausesOf(b, a.pattern));
}

std::multiset<Op> callsOf(const Pattern& pattern) {
  std::multiset<Op> ops;
  for (const Command& command : pattern.failure.program) {
    // The primitive decides how many vertices it takes.
    if (command.op != Op::Vertex || !ops.contains(Op::Vertex)) ops.insert(command.op);
  }
  return ops;
}

// Where the calls are ordinary, only the loss of a whole write from any entry point is telling.
bool loseTheSameWrites(const Pattern& a, const Pattern& b) {
  const auto narrowsASetter = [](const Pattern& pattern) {
    return std::ranges::any_of(pattern.conditions, [&](const TraitCondition& each) {
      return pattern.failure.program[each.command].op == Op::Set && !each.trait->isSet() && each.narrows() &&
             (each.trait->key != "family" || !each.allows(0));
    });
  };
  // Of two writes, the sets of one depend on those of the other.
  const bool sameSets =
      a.failure.set() == b.failure.set() || std::ranges::count(a.failure.program, Op::Set, &Command::op) > 1;
  return familyOf(a.failure.kind) == KindFamily::Lost && a.failure.kind == b.failure.kind && sameSets &&
         !narrowsASetter(a) && !narrowsASetter(b);
}

// A shader brings a defect out whichever side it is on, and an observer may bring a shader of its own.
bool differOnlyInTheWatch(const Pattern& a, const Pattern& b) {
  return std::ranges::equal(a.failure.program, b.failure.program,
                            [](const Command& left, const Command& right) {
                              return left == right || (left.op == Op::Watch && right.op == Op::Watch);
                            });
}

// The same calls, in any order. Which wrong value they give hangs on what happens to be around.
bool takeTheSameCalls(const Pattern& a, const Pattern& b) {
  const std::multiset<Op> calls = callsOf(a);
  if (calls != callsOf(b)) return false;
  // Other values would suit other sizes, so such a defect's conditions say little.
  if (a.needsItsValues && b.needsItsValues && calls.count(Op::Set) > 1) return true;
  const auto isOrdinary = [](Op op) {
    return op == Op::Set || (op >= Op::Begin && op <= Op::End) || infoOf(op).role == Role::Reads;
  };
  const bool particular = !std::ranges::all_of(calls, isOrdinary) || calls.count(Op::Set) > 2;
  if (!particular) return loseTheSameWrites(a, b);
  if (a.failure.kind == b.failure.kind && differOnlyInTheWatch(a, b)) return true;
  return (areAlike(a.failure.kind, b.failure.kind) || bothConcernValues(a, b)) &&
         (!a.rulesOut(b.failure) || !b.rulesOut(a.failure));
}

// A driver may play an executed list as it plays a called one. With one command, the playing itself is
// broken.
bool differOnlyInHowAListIsRun(const Pattern& executed, const Pattern& called) {
  constexpr int kBareList = 4;
  std::multiset<Op> calls = callsOf(called);
  const Program& program = executed.failure.program;
  const auto list = std::ranges::find(program, Op::NewList, &Command::op);
  return calls.erase(Op::CallList) == 1 && calls == callsOf(executed) && (*list)[field::executes] &&
         std::ssize(program) > kBareList && executed.failure.kind == called.failure.kind;
}

// A call that raises an error does nothing, and one that should have raised it does something.
bool differOnlyInTheErrorCheck(const Pattern& a, const Pattern& b) {
  const auto unchecked = [](Program program) {
    std::erase_if(program, [](const Command& command) { return command.op == Op::CheckError; });
    return program;
  };
  return uses(a, Op::CheckError) != uses(b, Op::CheckError) &&
         unchecked(a.failure.program) == unchecked(b.failure.program);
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
  // An error may come from a reading, and each observer has its own way to see nothing.
  if (through.op == Op::CheckError) return general.callsOccurIn(special.failure.program);
  if (familyOf(failure.kind) == KindFamily::Undrawn)
    return through[field::observer] == special.failure.mismatch.through[field::observer];
  if (isOfInitialValue(failure) && special.failure.writer() >= 0) return false;
  if (through.op == special.failure.mismatch.through.op) return true;
  return through.op == Op::Query && !through[field::raster] && through[field::getter] == Getter::Float &&
         !general.narrows(failure.mismatch.command, "getter");
}

bool isSpecialCase(const Pattern& special, const KnownPattern& known) {
  const Pattern& general = known.pattern;
  // A program that is too long to explain has no conditions, and its loops stand for any number of calls.
  if (!canExplain(special.failure.program) && areAlike(general.failure.kind, special.failure.kind) &&
      usesAllCallsOf(special, general) && general.needsItsValues)
    return true;
  const bool holds = general.stimulusOccursIn(special.failure.program) ||
                     ((concernsValues(general.failure.kind) || !canExplain(general.failure.program)) &&
                      maySetOff(general, special.failure) && holdsCausesOf(known, special) &&
                      featuresOf(general) <= featuresOf(special));
  const TraitCondition* const sets =
      special.condition(readingIndex(special.failure.program, special.failure.mismatch), "set");
  const bool shareASet = sets != nullptr && sets->allows(general.failure.set());
  return holds && seesAsMuch(general, special) && !general.rulesOut(special.failure, shareASet) &&
         (special.needsItsValues || !general.needsItsValues);
}

}  // namespace

bool failsLike(const KnownPattern& known, FailureKind kind) {
  const FailureKind own = known.pattern.failure.kind;
  return areAlike(own, kind) || (known.erratic && concernsValues(own) && concernsValues(kind));
}

bool isGuiseOf(const KnownPattern& known, const KnownPattern& candidate) {
  const Failure& failure = candidate.pattern.failure;
  return maySetOff(known.pattern, failure) && holdsCausesOf(known, candidate.pattern) &&
         (!canExplain(failure.program) || !known.pattern.rulesOut(failure));
}

bool areRelated(const KnownPattern& known, const KnownPattern& candidate) {
  const Pattern& pattern = candidate.pattern;
  const Pattern& other = known.pattern;
  if (!other.repeats || other.failure.disputed() != pattern.failure.disputed()) return false;
  if (shareARareNeed(known, candidate) || haveTheSameCauses(known, candidate) ||
      shareABrokenObserver(known, candidate) || shareABrokenObserver(candidate, known))
    return true;
  if (pattern.failure.kind == FailureKind::MissingFunction) return false;
  // Guesses must not chain, or on a driver with many defects one finding would grow to hold them all. So what
  // has joined by a guess brings in only what is very like it, or a special case of it.
  if (known.otherForm && !pattern.needsItsValues && other.rulesOut(pattern.failure, true)) return false;
  if (takeTheSameCalls(pattern, other) || differOnlyInTheErrorCheck(pattern, other) ||
      differOnlyInHowAListIsRun(pattern, other) || differOnlyInHowAListIsRun(other, pattern))
    return true;
  // Compiling a list and calling it can be broken apart.
  if (!known.otherForm && !endsProcess(pattern.failure.kind) &&
      usesBrokenFeature(other, pattern.failure.program))
    return !breaksAFeature(pattern) || uses(pattern, Op::CallList) == uses(other, Op::CallList);
  const bool agree = failsLike(known, pattern.failure.kind) ||
                     ((isVague(pattern) || isVague(other)) && bothConcernValues(pattern, other));
  return agree && (isSpecialCase(pattern, known) ||
                   (!known.otherForm && usesAllCallsOf(other, pattern) && isSpecialCase(other, candidate)));
}

}  // namespace texcoord
