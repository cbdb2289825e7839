// The supervisor's end of a worker.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/cli/options.h"
#include "harness/cli/protocol.h"
#include "harness/platform/child.h"

namespace texcoord {

// What came of a request. `ending` is set if the worker died; then `result` is the unshrunk one, if any.
struct Answer {
  std::optional<reports::CaseResult> result;
  std::optional<platform::Ending> ending;
};

// It dies with the thread that made it.
class WorkerProcess {
 public:
  // Waits until the worker has opened the one back end of `options`. Throws std::runtime_error if it cannot.
  explicit WorkerProcess(const Options& options);
  ~WorkerProcess();

  const reports::Identity& identity() const { return identity_; }
  bool usable() const { return usable_; }
  Answer ask(const Message<Request>& request);

 private:
  platform::Child child_;
  double timeoutSeconds_;
  reports::Identity identity_;
  bool usable_ = true;
};

// As eglDevices(), but a driver that crashes or hangs only makes it throw std::runtime_error.
std::vector<std::string> eglDevicesFromChild(const Options& options);

}  // namespace texcoord
