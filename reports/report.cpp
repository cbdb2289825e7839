#include <fmt/format.h>

#include <ostream>

#include "reports/assessment.h"
#include "reports/baseline_file.h"
#include "reports/commands.h"
#include "reports/files.h"
#include "reports/junit.h"
#include "reports/page.h"
#include "reports/summary.h"

namespace texcoord::reports {

int report(const std::filesystem::path& folder, std::ostream& out) {
  if (pathExists(folder) && !isFolder(folder)) cannot("report on", folder, "name the folder that holds it");
  const RecordedRun run = readRun(folder);
  const Assessment assessment = assess(run);

  std::string results;
  for (const auto& [result, standing, explained] : assessment.cases) {
    results += fmt::format("{},{},{:.3f}\n", result->name, standing.label, result->seconds);
  }
  writeFile(folder / kResultsFile, results);
  writeFile(folder / kFailuresFile, baselineText(run));
  writeFile(folder / kJunitFile, junitXml(run, assessment));
  writeFile(folder / kReportFile, reportPage(run, assessment));
  for (const auto& [name, finding] : run.findings) {
    if (!finding.reproducer.empty()) writeFile(reproducerPath(folder, name), finding.reproducer);
  }

  out << summary(run, assessment, folder) << std::flush;
  return assessment.exitStatus;
}

}  // namespace texcoord::reports
