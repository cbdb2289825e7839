#include "harness/observe/judge.h"

#include <algorithm>

namespace texcoord {

bool Judge::keep(const Expectation& expected, const Vec4& observed, const Site& site) {
  const bool ofValue = site.symptom == Symptom::WrongValue || site.symptom == Symptom::WrongTexel;
  if (ofValue && through_->op == Op::Watch && (*through_)[field::anyValues]) return false;
  std::vector<Mismatch>& kept = outcome_.mismatches;
  if (kept.empty() || kept.back().step != step_) firstOfStep_ = kept.size();
  // One wrong value reaches many vertices and pixels; the first says it all.
  const bool repeats = std::any_of(
      kept.begin() + static_cast<std::ptrdiff_t>(firstOfStep_), kept.end(), [&](const Mismatch& earlier) {
        return earlier.site.set == site.set && earlier.expected.writer == expected.writer &&
               earlier.site.symptom == site.symptom;
      });
  if (!repeats) kept.push_back({site, expected, observed, command_, step_, *through_});
  return true;
}

}  // namespace texcoord
