// The last stage of triage: which known defect, if any, a failure or a new pattern belongs to.
#pragma once

#include <deque>

#include "harness/triage/kinship.h"

namespace texcoord {

class KnownPatterns {
 public:
  explicit KnownPatterns(const Capabilities& capabilities) : capabilities_(capabilities) {}

  // Adds those of its patterns that are new. Throws std::invalid_argument for one that cannot be read.
  void add(const reports::Defect& defect, bool ofBaseline);
  const std::deque<KnownPattern>& all() const { return known_; }

  // Whether this run has named a defect, other than a warning, that the baseline lacks.
  bool hasNews() const;

  // These give the earliest pattern that fits, or null.

  // The failure's program is the pattern's, within its conditions, and fails in its way.
  const KnownPattern* matching(const Failure& failure) const;
  // The program holds the pattern among other commands, and fails in its way at its reading.
  const KnownPattern* occurringIn(const Program& program, const Mismatch& mismatch, FailureKind kind) const;
  // Another shortest program of what is most likely the same defect.
  // `generated` says that no one wrote its program to show one thing.
  const KnownPattern* relatedTo(const Pattern& pattern, bool generated) const;
  // For a failure that does not happen again: a defect that its calls, or those before, may have set off.
  const KnownPattern* suspectedIn(const Program& withHistory, const Failure& failure) const;

  // The defects whose triggers a failure holds, the most particular first.
  std::vector<const KnownPattern*> setOffBy(const Failure& failure) const;

 private:
  KnownPattern profiled(const Pattern& pattern) const;
  template <typename Predicate>
  const KnownPattern* first(Predicate predicate) const;

  const Capabilities& capabilities_;
  std::deque<KnownPattern> known_;
  std::map<std::string, KnownPattern*> byText_;
};

// Whether nothing in a failure speaks against that defect.
bool couldBe(const KnownPattern& known, const Failure& failure);
// Whether `shorter` shows a defect that `original` is known not to.
bool isSlip(const KnownPattern& known, const Failure& original, const Failure& shorter);

}  // namespace texcoord
