#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace texcoord {

enum class Rule : std::uint8_t {
#define RULE(name, ...) name,
#include "harness/program/rules.inc"
#undef RULE
};

enum class RuleClass { Required, Undefined, ImplementationDefined, Prerequisite };

struct RuleText {
  Rule rule;
  std::string_view id;
  RuleClass category;
  std::string_view applies;
  std::string_view source;
  std::string_view statement;
};

std::span<const RuleText> allRules();
std::string_view idOf(Rule rule);

}  // namespace texcoord
