// A run in plain text, for the terminal and for logs.
#pragma once

#include <filesystem>
#include <string>

#include "reports/assessment.h"

namespace texcoord::reports {

// The findings, what was unexpected, and the verdict. `folder` is where the run's files are.
std::string summary(const RecordedRun& run, const Assessment& assessment,
                    const std::filesystem::path& folder);

// One line on why a case did not pass.
std::string headline(const AssessedCase& assessed);
// Expected beside observed, in one line.
std::string headline(const Finding& finding);

// The rule, the calls, expected beside observed and the command that reruns it, each line indented.
std::string explain(const Failure& failure);

}  // namespace texcoord::reports
