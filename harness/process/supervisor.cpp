#include "harness/process/supervisor.h"

#include <fmt/format.h>

#include <chrono>

#include "harness/platform/process.h"
#include "reports/codec.h"
#include "reports/identity.h"
#include "reports/names.h"

namespace texcoord {
namespace {

using reports::CaseResult;
using reports::Status;

constexpr int kMostTimeoutsInARow = 5;

}  // namespace

Supervisor::Supervisor(WorkerPointer first, std::function<WorkerPointer()> start,
                       const reports::Expectations& expectations)
    : first_(std::move(first)),
      start_(std::move(start)),
      identity_(first_->identity()),
      briefing_{{Tag::Expect, reports::toJson(expectations)}} {}

void Supervisor::share(const reports::Finding& finding) {
  const std::lock_guard lock(mutex_);
  if (!finding.patterns.empty()) briefing_.push_back({Tag::Learn, reports::toJson(finding)});
}

void Supervisor::run(const Work& work, int jobs) {
  std::vector<std::jthread> threads;
  for (int i = 1; i < jobs; ++i) {
    threads.emplace_back([&] {
      WorkerPointer worker;
      keepBusy(worker, work);
    });
  }
  keepBusy(first_, work);
}

std::optional<reports::Recheck> Supervisor::recheck(const std::string& defect) {
  if (!revive(first_)) return stop("interrupted"), std::nullopt;
  const std::optional<std::string> answer = first_->ask({Tag::Recheck, defect}, [](const Message&) {});
  if (platform::stopRequested()) return stop("interrupted"), std::nullopt;
  using Result = reports::Recheck::Result;
  return reports::Recheck{defect, answer ? static_cast<Result>(std::stoi(*answer)) : Result::CannotRun};
}

void Supervisor::keepBusy(WorkerPointer& worker, const Work& work) {
  try {
    std::unique_lock lock(mutex_);
    while (const std::optional<std::string> name = work.next()) {
      const std::size_t ticket = *unfinished_.insert(tickets_++).first;
      lock.unlock();
      std::optional<CaseResult> result = runCase(worker, *name, ticket, work);
      lock.lock();
      if (!result) return stop("interrupted");
      finishCase(std::move(*result), work);
      unfinished_.erase(ticket);
      endTurn(ticket);
    }
  } catch (const std::exception& error) {
    stop(error.what());
  }
}

void Supervisor::finishCase(CaseResult result, const Work& work) {
  timeoutsInARow_ = result.status == Status::Timeout ? timeoutsInARow_ + 1 : 0;
  for (const reports::Finding& finding : result.findings) share(finding);
  result.untriaged = false;
  work.record(std::move(result));
  if (timeoutsInARow_ == kMostTimeoutsInARow) stop(fmt::format("{} timeouts in a row", kMostTimeoutsInARow));
}

// Gives nothing if the run was stopped first. The case then has no final result, and --resume runs it again.
std::optional<CaseResult> Supervisor::runCase(WorkerPointer& worker, const std::string& name,
                                              std::size_t ticket, const Work& work) {
  if (!revive(worker)) return std::nullopt;
  const auto start = std::chrono::steady_clock::now();
  std::optional<CaseResult> untriaged;
  const auto recordUntriaged = [&](CaseResult result) {
    result.untriaged = true;
    const std::lock_guard lock(mutex_);
    work.record(*(untriaged = std::move(result)));
  };
  // What the driver prints during triage only repeats what it printed in the case.
  const auto withOutput = [&](const std::string& json) {
    CaseResult result = reports::caseResultFromJson(json);
    const std::string printed = worker->takeOutput();
    worker->hasSeenFailures = worker->hasSeenFailures || reports::isFailure(result.status);
    result.output = untriaged ? untriaged->output : printed;
    return result;
  };
  const auto listen = [&](const Message& message) {
    if (message.tag == Tag::Untriaged) recordUntriaged(withOutput(message.text));
    if (message.tag == Tag::ControlPassed) {
      const std::lock_guard lock(mutex_);
      briefing_.push_back(message);
    }
    if (message.tag == Tag::WantTurn) grantTurn(*worker, ticket, work.ordered);
  };
  if (const auto done = worker->ask({Tag::Run, name}, listen)) return withOutput(*done);
  if (platform::stopRequested()) return std::nullopt;

  if (const platform::Ending& ending = worker->ending(); !untriaged) {
    recordUntriaged(
        {.name = name,
         .status = ending.timedOut ? Status::Timeout : Status::Crash,
         .seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
         .reason = ending.cause,
         .output = ending.output});
  }
  const Tag investigate = worker->hasSeenFailures ? Tag::InvestigateAfterFailures : Tag::Investigate;
  if (!revive(worker)) return std::nullopt;
  if (const auto done = worker->ask({investigate, reports::toJson(*untriaged)}, listen))
    return withOutput(*done);
  if (platform::stopRequested()) return std::nullopt;
  untriaged->output +=
      fmt::format("\nThe search for the shortest failing calls gave up: {}", worker->ending().cause);
  return untriaged;
}

// One worker at a time names defects, and knows all that were named before.
void Supervisor::grantTurn(Worker& worker, std::size_t ticket, bool ordered) {
  using namespace std::chrono_literals;
  std::unique_lock lock(mutex_);
  const auto isDue = [&] {
    return turn_.value_or(ticket) == ticket && (!ordered || *unfinished_.begin() == ticket);
  };
  // A signal handler asks for the stop, and cannot notify.
  while (!changed_.wait_for(lock, 50ms, isDue)) {
    if (platform::stopRequested()) return;
  }
  turn_ = ticket;
  brief(worker);
  worker.send({Tag::YourTurn});
}

void Supervisor::endTurn(std::size_t ticket) {
  if (turn_ == ticket) turn_.reset();
  changed_.notify_all();
}

void Supervisor::brief(Worker& worker) {
  const std::lock_guard lock(mutex_);
  while (worker.briefed < briefing_.size()) worker.send(briefing_[worker.briefed++]);
}

// Replaces a worker that is dead or worn. False if the run has to stop instead.
bool Supervisor::revive(WorkerPointer& worker) {
  if (platform::stopRequested()) return false;
  if (!worker || !worker->usable()) {
    worker.reset();
    try {
      worker = start_();
    } catch (const std::runtime_error& error) {
      return stop(platform::stopRequested() ? "interrupted" : fmt::format("no new worker: {}", error.what())),
             false;
    }
    if (const std::string difference = reports::driverDifference(identity_, worker->identity());
        !difference.empty())
      return stop("the driver changed during the run: " + difference), false;
  }
  brief(*worker);
  return true;
}

void Supervisor::stop(const std::string& reason) {
  const std::lock_guard lock(mutex_);
  if (cutShort_.empty()) cutShort_ = reason;
  platform::requestStop();
}

}  // namespace texcoord
