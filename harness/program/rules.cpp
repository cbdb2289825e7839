#include "harness/program/rules.h"

namespace texcoord {

std::span<const RuleText> allRules() {
  static constexpr RuleText kRules[] = {
#define RULE(name, id, category, ...) {Rule::name, id, RuleClass::category, __VA_ARGS__},
#include "harness/program/rules.inc"
#undef RULE
  };
  return kRules;
}

std::string_view idOf(Rule rule) { return allRules()[static_cast<std::size_t>(rule)].id; }

}  // namespace texcoord
