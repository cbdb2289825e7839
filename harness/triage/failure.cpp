#include "harness/triage/failure.h"

#include <algorithm>

namespace texcoord {
namespace {

struct KindInfo {
  std::string_view name;
  KindFamily family;
};
constexpr KindInfo kKinds[] = {
#define KIND(name, spelling, family) {spelling, KindFamily::family},
#include "harness/triage/kinds.inc"
#undef KIND
};

bool sameNumbers(const Vec4& left, const Vec4& right) {
  return std::ranges::equal(left, right,
                            [](double a, double b) { return std::abs(a - b) <= 1e-4 * (1 + std::abs(a)); });
}

// Rewrites keep either a write's values or its place in the program.
bool readSameWrite(const Failure& before, const Failure& after) {
  if (before.writer() < 0 || after.writer() < 0) return before.writer() == after.writer();
  const auto bits = [](const Failure& failure) {
    return std::bit_cast<std::array<std::uint64_t, 4>>(failure.program[failure.writer()].values);
  };
  return bits(before) == bits(after) ||
         (before.program.size() == after.program.size() && before.writer() == after.writer());
}

}  // namespace

std::string_view nameOf(FailureKind kind) { return kKinds[static_cast<int>(kind)].name; }
KindFamily familyOf(FailureKind kind) { return kKinds[static_cast<int>(kind)].family; }

std::optional<FailureKind> failureKindNamed(std::string_view name) {
  const auto* found = std::ranges::find(kKinds, name, &KindInfo::name);
  if (found == std::end(kKinds)) return {};
  return static_cast<FailureKind>(found - kKinds);
}

bool areAlike(FailureKind first, FailureKind second) {
  const KindFamily family = familyOf(first);
  return first == second ||
         (family == familyOf(second) && family != KindFamily::Vague && family != KindFamily::Other);
}

bool isSameFailure(const Failure& before, const Failure& after) {
  const Mismatch& was = before.mismatch;
  const Mismatch& now = after.mismatch;
  if (before.disputed() != after.disputed()) return false;
  if (!concernsValues(before.kind) || !concernsValues(after.kind)) {
    const bool setters = before.writer() >= 0 && after.writer() >= 0;
    return areAlike(before.kind, after.kind) &&
           (before.kind != FailureKind::MissingFunction || setters || was.function == now.function) &&
           (before.kind != FailureKind::WrongState || was.through.op == now.through.op);
  }
  const bool sameReading = sameNumbers(was.observed, now.observed);
  // A write that is only there to be spoilt may go, as the initial value serves as well.
  if (!readSameWrite(before, after))
    return after.writer() < 0 && sameReading && before.kind == after.kind &&
           before.kind != FailureKind::Initial;
  // With its history in front, a value that came from nowhere turns out to be an earlier write's.
  const bool traced = after.program.size() > before.program.size() && sameReading;
  if (traced || familyOf(before.kind) == KindFamily::Vague || familyOf(after.kind) == KindFamily::Vague)
    return true;
  // What a driver computes wrongly stays the same for as long as what it is computed from does.
  const bool recomputed = before.kind == FailureKind::Foreign && was.expected.value == now.expected.value;
  return areAlike(before.kind, after.kind) && (!recomputed || sameReading);
}

bool isCompiled(const Program& program, int index) {
  const std::span<const Command> before = std::span(program).first(std::max(index, 0));
  return std::ranges::count(before, Op::NewList, &Command::op) >
         std::ranges::count(before, Op::EndList, &Command::op);
}

bool mayEndProcess(const Program& program) {
  return std::ranges::any_of(program, [](const Command& command) {
    return command.op == Op::BadTarget ||
           (command.op == Op::NewContext && command[field::sharing] == Sharing::ForwardCompatible);
  });
}

Mismatch endingMismatch(bool hung, const Program& program, int command, std::string_view function) {
  Mismatch mismatch{.site = {hung ? Symptom::Hang : Symptom::Crash},
                    .expected = {.rule = Rule::Err1, .disputed = mayEndProcess(program)},
                    .command = command,
                    .through = program[command]};
  function.copy(mismatch.function.data(), mismatch.function.size() - 1);
  return mismatch;
}

}  // namespace texcoord
