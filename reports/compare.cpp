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

std::string section(std::string_view title, const Comparison& comparison, ChangeKind kind) {
  constexpr std::size_t kMostListed = 12;
  std::vector<std::string> lines;
  if (kind == ChangeKind::Regression) lines = comparison.assessment.regressions;
  for (const auto& [name, change] : comparison.cases) {
    if (change.kind == kind) lines.push_back(fmt::format("{}  {}", name, change.text));
  }
  if (lines.empty()) return {};
  std::string text = fmt::format("{} ({})\n", title, lines.size());
  for (std::size_t i = 0; i < std::min(lines.size(), kMostListed); ++i)
    text += fmt::format("  {}\n", lines[i]);
  if (lines.size() > kMostListed)
    text += fmt::format("  and {} more, in the page\n", lines.size() - kMostListed);
  return text + "\n";
}

std::string heading(const Column& column) {
  const Identity& driver = column.run->header.identity;
  return fmt::format("{}: {}, {}: {}\n", shown(column.folder), excerpt(driver.renderer),
                     excerpt(driver.version), verdictName(column.comparison.assessment.verdict));
}

std::string changes(const Column& column) {
  const Comparison& comparison = column.comparison;
  const std::string cases = section("Regressions", comparison, ChangeKind::Regression) +
                            section("Newly tested cases that fail", comparison, ChangeKind::NewlyTested) +
                            section("Fixed cases", comparison, ChangeKind::Fix) +
                            section("Other changes", comparison, ChangeKind::Other);
  return fmt::format("Defects: {}\n\n", defectCounts(comparison.assessment)) +
         defectSections(*column.run, comparison.assessment, column.folder) +
         (cases.empty() ? "No change in any case\n\n" : cases);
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
        {folder, &run, columns.empty() ? Comparison{assess(run, {})} : compareRuns(runs[0], run)});
  }
  writeFile(page, comparisonPage(columns));

  std::size_t regressions = 0;
  bool incomplete = false;
  for (const Column& column : columns) {
    out << (&column == &columns.front() ? "Against " + heading(column) + "\n"
                                        : heading(column) + changes(column));
    regressions += column.comparison.count(ChangeKind::Regression);
    incomplete |= column.comparison.assessment.verdict == Verdict::Incomplete;
  }
  const int status = regressions > 0 ? kExitUnexpected : incomplete ? kExitNotTested : kExitExpected;
  out << fmt::format("Page:    {}\nExit {}:  {}{}.\n", shown(page), status,
                     counted(regressions, "regression"), incomplete ? ", and a run is incomplete" : "")
      << std::flush;
  return status;
}

}  // namespace texcoord::reports
