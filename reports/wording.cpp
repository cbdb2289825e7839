#include "reports/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "reports/names.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

constexpr std::size_t kMostCalls = 16;
constexpr std::size_t kMostOutputLines = 6;

std::string disagreement(const auto& failure) {
  std::string text;
  const std::vector<std::string>& calls = failure.calls;
  // The last calls are the ones nearest the fault.
  const std::size_t first = calls.size() - std::min(calls.size(), kMostCalls);
  if (first > 0) text += fmt::format("      /* {} */\n", counted(first, "earlier call"));
  for (std::size_t i = first; i < calls.size(); ++i) text += fmt::format("      {}\n", excerpt(calls[i]));
  return text + field("checked", excerpt(failure.what)) + field("expected", excerpt(failure.expected)) +
         field("observed", excerpt(failure.observed));
}

std::string ruleText(const Header& header, const std::string& id) {
  const auto rule = std::ranges::find(header.rules, id, &RuleInfo::id);
  return rule == header.rules.end() ? id : id + ": " + excerpt(rule->statement, 300);
}

std::string firstLines(std::string_view output) {
  const std::vector<std::string_view> lines = split(output, "\n");
  std::string text;
  for (std::size_t i = 0; i < std::min(lines.size(), kMostOutputLines); ++i) {
    text += field(i == 0 ? "output" : "", excerpt(lines[i]));
  }
  return lines.size() > kMostOutputLines ? text + field("", "...") : text;
}

}  // namespace

std::string field(std::string_view label, std::string_view value) {
  return value.empty() ? "" : fmt::format("    {:<11}{}\n", label, cleanLine(value));
}

std::string headline(const AssessedCase& assessed) {
  const CaseResult& result = *assessed.result;
  std::vector<std::string> parts = {assessed.standing.why, excerpt(result.reason)};
  if (!result.failures.empty()) {
    const Failure& first = result.failures.front();
    parts.push_back(excerpt(first.rule) + " " + disagreementLine(first.what, first.expected, first.observed));
  }
  std::erase(parts, "");
  return parts.empty() ? std::string(statusName(result.status)) : fmt::format("{}", fmt::join(parts, "; "));
}

std::string explain(const Failure& failure) {
  return field("subcase", failure.subcase) + field("rule", failure.rule) + disagreement(failure) +
         field("finding", failure.finding) + field("rerun", failure.rerun);
}

std::string explain(const AssessedFinding& assessed, const Header& header) {
  const Finding& finding = assessed.finding;
  std::string text = disagreement(finding) + firstLines(finding.output);
  for (const Condition& condition : finding.conditions) {
    text += field(&condition == finding.conditions.data() ? "when" : "",
                  fmt::format("{}: {}{}{}", condition.subject, excerpt(condition.shows),
                              condition.spares.empty() ? "" : "; not ", excerpt(condition.spares)));
  }
  return text + field("rule", ruleText(header, finding.rule)) + field("caveat", finding.caveat) +
         field(counted(assessed.cases.size(), "case"), someOf(assessed.cases, 2)) +
         field("blocks", someOf(assessed.blocked, 2)) + field("rerun", finding.rerun);
}

}  // namespace texcoord::reports
