#include "harness/triage/kinship.h"

#include <algorithm>
#include <set>

#include "harness/program/command_table.h"
#include "harness/triage/explain.h"
#include "harness/triage/trigger.h"

namespace texcoord {
namespace {

bool uses(const Pattern& pattern, Op op) {
  return std::ranges::count(pattern.failure.program, op, &Command::op) > 0;
}

bool usesAllCallsOf(const Pattern& pattern, const Pattern& other) {
  return std::ranges::all_of(stimulusOf(other.failure),
                             [&](int index) { return uses(pattern, other.failure.program[index].op); });
}

bool bothConcernValues(const Pattern& a, const Pattern& b) {
  return concernsValues(a.failure.kind) && concernsValues(b.failure.kind);
}

bool needsItsEntryPoint(const Pattern& pattern, int index) {
  return pattern.failure.program[index].op == Op::Set && pattern.condition(index, "size") != nullptr &&
         pattern.entryPoints(index) == 1;
}

// The entry points, commands and stages that it needs, and few programs use.
std::set<std::string_view> rareCalls(const Pattern& pattern) {
  const Program& program = pattern.failure.program;
  std::set<std::string_view> rare;
  for (int index = 0; index < std::ssize(program); ++index) {
    const Command& command = program[index];
    if (command.op == Op::BadTarget || (command.op == Op::Array && command[field::type] != Type::Float))
      rare.insert(nameOf(command.op));
    if (entryPointOf(command) == "glInterleavedArrays") rare.insert("interleaved");
    // The geometry stages differ only in the primitive that they take.
    if (command.op == Op::Watch && infoOf(command[field::stage]).takes != StageInfo::Takes::Any)
      rare.insert(infoOf(command[field::stage]).control);
    const auto repeatsIt = [&](const Command& later) {
      return later.op == Op::Set && later.values == command.values;
    };
    if (command.op == Op::Set && pattern.needsItsValues &&
        std::any_of(program.begin() + index + 1, program.end(), repeatsIt))
      rare.insert("a repeated value");
    if (command.op == Op::Misuse) rare.insert(choiceOf(command));
    if (needsItsEntryPoint(pattern, index)) rare.insert(command.setter().name);
  }
  constexpr Op kSeldom[] = {Op::Sprite, Op::Image, Op::Map, Op::Thread, Op::UseContext};
  const Op* const seldom = std::ranges::find_if(kSeldom, [&](Op op) { return uses(pattern, op); });
  if (seldom != std::end(kSeldom) && concernsValues(pattern.failure.kind))
    rare.insert(nameOf(*seldom == Op::Thread ? Op::UseContext : *seldom));
  return rare;
}

// Whether a condition spares all the values that most programs have.
bool isRare(const Pattern& pattern, const TraitCondition& condition) {
  const std::string_view key = condition.trait->key;
  const auto spares = [&](std::initializer_list<int> common) {
    return std::ranges::none_of(common, [&](int value) { return condition.allows(value); });
  };
  if (key == "set") return spares({0, 1});
  if (key == "stage") return spares({0, 1});
  if (key == "primitive") return spares({GL_POINTS, GL_LINES, GL_TRIANGLES, GL_QUADS, kPatches});
  // A defect of one entry point spares the others of its type.
  if (key == "type") return spares({0}) && !needsItsEntryPoint(pattern, condition.command);
  constexpr std::string_view kTelling[] = {"getter", "misuse", "variant", "call", "source", "state"};
  return spares({0}) && std::ranges::count(kTelling, key) > 0;
}

bool shareARareCondition(const Pattern& a, const Pattern& b, bool mayDiffer) {
  const auto agree = [&](const TraitCondition& left, const TraitCondition& right) {
    const Trait& trait = *left.trait;
    if (trait.key != right.trait->key || !isRare(a, left) || !isRare(b, right)) return false;
    // Each getter and each misuse has code of its own, many unrelated defects spare the low sets, and a wrong
    // value seldom shares its cause with an error.
    const bool loosely = mayDiffer && !trait.isSet() && trait.key != "getter" && trait.key != "misuse" &&
                         concernsValues(a.failure.kind) == concernsValues(b.failure.kind);
    // Lists assemble their primitives apart from Begin and End.
    if (trait.key == "primitive" && uses(a, Op::NewList) != uses(b, Op::NewList)) return false;
    return (trait.isSet() || trait.label == right.trait->label) &&
           (loosely ? left.overlaps(right) : left.only == right.only && left.values == right.values);
  };
  const std::set<std::string_view> calls = rareCalls(a);
  return std::ranges::find_first_of(calls, rareCalls(b)) != calls.end() ||
         std::ranges::find_first_of(a.conditions, b.conditions, agree) != a.conditions.end();
}

std::multiset<Op> callsOf(const Pattern& pattern) {
  std::multiset<Op> ops;
  for (const Command& command : pattern.failure.program) ops.insert(command.op);
  return ops;
}

// Where the calls are ordinary, only the loss of a whole write from any entry point is telling.
bool loseTheSameWrites(const Pattern& a, const Pattern& b) {
  const auto narrowsASetter = [](const Pattern& pattern) {
    return std::ranges::any_of(pattern.conditions, [&](const TraitCondition& each) {
      return pattern.failure.program[each.command].op == Op::Set && !each.trait->isSet() && each.narrows();
    });
  };
  // Of two writes, the sets of one depend on those of the other.
  const bool sameSets =
      a.failure.set() == b.failure.set() || std::ranges::count(a.failure.program, Op::Set, &Command::op) > 1;
  return familyOf(a.failure.kind) == KindFamily::Lost && a.failure.kind == b.failure.kind && sameSets &&
         !narrowsASetter(a) && !narrowsASetter(b);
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
  return (areAlike(a.failure.kind, b.failure.kind) || bothConcernValues(a, b)) &&
         (!a.rulesOut(b.failure) || !b.rulesOut(a.failure));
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

bool isSpecialCase(const Pattern& special, const Pattern& general) {
  // A program that is too long to explain has no conditions, and its loops stand for any number of calls.
  if (!canExplain(special.failure.program) && areAlike(general.failure.kind, special.failure.kind) &&
      usesAllCallsOf(special, general) && general.needsItsValues)
    return true;
  const bool holds = general.stimulusOccursIn(special.failure.program) ||
                     ((concernsValues(general.failure.kind) || !canExplain(general.failure.program)) &&
                      maySetOff(general, special.failure) && featuresOf(general) <= featuresOf(special));
  const TraitCondition* const sets =
      special.condition(readingIndex(special.failure.program, special.failure.mismatch), "set");
  const bool shareASet = sets != nullptr && sets->allows(general.failure.set());
  // Two defects seldom need the same two features, while each form has conditions of its own.
  const bool ruledOut = general.rulesOut(special.failure, shareASet) &&
                        (featuresOf(general) < 2 || !areAlike(general.failure.kind, special.failure.kind));
  return holds && seesAsMuch(general, special) && !ruledOut &&
         (special.needsItsValues || !general.needsItsValues);
}

// Calls as particular as these, found in order in another shortest program, speak louder than its kind.
bool isCore(const Pattern& general, const Pattern& special) {
  constexpr int kParticular = 4;
  return bothConcernValues(general, special) && featuresOf(general) == 0 &&
         particularityOf(general) >= kParticular && general.stimulusOccursIn(special.failure.program);
}

bool isVague(const Pattern& pattern) {
  return familyOf(pattern.failure.kind) == KindFamily::Vague || pattern.needsItsValues;
}

}  // namespace

bool failsLike(const KnownPattern& known, FailureKind kind) {
  const FailureKind own = known.pattern.failure.kind;
  return areAlike(own, kind) || (known.erratic && concernsValues(own) && concernsValues(kind));
}

bool areRelated(const KnownPattern& known, const Pattern& pattern) {
  const Pattern& other = known.pattern;
  if (!other.repeats || other.failure.disputed() != pattern.failure.disputed()) return false;
  // Guesses must not chain, or on a driver with many defects one finding would grow to hold them all. So what
  // has joined by a guess brings in only what is very like it, or a special case of it.
  if (shareARareCondition(pattern, other, !known.otherForm)) return true;
  if (pattern.failure.kind == FailureKind::MissingFunction)
    return other.failure.kind == pattern.failure.kind &&
           other.failure.mismatch.function == pattern.failure.mismatch.function;
  if (known.otherForm && !pattern.needsItsValues && other.rulesOut(pattern.failure, true)) return false;
  if (takeTheSameCalls(pattern, other) || differOnlyInTheErrorCheck(pattern, other)) return true;
  // Compiling a list and calling it can be broken apart.
  if (!known.otherForm && !endsProcess(pattern.failure.kind) &&
      usesBrokenFeature(other, pattern.failure.program))
    return !breaksAFeature(pattern) || uses(pattern, Op::CallList) == uses(other, Op::CallList);
  const bool agree = failsLike(known, pattern.failure.kind) ||
                     ((isVague(pattern) || isVague(other)) && bothConcernValues(pattern, other));
  return (agree || isCore(pattern, other) || isCore(other, pattern)) &&
         (isSpecialCase(pattern, other) ||
          (!known.otherForm && usesAllCallsOf(other, pattern) && isSpecialCase(other, pattern)));
}

}  // namespace texcoord
