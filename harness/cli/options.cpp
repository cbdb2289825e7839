#include "harness/cli/options.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "harness/context/environment.h"
#include "harness/platform/process.h"
#include "reports/text.h"

namespace texcoord {
namespace {

std::vector<std::string> withDriverArguments(std::vector<std::string> words, const Options& options) {
  const DriverOptions& driver = options.driver;
  words.insert(words.end(), {"--backend", driver.backend});
  if (driver.api != Api::Gl) words.insert(words.end(), {"--api", apiName(driver.api)});
  if (!driver.library.empty()) words.insert(words.end(), {"--library", driver.library});
  if (!driver.device.empty()) words.insert(words.end(), {"--device", driver.device});
  for (const std::string& name : driver.variables) words.insert(words.end(), {"--variable", name});
  if (options.seed != kDefaultSeed) words.insert(words.end(), {"--seed", std::to_string(options.seed)});
  return words;
}

}  // namespace

std::vector<std::string> childArguments(const char* role, const Options& options) {
  std::vector<std::string> words = withDriverArguments({role}, options);
  words.insert(words.end(), {"--timeout", fmt::format("{}", options.timeoutSeconds)});
  if (options.trace) words.emplace_back("--trace");
  return words;
}

std::string rerunCommand(const Options& options) {
  return platform::shellCommand(withDriverArguments(platform::selfCommand(), options),
                                driverVariables(options.driver.variables));
}

EngineSettings engineSettings(Options options, const OpenDriver& opened) {
  options.driver = opened.options;
  return {.seed = options.seed,
          .timeoutSeconds = options.timeoutSeconds,
          .trace = options.trace,
          .subcase = options.subcase,
          .command = rerunCommand(options),
          .sandboxArguments = childArguments(kSandboxRole, options)};
}

std::string driverObjection(const Options& options, const std::string& renderer, bool software) {
  const std::string name = reports::cleanLine(renderer);
  if (!RE2::PartialMatch(name, options.expectRenderer)) {
    return fmt::format("the renderer is \"{}\", which does not match --expect-renderer \"{}\"", name,
                       options.expectRenderer);
  }
  if (options.requireHardware && software) {
    return fmt::format("the renderer is \"{}\", which is software, and --require-hardware was given", name);
  }
  return {};
}

std::string driverSummary(const std::string& backend, const std::string& renderer, bool software) {
  return fmt::format("{} through {} ({})", reports::cleanLine(renderer), backend,
                     software ? "software" : "hardware");
}

}  // namespace texcoord
