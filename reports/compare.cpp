#include <fmt/format.h>

#include <ostream>

#include "reports/commands.h"
#include "reports/comparison.h"
#include "reports/files.h"
#include "reports/page.h"
#include "reports/summary.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

std::string section(std::string_view title, const std::vector<std::string>& lines) {
  constexpr std::size_t kMostListed = 40;
  if (lines.empty()) return {};
  std::string text = fmt::format("  {} ({})\n", title, lines.size());
  for (std::size_t i = 0; i < std::min(lines.size(), kMostListed); ++i)
    text += fmt::format("    {}\n", lines[i]);
  if (lines.size() > kMostListed)
    text += fmt::format("    and {} more, in the page\n", lines.size() - kMostListed);
  return text;
}

std::vector<std::string> changeLines(const Comparison& comparison, ChangeKind kind) {
  std::vector<std::string> lines;
  if (kind == ChangeKind::Regression) lines = comparison.regressions;
  for (const auto& [name, change] : comparison.cases) {
    if (change.kind == kind) lines.push_back(fmt::format("{}  {}", name, change.text));
  }
  return lines;
}

std::string heading(const Column& column) {
  const Identity& driver = column.run->header.identity;
  return fmt::format("{}: {}, {}: {}\n", column.name, excerpt(driver.renderer), excerpt(driver.version),
                     verdictName(column.assessment.verdict));
}

std::vector<std::string> findingLines(std::vector<std::string> names, const RecordedRun& run) {
  for (std::string& name : names) name += "  " + headline(run.findings.at(name));
  return names;
}

std::string changes(const RecordedRun& first, const Column& column) {
  const Comparison& comparison = column.comparison;
  const std::string text = section("Regressions", changeLines(comparison, ChangeKind::Regression)) +
                           section("Fixes", changeLines(comparison, ChangeKind::Fix)) +
                           section("Other changes", changeLines(comparison, ChangeKind::Other)) +
                           section("New findings", findingLines(comparison.newFindings, *column.run)) +
                           section("Vanished findings", findingLines(comparison.vanishedFindings, first));
  return text.empty() ? "  No change\n" : text;
}

}  // namespace

int compare(const std::vector<std::filesystem::path>& folders, const std::filesystem::path& page,
            std::ostream& out) {
  if (folders.size() < 2) throw Error("compare takes two or more results folders");
  std::vector<RecordedRun> runs;
  runs.reserve(folders.size());
  std::vector<Column> columns;
  for (const std::filesystem::path& folder : folders) {
    const RecordedRun& run = runs.emplace_back(readRun(folder));
    columns.push_back(
        {shown(folder), &run, assess(run), columns.empty() ? Comparison() : compareRuns(runs[0], run)});
  }
  writeFile(page, comparisonPage(columns));

  std::size_t regressions = 0;
  bool incomplete = false;
  for (const Column& column : columns) {
    const bool isFirst = &column == &columns.front();
    out << (isFirst ? "Against " : "\n") << heading(column) << (isFirst ? "" : changes(runs[0], column));
    regressions += column.comparison.count(ChangeKind::Regression);
    incomplete |= column.assessment.verdict == Verdict::Incomplete;
  }
  const int status = regressions > 0 ? kExitUnexpected : incomplete ? kExitNotTested : kExitExpected;
  out << fmt::format("\nPage:    {}\nExit {}:  {}{}.\n", shown(page), status,
                     counted(regressions, "regression"), incomplete ? ", and a run is incomplete" : "")
      << std::flush;
  return status;
}

}  // namespace texcoord::reports
