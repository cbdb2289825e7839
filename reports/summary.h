// A run in plain text, for the terminal and for logs.
#pragma once

#include <filesystem>
#include <string>

#include "reports/assessment.h"

namespace texcoord::reports {

// The defects, what else was unexpected, and the verdict. `folder` is where the run's files are.
std::string summary(const RecordedRun& run, const Assessment& assessment,
                    const std::filesystem::path& folder);

// The defects under a heading for each state, with the calls of the first few that are news.
std::string defectSections(const RecordedRun& run, const Assessment& assessment,
                           const std::filesystem::path& folder);

}  // namespace texcoord::reports
