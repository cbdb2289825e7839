// The subcommands that work on results folders. Each gives its exit status, or throws Error.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <vector>

#include "reports/error.h"

namespace texcoord::reports {

// Derives the folder's other files from its results.jsonl again, and prints the summary.
int report(const std::filesystem::path& folder, std::ostream& out);

// Holds each later folder against the first, and writes the HTML page to the file `page`.
int compare(const std::vector<std::filesystem::path>& folders, const std::filesystem::path& page,
            std::ostream& out);

// Joins the shards of one run into the results folder `merged`.
int merge(const std::vector<std::filesystem::path>& folders, const std::filesystem::path& merged,
          bool overwrite, std::ostream& out);

}  // namespace texcoord::reports
