// A run as read back from its results.jsonl.
#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <map>
#include <set>
#include <string>

#include "reports/findings.h"
#include "reports/record.h"

namespace texcoord::reports {

struct RecordedRun : Opening {
  // Their findings hold only a name. A case that is owed and has no line is here as Missing.
  std::map<std::string, CaseResult> results;
  Findings findings;
  std::map<std::string, Recheck::Result> rechecks;
  double seconds = 0;
  bool closed = false;  // the last line is a closing
  std::string cutShort;
  bool failFast = false;
  std::uint64_t intactBytes = 0;  // up to a torn end, if there is one
  bool endsInNewline = true;
};

// The programs and histories of failures are most of a file, and no derived file shows them.
enum class Programs { Drop, Keep };

// These throw Error, naming the line. A torn end is no error: the run is then not closed.
RecordedRun readRun(std::istream& in, const std::string& source, Programs programs = Programs::Drop);
RecordedRun readRun(const std::filesystem::path& folder, Programs programs = Programs::Drop);

// Whether the run is `explore`, which owes no fixed list of cases.
bool isOpenEnded(const Header& header);
std::set<std::string> openEndedCases(const Header& header);

// Whether a later line may take this one's place.
bool isProvisional(const CaseResult& result);

// Expects every result of this run again.
Expectations expectationsFrom(const RecordedRun& run);

// Why the run is incomplete; empty if it is complete.
std::string whyIncomplete(const RecordedRun& run);

// Names the first thing that keeps these from being parts of one run; empty if there is none.
std::string runDifference(const Opening& first, const Opening& second);

// The start of a command that reruns a case in one process: the case's name follows. Empty for `explore`.
std::string rerunPrefix(const Header& header);

}  // namespace texcoord::reports
