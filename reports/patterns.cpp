#include "reports/patterns.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "reports/error.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

std::unique_ptr<RE2> compile(const std::string& pattern) {
  auto compiled = std::make_unique<RE2>(pattern, RE2::Quiet);
  if (!compiled->ok()) {
    throw Error(
        fmt::format("\"{}\" is not a regular expression: {}", excerpt(pattern), excerpt(compiled->error())));
  }
  return compiled;
}

}  // namespace

void requirePattern(const std::string& pattern) { compile(pattern); }

Patterns::Patterns(const std::vector<std::string>& patterns) {
  for (const std::string& pattern : patterns) compiled_.push_back(compile(pattern));
}

Patterns::~Patterns() = default;

bool Patterns::match(const std::string& name) const {
  return std::ranges::any_of(compiled_,
                             [&](const auto& pattern) { return RE2::PartialMatch(name, *pattern); });
}

}  // namespace texcoord::reports
