#include "harness/context/open.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>
#include <optional>
#include <set>

#include "harness/context/backends.h"
#include "harness/context/environment.h"
#include "harness/platform/library.h"

namespace texcoord {
namespace {

namespace fs = std::filesystem;

// Back ends of one interface reach the same drivers.
enum class Interface { Egl, WindowSystem, Osmesa };

struct Backend {
  const char* name;
  std::unique_ptr<Driver> (*open)(DriverOptions&);
  Interface interface;
};

constexpr Backend kBackends[] = {
    {"egl", openEgl, Interface::Egl},
    {"glfw", openGlfw, Interface::WindowSystem},
#ifdef TEXCOORD_HAS_GLX
    {"glx", openGlx, Interface::WindowSystem},
#endif
    {"osmesa", openOsmesa, Interface::Osmesa},
};

std::optional<Interface> interfaceOf(std::string_view file) {
  const platform::Conventions& system = platform::kConventions;
  if (file.starts_with(system.eglLibrary) || file.starts_with("libEGL_")) return Interface::Egl;
  if (file.starts_with(system.glLibrary) || file.starts_with("libGLX_")) return Interface::WindowSystem;
  if (file.starts_with(system.osmesaLibrary)) return Interface::Osmesa;
  return std::nullopt;
}

// Whoever puts a GL library before the system's means to test it, and other interfaces would pass it by.
struct Intent {
  std::set<Interface> interfaces;  // empty for any
  std::string origin;
};

Intent intentOf(const DriverOptions& options) {
  if (options.backend != "auto" || !options.library.empty() || !options.device.empty()) return {};
  for (const Override& place : libraryOverrides()) {
    Intent intent{.origin = place.origin};
    for (const std::string& file : place.files) {
      if (const auto interface = interfaceOf(file)) intent.interfaces.insert(*interface);
    }
    if (!intent.interfaces.empty()) return intent;
  }
  return {};
}

// A driver is several files, and the loader does not look for the others beside the first.
void requireOwnParts(const fs::path& library) {
  static constexpr const char* kParts[] = {"libEGL_", "libGLX_", "libgallium", "libglapi", "libnvidia"};
  if (!library.has_parent_path()) return;
  const std::vector<platform::Module> loaded = platform::loadedDriverLibraries();
  for (const platform::Module& module : loaded) {
    const std::string name = fs::path(module.path).filename().string();
    const fs::path own = library.parent_path() / name;
    if (std::ranges::none_of(kParts, [&](const char* part) { return name.starts_with(part); }) ||
        !fs::exists(own))
      continue;
    std::error_code gone;
    if (std::ranges::any_of(loaded, [&](const auto& each) { return fs::equivalent(own, each.path, gone); }))
      continue;
    throw ContextError(fmt::format("{} was loaded in the place of {}; put that folder on LD_LIBRARY_PATH",
                                   module.path, own.string()));
  }
}

}  // namespace

bool namesSoftware(std::string renderer) {
  static constexpr const char* kNames[] = {"llvmpipe", "softpipe", "lavapipe",    "swiftshader",  "swrast",
                                           "software", "mesa x11", "gdi generic", "basic render", "swr ("};
  for (char& c : renderer) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return std::ranges::any_of(kNames, [&](const char* name) { return renderer.find(name) != renderer.npos; });
}

bool hasExtension(const char* list, const char* name) {
  return list && fmt::format(" {} ", list).find(fmt::format(" {} ", name)) != std::string::npos;
}

std::string probeRenderer(Driver& driver) {
  constexpr unsigned kRenderer = 0x1F01;
  constexpr unsigned kVersion = 0x1F02;
  const auto context = driver.createContext({});
  context->makeCurrent();
  const auto getString = reinterpret_cast<const char* (*)(unsigned)>(driver.lookup("glGetString"));
  if (!getString) throw ContextError("the driver has no glGetString");
  const char* version = getString(kVersion);
  if (!version || !*version) throw ContextError("the context gives no GL_VERSION");
  if (driver.api() == Api::Gles1 && !std::string_view(version).starts_with("OpenGL ES")) {
    throw ContextError(fmt::format("the context is no OpenGL ES, but \"{}\"", version));
  }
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
  if (!options.device.empty() && backend->interface != Interface::Egl)
    throw ContextError("it takes no --device");
  OpenDriver opened{.options = options};
  opened.driver = backend->open(opened.options);
  opened.renderer = probeRenderer(*opened.driver);
  requireOwnParts(options.library);
  opened.software = backend->interface == Interface::Osmesa || namesSoftware(opened.renderer);
  return opened;
}

std::string chooseBackend(const DriverOptions& options,
                          const std::function<bool(const DriverOptions&)>& attempt) {
  const Intent intent = intentOf(options);
  const Backend* software = nullptr;
  std::set<Interface> opened;
  std::string reasons;
  for (const Backend& backend : kBackends) {
    if (options.backend != "auto" && options.backend != backend.name) continue;
    if (!intent.interfaces.empty() && !intent.interfaces.contains(backend.interface)) continue;
    if (opened.contains(backend.interface) || (backend.interface == Interface::Osmesa && software)) continue;
    DriverOptions one = options;
    one.backend = backend.name;
    try {
      if (!attempt(one) || !options.library.empty()) return backend.name;
      opened.insert(backend.interface);
      if (!software) software = &backend;
    } catch (const std::runtime_error& error) {
      reasons += fmt::format("\n  {}: {}", backend.name, error.what());
    }
  }
  if (software) return software->name;
  if (!intent.origin.empty()) {
    reasons +=
        fmt::format("\nOther back ends would pass by the library in {}; --backend chooses one all the same",
                    intent.origin);
  }
  throw ContextError("no GL context; tried:" + reasons);
}

OpenDriver openDriver(const DriverOptions& options) {
  std::map<std::string, OpenDriver> opened;
  const std::string chosen = chooseBackend(
      options, [&](const DriverOptions& one) { return (opened[one.backend] = openBackend(one)).software; });
  return std::move(opened[chosen]);
}

}  // namespace texcoord
