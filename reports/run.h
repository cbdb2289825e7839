// A run as read back from its results.jsonl.
#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <map>
#include <string>

#include "reports/record.h"

namespace texcoord::reports {

struct Run : Opening {
  // Their findings hold only a name. A case that is owed and has no line is here as Missing.
  std::map<std::string, CaseResult> results;
  std::map<std::string, Finding> findings;
  double seconds = 0;
  bool closed = false;  // the last line is a closing
  std::string cutShort;
  std::uint64_t intactBytes = 0;  // up to a torn end, if there is one
  bool endsInNewline = true;
};

// The programs and histories of failures are most of a file, and no derived file shows them.
enum class Programs { Drop, Keep };

// These throw Error, naming the line. A torn end is no error: the run is then not closed.
Run readRun(std::istream& in, const std::string& source, Programs programs = Programs::Drop);
Run readRun(const std::filesystem::path& folder, Programs programs = Programs::Drop);

// Whether the run is `explore`, which owes no fixed list of cases.
bool isOpenEnded(const Header& header);

// Why the run is incomplete; empty if it is complete.
std::string whyIncomplete(const Run& run);

// Names the first thing that keeps these from being parts of one run; empty if there is none.
std::string runDifference(const Opening& first, const Opening& second);

// The start of a command that reruns a case in one process: the case's name follows. Empty for `explore`.
std::string rerunPrefix(const Header& header);

}  // namespace texcoord::reports
