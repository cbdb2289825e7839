// Works out a mismatch's kind from the raw numbers alone, so that tuning triage cannot move a baseline.
#include <algorithm>

#include "harness/program/arrays.h"
#include "harness/program/command_table.h"
#include "harness/triage/failure.h"

namespace texcoord {
namespace {

using enum FailureKind;

constexpr Vec4 kInitial = {0, 0, 0, 1};
constexpr unsigned kAllComponents = 0b1111;

struct Origin {
  FailureKind kind;
  int source = -1;
};

// A bit for each component in which the two agree.
unsigned agreement(const Vec4& left, const Vec4& right, double share = 1e-4) {
  unsigned bits = 0;
  for (int i = 0; i < 4; ++i)
    bits |= (std::abs(left[i] - right[i]) <= share * std::abs(right[i]) + 1e-4 ? 1U : 0U) << i;
  return bits;
}

Vec4 withDefaults(Vec4 values, int size) {
  std::copy(kInitial.begin() + size, kInitial.end(), values.begin() + size);
  return values;
}

// Calls `visit` with each value that a command gives to a set or to another attribute.
template <typename Visit>
void forEachValue(const Command& command, Visit visit) {
  if (command.callsSetter()) return visit(withDefaults(command.values, command.setter().size));
  if (infoOf(command.op).values == Values::Attribute) return visit(command.values);
  for (int i = 0; command.op == Op::Array && i < kRingSize; ++i)
    visit(withDefaults(elementOf(command, i), command[field::size]));
}

bool isUnwritten(const Vec4& observed, unsigned wrong) {
  return std::ranges::any_of(
      std::array{Element::Float, Element::Double, Element::Int, Element::Int64, Element::Ubyte},
      [&](Element element) {
        const double marker = markerOf(element);
        return (wrong & ~agreement(observed, {marker, marker, marker, marker}, 0)) == 0 &&
               // A byte's marker is an ordinary number.
               (element != Element::Ubyte || observed[3] == marker);
      });
}

// Zeros, pieces of pointers, and the positions of earlier vertices.
bool isGarbage(const Vec4& observed, unsigned wrong) {
  for (int i = 0; i < 4; ++i) {
    const double value = observed[i];
    if ((wrong >> i & 1) == 0 || value == 0) continue;
    if (!(std::abs(value) > 1e-12 && std::abs(value) < 1e12)) return true;
    for (int place = 0; place < kRingSize; ++place) {
      if (value == ringPosition(place)[0]) return true;
    }
  }
  return observed == Vec4{} && wrong != 0b1000;
}

Origin originOfValue(const Program& program, const Mismatch& mismatch) {
  const Expectation& expected = mismatch.expected;
  const Vec4& observed = mismatch.observed;
  const unsigned wrong = expected.wrongIn(observed);
  if (isUnwritten(observed, wrong)) return {Unwritten};
  if (!readsExactly(mismatch.through)) return {Misconverted};

  // For this set and for the rest: a command that gave the whole value, and the components that any gave.
  std::array<int, 2> whole = {-1, -1};
  std::array<unsigned, 2> parts = {};
  bool asWritten = agreement(expected.value, kInitial) == kAllComponents;
  for (int i = 0; i < std::ssize(program); ++i) {
    const Command& command = program[i];
    const bool own = command.set == mismatch.site.set && command.op != Op::BadTarget &&
                     infoOf(command.op).values == Values::Coordinates;
    forEachValue(command, [&](const Vec4& value) {
      const bool isExpected = agreement(expected.value, value) == kAllComponents;
      asWritten = asWritten || (own && isExpected);
      if (isExpected) return;
      const unsigned agreed = agreement(observed, value);
      if (agreed == kAllComponents) whole[own ? 0 : 1] = i;
      if (i != expected.writer) parts[own ? 0 : 1] |= agreed;
    });
  }
  const unsigned defaults = agreement(observed, kInitial, 0);
  const auto only = [&](unsigned components) { return (wrong & ~components) == 0; };
  if (whole[0] >= 0 && whole[0] == expected.writer) return {Untransformed, whole[0]};
  if (only(agreement(observed, expected.value))) return {Imprecise};
  if (defaults == kAllComponents) return {Initial};
  if (asWritten && only(defaults) && (wrong & 1) == 0) return {LostComponents};
  if (whole[0] >= 0) return {Stale, whole[0]};
  if (whole[1] >= 0) return {OtherSet, whole[1]};
  if (asWritten && only(defaults)) return {LostComponents};
  if (only(agreement(observed, expected.value, 1e-2))) return {Imprecise};
  if (isGarbage(observed, wrong)) return {Garbage};
  if (!asWritten) return {Mistransformed};
  if (only(parts[0] | defaults)) return {KeptComponents};
  if (only(parts[0] | parts[1] | defaults)) return {OtherSet};
  return {std::countr_zero(wrong) >= expected.size || expected.writer < 0 ? WrongDefaults : Foreign};
}

FailureKind kindOfError(double code) {
  if (code == GL_NO_ERROR) return NoError;
  if (code == GL_INVALID_ENUM) return InvalidEnum;
  if (code == GL_INVALID_VALUE) return InvalidValue;
  return code == GL_INVALID_OPERATION ? InvalidOperation : OtherError;
}

Origin originOf(const Program& program, const Mismatch& mismatch) {
  const double first = mismatch.observed[0];
  switch (mismatch.site.symptom) {
    case Symptom::WrongValue: return originOfValue(program, mismatch);
    case Symptom::WrongState:
      return {isUnwritten(mismatch.observed, mismatch.expected.wrongIn(mismatch.observed)) ? Unwritten
                                                                                           : WrongState};
    case Symptom::WrongError: return {kindOfError(first)};
    case Symptom::WrongCount: return {first < mismatch.expected.value[0] ? TooFewVertices : TooManyVertices};
    case Symptom::LostVertex: return {MovedVertex};
    case Symptom::WrongTexel: return {WrongTexel};
    case Symptom::NothingDrawn: return {NothingDrawn};
    case Symptom::StrayWrite: return {StrayWrite};
    case Symptom::MissingFunction: return {MissingFunction};
    case Symptom::Crash: return {Crash};
    case Symptom::Hang: return {Hang};
  }
  return {Garbage};
}

}  // namespace

bool readsExactly(const Command& through) {
  if (through.op == Op::Watch) return through[field::observer] != Observer::Texels;
  return through.op != Op::Query || choiceOf(through).starts_with("GetFloat") ||
         choiceOf(through).starts_with("GetDouble");
}

FailureKind kindOf(const Program& program, const Mismatch& mismatch) {
  return originOf(program, mismatch).kind;
}

Failure classify(Program program, const Mismatch& mismatch) {
  const Origin origin = originOf(program, mismatch);
  return {std::move(program), mismatch, origin.kind, origin.source};
}

}  // namespace texcoord
