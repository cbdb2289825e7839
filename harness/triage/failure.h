// A failure as a value: the program, the reading that was wrong, and where the wrong value came from.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "harness/observe/judge.h"

namespace texcoord {

enum class FailureKind : std::uint8_t {
#define KIND(name, ...) name,
#include "harness/triage/kinds.inc"
#undef KIND
};

// Kinds that one defect turns into as calls are removed around it.
enum class KindFamily : std::uint8_t {
  Lost,
  Crossed,
  Kept,
  Defaulted,
  Altered,
  Unwritten,
  Vague,  // of coordinates, but the reading tells little of the value behind it
  // The rest are not about coordinates.
  Undrawn,
  Other  // each stands alone
};

struct Failure {
  Program program;
  Mismatch mismatch;
  FailureKind kind = FailureKind::Garbage;
  int source = -1;  // the command that gave the wrong value, if one did

  int writer() const { return mismatch.expected.writer; }
  int set() const { return mismatch.site.set; }
  bool disputed() const { return mismatch.expected.disputed; }
};

Failure classify(Program program, const Mismatch& mismatch);
// Spares copying the program.
FailureKind kindOf(const Program& program, const Mismatch& mismatch);

// Whether a reading gives the coordinates themselves, rather than a texel or a rounded number.
bool readsExactly(const Command& through);

// As baselines spell it.
std::string_view nameOf(FailureKind kind);
std::optional<FailureKind> failureKindNamed(std::string_view name);
KindFamily familyOf(FailureKind kind);
inline bool concernsValues(FailureKind kind) { return familyOf(kind) <= KindFamily::Vague; }
inline bool concernsGeometry(FailureKind kind) {
  return kind >= FailureKind::NothingDrawn && kind <= FailureKind::MovedVertex;
}
inline bool endsProcess(FailureKind kind) { return kind == FailureKind::Crash || kind == FailureKind::Hang; }
bool areAlike(FailureKind first, FailureKind second);

inline bool drawsNothing(const Failure& failure) {
  return familyOf(failure.kind) == KindFamily::Undrawn && failure.mismatch.observed[0] == 0;
}

// The one rule by which minimising and explaining tell whether a changed program still shows a failure.
bool isSameFailure(const Failure& before, const Failure& after);

inline bool has(const Program& program, Op op) { return std::ranges::contains(program, op, &Command::op); }
// Whether a command lies between NewList and EndList.
bool isCompiled(const Program& program, int index);
// Whether the specification lets these calls end the process.
bool mayEndProcess(const Program& program);
// Stands for a process that ended or hung at a command, in that GL function if it is known.
Mismatch endingMismatch(bool hung, const Program& program, int command, std::string_view function);

}  // namespace texcoord
