#include "harness/suite/case.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace texcoord {
namespace {

std::vector<void (*)(Suite&)>& definers() {
  static std::vector<void (*)(Suite&)> all;
  return all;
}

std::vector<Rule> withRulesOf(const Setter& setter, std::vector<Rule> rules) {
  rules.push_back(setter.existenceRule());
  if (setter.type == Type::Half) rules.push_back(Rule::Hlf1);
  if (setter.type == Type::Fixed) rules.push_back(Rule::Fix1);
  if (setter.feature == Feature::FixedPoint) rules.push_back(Rule::Ep5);
  if (setter.type == Type::Byte) rules.push_back(Rule::Byt1);
  if (setter.type == Type::Packed) rules.push_back(Rule::Pck1);
  std::ranges::sort(rules);
  rules.erase(std::unique(rules.begin(), rules.end()), rules.end());
  return rules;
}

}  // namespace

std::vector<int> upTo(int count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

void Case::check(std::string label, Phrase program) {
  subcases.push_back({Subcase::Kind::Check, std::move(label), std::move(program)});
}

void Case::checkEachSet(const std::string& prefix, const std::function<Program(int)>& program) {
  for (const int set : sets())
    check(fmt::format("{}{}set{}", prefix, prefix.empty() ? "" : "-", set), program(set));
}

void Case::record(Rule rule, std::string text, Phrase program) {
  subcases.push_back({Subcase::Kind::Record, fmt::format("record{}", subcases.size()), std::move(program),
                      rule, std::move(text)});
}

void Case::probe(std::string label, Rule rule, Phrase program) {
  subcases.push_back({Subcase::Kind::Probe, std::move(label), std::move(program), rule});
}

void Case::search(const View& view, std::string_view letters, int length, std::string prefix) {
  subcases.push_back({.kind = Subcase::Kind::Search,
                      .label = fmt::format("{}{}", view.name, length),
                      .space = {view, letters, length, std::move(prefix)}});
}

bool Case::require(bool present, std::string_view what) {
  if (!present) lack = what;
  return present;
}

void Suite::add(std::string name, std::vector<Rule> rules, std::string description,
                std::function<void(Case&)> body) {
  cases.push_back({std::move(name), std::move(rules), std::move(description), std::move(body)});
}

void Suite::add(const std::string& name, const std::vector<Rule>& rules, const std::string& description,
                SetterFilter filter, const std::function<void(Case&, const Setter&)>& body) {
  for (const Setter& setter : allSetters()) {
    if (!filter(setter)) continue;
    const auto bodyFor = [body, &setter](Case& c) {
      if (c.require(setter.feature)) body(c, setter);
    };
    cases.push_back({fmt::format("{}/{}", name, setter.shortName()), withRulesOf(setter, rules), description,
                     bodyFor, &setter});
  }
}

Cases::Cases(void (*define)(Suite&)) { definers().push_back(define); }

const std::vector<CaseDefinition>& allCases() {
  static const std::vector<CaseDefinition> kCases = [] {
    Suite suite;
    for (const auto define : definers()) define(suite);
    std::ranges::sort(suite.cases, {}, &CaseDefinition::name);
    return std::move(suite.cases);
  }();
  return kCases;
}

}  // namespace texcoord
