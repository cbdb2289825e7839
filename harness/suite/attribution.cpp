#include "harness/suite/attribution.h"

namespace texcoord {

void attributeFailures(Laboratory& laboratory, RawResult& raw, bool isolated) {
  reports::CaseResult& result = raw.result;
  Triage& triage = laboratory.triage;
  for (std::size_t i = 0; i < raw.sightings.size(); ++i) {
    const auto& [sighting, subcase, shown, knownAs] = raw.sightings[i];
    reports::Signature& signature = result.signatures[i];
    const auto safe = [&, risky = isolated || mayEndProcess(sighting.failure.program)](
                          Trials& here) -> Trials& { return risky ? laboratory.sandbox() : here; };
    // What the baseline explains is not triaged again.
    const reports::Signature* const expected =
        sighting.novel ? nullptr : reports::knownSignature(laboratory.expectations, result.name, signature);
    signature.finding = expected != nullptr ? expected->finding : knownAs;
    if (!triage.acknowledge(signature.finding, sighting, safe(laboratory.context)))
      signature.finding = triage.attribute(sighting, safe(laboratory.context), safe(laboratory.scratch));
    if (shown < 0) continue;
    result.failures[shown].finding = signature.finding;
    result.failures[shown].rule = triage.ruleOfFinding(signature.finding);
  }
}

}  // namespace texcoord
