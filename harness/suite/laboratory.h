// What an engine knows of its driver, shared by the parts that run cases and shrink failures.
#pragma once

#include <map>

#include "harness/observe/controls.h"
#include "harness/suite/sandbox.h"

namespace texcoord {

struct Laboratory {
  Subject subject;
  EngineSettings settings;
  // By observer. A control's result is the same whichever case first needs it.
  std::map<std::string, reports::CaseResult> controls;
  // Patterns that crash or hang this driver, which `explore` leaves out so that it can go on.
  std::vector<Program> avoided;
  // In a disposable child: tell the parent about each program before running it.
  bool announces = false;
  // The latest case's, kept for shrinking what it found.
  std::optional<Sandbox> probes;
  // Outlives a case, since a new context would compile the same shaders all over again.
  LocalTrials scratch{subject};
  std::map<std::string, std::vector<Mismatch>> freshTrials;  // by program
  // By what was shrunk, or by what it came to.
  std::map<std::string, std::shared_ptr<const reports::Finding>> findings;

  // A supervisor must hear from us before its own time-out.
  double patience(double seconds) const { return std::min(seconds, settings.timeoutSeconds / 2); }
};

}  // namespace texcoord
