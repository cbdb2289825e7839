#include "harness/suite/case_order.h"

#include <algorithm>
#include <set>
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

std::size_t tierOf(const reports::CaseInfo& info, CaseOrder order, bool firstOfItsCheck) {
  const bool random = info.name.starts_with("Search.Random");
  if (info.name.starts_with("Pipeline.")) return 3;
  if (info.openEnded && (order == CaseOrder::BasicFirst || !random)) return 4;
  if (order == CaseOrder::BasicFirst || info.name == "Search.Random") return 0;
  return firstOfItsCheck ? 1 : 2;
}

}  // namespace

std::vector<std::string> inOrder(std::vector<reports::CaseInfo> cases, CaseOrder order) {
  std::vector<std::tuple<std::size_t, std::size_t, std::string>> keyed;
  std::set<std::string> checks;
  for (reports::CaseInfo& info : cases) {
    const bool firstOfItsCheck = checks.insert(info.name.substr(0, info.name.find('/'))).second;
    const std::size_t tier = tierOf(info, order, firstOfItsCheck);
    keyed.emplace_back(tier, latestRuleOf(info), std::move(info.name));
  }
  std::ranges::sort(keyed);
  std::vector<std::string> names;
  names.reserve(keyed.size());
  for (auto& [tier, rule, name] : keyed) names.push_back(std::move(name));
  return names;
}

}  // namespace texcoord
