#include "reports/summary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "reports/files.h"
#include "reports/names.h"
#include "reports/text.h"
#include "reports/wording.h"

namespace texcoord::reports {
namespace {

// A green run should fit one screen, and a red one a few; the report has everything.
constexpr std::size_t kMostInFull = 3;
constexpr std::size_t kMostNews = 30;
constexpr std::size_t kMostKnown = 20;
constexpr std::size_t kMostListed = 8;
constexpr std::size_t kLongestTitle = 90;
constexpr std::size_t kTerminalWidth = 100;

std::string andMore(std::size_t total, std::size_t listed) {
  return total > listed ? fmt::format("  and {} more, in the report\n", total - listed) : "";
}

std::string headingOf(const AssessedFinding& assessed, bool hasBaseline) {
  if (!hasBaseline) return assessed.prerequisite ? "Broken prerequisites" : "Findings";
  const std::string_view state = stateName(assessed.state);
  return fmt::format("{}{}{}", upperCase(state.substr(0, 1)), state.substr(1),
                     assessed.prerequisite ? ": broken prerequisites" : "");
}

std::string titleLine(const AssessedFinding& assessed) {
  std::vector<std::string> remarks;
  if (assessed.finding.warning) remarks.emplace_back("warning");
  if (assessed.seen) remarks.push_back(counted(assessed.cases.size(), "case"));
  if (!assessed.blocked.empty()) remarks.push_back(fmt::format("blocks {}", assessed.blocked.size()));
  if (!assessed.seen) remarks.push_back(assessed.state == DefectState::Known ? "not seen" : assessed.remark);
  return fmt::format("  {} ({})\n", excerpt(assessed.finding.title, isNew(assessed) ? 300 : kLongestTitle),
                     fmt::join(remarks, ", "));
}

std::string section(std::span<const AssessedFinding> findings, std::size_t mostListed, const Header& header,
                    const std::filesystem::path& folder) {
  std::string text;
  for (std::size_t i = 0; i < std::min(findings.size(), mostListed); ++i) {
    const AssessedFinding& assessed = findings[i];
    text += titleLine(assessed);
    if (!assessed.unexpected || !isNew(assessed) || i >= kMostInFull) continue;
    const Finding& finding = assessed.finding;
    text +=
        explain(assessed, header) +
        field("reproducer", finding.reproducer.empty() ? "" : shown(reproducerPath(folder, finding.name))) +
        "\n";
  }
  text += andMore(findings.size(), mostListed);
  return text.ends_with("\n\n") ? text : text + "\n";
}

std::string unexpectedSection(const RecordedRun& run, const Assessment& assessment) {
  std::string text;
  for (const std::string& regression : assessment.regressions) text += fmt::format("  {}\n", regression);
  const std::string prefix = rerunPrefix(run.header);
  std::vector<const AssessedCase*> cases;
  for (const AssessedCase& assessed : assessment.cases) {
    if (assessed.standing.unexpected && !assessed.explained) cases.push_back(&assessed);
  }
  std::ranges::stable_sort(cases, {}, [](const AssessedCase* assessed) { return assessed->standing.news; });
  for (const AssessedCase* assessed : std::span(cases).first(std::min(cases.size(), kMostListed))) {
    const auto& [result, standing, explained] = *assessed;
    text += fmt::format("  {} {}: {}\n", standing.label, result->name, headline(*assessed));
    if (standing.news != News::NewFailure && standing.news != News::NewlyTested) continue;
    const std::string& own = result->failures.empty() ? prefix : result->failures.front().rerun;
    text += field("rerun", result->failures.empty() && !prefix.empty() ? prefix + result->name : own);
  }
  if (text.empty()) return {};
  return (cases.size() == assessment.unexpected ? "Unexpected\n" : "Also unexpected\n") + text +
         andMore(cases.size(), kMostListed) + "\n";
}

// Breaks the line between sentences, never within one.
std::string sentences(std::string text, const std::vector<std::string>& rest) {
  std::size_t lineStart = 0;
  for (const std::string& sentence : rest) {
    if (text.size() - lineStart + sentence.size() >= kTerminalWidth) {
      lineStart = text.size() + 1;
      text += "\n        ";
    }
    text += ' ' + sentence;
  }
  return text + '\n';
}

std::string closingSection(const RecordedRun& run, const Assessment& assessment,
                           const std::filesystem::path& folder) {
  const Identity& driver = run.header.identity;
  std::vector<std::string> counts;
  counts.reserve(assessment.counts.size());
  for (const auto& [status, count] : assessment.counts) {
    counts.push_back(fmt::format("{} {}", count, statusName(status)));
  }
  std::string text;
  for (const std::string& notice : assessment.notices)
    text += fmt::format("Note:    {}\n", excerpt(notice, 600));
  text += fmt::format("Driver:  {} ({}), {}, on {}\n", excerpt(driver.renderer),
                      driver.software ? "software" : "hardware", excerpt(driver.version),
                      excerpt(driver.backend));
  text += fmt::format("Cases:   {}{}{}\n", assessment.cases.size(), counts.empty() ? "" : ": ",
                      fmt::join(counts, ", "));
  text += fmt::format("Work:    {}, {}, {:.1f} s\n", counted(assessment.checks, "check"),
                      counted(assessment.sequences, "searched sequence"), run.seconds);
  text += fmt::format("Report:  {}\n", shown(folder / kReportFile));
  text += sentences(fmt::format("Verdict: {}.", verdictName(assessment.verdict)), assessment.reasons);
  return text + fmt::format("Exit {}:  {}\n", assessment.exitStatus, assessment.gate);
}

}  // namespace

std::string defectSections(const RecordedRun& run, const Assessment& assessment,
                           const std::filesystem::path& folder) {
  const bool hasNews = assessment.exitStatus == kExitUnexpected;
  std::string text;
  for (std::span<const AssessedFinding> rest = assessment.findings; !rest.empty();) {
    const AssessedFinding& first = rest.front();
    const std::string heading = headingOf(first, assessment.hasBaseline);
    const std::span group(rest.begin(), std::ranges::find_if(rest, [&](const AssessedFinding& assessed) {
                            return headingOf(assessed, assessment.hasBaseline) != heading;
                          }));
    rest = rest.subspan(group.size());
    // A filtered run leaves most defects untested, which is no news.
    if (first.state == DefectState::NotTested) continue;
    const std::size_t mostKnown = first.prerequisite ? kMostInFull : hasNews ? kMostListed : kMostKnown;
    text += fmt::format("{} ({})\n", heading, group.size()) +
            section(group, first.state == DefectState::Known ? mostKnown : kMostNews, run.header, folder);
  }
  return text;
}

std::string summary(const RecordedRun& run, const Assessment& assessment,
                    const std::filesystem::path& folder) {
  return (assessment.hasBaseline
              ? fmt::format("Defects against the baseline: {}\n\n", defectCounts(assessment))
              : "") +
         defectSections(run, assessment, folder) + unexpectedSection(run, assessment) +
         closingSection(run, assessment, folder);
}

}  // namespace texcoord::reports
