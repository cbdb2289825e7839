#include "harness/triage/experiments.h"

#include <algorithm>

#include "harness/compile/compiler.h"
#include "harness/context/driver.h"
#include "harness/execute/pulse.h"
#include "harness/program/program_text.h"

namespace texcoord {
namespace {

constexpr double kCommandsPerStep = 100;
// A round of a loop is not checked, compiled or sent again.
constexpr double kLoopedCommandsPerStep = 500;
constexpr double kCommandsOfASlowProgram = 2000;
constexpr double kIllegalCost = 0.02;
// A new context that draws has its shaders to compile again.
constexpr double kContextCost = 10;
constexpr double kDrawingContextCost = 80;
// A crash costs a new process, and a hang the wait for its time-out.
constexpr double kCrashCost = 120;
constexpr double kHangCost = 2000;
constexpr std::size_t kLongestRemembered = 40;

double commandsRun(const Program& program) {
  double commands = 0;
  int rounds = 1;
  for (const Command& command : program) {
    if (command.op == Op::Repeat) rounds = command[field::times];
    if (command.op == Op::EndRepeat) rounds = 1;
    commands += rounds;
  }
  return commands;
}

}  // namespace

std::optional<Failure> sameFailureAmong(const std::vector<Mismatch>& mismatches, const Program& program,
                                        const Failure& failure) {
  std::optional<Failure> best;
  const auto likeness = [&](const Failure& each) {
    return std::pair(each.kind == failure.kind, each.set() == failure.set());
  };
  for (const Mismatch& mismatch : mismatches) {
    Failure each = classify(program, mismatch);
    if (isSameFailure(failure, each) && (!best || likeness(each) > likeness(*best))) best = std::move(each);
  }
  return best;
}

bool Experiments::isSlow(const Program& program) { return commandsRun(program) >= kCommandsOfASlowProgram; }

Experiments::Answer Experiments::ask(const Failure& failure, const Program& changed) {
  if (exhausted() || changed.empty()) return {};
  beat();
  budget_ -= kIllegalCost + changed.size() / kCommandsPerStep + commandsRun(changed) / kLoopedCommandsPerStep;
  // Undefined calls belong in the disposable process that they were found in.
  if (!isLegal(changed, capabilities) || (mayEndProcess(changed) && !mayEndProcess(failure.program)))
    return {};
  if (freshness_ == Freshness::Reset || screens_) {
    // The first time may be owed to the program before, and the second to the first.
    Answer answer = run(failure, changed, Freshness::Reset, 0);
    if (answer.failure && !endsProcess(failure.kind)) answer = run(failure, changed, Freshness::Reset, 1);
    if (freshness_ == Freshness::Reset || !answer.failure) return answer;
  }
  return run(failure, changed, Freshness::Fresh, 2);
}

void Experiments::screenLike(const Failure& failure) {
  screens_ = !endsProcess(failure.kind) && run(failure, failure.program, Freshness::Reset, 0).failure &&
             run(failure, failure.program, Freshness::Reset, 1).failure;
}

Experiments::Answer Experiments::run(const Failure& failure, const Program& changed, Freshness freshness,
                                     int repeat) {
  Remembered tooLong;
  const auto [entry, isNew] = remembered_.try_emplace(
      changed.size() <= kLongestRemembered ? std::to_string(repeat) + toText(changed) : "");
  Remembered& known = entry->first.empty() ? tooLong : entry->second;
  if (isNew || entry->first.empty()) {
    const bool draws = std::ranges::contains(changed, Op::Watch, &Command::op);
    budget_ -= freshness == Freshness::Reset ? 1 : draws ? kDrawingContextCost : kContextCost;
    try {
      Trial trial = trials_.attempt(changed, freshness);
      known = {std::move(trial.mismatches), std::ranges::contains(trial.judgedWriters, 1), trial.ran};
    } catch (const ContextError&) {
      return {};  // it asks for a context that cannot be had
    }
    for (const Mismatch& mismatch : known.mismatches) {
      if (endsProcess(mismatch.site.symptom))
        budget_ -= mismatch.site.symptom == Symptom::Hang ? kHangCost : kCrashCost;
    }
  }
  const bool looked = known.judgedAWrite || failure.writer() < 0 || !concernsValues(failure.kind);
  const bool wrongValue = std::ranges::any_of(
      known.mismatches, [](const Mismatch& each) { return each.site.symptom == Symptom::WrongValue; });
  return {known.ran && looked && known.mismatches.empty(),
          sameFailureAmong(known.mismatches, changed, failure), wrongValue};
}

}  // namespace texcoord
