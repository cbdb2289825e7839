#include "harness/triage/needs.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/compile/compiler.h"
#include "harness/program/command_table.h"
#include "harness/triage/explain.h"

namespace texcoord {
namespace {

bool readsRasterCopy(const Failure& failure) {
  const Command& through = failure.mismatch.through;
  return through.op == Op::Query ? through[field::raster] : has(failure.program, Op::Image);
}

bool isCause(const Pattern& pattern, int index) {
  const Failure& failure = pattern.failure;
  switch (const Op op = failure.program[index].op) {
    case Op::Watch:
    case Op::Positions:
    case Op::Array:
    case Op::Set:
    case Op::Begin:
    case Op::Vertex:
    case Op::Draw:
    case Op::ActiveTexture:
    case Op::Repeat:
    case Op::CheckError: return false;
    case Op::Query:
    case Op::QueryState: return index != failure.mismatch.command;
    case Op::RasterPos: return !readsRasterCopy(failure);
    default: return !std::ranges::contains(allOps(), op, &OpInfo::closer);
  }
}

bool needsItsEntryPoint(const Pattern& pattern, int index) {
  return pattern.failure.program[index].op == Op::Set && pattern.condition(index, "size") != nullptr &&
         pattern.entryPoints(index) == 1;
}

// Empty for a command that many programs have.
std::string rarityOf(const Pattern& pattern, int index) {
  const Failure& failure = pattern.failure;
  const Command& command = failure.program[index];
  std::string name(nameOf(command.op));
  const auto repeatsIt = [&](const Command& later) {
    return later.op == Op::Set && later.values == command.values;
  };
  switch (command.op) {
    case Op::Set:
      if (pattern.needsItsValues &&
          std::any_of(failure.program.begin() + index + 1, failure.program.end(), repeatsIt))
        return "a repeated value";
      return needsItsEntryPoint(pattern, index) ? std::string(command.setter().name) : "";
    case Op::Array:
      if (command[field::source] == Source::Interleaved && pattern.narrows(index, "source"))
        return entryPointOf(command);
      return command[field::type] != Type::Float ? name : "";
    case Op::DisableArray:
      return command[field::disabling] == Disabling::Interleaved ? entryPointOf(command) : "";
    case Op::Watch: {
      // The geometry stages differ only in the primitive that they take.
      const StageInfo& stage = infoOf(command[field::stage]);
      return std::string(stage.takes != StageInfo::Takes::Any ? stage.control : "");
    }
    case Op::CallList: return isCompiled(failure.program, index) ? "a list that calls a list" : "";
    case Op::Misuse: return std::string(choiceOf(command));
    case Op::BadTarget: return name;
    case Op::Thread:
    case Op::UseContext: return concernsValues(failure.kind) ? "another context" : "";
    case Op::Sprite:
    case Op::Image: return concernsValues(failure.kind) ? name : "";
    // A sprite replaces what a map gives, and a map of positions only draws.
    case Op::Map:
      return concernsValues(failure.kind) && command[field::size] > 0 && !has(failure.program, Op::Sprite)
                 ? name
                 : "";
    default: return {};
  }
}

// Whether a condition spares all the values that most programs have.
bool isRare(const Pattern& pattern, const TraitCondition& condition) {
  const std::string_view key = condition.trait->key;
  const auto spares = [&](std::initializer_list<int> common) {
    return std::ranges::none_of(common, [&](int value) { return condition.allows(value); });
  };
  if (key == "set" || key == "stage") return spares({0, 1});
  if (key == "primitive") return spares({GL_POINTS, GL_LINES, GL_TRIANGLES, GL_QUADS, kPatches});
  // A defect of one entry point spares the others of its type and family.
  if (key == "type" || key == "family") return spares({0}) && !needsItsEntryPoint(pattern, condition.command);
  constexpr std::string_view kTelling[] = {"getter", "misuse", "variant", "call",
                                           "source", "state",  "generate"};
  return spares({0}) && std::ranges::contains(kTelling, key);
}

std::set<std::string_view> suspectCalls(const Pattern& pattern, const Capabilities& capabilities) {
  const Failure& failure = pattern.failure;
  const Program& program = failure.program;
  const bool displaced = failure.kind == FailureKind::OtherSet ||
                         (failure.kind == FailureKind::Initial && failure.writer() >= 0);
  // Lists and pushes have many ways to lose a value, all through the same calls.
  if (!displaced || has(program, Op::NewList) || has(program, Op::PushAttrib) ||
      !isLegal(program, capabilities))
    return {};
  // Every observer makes dozens of calls, so only those count that come after the value.
  const int after = has(program, Op::Watch) ? std::max(failure.writer(), failure.source) : -1;
  Compiler compiler(capabilities);
  compiler.compile(program);
  std::set<std::string_view> calls;
  for (const Step& step : compiler.script().steps()) {
    const Op op = program[step.command].op;
    const bool ordinary = op == Op::Set || (op >= Op::Begin && op <= Op::End);
    if (step.kind == Step::Kind::Call && !ordinary && step.command > after &&
        step.command < failure.mismatch.command)
      calls.insert(step.function->name);
  }
  for (const char* carrier : {"glActiveTexture", "glRasterPos2f", "glDrawArrays", "glDrawElements"})
    calls.erase(carrier);
  return calls;
}

}  // namespace

Needs needsOf(const Pattern& pattern, const Capabilities& capabilities) {
  const Failure& failure = pattern.failure;
  Needs needs{.suspectCalls = suspectCalls(pattern, capabilities)};
  for (int index = 0; index < std::ssize(failure.program); ++index) {
    if (isCause(pattern, index)) needs.causes.push_back(index);
    if (std::string rarity = rarityOf(pattern, index); !rarity.empty())
      needs.rareCalls.insert(std::move(rarity));
  }
  if (std::ranges::count(failure.program, Op::Watch, &Command::op) > 1)
    needs.rareCalls.insert(fmt::format("{} after an earlier drawing", nameOf(failure.kind)));
  // It waits for a count or a full buffer, and any calls will do to get there.
  if (!canExplain(failure.program) && concernsValues(failure.kind)) needs.rareCalls.insert("many calls");
  // Unrelated defects end the process in one function only where that draws what earlier calls have left.
  const Op last = failure.program[failure.mismatch.command].op;
  const bool inSetUp = endsProcess(failure.kind) && (last == Op::Watch || last == Op::Misuse);
  if ((inSetUp || failure.kind == FailureKind::MissingFunction) && failure.mismatch.function[0] != '\0')
    needs.rareCalls.insert(failure.mismatch.function.data());
  for (int index = 0; index < std::ssize(pattern.conditions); ++index) {
    if (isRare(pattern, pattern.conditions[index])) needs.rareConditions.push_back(index);
  }
  return needs;
}

}  // namespace texcoord
