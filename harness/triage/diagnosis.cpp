#include "harness/triage/diagnosis.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/compile/compiler.h"
#include "harness/observe/controls.h"
#include "harness/observe/pipeline.h"
#include "harness/observe/watches.h"
#include "harness/script/c_source.h"

namespace texcoord {
namespace {

bool isUnwritten(const Mismatch& mismatch) {
  for (const Element element :
       {Element::Float, Element::Double, Element::Int, Element::Int64, Element::Ubyte}) {
    if (mismatch.observed[0] == markerOf(element) && mismatch.observed[1] == mismatch.observed[0])
      return true;
  }
  return false;
}

bool isNear(double observed, double value, double share) {
  return std::abs(observed - value) <= share * std::abs(value) + 1e-6;
}

// Whether a command gives that component that value.
bool gives(const Command& command, int component, double observed) {
  constexpr double kSame = 1e-4;
  if (command.callsSetter())
    return component < command.setter().size && isNear(observed, command.values[component], kSame);
  if (command.op != Op::Array || component >= command.count) return false;
  const double element = std::round(observed - command.values[component]);
  return element >= 0 && element < kRingSize &&
         isNear(observed, elementOf(command, static_cast<int>(element))[component], kSame);
}

// What uninitialised memory tends to hold: zeros, pieces of pointers, and the positions of earlier vertices.
bool isGarbage(const Vec4& observed) {
  const auto isStray = [](double value) {
    for (int i = 0; i < kRingSize; ++i) {
      if (value == ringPosition(i)[0]) return true;
    }
    return value != 0 && !(std::abs(value) > 1e-12 && std::abs(value) < 1e12);
  };
  return observed == Vec4{} || std::ranges::any_of(observed, isStray);
}

// Whether it is another of the set's values, duly transformed by one of its matrices.
bool isTransformedWrite(const Mismatch& mismatch, const Program& program) {
  const auto onSet = [&](const Command& command, Op op) {
    return command.op == op && command.set == mismatch.site.set;
  };
  for (const Command& matrix : program) {
    if (!onSet(matrix, Op::TextureMatrix)) continue;
    for (const Command& write : program) {
      if (!onSet(write, Op::Set)) continue;
      Coordinates given;
      std::copy_n(write.values.begin(), write.setter().size, given.value.begin());
      if (Expectation::of(multiplied(given, {matrix[field::matrix]}, 0x1p32)).wrongIn(mismatch.observed) == 0)
        return true;
    }
  }
  return false;
}

Origin originOf(const Mismatch& mismatch, unsigned wrong, const Program& program) {
  if (isUnwritten(mismatch)) return Origin::Unwritten;
  if (isGarbage(mismatch.observed)) return Origin::Garbage;
  // Each wrong component may be left over from a different call.
  Origin origin = Origin::SameSet;
  bool close = true;
  for (int i = 0; i < 4; ++i) {
    if ((wrong >> i & 1) == 0) continue;
    const double observed = mismatch.observed[i];
    close = close && isNear(observed, mismatch.expected.value[i], 1e-2);
    Origin nearest = isNear(observed, i == 3 ? 1 : 0, 0) ? Origin::SameSet : Origin::Computed;
    for (const Command& command : program) {
      const bool sameSet = command.set == mismatch.site.set && command.op != Op::BadTarget;
      if (gives(command, i, observed))
        nearest = std::min(nearest, sameSet ? Origin::SameSet : Origin::OtherSet);
    }
    origin = std::max(origin, nearest);
  }
  if (close) return Origin::Imprecise;
  return origin != Origin::SameSet && isTransformedWrite(mismatch, program) ? Origin::SameSet : origin;
}

std::string errorName(double code) {
  if (code == GL_NO_ERROR) return "GL_NO_ERROR";
  if (code == GL_INVALID_ENUM) return "GL_INVALID_ENUM";
  if (code == GL_INVALID_VALUE) return "GL_INVALID_VALUE";
  return code == GL_INVALID_OPERATION ? "GL_INVALID_OPERATION"
                                      : fmt::format("0x{:04X}", static_cast<std::int64_t>(code));
}

// Whole numbers that may lie in a range are shown as that range.
std::string numbersOf(const Vec4& values, int length, const Vec4& ranges = {}) {
  std::vector<std::string> parts;
  parts.reserve(length);
  for (int i = 0; i < length; ++i) {
    parts.push_back(ranges[i] > 0
                        ? fmt::format("{:.10g} to {:.10g}", values[i] - ranges[i], values[i] + ranges[i])
                    : values[i] == std::floor(values[i]) ? fmt::format("{:.10g}", values[i] + 0.0)
                                                         : fmt::format("{:.7g}", values[i]));
  }
  return length == 1 ? parts[0] : fmt::format("({})", fmt::join(parts, ", "));
}

std::string describeRead(const Mismatch& mismatch) {
  const Command& through = mismatch.through;
  const Site& site = mismatch.site;
  switch (through.op) {
    case Op::Query:
      if ((through.mode & kAgain) != 0)
        return fmt::format("the change in set {} when the same call is made again", through.set);
      return fmt::format("gl{} of set {}{}", choiceOf(through), through.set,
                         (through.mode & kRaster) != 0 ? "'s raster copy" : "");
    case Op::Watch:
      if (site.symptom == Symptom::WrongCount) return "the number of vertices in " + describeWatch(through);
      if (site.symptom == Symptom::LostVertex)
        return fmt::format("whether vertex {} is in {}", site.vertex, describeWatch(through));
      if (site.symptom == Symptom::WrongTexel) {
        return fmt::format("the texel that set {} picks at pixel ({}, {}) in {}", site.set, site.where[0],
                           site.where[1], observerNameOf(through));
      }
      return fmt::format("set {} at vertex {}, seen through {}", site.set, site.vertex,
                         describeWatch(through));
    case Op::CheckError: return "glGetError";
    default: return fmt::format("the query of {}", choiceOf(through));
  }
}

Rule ruleOf(const Mismatch& mismatch, const FailureKind& kind) {
  const Rule rule = mismatch.expected.rule;
  if (kind.symptom != Symptom::WrongValue || kind.disputed) return rule;
  if (kind.origin == Origin::Imprecise && rule != Rule::Get3 && rule != Rule::Pix9) return Rule::Num1;
  if (rule != Rule::Set2 && rule != Rule::Set1) return rule;
  if (kind.origin == Origin::OtherSet) return Rule::Tgt2;
  return kind.origin == Origin::Unwritten ? Rule::Get1 : rule;
}

}  // namespace

FailureKind kindOf(const Mismatch& mismatch, const Program& program) {
  const Symptom symptom = mismatch.site.symptom;
  FailureKind kind{symptom, Origin::Garbage, false, mismatch.expected.disputed, 0};
  if (symptom == Symptom::WrongError) kind.detail = static_cast<int>(mismatch.observed[0]);
  if (symptom == Symptom::WrongCount) {
    kind.detail = mismatch.observed[0] < mismatch.expected.value[0] ? -1 : 1;
  }
  if (symptom == Symptom::MissingFunction)
    kind.detail = static_cast<int>(std::hash<std::string_view>()(mismatch.function.data()));
  if (symptom != Symptom::WrongValue) return kind;
  const unsigned wrong = mismatch.expected.wrongIn(mismatch.observed);
  kind.origin = originOf(mismatch, wrong, program);
  kind.onlyDefaults = std::countr_zero(wrong) >= mismatch.expected.size;
  return kind;
}

Wording wordingOf(const Mismatch& mismatch, const Program& program) {
  const FailureKind kind = kindOf(mismatch, program);
  const Expectation& expected = mismatch.expected;
  const Rule rule = ruleOf(mismatch, kind);
  switch (kind.symptom) {
    case Symptom::Crash: return {rule, "the process", "goes on", "ends"};
    case Symptom::Hang: return {rule, "the process", "goes on", "hangs"};
    case Symptom::MissingFunction:
      return {rule, mismatch.function.data(), "an entry point, as the version or an extension promises",
              "none"};
    case Symptom::WrongError:
      return {rule, describeRead(mismatch), errorName(expected.value[0]), errorName(mismatch.observed[0])};
    case Symptom::StrayWrite:
      return {rule, describeRead(mismatch),
              mismatch.site.where[0] == 0 ? "nothing written" : "nothing written past four values",
              "the buffer holds " + numbersOf(mismatch.observed, 4)};
    default: break;
  }
  const bool whole = kind.symptom != Symptom::WrongValue
                         ? kind.symptom == Symptom::WrongTexel || expected.slack[0] >= 0.5
                         : rule == Rule::Get3 || rule == Rule::Get4 || rule == Rule::Get6;
  // The last digits of what a fragment shader spells are noise.
  Vec4 observed = mismatch.observed;
  if (mismatch.through.op == Op::Watch && mismatch.through.as<Observer>() == Observer::Fragments) {
    for (double& value : observed) value = std::round(value * 0x1p20) / 0x1p20;
  }
  return {rule, describeRead(mismatch),
          numbersOf(expected.value, expected.length, whole ? expected.slack : Vec4{}),
          kind.origin == Origin::Unwritten ? "nothing written" : numbersOf(observed, expected.length)};
}

std::vector<std::string> callsOf(const Program& program, const Capabilities& capabilities, int lastCommand) {
  constexpr int kShownAtEachEnd = 20;
  Compiler compiler(capabilities);
  compiler.compile(program);
  std::vector<const Step*> shown;
  for (const Step& step : compiler.script().steps()) {
    const Op op = program[step.command].op;
    const bool standsForSetUp =
        (op == Op::Watch || op == Op::Collect) && (shown.empty() || shown.back()->command != step.command);
    const bool closes = step.kind == Step::Kind::EndLoop;
    if ((step.command <= lastCommand || closes) &&
        (standsForSetUp || (!step.setUp && step.kind != Step::Kind::Check)))
      shown.push_back(&step);
  }
  std::vector<std::string> calls;
  for (int i = 0; i < std::ssize(shown); ++i) {
    const int elided = static_cast<int>(shown.size()) - 2 * kShownAtEachEnd;
    if (i == kShownAtEachEnd && elided > 1) {
      calls.push_back(fmt::format("/* {} more calls */", elided));
      i += elided;
    }
    const Command& command = program[shown[i]->command];
    calls.push_back(command.op == Op::Watch
                        ? fmt::format("/* start watching through {} */", describeWatch(command))
                    : command.op == Op::Collect ? "/* read what was watched */"
                                                : statementOf(compiler.script(), *shown[i]));
  }
  return calls;
}

}  // namespace texcoord
