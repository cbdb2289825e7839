#include "harness/suite/prober.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace texcoord {
namespace {

// Each costs a process, or a wait; the rest would only say the same.
constexpr int kMostProbeEndings = 3;

}  // namespace

void Prober::probe(const Subcase& subcase) {
  if (endings_ >= kMostProbeEndings) return tally_.skip("a driver that survives more of them");
  rule_ = subcase.rule;
  std::vector<Mismatch> mismatches;
  try {
    mismatches = laboratory_.sandbox().attempt(subcase.program, Freshness::Reset).mismatches;
  } catch (const ContextError& error) {
    return tally_.skip(fmt::format("another context ({})", error.what()));
  }
  ++tally_.result.checks;
  std::string_view treatment = "rejected";
  for (Mismatch& mismatch : mismatches) {
    const Symptom symptom = mismatch.site.symptom;
    if (symptom == Symptom::WrongError) {
      if (treatment == "rejected" && mismatch.observed[0] == GL_NO_ERROR) treatment = "ignored";
      // No error is owed for a bad target.
      if (subcase.rule == Rule::Tgt5) continue;
    } else if (symptom == Symptom::MissingFunction) {
      --tally_.result.checks;
      return tally_.skip("its entry point");
    } else {
      treatment = symptom == Symptom::Crash  ? "crashed"
                  : symptom == Symptom::Hang ? "hung"
                                             : "changed other state";
      endings_ += symptom == Symptom::Crash ? 1 : symptom == Symptom::Hang ? kMostProbeEndings : 0;
    }
    mismatch.expected.disputed = true;
    tally_.fail(subcase.label, {classify(subcase.program, mismatch)});
  }
  ++treatments_[treatment];
}

void Prober::finish() {
  std::vector<std::string> parts;
  parts.reserve(treatments_.size());
  for (const auto& [treatment, count] : treatments_)
    parts.push_back(fmt::format("{} ({})", treatment, count));
  if (parts.empty()) return;
  tally_.result.reason = fmt::format("calls {}", fmt::join(parts, ", "));
  tally_.note(rule_, fmt::format("{}: {}.", tally_.result.name, tally_.result.reason));
}

}  // namespace texcoord
