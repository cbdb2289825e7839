#include "harness/triage/blame.h"

#include <algorithm>

#include "harness/observe/lookups.h"
#include "harness/program/command_rules.h"
#include "harness/program/command_table.h"

namespace texcoord {
namespace {

using enum FailureKind;

// The model gives these where a value is owed to nothing more particular than a setter.
bool isGeneral(Rule rule) { return rule == Rule::Set1 || rule == Rule::Set2 || rule == Rule::Vtx1; }

template <typename Predicate>
bool any(const Program& program, Predicate predicate) {
  return std::ranges::any_of(program, predicate);
}

// The rule about the most particular command of a minimal program.
std::optional<Rule> ruleOfCommands(const Program& program) {
  constexpr std::pair<Op, Rule> kRules[] = {{Op::NewContext, Rule::Ctx1},
                                            {Op::Thread, Rule::Ctx1},
                                            {Op::BadType, Rule::Err4},
                                            {Op::Misuse, Rule::Err4},
                                            {Op::CallList, Rule::Dl2},
                                            {Op::NewList, Rule::Dl1},
                                            {Op::PushAttrib, Rule::Att1},
                                            {Op::PushClientAttrib, Rule::Att3},
                                            {Op::BindVertexArray, Rule::Arr9},
                                            {Op::Map, Rule::Evl3},
                                            {Op::TexGen, Rule::Pix3},
                                            {Op::Sprite, Rule::Pix10},
                                            {Op::RasterPos, Rule::Ras2},
                                            {Op::TextureMatrix, Rule::Set6},
                                            {Op::ArrayElement, Rule::Arr5},
                                            {Op::Draw, Rule::Arr1},
                                            {Op::Rect, Rule::Vtx5},
                                            {Op::ActiveTexture, Rule::Tgt3},
                                            {Op::ClientActiveTexture, Rule::Tgt3}};
  for (const auto& [op, rule] : kRules) {
    if (!has(program, op)) continue;
    const bool saves = any(program, [](const Command& command) {
      return command.op == Op::PushAttrib &&
             (command[field::mask] == Mask::Current || command[field::mask] == Mask::All);
    });
    return op == Op::PushAttrib && !saves ? Rule::Att3 : rule;
  }
  const auto generic = [](const Command& command) {
    return command.op == Op::SetState && command[field::state] == State::Generic;
  };
  return any(program, generic) ? std::optional(Rule::Ali1) : std::nullopt;
}

Rule ruleOfEnding(const Program& program) {
  if (mayEndProcess(program)) return has(program, Op::BadTarget) ? Rule::Tgt5 : Rule::Ep9;
  if (any(program, [](const Command& command) { return command.op == Op::Set && command[field::guarded]; }))
    return Rule::Set3;
  const auto singular = [](const Command& command) {
    return !std::ranges::all_of(command.values, [](double value) { return std::isfinite(value); }) ||
           (command.op == Op::Set && command.setter().size == 4 && command.values[3] == 0);
  };
  return any(program, singular) ? Rule::Num6 : Rule::Err1;
}

std::optional<Rule> prerequisiteOf(const Failure& failure) {
  const Command& through = failure.mismatch.through;
  const Rule rule = failure.mismatch.expected.rule;
  if (failure.kind == MissingFunction) return rule == Rule::Ep7 ? std::optional(Rule::Pre4) : std::nullopt;
  const bool involvesSets = any(failure.program, [](const Command& command) {
    return infoOf(command.op).values == Values::Coordinates || command.op == Op::Query ||
           (command.op == Op::Misuse && command[field::misuse] != Misuse::UnknownCapability);
  });
  if (involvesSets || failure.disputed()) return {};
  if (endsProcess(failure.kind))
    return through.op == Op::Watch || through.op == Op::Collect ? Rule::Pre4 : Rule::Pre3;
  if (through.op == Op::CheckError) return Rule::Pre3;
  if (through.op == Op::Watch && failure.kind == WrongState) return Rule::Pre4;
  if (through.op == Op::Watch) return concernsValues(failure.kind) ? std::nullopt : std::optional(Rule::Pre2);
  const State state = through[field::state];
  const bool isLimit = state == State::MaxTextureCoords || state == State::MaxTextureUnits ||
                       state == State::ShaderMaxTextureCoords;
  return isLimit ? std::nullopt : std::optional(Rule::Pre1);
}

// Whether the defect goes once q is 1, in a lookup of fixed function.
bool dividesByQ(const Pattern& pattern) {
  const Failure& failure = pattern.failure;
  const TraitCondition* const size = pattern.condition(failure.writer(), "size");
  const LookupInfo& lookup = lookupOf(failure.mismatch.through);
  return size != nullptr && size->isSingle() && lookup.sampler == Sampler::Environment &&
         lookup.divisor == 'q';
}

// Where only some stages or observers show it, the fault lies with them and not with the vertex.
std::optional<Rule> ruleOfWatch(const Pattern& pattern) {
  const Command& watch = pattern.failure.mismatch.through;
  const int reading = readingIndex(pattern.failure.program, pattern.failure.mismatch);
  if (pattern.narrows(reading, "observer")) {
    switch (watch[field::observer]) {
      case Observer::Feedback: return Rule::Fbk1;
      case Observer::TransformFeedback: return Rule::Xfb1;
      case Observer::Texels: return dividesByQ(pattern) ? Rule::Pix4 : lookupOf(watch).rule;
      default: return Rule::Sh2;
    }
  }
  if (watch[field::stage] == Stage::Fixed) return {};
  return infoOf(watch[field::stage]).rule;
}

// For a defect that takes only setters and a query.
Rule ruleOfStoring(const Pattern& pattern) {
  const Failure& failure = pattern.failure;
  const int reading = failure.mismatch.command;
  if (failure.kind == OtherSet) return Rule::Tgt2;
  if (pattern.narrows(reading, "getter")) return Rule::Get2;
  if (failure.writer() < 0) return failure.program.size() > 1 ? Rule::Tgt2 : Rule::Set1;
  if (familyOf(failure.kind) == KindFamily::Lost)
    return pattern.narrows(reading, "set") ? Rule::Tgt1 : Rule::Set7;
  const Expectation& expected = failure.mismatch.expected;
  if (std::countr_zero(expected.wrongIn(failure.mismatch.observed)) >= expected.size) return Rule::Set2;
  return takesFractions(failure.program[failure.writer()].type()) ? Rule::Set6 : Rule::Set5;
}

}  // namespace

Rule ruleOf(const Failure& failure) {
  const Rule rule = failure.mismatch.expected.rule;
  if (endsProcess(failure.kind)) return ruleOfEnding(failure.program);
  if (failure.disputed()) return rule;
  if (failure.mismatch.through.op == Op::QueryState && failure.kind == Unwritten) return Rule::Pre1;
  if (failure.kind == Imprecise && rule != Rule::Pix9) return Rule::Num1;
  if (!isGeneral(rule)) return rule;
  if (failure.kind == Stale && isCompiled(failure.program, failure.source)) return Rule::Dl1;
  if (failure.mismatch.through.op != Op::Query) return rule;
  return failure.kind == OtherSet ? Rule::Tgt2 : failure.kind == Unwritten ? Rule::Get1 : rule;
}

Rule ruleOf(const Pattern& pattern) {
  const Failure& failure = pattern.failure;
  const Program& program = failure.program;
  if (const std::optional<Rule> prerequisite = prerequisiteOf(failure)) return *prerequisite;
  const Rule rule = ruleOf(failure);
  if (endsProcess(failure.kind) && rule == Rule::Err1) {
    const Command& last = program[failure.mismatch.command];
    return ruleOfCommands(program).value_or(last.callsSetter() ? last.setter().existenceRule() : rule);
  }
  if (const std::optional<Rule> special = ruleOfSpecialCommands(program);
      special && concernsValues(failure.kind) && !failure.disputed())
    return *special;
  if (failure.kind == WrongState && rule == Rule::Tgt2 && has(program, Op::Misuse)) return Rule::Err4;
  if (failure.disputed() || !concernsValues(failure.kind) || !(isGeneral(rule) || rule == Rule::Tgt2))
    return rule;
  if (const std::optional<Rule> particular = ruleOfCommands(program)) return *particular;
  if (failure.mismatch.through.op == Op::Watch) return ruleOfWatch(pattern).value_or(rule);
  if (failure.mismatch.through.op != Op::Query) return rule;
  if (has(program, Op::Begin) && familyOf(failure.kind) == KindFamily::Lost) return Rule::Vtx3;
  if (has(program, Op::Pause) || has(program, Op::Watch)) return Rule::Set7;
  return ruleOfStoring(pattern);
}

}  // namespace texcoord
