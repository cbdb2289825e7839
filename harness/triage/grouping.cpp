#include "harness/triage/grouping.h"

#include <algorithm>

#include "harness/triage/explain.h"
#include "harness/triage/rewrites.h"
#include "harness/triage/trigger.h"
#include "reports/text.h"

namespace texcoord {

KnownPattern KnownPatterns::profiled(const Pattern& pattern) const {
  return {.pattern = pattern,
          .particularity = particularityOf(pattern),
          .needs = needsOf(pattern, capabilities_)};
}

void KnownPatterns::add(const reports::Defect& defect, bool ofBaseline) {
  for (const std::string& text : defect.patterns) {
    KnownPattern*& entry = byText_[defect.name + ' ' + text];
    if (entry == nullptr) {
      entry = &known_.emplace_back(profiled(parsePattern(text)));
      entry->finding = defect.name;
      entry->ofBaseline = ofBaseline;
    }
    entry->otherForm = &text != defect.patterns.data();
    entry->erratic = entry->erratic || defect.erratic;
  }
}

template <typename Predicate>
const KnownPattern* KnownPatterns::first(Predicate predicate) const {
  const auto found = std::ranges::find_if(known_, predicate);
  return found == known_.end() ? nullptr : &*found;
}

const KnownPattern* KnownPatterns::matching(const Failure& failure) const {
  return first([&](const KnownPattern& known) {
    const Pattern& pattern = known.pattern;
    if (!pattern.repeats || !failsLike(known, failure.kind)) return false;
    if (failure.kind == FailureKind::MissingFunction && failure.writer() < 0)
      return reports::lowerCase(pattern.failure.mismatch.function.data()) ==
             reports::lowerCase(failure.mismatch.function.data());
    // Unusual values may hide another defect behind the same calls, so they must go first if they can.
    if (pattern.failure.program.size() != failure.program.size()) return false;
    const bool sameValues =
        pattern.needsItsValues ? pattern.failure.program == failure.program : !hasSpecialValues(failure);
    return pattern.occursIn(failure.program, failure.mismatch) && sameValues;
  });
}

const KnownPattern* KnownPatterns::occurringIn(const Program& program, const Mismatch& mismatch,
                                               FailureKind kind) const {
  return first([&](const KnownPattern& known) {
    return known.pattern.repeats && !known.pattern.needsItsValues && failsLike(known, kind) &&
           known.pattern.occursIn(program, mismatch);
  });
}

const KnownPattern* KnownPatterns::relatedTo(const Pattern& pattern, bool generated) const {
  const KnownPattern candidate = profiled(pattern);
  const auto relative = [&](bool ofBaseline) {
    return first([&](const KnownPattern& known) {
      return known.ofBaseline == ofBaseline && areRelated(known, candidate);
    });
  };
  if (const KnownPattern* found = relative(false)) return found;
  for (const KnownPattern* suspect :
       generated ? setOffBy(pattern.failure) : std::vector<const KnownPattern*>()) {
    if (!suspect->ofBaseline && isGuiseOf(*suspect, candidate)) return suspect;
  }
  // A new defect changes which calls reach the old ones, which then show in new forms. The first news is
  // never put down to one, so the gate cannot stay green for it.
  return hasNews() ? relative(true) : nullptr;
}

std::vector<const KnownPattern*> KnownPatterns::setOffBy(const Failure& failure) const {
  std::vector<const KnownPattern*> found;
  for (const KnownPattern& known : known_) {
    if (maySetOff(known.pattern, failure)) found.push_back(&known);
  }
  std::ranges::stable_sort(found, std::greater(), &KnownPattern::particularity);
  return found;
}

const KnownPattern* KnownPatterns::suspectedIn(const Program& withHistory, const Failure& failure) const {
  return first([&](const KnownPattern& known) {
    const Pattern& pattern = known.pattern;
    if (pattern.failure.disputed() != failure.disputed()) return false;
    if (!pattern.repeats) return failsLike(known, failure.kind);
    const bool ofValues = concernsValues(pattern.failure.kind) && concernsValues(failure.kind);
    // What takes very many calls may have been counting since before the history that is kept.
    if (ofValues && !known.ofBaseline && !canExplain(pattern.failure.program)) return true;
    return (failsLike(known, failure.kind) || ofValues) && pattern.stimulusOccursIn(withHistory);
  });
}

bool KnownPatterns::hasNews() const {
  return first(
      [](const KnownPattern& known) { return !known.ofBaseline && !known.pattern.failure.disputed(); });
}

bool couldBe(const KnownPattern& known, const Failure& failure) {
  if (breaksAFeature(known.pattern) && !endsProcess(failure.kind))
    return usesBrokenFeature(known.pattern, failure.program) &&
           known.pattern.failure.disputed() == failure.disputed();
  const bool vague = familyOf(failure.kind) == KindFamily::Vague;
  return (failsLike(known, failure.kind) || vague) && maySetOff(known.pattern, failure) &&
         !known.pattern.rulesOut(failure);
}

bool isSlip(const KnownPattern& known, const Failure& original, const Failure& shorter) {
  const Pattern& pattern = known.pattern;
  return failsLike(known, shorter.kind) && pattern.rulesOut(original) && !pattern.rulesOut(shorter) &&
         maySetOff(pattern, shorter);
}

}  // namespace texcoord
