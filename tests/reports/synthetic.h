// Made-up results of a realistic shape, for tests and benchmarks that need no driver.
#pragma once

#include <string>
#include <vector>

#include "reports/result.h"

namespace texcoord::reports {

struct SyntheticOptions {
  int scale = 1;       // 1 is about the size of the real suite
  int failEvery = 25;  // 1 fails every case, 0 none
  int shard = 1;
  int shards = 1;
  std::string text = "synthetic";  // goes into every field that a driver or a user fills
};

Header syntheticHeader(const SyntheticOptions& options);
// For each case of that header.
std::vector<CaseResult> syntheticResults(const SyntheticOptions& options);

}  // namespace texcoord::reports
