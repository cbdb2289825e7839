#include <cstdlib>

#include "harness/context/open.h"
#include "harness/platform/library.h"
#include "harness/platform/process.h"

namespace texcoord {
namespace {

// Whole names, never prefixes: reports get mailed around, and a CI job's environment holds secrets.
constexpr const char* kDriverVariables[] = {
    "AMD_DEBUG",
    "ANGLE_DEFAULT_PLATFORM",
    "DRAW_USE_LLVM",
    "DRI_PRIME",
    "EGL_PLATFORM",
    "GALLIUM_DRIVER",
    "GALLIUM_THREAD",
    "GALLIVM_PERF",
    "INTEL_DEBUG",
    "LIBGL_ALWAYS_INDIRECT",
    "LIBGL_ALWAYS_SOFTWARE",
    "LIBGL_DRIVERS_PATH",
    "LIBGL_ES",
    "LIBGL_GL",
    "LP_NATIVE_VECTOR_WIDTH",
    "LP_NUM_THREADS",
    "LP_PERF",
    "MESA_DEBUG",
    "MESA_EXTENSION_MAX_YEAR",
    "MESA_EXTENSION_OVERRIDE",
    "MESA_GLES_VERSION_OVERRIDE",
    "MESA_GLSL_VERSION_OVERRIDE",
    "MESA_GL_VERSION_OVERRIDE",
    "MESA_LOADER_DRIVER_OVERRIDE",
    "MESA_NO_ERROR",
    "VK_DRIVER_FILES",
    "VK_ICD_FILENAMES",
    "ZINK_DEBUG",
    "__EGL_VENDOR_LIBRARY_FILENAMES",
    "__GLX_VENDOR_LIBRARY_NAME",
    "__GL_THREADED_OPTIMIZATIONS",
    "__NV_PRIME_RENDER_OFFLOAD",
    "mesa_glthread",
};

}  // namespace

const char* apiName(Api api) { return api == Api::Gl ? "gl" : "gles1"; }

std::map<std::string, std::string> driverVariables() {
  std::map<std::string, std::string> variables;
  for (const char* name : kDriverVariables) {
    if (const char* value = std::getenv(name)) variables[name] = value;
  }
  return variables;
}

void identify(const OpenDriver& opened, reports::Identity& identity) {
  identity.backend = opened.options.backend;
  identity.device = opened.options.device;
  identity.api = apiName(opened.options.api);
  identity.software = opened.software;
  identity.system = platform::systemName();
  for (const platform::Module& module : platform::loadedDriverLibraries()) {
    identity.libraries.push_back({module.path, module.buildId});
  }
  identity.variables = driverVariables();
}

}  // namespace texcoord
