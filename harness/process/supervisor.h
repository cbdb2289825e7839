// Hands cases to workers, and outlives whatever the driver does to them.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <set>

#include "harness/process/worker.h"
#include "reports/expectations.h"

namespace texcoord {

// The supervisor calls these from several threads, one at a time.
struct Work {
  std::function<std::optional<std::string>()> next;
  // An untriaged result is followed by the case's final one, unless the run is stopped first.
  std::function<void(reports::CaseResult)> record;
  // Defects are then named in the order of the cases, so that names do not depend on the number of jobs.
  bool ordered = true;
};

class Supervisor {
 public:
  using WorkerPointer = std::shared_ptr<Worker>;

  // `start` makes further workers, for the same driver as the first.
  Supervisor(WorkerPointer first, std::function<WorkerPointer()> start,
             const reports::Expectations& expectations);

  // Tells every worker of a finding.
  void share(const reports::Finding& finding);
  void run(const Work& work, int jobs);
  // Nothing once the run has been stopped.
  std::optional<reports::Recheck> recheck(const std::string& defect);

  void stop(const std::string& reason);
  // Why the run was stopped; empty if it was not.
  const std::string& cutShort() const { return cutShort_; }

 private:
  void keepBusy(WorkerPointer& worker, const Work& work);
  std::optional<reports::CaseResult> runCase(WorkerPointer& worker, const std::string& name,
                                             std::size_t ticket, const Work& work);
  void grantTurn(Worker& worker, std::size_t ticket, bool ordered);
  void finishCase(reports::CaseResult result, const Work& work);
  void endTurn(std::size_t ticket);
  void brief(Worker& worker);
  bool revive(WorkerPointer& worker);

  WorkerPointer first_;
  std::function<WorkerPointer()> start_;
  reports::Identity identity_;

  std::recursive_mutex mutex_;
  std::condition_variable_any changed_;
  std::vector<Message> briefing_;
  std::size_t tickets_ = 0;
  std::set<std::size_t> unfinished_;
  std::optional<std::size_t> turn_;
  int timeoutsInARow_ = 0;
  std::string cutShort_;
};

}  // namespace texcoord
