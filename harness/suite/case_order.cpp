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

bool canOnlyWarn(const reports::CaseInfo& info) {
  return std::ranges::all_of(info.rules, [](const std::string& id) {
    return std::ranges::find(allRules(), id, &RuleText::id)->category == RuleClass::Undefined;
  });
}

// Drivers keep shaders on disk, but compile what they make of fixed function and feedback in every context.
bool compilesAnew(const reports::CaseInfo& info) {
  return info.name.contains("FixedFunction") || info.name.contains("Feedback");
}

enum class Tier { Basic, FirstOfItsCheck, Rest, Compiling, Pipeline, Sequences, Undefined };

// `checks` holds those that already have a first case.
Tier tierOf(const reports::CaseInfo& info, CaseOrder order, std::set<std::string>& checks) {
  const bool random = info.name.starts_with("Search.Random");
  if (info.name.starts_with("Pipeline.")) return Tier::Pipeline;
  if (info.openEnded && (order == CaseOrder::BasicFirst || !random)) return Tier::Sequences;
  if (order == CaseOrder::BasicFirst || info.name == "Search.Random") return Tier::Basic;
  if (canOnlyWarn(info)) return Tier::Undefined;
  if (compilesAnew(info)) return Tier::Compiling;
  const bool first = checks.insert(info.name.substr(0, info.name.find('/'))).second;
  return first && !random ? Tier::FirstOfItsCheck : Tier::Rest;
}

}  // namespace

std::vector<std::string> inOrder(std::vector<reports::CaseInfo> cases, CaseOrder order) {
  std::vector<std::tuple<Tier, std::size_t, std::string>> keyed;
  std::set<std::string> checks;
  for (reports::CaseInfo& info : cases) {
    const Tier tier = tierOf(info, order, checks);
    keyed.emplace_back(tier, latestRuleOf(info), std::move(info.name));
  }
  std::ranges::sort(keyed);
  std::vector<std::string> names;
  names.reserve(keyed.size());
  for (auto& [tier, rule, name] : keyed) names.push_back(std::move(name));
  return names;
}

}  // namespace texcoord
