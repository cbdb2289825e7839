#include "harness/context/prelude.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/context/environment.h"
#include "harness/platform/c_string.h"
#include "harness/platform/library.h"

namespace texcoord {
namespace {

using platform::cString;

// What the reader has set comes first, so that they can try a mended build.
constexpr char kAppend[] = R"(#include <unistd.h>
static int append(const char *name, const char *paths) {
  const char *old = getenv(name) ? getenv(name) : "";
  if (strlen(old) >= strlen(paths) && !strcmp(old + strlen(old) - strlen(paths), paths)) return 0;
  char *both = malloc(strlen(old) + strlen(paths) + 2);
  sprintf(both, "%s%s%s", old, *old ? ":" : "", paths);
  return !setenv(name, both, 1);
}
)";
constexpr char kRestart[] = R"(  /* The loader reads its variables only as a program starts. */
  if (!strcmp(library, {}) && ({}))
    return execl("/proc/self/exe", "reproducer", (char *)NULL), 0;
)";

}  // namespace

ReproducerPrelude completePrelude(ReproducerPrelude prelude, const DriverOptions& options) {
  std::string settings;
  std::vector<std::string> appends;
  for (const auto& [name, value] : driverVariables(options.variables)) {
    if (name != "LD_LIBRARY_PATH" && name != "LD_PRELOAD") {
      settings += fmt::format("  if (!getenv({})) putenv({});\n", cString(name),
                              cString(fmt::format("{}={}", name, value)));
    } else if (!value.empty() && platform::kConventions.loaderReadsVariables) {
      appends.push_back(fmt::format("append({}, {})", cString(name), cString(value)));
    }
  }
  if (!appends.empty()) {
    prelude.source += kAppend;
    settings += fmt::format(kRestart, cString(prelude.library), fmt::join(appends, " | "));
  }
  prelude.source = fmt::format(
      "{}{}static int open_driver(const char *library) {{\n{}  return open_library(library);\n}}\n",
      platform::kConventions.loaderSource, prelude.source, settings);
  prelude.compiler = platform::kConventions.compiler;
  if (prelude.linkFlags.empty()) prelude.linkFlags = platform::kConventions.loaderLinkFlags;
  return prelude;
}

}  // namespace texcoord
