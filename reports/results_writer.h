// Writes a results folder as a run goes on.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <memory>
#include <string>
#include <vector>

#include "reports/error.h"
#include "reports/expectations.h"
#include "reports/result.h"
#include "reports/standing.h"

namespace texcoord::reports {

struct Opening;

// What to do about results that are already in the folder.
enum class Existing {
  Refuse,
  Overwrite,  // removes only the files that a run writes
  Resume,     // refuses another driver, seed or selection; starts afresh if there is nothing to resume
};

enum class CutShort {
  ByAccident,
  ByFailFast,  // the exit status is 1, not 2, if the run has met something unexpected
};

// Owns the folder until it finishes, and is refused one that another run owns.
// Every member throws Error if the folder cannot be written. What was added until then is kept.
class ResultsWriter {
 public:
  ResultsWriter(const std::filesystem::path& folder, const Header& header, const Expectations& expectations,
                Existing existing);
  ResultsWriter(const std::filesystem::path& folder, const Opening& opening, Existing existing);
  ~ResultsWriter();

  // False for a case that has its final result already, or that the skips leave out. Add nothing for those.
  bool needs(const std::string& name) const;

  // The result is with the operating system on return, and on the disk a moment later. A final result may
  // follow an untriaged one, whose standing is only a guess.
  Standing add(CaseResult result);

  // The baseline's defects that have patterns, that no result mentions although one of their cases has run,
  // and that have yet to be rechecked.
  std::vector<std::string> unseenDefects() const;
  void addRecheck(const Recheck& recheck);

  // Counts time that was spent elsewhere, as by the shards of a merged run.
  void addSeconds(double seconds);

  // Closes the record, derives the other files, prints the summary and gives the exit status.
  // `cutShort` says why the run ended early ("interrupted"), and makes it incomplete.
  int finish(std::ostream& out, const std::string& cutShort = {}, CutShort cause = CutShort::ByAccident);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace texcoord::reports
