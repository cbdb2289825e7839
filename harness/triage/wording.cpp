#include "harness/triage/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/compile/compiler.h"
#include "harness/observe/watches.h"
#include "harness/script/c_source.h"

namespace texcoord {
namespace {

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
      if (through[field::again])
        return fmt::format("the change in set {} when the same call is made again", through.set);
      return fmt::format("gl{} of set {}{}", choiceOf(through), through.set,
                         through[field::raster] ? "'s raster copy" : "");
    case Op::Watch:
      if (site.symptom == Symptom::WrongState)
        return "the link status of the shaders for " + describeWatch(through);
      if (site.symptom == Symptom::WrongCount) return "the number of vertices in " + describeWatch(through);
      if (site.symptom == Symptom::LostVertex)
        return fmt::format("whether vertex {} is in {}", site.vertex, describeWatch(through));
      if (site.symptom == Symptom::WrongTexel || site.symptom == Symptom::NothingDrawn) {
        return fmt::format("set {} at pixel ({}, {}), seen through {}", site.set, site.where[0],
                           site.where[1], describeWatch(through));
      }
      return fmt::format("set {} at vertex {}, seen through {}", site.set, site.vertex,
                         describeWatch(through));
    case Op::CheckError: return "glGetError";
    default: return fmt::format("the query of {}", choiceOf(through));
  }
}

std::string describeObserved(const Failure& failure) {
  const Mismatch& mismatch = failure.mismatch;
  if (drawsNothing(failure)) return "nothing drawn";
  Vec4 observed = mismatch.observed;
  if (failure.kind == FailureKind::Unwritten) {
    const unsigned wrong = mismatch.expected.wrongIn(observed);
    const bool all = std::popcount(wrong) == mismatch.expected.length;
    return all ? "nothing written" : "nothing written for " + componentNames(wrong);
  }
  // The last digits of what a fragment shader spells are noise.
  if (mismatch.through.op == Op::Watch && mismatch.through[field::observer] == Observer::Fragments) {
    for (double& value : observed) value = std::round(value * 0x1p20) / 0x1p20;
  }
  return (failure.kind == FailureKind::WrongTexel ? "texel " : "") +
         numbersOf(observed, mismatch.expected.length);
}

}  // namespace

std::string errorName(double code) {
  constexpr std::string_view kNames[] = {"GL_INVALID_ENUM",
                                         "GL_INVALID_VALUE",
                                         "GL_INVALID_OPERATION",
                                         "GL_STACK_OVERFLOW",
                                         "GL_STACK_UNDERFLOW",
                                         "GL_OUT_OF_MEMORY",
                                         "GL_INVALID_FRAMEBUFFER_OPERATION"};
  if (code == GL_NO_ERROR) return "GL_NO_ERROR";
  if (code >= GL_INVALID_ENUM && code <= GL_INVALID_FRAMEBUFFER_OPERATION)
    return std::string(kNames[static_cast<int>(code) - GL_INVALID_ENUM]);
  return fmt::format("0x{:04X}", static_cast<std::int64_t>(code));
}

std::string componentNames(unsigned components) {
  std::vector<char> names;
  for (int i = 0; i < 4; ++i) {
    if ((components >> i & 1) != 0) names.push_back("strq"[i]);
  }
  if (names.size() < 2) return {names.begin(), names.end()};
  return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

Wording wordingOf(const Failure& failure, std::string_view ending) {
  const Mismatch& mismatch = failure.mismatch;
  const Expectation& expected = mismatch.expected;
  const std::string function = mismatch.function[0] != 0 ? mismatch.function.data() : "the driver";
  switch (mismatch.site.symptom) {
    case Symptom::Crash:
      return {function, "to return", ending.empty() ? "a crash" : fmt::format("a crash ({})", ending)};
    case Symptom::Hang: return {function, "to return", "a hang"};
    case Symptom::MissingFunction:
      return {function, "an entry point, as the version or an extension promises", "none"};
    case Symptom::WrongError:
      return {describeRead(mismatch), errorName(expected.value[0]), errorName(mismatch.observed[0])};
    case Symptom::StrayWrite:
      return {describeRead(mismatch),
              mismatch.site.where[0] == 0 ? "nothing written" : "nothing written past four values",
              "the buffer is written"};
    case Symptom::NothingDrawn: return {describeRead(mismatch), "a fragment", describeObserved(failure)};
    default: break;
  }
  const bool texel = failure.kind == FailureKind::WrongTexel;
  const bool whole = texel || failure.kind == FailureKind::Misconverted ||
                     (failure.kind == FailureKind::WrongState && expected.slack[0] >= 0.5);
  return {
      describeRead(mismatch),
      (texel ? "texel " : "") + numbersOf(expected.value, expected.length, whole ? expected.slack : Vec4{}),
      describeObserved(failure)};
}

std::vector<std::string> callsOf(const Failure& failure, const Capabilities& capabilities) {
  Compiler compiler(capabilities);
  compiler.compile(failure.program);
  const std::string_view culprit = failure.mismatch.function.data();
  std::vector<std::string> calls;
  int commented = -1;
  for (const Step& step : compiler.script().steps()) {
    if (step.command > failure.mismatch.command && step.kind != Step::Kind::EndLoop) continue;
    const Command& command = failure.program[step.command];
    if ((command.op == Op::Watch || command.op == Op::Collect) &&
        std::exchange(commented, step.command) != step.command) {
      calls.push_back(command.op == Op::Watch
                          ? fmt::format("/* start watching through {} */", describeWatch(command))
                          : "/* read what was watched */");
    }
    const bool isCulprit = step.command == failure.mismatch.command && step.kind == Step::Kind::Call &&
                           step.function->name == culprit;
    if (isCulprit || (!step.setUp && step.kind != Step::Kind::Check))
      calls.push_back(statementOf(compiler.script(), step));
    if (isCulprit && step.setUp) break;
  }
  constexpr int kShownAtEachEnd = 20;
  if (const auto elided = std::ssize(calls) - 2 * kShownAtEachEnd; elided > 1) {
    const auto gap = calls.erase(calls.begin() + kShownAtEachEnd, calls.end() - kShownAtEachEnd);
    calls.insert(gap, fmt::format("/* {} more calls */", elided));
  }
  return calls;
}

}  // namespace texcoord
