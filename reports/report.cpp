#include <fmt/format.h>

#include <ostream>

#include "reports/assessment.h"
#include "reports/commands.h"
#include "reports/files.h"
#include "reports/gate.h"
#include "reports/junit.h"
#include "reports/names.h"
#include "reports/page.h"
#include "reports/summary.h"

namespace texcoord::reports {

int report(const std::filesystem::path& folder, std::ostream& out) {
  const RecordedRun run = readRun(folder);
  const Assessment assessment = assess(run);

  std::string results;
  std::string failures;
  for (const auto& [result, standing] : assessment.cases) {
    results += fmt::format("{},{},{:.3f}\n", result->name, standing.label, result->seconds);
    if (isUnsuccessful(result->status, run.header.strict) || result->status == Status::Missing) {
      failures += baselineLine(*result) + "\n";
    }
  }
  writeFile(folder / kResultsFile, results);
  writeFile(folder / kFailuresFile, failures);
  writeFile(folder / kJunitFile, junitXml(run, assessment));
  writeFile(folder / kReportFile, reportPage(run, assessment));
  for (const auto& [name, finding] : run.findings) {
    if (!finding.reproducer.empty()) writeFile(reproducerPath(folder, name), finding.reproducer);
  }

  out << summary(run, assessment, folder) << std::flush;
  return assessment.exitStatus;
}

}  // namespace texcoord::reports
