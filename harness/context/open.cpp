#include "harness/context/open.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "harness/context/backends.h"

namespace texcoord {
namespace {

struct Backend {
  const char* name;
  std::unique_ptr<Driver> (*open)(DriverOptions&);
  bool hasDevices = false;
  bool alwaysSoftware = false;
};

constexpr Backend kBackends[] = {
    {.name = "egl", .open = openEgl, .hasDevices = true},
    {.name = "glfw", .open = openGlfw},
    {.name = "osmesa", .open = openOsmesa, .alwaysSoftware = true},
};

// Also finds a software renderer beneath a layer: "zink (llvmpipe ...)", "virgl (LLVMPIPE ...)".
bool namesSoftware(std::string renderer) {
  static constexpr const char* kNames[] = {"llvmpipe", "softpipe", "lavapipe",    "swiftshader",  "swrast",
                                           "software", "mesa x11", "gdi generic", "basic render", "swr ("};
  for (char& c : renderer) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return std::ranges::any_of(kNames, [&](const char* name) { return renderer.find(name) != renderer.npos; });
}

}  // namespace

std::string probeRenderer(Driver& driver) {
  constexpr unsigned kRenderer = 0x1F01;
  constexpr unsigned kVersion = 0x1F02;
  const auto context = driver.createContext({});
  context->makeCurrent();
  const auto getString = reinterpret_cast<const char* (*)(unsigned)>(driver.lookup("glGetString"));
  if (!getString) throw ContextError("the driver has no glGetString");
  const char* version = getString(kVersion);
  if (!version || !*version) throw ContextError("the context gives no GL_VERSION");
  const char* renderer = getString(kRenderer);
  return renderer ? renderer : "";
}

std::vector<std::string> backendNames() {
  std::vector<std::string> names;
  for (const Backend& backend : kBackends) names.emplace_back(backend.name);
  return names;
}

OpenDriver openBackend(const DriverOptions& options) {
  const Backend* backend =
      std::ranges::find_if(kBackends, [&](const Backend& each) { return each.name == options.backend; });
  if (backend == std::end(kBackends)) throw ContextError(options.backend + " is no back end");
  if (!options.device.empty() && !backend->hasDevices) throw ContextError("it takes no --device");
  OpenDriver opened{.options = options};
  opened.driver = backend->open(opened.options);
  opened.renderer = probeRenderer(*opened.driver);
  opened.software = backend->alwaysSoftware || namesSoftware(opened.renderer);
  return opened;
}

std::string chooseBackend(const DriverOptions& options,
                          const std::function<bool(const DriverOptions&)>& attempt) {
  std::string software;
  std::string reasons;
  for (const Backend& backend : kBackends) {
    if (options.backend != "auto" && options.backend != backend.name) continue;
    if (backend.alwaysSoftware && !software.empty()) continue;
    DriverOptions one = options;
    one.backend = backend.name;
    try {
      if (!attempt(one) || !options.library.empty()) return backend.name;
      if (software.empty()) software = backend.name;
    } catch (const std::runtime_error& error) {
      reasons += fmt::format("\n  {}: {}", backend.name, error.what());
    }
  }
  if (software.empty()) throw ContextError("no GL context; tried:" + reasons);
  return software;
}

OpenDriver openDriver(const DriverOptions& options) {
  std::map<std::string, OpenDriver> opened;
  const std::string chosen = chooseBackend(
      options, [&](const DriverOptions& one) { return (opened[one.backend] = openBackend(one)).software; });
  return std::move(opened[chosen]);
}

}  // namespace texcoord
