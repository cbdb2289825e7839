#include "reports/patterns.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "reports/error.h"
#include "reports/rows.h"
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

// No case name holds a quote, a separator or a "#", so outside brackets each ends the expression.
std::string_view expressionIn(std::string_view line) {
  line = trimmed(line, " \t,;\"'");
  int depth = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
    if (depth <= 0 && std::string_view(",;\t\"'#").find(c) != std::string_view::npos)
      return trimmed(line.substr(0, i));
  }
  return line;
}

}  // namespace

std::vector<std::string> parsePatterns(std::string_view text, std::string_view source) {
  std::vector<std::string> patterns;
  forEachRow(text, source, [&](const Row& row) {
    const std::string_view expression = expressionIn(row.text);
    if (!expression.empty()) requirePattern(patterns.emplace_back(cleanLine(expression)));
  });
  return patterns;
}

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
