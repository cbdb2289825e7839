#include "harness/cli/info.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <future>

#include "harness/cli/google_test.h"
#include "harness/cli/worker_process.h"
#include "reports/error.h"
#include "reports/identity.h"
#include "reports/text.h"

namespace texcoord {
namespace {

struct Probe {
  DriverOptions driver;
  std::optional<reports::Identity> identity;
  std::string failure;
};

std::future<Probe> startProbe(const Options& options) {
  return std::async(std::launch::async, [options] {
    try {
      Probe probe{options.driver, WorkerProcess(options).identity()};
      probe.driver.device = probe.identity->device;
      return probe;
    } catch (const std::runtime_error& error) {
      return Probe{options.driver, std::nullopt, error.what()};
    }
  });
}

std::vector<std::string> devicesToProbe(const Options& options) {
  if (options.driver.backend != "egl" || !options.driver.device.empty()) return {options.driver.device};
  try {
    std::vector<std::string> devices = eglDevicesFromChild(options);
    devices.insert(devices.begin(), "");  // whichever the back end prefers
    return devices;
  } catch (const std::runtime_error&) {
    return {""};  // the probe fails in the same way, and reports it
  }
}

// In order of preference. A probe that found a driver names its device.
std::vector<Probe> probeAll(const Options& options) {
  std::vector<std::future<Probe>> running;
  for (const std::string& backend : backendNames()) {
    if (options.driver.backend != "auto" && options.driver.backend != backend) continue;
    Options one = options;
    one.driver.backend = backend;
    for (const std::string& device : devicesToProbe(one)) {
      one.driver.device = device;
      running.push_back(startProbe(one));
    }
  }
  std::vector<Probe> probes;
  probes.reserve(running.size());
  for (std::future<Probe>& probe : running) probes.push_back(probe.get());
  return probes;
}

std::string title(const DriverOptions& driver) {
  return fmt::format("--backend {}{}{}", driver.backend, driver.device.empty() ? "" : " --device ",
                     reports::cleanLine(driver.device));
}

void print(const Probe& probe) {
  fmt::print("{}\n", title(probe.driver));
  const reports::Facts facts =
      probe.identity ? reports::describe(*probe.identity) : reports::Facts{{"Unavailable", probe.failure}};
  for (const auto& [label, value] : facts) fmt::print("  {:<17} {}\n", label, reports::cleanLine(value));
  fmt::print("\n");
}

Probe firstWorking(const std::vector<Probe>& probes, const std::string& backend) {
  const auto found = std::ranges::find_if(
      probes, [&](const Probe& probe) { return probe.driver.backend == backend && probe.identity; });
  if (found == probes.end()) throw std::runtime_error("unavailable");
  return *found;
}

}  // namespace

int showDrivers(const Options& options) {
  const std::vector<Probe> probes = probeAll(options);
  for (auto probe = probes.begin(); probe != probes.end(); ++probe) {
    // Where devices follow, the first of a back end only shows which of them it prefers.
    const bool first = probe == probes.begin() || probe[-1].driver.backend != probe->driver.backend;
    const bool last = probe + 1 == probes.end() || probe[1].driver.backend != probe->driver.backend;
    if (!first || last) print(*probe);
  }
  std::fflush(stdout);
  const Probe chosen = firstWorking(probes, chooseBackend(options.driver, [&](const DriverOptions& driver) {
                                      return firstWorking(probes, driver.backend).identity->software;
                                    }));
  const std::string objection =
      driverObjection(options, chosen.identity->renderer, chosen.identity->software);
  if (!objection.empty()) throw std::runtime_error(objection);
  fmt::print("`run` would use {}\n", title(chosen.driver));
  return reports::kExitExpected;
}

int listCases(const Options& options) {
  const std::vector<reports::CaseInfo> catalogue = caseCatalogue();
  for (const reports::CaseInfo& info : selectCases(options, catalogue).cases) {
    fmt::print("{} {}\n", info.name, fmt::join(info.rules, " "));
  }
  return reports::kExitExpected;
}

}  // namespace texcoord
