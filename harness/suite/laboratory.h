// What an engine knows of its driver, shared by the parts that run cases and triage their failures.
#pragma once

#include <map>

#include "harness/process/sandbox.h"
#include "harness/suite/engine.h"
#include "harness/triage/triage.h"

namespace texcoord {

// A case's result before triage.
struct RawResult {
  struct Seen {
    Sighting sighting;
    std::string subcase;
    int shown = -1;       // its index among the result's failures, if it is one of them
    std::string knownAs;  // the finding, where a search has recognised it
  };

  reports::CaseResult result;
  std::vector<Seen> sightings;  // one for each signature, in the same order
};

struct Laboratory {
  Laboratory(Subject tested, EngineSettings given);

  // For calls that may end the process. It lasts for one case, so that a stray write reaches no other.
  Sandbox& sandbox();
  // In a disposable child: tell the parent about each subcase and program before running it.
  void announceEverything();
  void announce(Tag tag, std::string_view text = {}) const;
  std::string replayCommand(const std::string& program) const;

  Subject subject;
  EngineSettings settings;
  reports::Expectations expectations;
  Triage triage;
  // The running case's. Known defects are recognised in it, so that they cost no other.
  ReusedContext context{subject};
  // Triage's own outlives a case, since a new context would compile the same shaders all over again.
  ReusedContext scratch{subject};
  std::optional<Sandbox> probes;
  // By observer. A control's result is the same whichever case first needs it.
  std::map<std::string, RawResult> controls;
  std::set<std::string> fatalControls;   // by observer
  std::set<std::string> soundObservers;  // whose controls have passed, in any process
  // What has ended the process in this case, and is left out so that the rest of it can run.
  std::vector<Pattern> avoided;
  std::size_t subcasesDone = 0;  // by earlier processes
};

}  // namespace texcoord
