// The supervisor's handle on a process that has the driver loaded.
#pragma once

#include <functional>
#include <optional>

#include "harness/platform/child.h"
#include "harness/process/protocol.h"
#include "reports/result.h"

namespace texcoord {

// The text of a new child's Ready. Throws std::runtime_error, saying why there was none.
std::string awaitReady(platform::Child& child, double timeoutSeconds);

class Worker {
 public:
  // Throws std::runtime_error if the driver does not open.
  Worker(const std::vector<std::string>& arguments, double timeoutSeconds, bool echo);
  ~Worker();

  const reports::Identity& identity() const { return identity_; }
  bool usable() const { return usable_; }

  void send(const Message& message) { child_.send(message.line()); }
  // Passes on each reply up to Done, whose text it returns; nothing if the worker died or hung instead.
  std::optional<std::string> ask(const Message& request, const std::function<void(const Message&)>& listen);
  const platform::Ending& ending() const { return ending_; }
  std::string takeOutput() { return child_.takeOutput(); }

  // How many messages of the supervisor's briefing it has had.
  std::size_t briefed = 0;
  bool hasSeenFailures = false;

 private:
  platform::Child child_;
  double timeoutSeconds_;
  reports::Identity identity_;
  platform::Ending ending_;
  bool usable_ = true;
};

}  // namespace texcoord
