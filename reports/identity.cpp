#include "reports/identity.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "reports/text.h"

namespace texcoord::reports {
namespace {

std::string joined(const auto& items) { return fmt::format("{}", fmt::join(items, " ")); }

Facts distinguishingFacts(const Identity& identity) {
  std::set<std::string> builds;
  for (const auto& [path, buildId] : identity.libraries) {
    builds.insert(path.substr(path.find_last_of("/\\") + 1) + (buildId.empty() ? "" : "=" + buildId));
  }
  std::vector<std::string> variables;
  for (const auto& [name, value] : identity.variables) {
    if (value.find_first_of("/\\") == std::string::npos)
      variables.push_back(fmt::format("{}={}", name, value));
  }
  return {{"back end", identity.backend},
          {"API", identity.api},
          {"vendor", identity.vendor},
          {"renderer", identity.renderer},
          {"version", identity.version},
          {"number of sets", std::to_string(identity.sets)},
          {"number of units", std::to_string(identity.units)},
          {"framebuffer", identity.framebuffer},
          {"list of extensions", joined(identity.extensions)},
          {"build of the libraries", joined(builds)},
          {"list of driver variables", joined(variables)}};
}

}  // namespace

Facts describe(const Identity& identity) {
  Facts facts = {
      {"Label", identity.label},
      {"Renderer", identity.renderer + (identity.software ? " (software)" : " (hardware)")},
      {"Vendor", identity.vendor},
      {"Version", identity.version},
      {"GLSL", identity.shadingLanguage},
      {"Back end", identity.backend + (identity.device.empty() ? "" : ", " + identity.device)},
      {"API", identity.api},
      {"Limits", fmt::format("{} coordinate sets, {} fixed-function units", identity.sets, identity.units)},
      {"Framebuffer", identity.framebuffer},
      {"System", identity.system},
      {"Extensions", joined(identity.extensions)}};
  for (const auto& [path, buildId] : identity.libraries) {
    facts.emplace_back("Library", buildId.empty() ? path : fmt::format("{} (build {})", path, buildId));
  }
  for (const auto& [name, value] : identity.variables) {
    facts.emplace_back("Variable", fmt::format("{}={}", name, value));
  }
  std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
  for (auto& fact : facts) fact.second = cleanLine(fact.second);
  return facts;
}

std::string driverDifference(const Identity& first, const Identity& second) {
  return firstDifference(distinguishingFacts(first), distinguishingFacts(second));
}

std::string firstDifference(const Facts& first, const Facts& second) {
  for (std::size_t i = 0; i < first.size(); ++i) {
    if (first[i] == second.at(i)) continue;
    return fmt::format(R"(the {} differs: "{}" and "{}")", first[i].first, excerpt(first[i].second, 1000),
                       excerpt(second[i].second, 1000));
  }
  return {};
}

}  // namespace texcoord::reports
