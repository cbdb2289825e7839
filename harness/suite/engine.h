// What the command line needs of the suite: its cases, and running them against a driver in this process.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/context/driver.h"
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
  // Called between the steps of long work, so that a timeout measures a silent driver, not our search.
  std::function<void()> onProgress;
};

class Engine {
 public:
  Engine(Driver& driver, EngineSettings settings);
  ~Engine();

  // Fills in the GL strings, limits, extensions and framebuffer format.
  void describe(reports::Identity& identity);

  // Takes a name from caseCatalogue() or exploreCaseName(). The result has no findings yet.
  reports::CaseResult run(const std::string& name);
  // Runs the program of a failure or finding. Throws std::invalid_argument for a malformed or illegal one.
  reports::CaseResult replay(const std::string& program);

  // Shrinks the failures of a result into findings. This may crash the driver; then call it again in a
  // new process with `isolated`, which makes every GL call in disposable children.
  void shrink(reports::CaseResult& result, bool isolated);
  // Takes a Crash or Timeout with only its name, status, reason and output, and finds the calls that
  // cause it, in disposable children. If the cause is an observer's control, the result becomes a Skip.
  void investigate(reports::CaseResult& result);

  // The main loop of a disposable child; returns when the parent hangs up.
  void serveSandbox();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace texcoord
