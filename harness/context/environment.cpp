#include "harness/context/environment.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "harness/platform/library.h"
#include "harness/platform/process.h"

namespace texcoord {
namespace {

namespace fs = std::filesystem;

// Reports get mailed around, and a CI job's environment holds secrets. So a prefix is listed only if
// drivers alone use it, which MESA_ is not.
constexpr std::string_view kSettings[] = {"AMD_DEBUG",
                                          "ANGLE_DEFAULT_PLATFORM",
                                          "ANGLE_FEATURE_OVERRIDES_*",
                                          "ASAHI_MESA_DEBUG",
                                          "DRAW_*",
                                          "DRI_PRIME",
                                          "EGL_DRIVER",
                                          "EGL_PLATFORM",
                                          "ETNA_MESA_DEBUG",
                                          "FD_MESA_DEBUG",
                                          "GALLIUM_*",
                                          "GALLIVM_*",
                                          "INTEL_DEBUG",
                                          "LIBGL_*",
                                          "LIMA_DEBUG",
                                          "LP_DEBUG",
                                          "LP_NATIVE_VECTOR_WIDTH",
                                          "LP_NUM_THREADS",
                                          "LP_PERF",
                                          "MESA_CODEGEN",
                                          "MESA_D3D12_DEFAULT_ADAPTER_NAME",
                                          "MESA_DEBUG",
                                          "MESA_EXTENSION_MAX_YEAR",
                                          "MESA_EXTENSION_OVERRIDE",
                                          "MESA_GLES_VERSION_OVERRIDE",
                                          "MESA_GLSL",
                                          "MESA_GLSL_VERSION_OVERRIDE",
                                          "MESA_GL_VERSION_OVERRIDE",
                                          "MESA_LOADER_DRIVER_OVERRIDE",
                                          "MESA_NO_*",
                                          "MESA_TEX_PROG",
                                          "MESA_TNL_PROG",
                                          "MESA_VK_DEVICE_SELECT",
                                          "NIR_DEBUG",
                                          "NOUVEAU_USE_ZINK",
                                          "PAN_MESA_DEBUG",
                                          "R600_DEBUG",
                                          "RADEON_DEBUG",
                                          "SOFTPIPE_*",
                                          "ST_DEBUG",
                                          "TEXCOORD_EMULATOR",
                                          "V3D_DEBUG",
                                          "VC4_DEBUG",
                                          "VIRGL_DEBUG",
                                          "VTEST_SOCKET_NAME",
                                          "ZINK_DEBUG",
                                          "ZINK_DESCRIPTORS",
                                          "__EGL_*",
                                          "__GLX_*",
                                          "__GL_*",
                                          "__NV_PRIME_*",
                                          "mesa_glthread",
                                          "mesa_no_error"};
constexpr std::string_view kPathLists[] = {"DRIRC_CONFIGDIR",
                                           "GBM_BACKENDS_PATH",
                                           "LD_LIBRARY_PATH",
                                           "LD_PRELOAD",
                                           "LIBGL_DRIVERS_PATH",
                                           "QEMU_LD_PREFIX",
                                           "VK_ADD_DRIVER_FILES",
                                           "VK_DRIVER_FILES",
                                           "VK_ICD_FILENAMES",
                                           "__EGL_VENDOR_LIBRARY_DIRS",
                                           "__EGL_VENDOR_LIBRARY_FILENAMES"};
constexpr std::string_view kSecretWords[] = {"AUTH", "CREDENTIAL", "JWT", "KEY", "PASS", "SECRET", "TOKEN"};

bool listed(const auto& patterns, std::string_view name) {
  const bool secret =
      std::ranges::any_of(kSecretWords, [&](auto word) { return name.find(word) != name.npos; });
  return std::ranges::any_of(patterns, [&](std::string_view pattern) {
    if (!pattern.ends_with('*')) return name == pattern;
    return !secret && name.starts_with(pattern.substr(0, pattern.size() - 1));
  });
}

// LD_PRELOAD also splits at spaces and searches for a bare name. In the others an empty entry is this folder.
std::vector<std::string> absolutePaths(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  if (!value || !*value) return {};
  const bool preload = name == "LD_PRELOAD";
  std::vector<std::string> paths(1);
  for (const char each : std::string_view(value)) {
    if (each == platform::kConventions.pathSeparator || (preload && each == ' ')) {
      paths.emplace_back();
    } else {
      paths.back() += each;
    }
  }
  if (name != "LD_LIBRARY_PATH") std::erase(paths, "");
  for (std::string& path : paths) {
    if (path.starts_with('$') || (preload && !fs::path(path).has_parent_path())) continue;
    path = fs::absolute(path.empty() ? "." : path).string();
  }
  return paths;
}

}  // namespace

Variables driverVariables(const std::vector<std::string>& further) {
  const std::string_view separator(&platform::kConventions.pathSeparator, 1);
  Variables variables;
  for (const auto& [name, value] : platform::environment()) {
    if (listed(kPathLists, name)) {
      variables[name] = fmt::format("{}", fmt::join(absolutePaths(name), separator));
    } else if (listed(kSettings, name) || listed(further, name)) {
      variables[name] = value;
    }
  }
  return variables;
}

std::vector<Override> libraryOverrides() {
  std::vector<Override> overrides = {{"LD_PRELOAD"}};
  for (const fs::path file : absolutePaths("LD_PRELOAD"))
    overrides[0].files.push_back(file.filename().string());
  for (const std::string& folder : absolutePaths("LD_LIBRARY_PATH")) {
    overrides.push_back({"LD_LIBRARY_PATH's " + folder});
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
      overrides.back().files.push_back(entry.path().filename().string());
    }
  }
  return overrides;
}

}  // namespace texcoord
