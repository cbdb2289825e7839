#include "harness/triage/grouping.h"

#include <algorithm>

#include "harness/triage/kinship.h"
#include "harness/triage/rewrites.h"
#include "harness/triage/trigger.h"
#include "reports/text.h"

namespace texcoord {

void KnownPatterns::add(const reports::Defect& defect, bool ofBaseline) {
  for (const std::string& text : defect.patterns) {
    KnownPattern*& entry = byText_[defect.name + ' ' + text];
    if (entry == nullptr)
      entry = &known_.emplace_back(KnownPattern{parsePattern(text), defect.name, ofBaseline});
    entry->otherForm = &text != defect.patterns.data();
    entry->particularity = particularityOf(entry->pattern);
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

const KnownPattern* KnownPatterns::relatedTo(const Pattern& pattern, bool ofBaseline) const {
  return first([&](const KnownPattern& known) {
    return known.ofBaseline == ofBaseline && areRelated(known, pattern);
  });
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
    return (failsLike(known, failure.kind) ||
            (concernsValues(pattern.failure.kind) && concernsValues(failure.kind))) &&
           pattern.stimulusOccursIn(withHistory);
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
