#include "harness/suite/case_order.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "harness/program/rules.h"

namespace texcoord {
namespace {

// The table of rules goes from what a query shows to what takes shaders and pixels, which is also from cheap
// to dear.
std::size_t latestRuleOf(const reports::CaseInfo& info) {
  std::size_t latest = 0;
  for (const std::string& id : info.rules)
    latest =
        std::max<std::size_t>(latest, std::ranges::find(allRules(), id, &RuleText::id) - allRules().begin());
  return latest;
}

}  // namespace

std::vector<std::string> inOrder(std::vector<reports::CaseInfo> cases, CaseOrder order) {
  std::vector<std::tuple<std::size_t, std::size_t, std::string>> keyed;
  std::map<std::string, std::size_t> taken;
  for (reports::CaseInfo& info : cases) {
    const std::size_t round = ++taken[info.name.substr(0, info.name.find('/'))];
    const std::size_t breadth = info.openEnded ? 2 : info.name.starts_with("Pipeline.") ? 1 : 0;
    const std::size_t tier = order == CaseOrder::BasicFirst           ? breadth
                             : info.name.starts_with("Search.Random") ? 0
                                                                      : round;
    keyed.emplace_back(tier, latestRuleOf(info), std::move(info.name));
  }
  std::ranges::sort(keyed);
  std::vector<std::string> names;
  names.reserve(keyed.size());
  for (auto& [tier, rule, name] : keyed) names.push_back(std::move(name));
  return names;
}

}  // namespace texcoord
