// Children of this program that open the driver which the options name.
#pragma once

#include "harness/cli/options.h"
#include "harness/process/worker.h"

namespace texcoord {

struct WorkerProcess : Worker {
  explicit WorkerProcess(const Options& options)
      : Worker(childArguments(kWorkerRole, options), options.timeoutSeconds, options.trace) {}
};

// Asks a child, since the driver may crash at it. Throws std::runtime_error.
std::vector<std::string> eglDevicesFromChild(const Options& options);

}  // namespace texcoord
