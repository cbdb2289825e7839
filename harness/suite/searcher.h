// Runs every sequence of a space, and keeps one failure for each pattern that fails.
#pragma once

#include "harness/search/enumerator.h"
#include "harness/suite/tally.h"

namespace texcoord {

class Searcher {
 public:
  // A listed case must meet the same failures whatever else has been found, so it uses only a baseline.
  Searcher(Laboratory& laboratory, Tally& tally, bool listed);

  void search(const std::string& label, const Space& space);
  // Whether the program holds calls that are known to end the process.
  bool avoids(const Program& program) const;

 private:
  void sift(const std::string& label, const Program& program, const Mismatch& mismatch);

  Laboratory& laboratory_;
  Tally& tally_;
  bool listed_;
  std::vector<const Pattern*> avoided_;
  std::vector<Pattern> sequences_;  // that failed, and held no earlier one
  std::set<std::string> recognised_;
};

}  // namespace texcoord
