#include "harness/triage/title.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/observe/lookups.h"
#include "harness/observe/watches.h"
#include "harness/program/command_table.h"
#include "harness/triage/explain.h"
#include "harness/triage/wording.h"

namespace texcoord {
namespace {

using enum FailureKind;

// "1 to 3, 7"
std::string namesOf(const TraitCondition& condition) {
  std::vector<std::string> names;
  names.reserve(condition.values.size());
  for (const int value : condition.values) names.push_back(condition.trait->nameOf(value));
  const auto isNumber = [](const std::string& name) {
    return name.find_first_not_of("0123456789") == name.npos;
  };
  if (!std::ranges::all_of(names, isNumber)) return fmt::format("{}", fmt::join(names, ", "));
  std::vector<int> numbers;
  numbers.reserve(names.size());
  for (const std::string& name : names) numbers.push_back(std::stoi(name));
  std::ranges::sort(numbers);
  names.clear();
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    names.push_back(first == last ? std::to_string(numbers[first])
                                  : fmt::format("{} to {}", numbers[first], numbers[last]));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

std::string setPhrase(const Pattern& pattern) {
  const TraitCondition* const sets =
      pattern.condition(readingIndex(pattern.failure.program, pattern.failure.mismatch), "set");
  if (sets == nullptr || sets->isSingle()) return fmt::format("set {}", pattern.failure.set());
  if (!sets->narrows()) return "a set";
  return (sets->only ? "sets " : "any set but ") + namesOf(*sets);
}

std::string callName(const Pattern& pattern, int index) {
  const Command& command = pattern.failure.program[index];
  if (command.op == Op::Repeat) return fmt::format("a loop of {}", command[field::times]);
  if (command.callsSetter() && (pattern.entryPoints(index) > 1 || !canExplain(pattern.failure.program)) &&
      command.setter().hasTarget) {
    const TraitCondition* const size = pattern.condition(index, "size");
    const TraitCondition* const type = pattern.condition(index, "type");
    const bool sized = command.setter().size < 4 || (size != nullptr && size->isSingle());
    return fmt::format("MultiTexCoord{}{}{}", sized ? std::to_string(command.setter().size) : "",
                       type != nullptr && type->only ? fmt::format(" ({})", namesOf(*type)) : "",
                       command.op == Op::BadTarget ? " with an invalid target"
                       : command.op == Op::BadType ? " with an invalid type"
                                                   : "");
  }
  std::string function = entryPointOf(command);
  if (command.callsSetter()) return function;
  std::string name = function.empty() ? std::string(nameOf(command.op)) : function.substr(2);
  if (command.op == Op::NewList && command[field::executes]) return name + "(COMPILE_AND_EXECUTE)";
  const bool chooses =
      command.op == Op::Misuse || (command.op == Op::PushAttrib && command[field::mask] != Mask{});
  if (chooses) return fmt::format("{}({})", name, choiceOf(command));
  for (const Trait& trait : traitsOf(command.op)) {
    if (trait.key == "primitive" && trait.get(command) != GL_POINTS)
      return fmt::format("{}({})", name, trait.nameOf(trait.get(command)));
  }
  return name;
}

// "PushAttrib, MultiTexCoord, Vertex x3"
std::string outlineOf(const Pattern& pattern) {
  constexpr std::size_t kMostCalls = 10;
  std::vector<std::pair<std::string, int>> runs;
  for (const int index : stimulusOf(pattern.failure)) {
    if (const Op op = pattern.failure.program[index].op; op == Op::Positions || op == Op::EndRepeat) continue;
    const std::string name = callName(pattern, index);
    if (runs.empty() || runs.back().first != name) runs.emplace_back(name, 0);
    ++runs.back().second;
  }
  std::vector<std::string> words;
  words.reserve(runs.size());
  for (const auto& [name, count] : runs)
    words.push_back(count == 1 ? name : fmt::format("{} x{}", name, count));
  if (words.size() > kMostCalls)
    words.insert(words.erase(words.begin() + kMostCalls - 2, words.end() - 1), "...");
  return fmt::format("{}", fmt::join(words, ", "));
}

// Where the value was read, if not by a plain query.
std::string placeOf(const Pattern& pattern) {
  const Command& through = pattern.failure.mismatch.through;
  const int reading = readingIndex(pattern.failure.program, pattern.failure.mismatch);
  if (through.op == Op::Query)
    return through[field::getter] == Getter::Float && !pattern.narrows(reading, "getter")
               ? ""
               : fmt::format(" in gl{}", choiceOf(through));
  const bool counts = concernsGeometry(pattern.failure.kind) && pattern.failure.kind != NothingDrawn;
  const bool particular =
      (pattern.narrows(reading, "observer") && !counts) || pattern.narrows(reading, "stage");
  return particular                             ? " in " + describeWatch(through)
         : concernsValues(pattern.failure.kind) ? " at a vertex"
                                                : "";
}

std::string claimOnValue(const Pattern& pattern) {
  const Failure& failure = pattern.failure;
  const Mismatch& mismatch = failure.mismatch;
  const bool raster = mismatch.through.op == Op::Query && mismatch.through[field::raster];
  const std::string set = (raster ? "the raster copy of " : "") + setPhrase(pattern) + placeOf(pattern);
  const std::string wrong = componentNames(mismatch.expected.wrongIn(mismatch.observed));
  const bool pops = std::ranges::contains(failure.program, Op::PopAttrib, &Command::op);
  switch (failure.kind) {
    case Initial:
    case Stale:
      if (pops && failure.source > failure.writer()) return "PopAttrib does not restore " + set;
      if (isCompiled(failure.program, failure.writer())) return "A list's write does not reach " + set;
      if (failure.kind == Initial) return "The value of " + set + " is lost";
      if (isCompiled(failure.program, failure.source)) return "A write that is only compiled reaches " + set;
      return (failure.source > failure.writer() ? "A later write reaches " : "A stale value stays in ") + set;
    case OtherSet: return "Another set's or attribute's value reaches " + set;
    case KeptComponents:
      return fmt::format("Old {} stay in {}", wrong.size() == 1 ? "values of " + wrong : wrong, set);
    case LostComponents: return fmt::format("The default replaces {} of {}", wrong, set);
    case Imprecise: return "Precision is lost for " + set;
    case Untransformed: {
      const bool transforms = has(failure.program, Op::TextureMatrix) || has(failure.program, Op::TexGen);
      return (transforms ? "No transform is applied to " : "No interpolation is applied to ") + set;
    }
    case Unwritten: return "Nothing is written for " + set;
    case Garbage: return "Garbage appears for " + set;
    case WrongTexel: return "The wrong texel is picked by " + set;
    default: return fmt::format("Wrong {} for {}", wrong, set);
  }
}

std::string claimOf(const Pattern& pattern) {
  const Failure& failure = pattern.failure;
  const Mismatch& mismatch = failure.mismatch;
  if (mismatch.through.op == Op::QueryState) {
    const bool own = mismatch.through[field::state] == State::Control;
    return own ? entryPointOf(mismatch.through) + " does not work"
               : fmt::format("The query of {} {}", choiceOf(mismatch.through),
                             failure.kind == Unwritten ? "writes nothing" : "is wrong");
  }
  switch (failure.kind) {
    case NothingDrawn:
    case TooFewVertices:
      return (drawsNothing(failure) ? "Nothing is drawn" : "Vertices are lost") + placeOf(pattern);
    case TooManyVertices: return "Too many vertices are drawn" + placeOf(pattern);
    case MovedVertex: return "A vertex is out of place" + placeOf(pattern);
    case WrongState:
      return mismatch.through.op == Op::Watch
                 ? "The shaders do not link for " + describeWatch(mismatch.through)
                 : "The same call stores different values";
    case NoError: return errorName(mismatch.expected.value[0]) + " is not raised";
    case StrayWrite:
      return entryPointOf(mismatch.through) +
             (mismatch.site.where[0] == 0 ? " writes in spite of an error" : " writes past four values");
    default: break;
  }
  if (concernsValues(failure.kind)) return claimOnValue(pattern);
  std::string claim = errorName(mismatch.observed[0]) + " is raised";
  if (mismatch.expected.value[0] != GL_NO_ERROR)
    claim += " in place of " + errorName(mismatch.expected.value[0]);
  for (const Command& command : failure.program) {
    if (command.op == Op::Query || command.op == Op::Watch)
      return claim + " with " + (command.op == Op::Query ? entryPointOf(command) : describeWatch(command));
  }
  return claim;
}

reports::Condition entryPointCondition(const Pattern& pattern, int index) {
  if (pattern.entryPoints(index) == 1)
    return {"Entry point", entryPointOf(pattern.failure.program[index]), "the others that were tried"};
  std::vector<std::string> shows;
  std::vector<std::string> spares;
  for (const Trait& trait : std::span(traitsOf(Op::Set)).first(kSetterTraits)) {
    const TraitCondition* const condition = pattern.condition(index, trait.key);
    if (condition == nullptr || !condition->narrows()) continue;
    const std::string listed = fmt::format("{} {}", trait.key, namesOf(*condition));
    const std::string rest = fmt::format("any other {}", trait.key);
    shows.push_back(condition->only ? listed : rest);
    spares.push_back(condition->only ? rest : listed);
  }
  return {"Entry point", shows.empty() ? "any" : fmt::format("{}", fmt::join(shows, "; ")),
          fmt::format("{}", fmt::join(spares, "; "))};
}

}  // namespace

std::string titleOf(const Pattern& pattern, std::string_view ending) {
  const Failure& failure = pattern.failure;
  const std::string function = failure.mismatch.function.data();
  const std::string outline = pattern.repeats ? outlineOf(pattern) : "";
  const std::string after = !pattern.repeats  ? ", but not repeatably"
                            : outline.empty() ? ""
                                              : " after " + outline;
  if (failure.kind == MissingFunction) return function + " is missing";
  if (!endsProcess(failure.kind)) return claimOf(pattern) + after;
  const bool alone = pattern.repeats && failure.program.size() == 1 && failure.program[0].op == Op::Set;
  return fmt::format("{}{}{}", failure.kind == Hang ? "Hang" : fmt::format("Crash ({})", ending),
                     function.empty() ? "" : " in " + function, alone ? "" : after);
}

std::vector<reports::Condition> conditionsOf(const Pattern& pattern) {
  // That anything will do is worth saying only of these.
  constexpr std::string_view kAlwaysTold[] = {"set", "primitive", "stage", "observer", "getter", "call"};
  const Program& program = pattern.failure.program;
  std::vector<reports::Condition> told;
  if (!canExplain(program)) return told;
  for (const TraitCondition& condition : pattern.conditions) {
    const Command& command = program[condition.command];
    const Trait& trait = *condition.trait;
    const bool ofSetter = command.callsSetter() && &trait - traitsOf(command.op).data() < kSetterTraits;
    if (!ofSetter && !condition.narrows() && !std::ranges::contains(kAlwaysTold, trait.key)) continue;
    reports::Condition words{std::string(trait.label), condition.narrows() ? "any other" : "any",
                             namesOf(condition)};
    if (trait.key == "variant" && command[field::observer] == Observer::Texels) {
      std::vector<std::string_view> lookups;
      lookups.reserve(condition.values.size());
      for (const int value : condition.values)
        lookups.push_back(allLookups()[value % allLookups().size()].name);
      words = {"Lookup", words.shows, fmt::format("{}", fmt::join(lookups, ", "))};
    }
    if (condition.only) words = {words.subject, words.spares, "the others that were tried"};
    if (ofSetter) words = entryPointCondition(pattern, condition.command);
    if (!words.spares.empty() && std::ranges::count(program, command.op, &Command::op) > 1 &&
        !trait.isSet()) {
      const auto rank =
          std::ranges::count(std::span(program).first(condition.command), command.op, &Command::op);
      words.subject += fmt::format(" ({} no. {})", nameOf(command.op), rank + 1);
    }
    if (!std::ranges::contains(told, words)) told.push_back(std::move(words));
  }
  std::vector<std::string> cures;
  for (const Cure& cure : pattern.cures) {
    const std::string words = fmt::format(
        "a {} before {}", cure.call == Cure::Call::Vertex ? "vertex" : "query and a change of state",
        callName(pattern, cure.before));
    if (!std::ranges::contains(cures, words)) cures.push_back(words);
  }
  if (!cures.empty()) told.push_back({"Calls in between", "none", fmt::format("{}", fmt::join(cures, "; "))});
  if (pattern.needsItsValues) told.push_back({"Values", "those in the calls", "1, 2, 3 and so on"});
  return told;
}

}  // namespace texcoord
