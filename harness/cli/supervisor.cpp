#include "harness/cli/supervisor.h"

#include <fmt/format.h>

#include <chrono>
#include <map>
#include <thread>

#include "harness/platform/process.h"
#include "reports/codec.h"
#include "reports/identity.h"

namespace texcoord {
namespace {

using reports::CaseResult;
using reports::Status;

constexpr int kMostTimeoutsInARow = 5;

}  // namespace

Supervisor::Supervisor(Options options) : options_(std::move(options)) {
  std::map<std::string, Worker> started;
  options_.driver.backend = chooseBackend(options_.driver, [&](const DriverOptions& driver) {
    Options attempt = options_;
    attempt.driver = driver;
    return (started[driver.backend] = std::make_unique<WorkerProcess>(attempt))->identity().software;
  });
  firstWorker_ = std::move(started[options_.driver.backend]);
  identity_ = firstWorker_->identity();
  const std::string objection = driverObjection(options_, identity_.renderer, identity_.software);
  if (!objection.empty()) throw std::runtime_error(objection);
}

int Supervisor::jobs() const {
  if (options_.jobs > 0) return options_.jobs;
  return identity_.software && !options_.trace ? platform::usableCores() : 1;
}

std::string Supervisor::run(const Work& work) {
  {
    std::vector<std::jthread> threads;
    for (int i = 1; i < jobs(); ++i) threads.emplace_back([&] { keepBusy(nullptr, work); });
    keepBusy(std::move(firstWorker_), work);
  }
  return cutShort_;
}

void Supervisor::keepBusy(Worker worker, const Work& work) {
  try {
    std::unique_lock lock(mutex_);
    while (const std::optional<std::string> name = work.next()) {
      lock.unlock();
      std::optional<CaseResult> result = runCase(worker, *name);
      lock.lock();
      if (!result) return stop("interrupted");
      timeoutsInARow_ = result->status == Status::Timeout ? timeoutsInARow_ + 1 : 0;
      work.record(std::move(*result));
      if (timeoutsInARow_ == kMostTimeoutsInARow)
        stop(fmt::format("{} timeouts in a row", kMostTimeoutsInARow));
    }
  } catch (const std::exception& error) {
    stop(error.what());
  }
}

// Gives nothing if the run was stopped first. The case then has no result, and --resume runs it again.
std::optional<CaseResult> Supervisor::runCase(Worker& worker, const std::string& name) {
  if (!revive(worker)) return std::nullopt;
  const auto start = std::chrono::steady_clock::now();
  Answer answer = worker->ask({Request::Run, name});
  if (!answer.ending) return std::move(answer.result);
  if (platform::stopRequested()) return std::nullopt;

  const Request followUp = answer.result ? Request::ShrinkIsolated : Request::Investigate;
  CaseResult result = answer.result.value_or(
      CaseResult{.name = name,
                 .status = answer.ending->timedOut ? Status::Timeout : Status::Crash,
                 .seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
                 .reason = answer.ending->cause,
                 .output = answer.ending->output});
  if (!revive(worker)) return result;  // the likely cause of a lost GPU is the result most worth keeping
  answer = worker->ask({followUp, reports::toJson(result)});
  if (!answer.ending) return std::move(answer.result);
  if (platform::stopRequested()) return std::nullopt;
  result.output +=
      fmt::format("\nThe search for the shortest failing calls gave up: {}", answer.ending->cause);
  return result;
}

// Replaces a worker that is dead or worn. False if the run has to stop instead.
bool Supervisor::revive(Worker& worker) {
  if (platform::stopRequested()) return false;
  if (worker && worker->usable()) return true;
  worker.reset();
  try {
    worker = std::make_unique<WorkerProcess>(options_);
    const std::string difference = reports::driverDifference(identity_, worker->identity());
    if (difference.empty()) return true;
    stop("the driver changed during the run: " + difference);
  } catch (const std::runtime_error& error) {
    stop(platform::stopRequested() ? "interrupted" : fmt::format("no new worker: {}", error.what()));
  }
  return false;
}

void Supervisor::stop(const std::string& reason) {
  const std::lock_guard lock(mutex_);
  if (cutShort_.empty()) cutShort_ = reason;
  platform::requestStop();
}

}  // namespace texcoord
