// Builds a case's result from the outcomes of its programs.
#pragma once

#include <set>

#include "harness/suite/case.h"
#include "harness/suite/laboratory.h"

namespace texcoord {

class Tally {
 public:
  Tally(const Laboratory& laboratory, const CaseDefinition& definition);

  // `knownAs` names the finding, if that is already clear.
  void fail(const std::string& subcase, Sighting sighting, const std::optional<reports::Images>& images = {},
            std::string knownAs = {});
  void markJudged(const Program& program, const Outcome& outcome);
  void skip(std::string_view lack);
  // A subcase is left out, or only checks less.
  void skipFor(const std::string& brokenObserver);
  void checkLessFor(const std::string& brokenObserver) { halfBlind_ = brokenObserver; }
  void note(Rule rule, std::string text) {
    result.notes.push_back({std::string(idOf(rule)), std::move(text)});
  }

  RawResult finish();

  reports::CaseResult result;

 private:
  void mark(const Setter& setter, reports::Status status);
  std::string placeOf(const std::string& subcase, const Failure& failure) const;
  bool baselineRanThesePrograms() const;
  bool baselinePassedAt(const std::string& place) const;
  bool isWorthShowing(const std::string& subcase, const Failure& failure) const;
  reports::Failure describe(const std::string& subcase, const Sighting& sighting) const;

  const Laboratory& laboratory_;
  const Setter* setter_;
  bool listed_;
  bool openEnded_;
  bool generated_;
  std::vector<RawResult::Seen> sightings_;
  std::vector<std::size_t> shown_;  // indices of sightings
  std::set<reports::Signature> signatures_;
  std::vector<reports::Status> bySetter_;
  std::string lack_;
  std::string halfBlind_;
  bool failed_ = false;
};

}  // namespace texcoord
