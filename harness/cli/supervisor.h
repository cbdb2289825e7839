// Runs cases in worker processes, so that a crash or a hang costs one case.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "harness/cli/options.h"
#include "harness/cli/worker_process.h"

namespace texcoord {

class Supervisor {
 public:
  // The supervisor calls these from many threads, but one call at a time.
  struct Work {
    std::function<std::optional<std::string>()> next;
    std::function<void(reports::CaseResult)> record;
  };

  // Chooses the back end. Throws std::runtime_error if there is no driver, or not the expected one.
  explicit Supervisor(Options options);

  const reports::Identity& identity() const { return identity_; }
  int jobs() const;
  // Says why the work was cut short; empty if all of it was done.
  std::string run(const Work& work);

 private:
  using Worker = std::unique_ptr<WorkerProcess>;

  void keepBusy(Worker worker, const Work& work);
  std::optional<reports::CaseResult> runCase(Worker& worker, const std::string& name);
  bool revive(Worker& worker);
  void stop(const std::string& reason);

  Options options_;
  reports::Identity identity_;
  Worker firstWorker_;
  std::recursive_mutex mutex_;
  int timeoutsInARow_ = 0;
  std::string cutShort_;
};

}  // namespace texcoord
