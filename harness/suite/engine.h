// What the command line needs of the suite: its cases, and running them against a driver in this process.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/context/driver.h"
#include "reports/expectations.h"
#include "reports/result.h"

namespace texcoord {

// These need no context, and do not depend on the driver.
std::vector<reports::CaseInfo> caseCatalogue();
std::vector<reports::RuleInfo> ruleCatalogue();
std::vector<std::string> entryPointNames();

// `explore` is an open-ended list of further cases, shortest sequences first, each a second or so of work.
// Gives the name of one, or nothing once every sequence up to `length` is covered (0: no bound).
std::optional<std::string> exploreCaseName(std::uint64_t index, int length);
inline constexpr int kLongestExploreLength = 16;

inline constexpr std::uint64_t kDefaultSeed = 1;

struct EngineSettings {
  std::uint64_t seed = kDefaultSeed;
  double timeoutSeconds = 60;
  bool trace = false;   // print each call to stdout before making it
  std::string subcase;  // judge only this subcase
  std::string command;  // this program with its driver options and seed, quoted for a shell
  // Arguments with which this program opens the same driver and calls Engine::serveSandbox().
  std::vector<std::string> sandboxArguments;
  // Called at each failure that is kept, while its context is still current.
  std::function<void(const reports::Failure&, bool warning)> onFailure;
  // Called with a result before triage, which may well crash the driver.
  std::function<void(const reports::CaseResult&)> onUntriaged = [](const reports::CaseResult&) {};
  std::function<void(const std::string& observer)> onControlPassed = [](const std::string&) {};
  // Called before a defect is named. Once it returns, all that other processes have found must be learnt.
  std::function<void()> takeTurn = [] {};
};

// Throws reports::Error, naming the baseline and the defect, for a pattern that triage cannot read.
void requireReadableDefects(const reports::Expectations& expectations, const std::string& baseline);

class Engine {
 public:
  Engine(Driver& driver, const EngineSettings& settings);
  ~Engine();

  // Fills in the GL strings, limits, extensions and framebuffer format.
  void describe(reports::Identity& identity);

  // Takes a name from caseCatalogue() or exploreCaseName(). The result has no findings.
  reports::CaseResult run(const std::string& name);
  // Runs the program of a failure or finding. Throws std::invalid_argument for a malformed or illegal one.
  reports::CaseResult replay(const std::string& program);

  // What triage starts from: a baseline's defects, and those that this run has found.
  void expect(reports::Expectations expectations);
  void learn(const reports::Finding& finding);
  // Spares the cases a control that has passed in another process.
  void trust(const std::string& observer);
  // As run(), with each failure put down to a finding.
  reports::CaseResult runAndTriage(const std::string& name);
  // The same in disposable children, for a case whose run or triage ended another process.
  reports::CaseResult investigate(const reports::CaseResult& ended, bool afterFailures);
  reports::Recheck recheck(const std::string& defect);

  // The main loop of a disposable child; returns when the parent hangs up.
  void serveSandbox();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace texcoord
