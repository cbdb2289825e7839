#include "harness/suite/attribution.h"

#include <algorithm>

#include "harness/suite/case_runner.h"

namespace texcoord {
namespace {

// Keeps triage from moving a failure onto an observer that is broken anyway.
class SoundTrials : public Trials {
 public:
  SoundTrials(Laboratory& laboratory, Trials& trials, const Program& original, bool isolated)
      : laboratory_(laboratory), trials_(trials), original_(original), isolated_(isolated) {}

  Trial attempt(const Program& program, Freshness freshness) override {
    const auto isAdded = [&](const Control* control) {
      return isBroken(*control) && !std::ranges::contains(controlsFor(original_), control);
    };
    return std::ranges::any_of(controlsFor(program), isAdded) ? Trial{} : trials_.attempt(program, freshness);
  }
  void discard() override { trials_.discard(); }

 private:
  bool isBroken(const Control& control) {
    if (laboratory_.fatalControls.contains(control.observer)) return true;
    if (isolated_ && !laboratory_.controls.contains(control.observer)) return false;
    return !brokenObserverBehind(laboratory_, control).empty();
  }

  Laboratory& laboratory_;
  Trials& trials_;
  const Program& original_;
  bool isolated_;
};

}  // namespace

void attributeFailures(Laboratory& laboratory, RawResult& raw, bool isolated) {
  reports::CaseResult& result = raw.result;
  Triage& triage = laboratory.triage;
  for (std::size_t i = 0; i < raw.sightings.size(); ++i) {
    const RawResult::Seen& seen = raw.sightings[i];
    const Sighting& sighting = seen.sighting;
    const bool risky = isolated || mayEndProcess(sighting.failure.program);
    Trials& own = risky ? static_cast<Trials&>(laboratory.sandbox()) : laboratory.context;
    SoundTrials scratch(laboratory, risky ? own : laboratory.scratch, sighting.failure.program, isolated);

    // What the baseline explains is not triaged again.
    reports::Signature& signature = result.signatures[i];
    const reports::Signature* const expected =
        sighting.novel ? nullptr : reports::knownSignature(laboratory.expectations, result.name, signature);
    signature.finding = expected != nullptr ? expected->finding : seen.knownAs;
    if (!triage.acknowledge(signature.finding, sighting, own))
      signature.finding = triage.attribute(sighting, own, scratch);
    if (seen.shown < 0) continue;
    result.failures[seen.shown].finding = signature.finding;
    result.failures[seen.shown].rule = triage.ruleOfFinding(signature.finding);
  }
}

}  // namespace texcoord
