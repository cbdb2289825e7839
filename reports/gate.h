// Holds results against expectations: the one rule behind --baseline and `compare`.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "reports/findings.h"
#include "reports/patterns.h"
#include "reports/record.h"
#include "reports/standing.h"

namespace texcoord::reports {

class Gate {
 public:
  // The arguments must outlive the gate. `findings` has each finding that a result mentions.
  Gate(const Header& header, const Expectations& expectations, const Findings& findings);

  // Only results tell which observers work, and which defects a baseline that names none knows by signature.
  void learnFrom(const CaseResult& result);

  bool skips(const std::string& caseName) const { return skips_.match(caseName); }
  bool isFlake(const std::string& caseName) const { return flakes_.match(caseName); }
  // Whether an open-ended case ran other programs than the baseline's did, so that places say nothing.
  bool searchedElsewhere(const CaseResult& result) const;
  bool isNewlyTested(const std::string& caseName) const;
  bool knows(const std::string& finding) const;
  // A warning is news only under --strict.
  bool counts(const std::string& finding) const;
  Standing standing(const CaseResult& result) const;

  // The sets, units and extensions that the baseline's driver had and this one lacks, as sentences.
  std::vector<std::string> lostFeatures() const;

 private:
  bool isErratic(const std::string& finding) const;
  bool accepts(const std::string& caseName, const Signature& signature) const;
  bool knowsBroken(const std::string& observer) const;
  bool isGatedByDefect(const CaseResult& result) const;
  std::string whyNew(const CaseResult& result, const Expected& expected) const;
  Standing ofFailure(const CaseResult& result, const Expected& expected) const;
  Standing ofSuccess(const CaseResult& result, const Expected& expected) const;
  Standing ofCoverage(const CaseResult& result, const Expected& expected) const;

  const Header& header_;
  const Expectations& expectations_;
  const Findings& findings_;
  Patterns skips_;
  Patterns flakes_;
  std::set<std::string> openEnded_;
  std::set<std::string> knownBySignature_;
  std::set<std::string> workingControls_;
};

}  // namespace texcoord::reports
