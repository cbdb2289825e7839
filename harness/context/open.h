// Choosing a back end and opening its driver.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "harness/context/driver.h"
#include "reports/result.h"

namespace texcoord {

struct DriverOptions {
  std::string backend = "auto";  // or one of backendNames()
  Api api = Api::Gl;
  std::string library;                 // empty for the system's
  std::string device;                  // one of eglDevices(), or "software"; empty for the best
  std::vector<std::string> variables;  // to record besides the known ones; see driverVariables()
};

struct OpenDriver {
  std::unique_ptr<Driver> driver;
  DriverOptions options;  // leave nothing to choice: they open this driver again
  std::string renderer;
  bool software = false;
};

// "gl" or "gles1"
const char* apiName(Api api);
// In order of preference.
std::vector<std::string> backendNames();
// "0", "1" and so on, "surfaceless" and "default", in order of preference. Throws ContextError.
std::vector<std::string> eglDevices(const DriverOptions& options);

// Opens the driver in this process and proves that it gives a working context; none is left current.
// Throws ContextError with a line for each attempt.
OpenDriver openDriver(const DriverOptions& options);

// One attempt of openDriver(), at the back end that `options` names. Throws std::runtime_error.
OpenDriver openBackend(const DriverOptions& options);
// The policy of openDriver(), for callers that make each attempt elsewhere. `attempt` opens one back end and
// says whether it is software, or throws std::runtime_error. The result is the name of the one to keep.
std::string chooseBackend(const DriverOptions& options,
                          const std::function<bool(const DriverOptions&)>& attempt);

// An X server resets when its last client leaves, and turns away those that come meanwhile. If these options
// may lead to the server, this keeps a connection to it for the life of the process, while workers come and
// go.
void holdXServer(const DriverOptions& options);

// Fills in all that needs no GL call but the label: back end, libraries, system and variables.
void identify(const OpenDriver& opened, reports::Identity& identity);

}  // namespace texcoord
