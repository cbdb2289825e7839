#include "reports/summary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "reports/files.h"
#include "reports/names.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

// The summary should fit a few screens; the report has everything.
constexpr std::size_t kMostFindingsInFull = 5;
constexpr std::size_t kMostFindings = 30;
constexpr std::size_t kMostListed = 10;
constexpr std::size_t kMostCalls = 16;

std::string field(std::string_view label, std::string_view value) {
  return value.empty() ? "" : fmt::format("    {:<11}{}\n", label, cleanLine(value));
}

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

std::string andMore(std::size_t total, std::size_t listed) {
  return total > listed ? fmt::format("  and {} more, in the report\n", total - listed) : "";
}

std::string disagreementLine(const auto& failure) {
  return fmt::format("{}: expected {}, observed {}", excerpt(failure.what), excerpt(failure.expected),
                     excerpt(failure.observed));
}

std::string findingsSection(const RecordedRun& run, const Assessment& assessment,
                            const std::filesystem::path& folder) {
  const std::vector<AssessedFinding>& findings = assessment.findings;
  if (findings.empty()) return {};
  std::string text = counted(findings.size(), "finding") + "\n\n";
  for (std::size_t i = 0; i < std::min(findings.size(), kMostFindings); ++i) {
    const auto& [finding, cases, unexpected] = findings[i];
    text += fmt::format("{:>3}. {}{}", i + 1, finding->name,
                        finding->warning ? " (warning)"
                        : unexpected     ? ""
                                         : " (known)");
    if (i >= kMostFindingsInFull) {
      text += fmt::format("  {}\n", headline(*finding));
      continue;
    }
    text +=
        "\n" + disagreement(*finding) + field("rule", ruleText(run.header, finding->rule)) +
        field("caveat", finding->caveat) + field(counted(cases.size(), "case"), someOf(cases, 2)) +
        field("reproducer", finding->reproducer.empty() ? "" : shown(reproducerPath(folder, finding->name))) +
        field("rerun", finding->rerun) + "\n";
  }
  return text + andMore(findings.size(), kMostFindings) + (findings.size() > kMostFindingsInFull ? "\n" : "");
}

std::string unexpectedSection(const RecordedRun& run, const Assessment& assessment) {
  if (assessment.unexpected == 0 && assessment.regressions.empty()) return {};
  std::string text = "Unexpected\n";
  for (const std::string& regression : assessment.regressions) text += fmt::format("  {}\n", regression);
  const std::string prefix = rerunPrefix(run.header);
  std::size_t listed = 0;
  for (const AssessedCase& assessed : assessment.cases) {
    if (!assessed.standing.unexpected) continue;
    if (++listed > kMostListed) break;
    const CaseResult& result = *assessed.result;
    text += fmt::format("  {} {}: {}\n", assessed.standing.label, result.name, headline(assessed));
    if (!result.failures.empty() && !result.failures.front().rerun.empty()) {
      text += field("rerun", result.failures.front().rerun);
    } else if (!prefix.empty() && assessed.standing.news != News::Improvement) {
      text += field("rerun", prefix + result.name);
    }
  }
  return text + andMore(assessment.unexpected, kMostListed) + "\n";
}

std::string closingSection(const RecordedRun& run, const Assessment& assessment,
                           const std::filesystem::path& folder) {
  const Identity& driver = run.header.identity;
  std::vector<std::string> counts;
  for (const auto& [status, count] : assessment.counts) {
    counts.push_back(fmt::format("{} {}", count, statusName(status)));
  }
  std::string text;
  if (!assessment.unknownEntries.empty()) {
    text += fmt::format("Baseline entries that name no case: {}\n\n",
                        cleanLine(someOf(assessment.unknownEntries, kMostListed)));
  }
  text += fmt::format("Driver:  {} ({}), {}, on {}\n", excerpt(driver.renderer),
                      driver.software ? "software" : "hardware", excerpt(driver.version),
                      excerpt(driver.backend));
  text += fmt::format("Cases:   {}{}{}\n", assessment.cases.size(), counts.empty() ? "" : ": ",
                      fmt::join(counts, ", "));
  text += fmt::format("Work:    {}, {}, {:.1f} s\n", counted(assessment.checks, "check"),
                      counted(assessment.sequences, "searched sequence"), run.seconds);
  text += fmt::format("Report:  {}\n", shown(folder / kReportFile));
  text +=
      fmt::format("Verdict: {}. {}\n", verdictName(assessment.verdict), fmt::join(assessment.reasons, " "));
  return text + fmt::format("Exit {}:  {}\n", assessment.exitStatus, assessment.gate);
}

}  // namespace

std::string summary(const RecordedRun& run, const Assessment& assessment,
                    const std::filesystem::path& folder) {
  return findingsSection(run, assessment, folder) + unexpectedSection(run, assessment) +
         closingSection(run, assessment, folder);
}

std::string headline(const AssessedCase& assessed) {
  const CaseResult& result = *assessed.result;
  std::vector<std::string> parts = {assessed.standing.why, excerpt(result.reason)};
  if (!result.failures.empty()) {
    const Failure& first = result.failures.front();
    parts.push_back(excerpt(first.rule) + " " + disagreementLine(first));
  }
  std::erase(parts, "");
  return parts.empty() ? std::string(statusName(result.status)) : fmt::format("{}", fmt::join(parts, "; "));
}

std::string headline(const Finding& finding) { return disagreementLine(finding); }

std::string explain(const Failure& failure) {
  return field("subcase", failure.subcase) + field("rule", failure.rule) + disagreement(failure) +
         field("finding", failure.finding) + field("rerun", failure.rerun);
}

}  // namespace texcoord::reports
