#include <algorithm>

#include "harness/observe/controls.h"
#include "harness/suite/case.h"
#include "harness/suite/case_runner.h"
#include "harness/suite/engine.h"

namespace texcoord {
namespace {

std::string whyUntested(const RuleText& rule) {
  if (rule.rule == Rule::Ctx4) return "It needs glXCopyContext, which none of OSMesa, EGL and GLFW offers.";
  const auto cites = [&](const CaseDefinition& definition) {
    return std::ranges::contains(definition.rules, rule.rule);
  };
  if (rule.category == RuleClass::Required || rule.category == RuleClass::Prerequisite ||
      std::ranges::any_of(allCases(), cites))
    return {};
  return "No outcome may be asserted; the cases keep clear of it.";
}

std::vector<Rule> prerequisitesOf(const Command& use) {
  if (use.op == Op::CheckError) return {Rule::Pre3};
  if (use.op == Op::Watch) return {Rule::Pre2, Rule::Pre4};
  return {use.op == Op::Query && use[field::raster] ? Rule::Pre4 : Rule::Pre1};
}

}  // namespace

std::vector<reports::CaseInfo> caseCatalogue() {
  std::vector<reports::CaseInfo> catalogue;
  for (const Control& control : allControls()) {
    reports::CaseInfo& info = catalogue.emplace_back(
        reports::CaseInfo{caseNameOf(control), "The observer works without any glMultiTexCoord call."});
    for (const Rule rule : prerequisitesOf(control.use)) info.rules.emplace_back(idOf(rule));
  }
  for (const CaseDefinition& definition : allCases()) {
    reports::CaseInfo& info =
        catalogue.emplace_back(reports::CaseInfo{definition.name, definition.description});
    info.openEnded = definition.openEnded;
    for (const Rule rule : definition.rules) info.rules.emplace_back(idOf(rule));
  }
  return catalogue;
}

std::vector<reports::RuleInfo> ruleCatalogue() {
  constexpr const char* kClasses[] = {"required", "undefined", "impl-defined", "prerequisite"};
  std::vector<reports::RuleInfo> catalogue;
  for (const RuleText& rule : allRules()) {
    catalogue.push_back({std::string(rule.id), std::string(rule.statement),
                         kClasses[static_cast<int>(rule.category)], std::string(rule.applies),
                         std::string(rule.source), whyUntested(rule)});
  }
  return catalogue;
}

std::vector<std::string> entryPointNames() {
  std::vector<std::string> names;
  for (const Setter& setter : allSetters()) {
    if (setter.hasTarget) names.emplace_back(setter.name);
  }
  return names;
}

}  // namespace texcoord
