#include "harness/cli/worker_process.h"

#include <iterator>
#include <sstream>

namespace texcoord {

std::vector<std::string> eglDevicesFromChild(const Options& options) {
  platform::Child child(childArguments(kDevicesRole, options));
  std::istringstream names(awaitReady(child, options.timeoutSeconds));
  return {std::istream_iterator<std::string>(names), {}};
}

}  // namespace texcoord
