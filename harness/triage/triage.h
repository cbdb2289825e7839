// Takes failures through the four stages, reproduce, minimise, explain and group, to findings.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "harness/execute/history.h"
#include "harness/execute/trials.h"
#include "harness/triage/experiments.h"
#include "harness/triage/grouping.h"

namespace texcoord {

// A failure as a case met it.
struct Sighting {
  Failure failure;
  Programs history;
  // Its program is one that no baseline has seen, so it may well be a known defect in a new guise.
  bool novel = false;
  std::string ending;  // for a crash: how the process ended, and what it printed
  std::string output;
  bool passedBefore = false;  // the baseline's driver was right at this very place
  bool generated = false;     // no one wrote its program to show one thing
};

struct TriageSettings {
  // Gives a finding its rerun command and its reproducer; the failure is null if it could not be repeated.
  std::function<void(reports::Finding&, const Failure*)> complete = [](reports::Finding&, const Failure*) {};
  // Called before a defect is named. Once it returns, all that other processes have found must be learnt.
  std::function<void()> takeTurn = [] {};
};

class Triage {
 public:
  Triage(const Capabilities& capabilities, TriageSettings settings)
      : capabilities_(capabilities), settings_(std::move(settings)), known_(capabilities) {}

  // These throw std::invalid_argument for a pattern that cannot be read.
  void expect(const reports::Defect& ofBaseline);
  void learn(const reports::Finding& finding);

  // Gives the name of the defect that a failure shows.
  // `trials` is where it was met, and `scratch` where it is minimised and explained if need be.
  std::string attribute(const Sighting& sighting, Trials& trials, Trials& scratch);
  // For a failure that the baseline already attributes. False if it knows no such defect.
  bool acknowledge(const std::string& name, const Sighting& sighting, Trials& trials);
  // The findings that were named since the last call: whole where this process has news of them.
  std::vector<reports::Finding> takeMentions();

  // Runs a defect's own programs again.
  reports::Recheck recheck(const std::string& name, Trials& trials) const;
  const std::string& ruleOfFinding(const std::string& name) const { return findings_.at(name).rule; }
  const KnownPatterns& known() const { return known_; }

 private:
  struct Minimal {
    Failure failure;
    Freshness freshness = Freshness::Fresh;  // in which it shows
    bool exhausted = false;
  };

  // The failures that were minimised and came down to one defect.
  struct Confirmations {
    int count = 0;
    double effort = 0;  // of all but the first
  };

  const KnownPattern* defuse(const Failure& failure, Trials& trials) const;
  const KnownPattern* broadDefectBehind(const Failure& failure) const;
  const KnownPattern* guess(const Sighting& sighting) const;
  const KnownPattern* recognise(const Sighting& sighting, const Failure& minimal) const;
  const KnownPattern& investigate(const Sighting& sighting, Trials& trials);
  std::optional<Minimal> findMinimal(const Sighting& sighting, Trials& trials,
                                     const std::vector<KnownPattern>& slips);
  std::string spreadOf(const KnownPattern& known, const Sighting& sighting, Trials& trials);
  const KnownPattern& addUnrepeated(const Sighting& sighting);
  const KnownPattern& add(reports::Finding finding, const KnownPattern* relative);
  reports::Finding describe(const Pattern& pattern, const Sighting& sighting, Trials* trials,
                            Freshness freshness, const reports::Defect* named) const;

  const Capabilities& capabilities_;
  TriageSettings settings_;
  KnownPatterns known_;
  std::map<std::string, reports::Finding> findings_;  // a baseline's have no calls until they are seen
  std::map<std::string, bool> mentioned_;             // and whether there is news of it
  std::map<std::string, const KnownPattern*> precedents_;
  std::map<std::string, Confirmations> confirmations_;  // by finding
  double effort_ = 0;  // spent on minimising since the mentions were last taken
};

}  // namespace texcoord
