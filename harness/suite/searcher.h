// Runs every sequence of a space, and keeps one failure for each pattern that fails.
#pragma once

#include "harness/search/enumerator.h"
#include "harness/suite/case_context.h"
#include "harness/suite/tally.h"
#include "harness/triage/shrinker.h"

namespace texcoord {

class Searcher {
 public:
  // Sequences that contain one of `avoided` are left out.
  Searcher(const Laboratory& laboratory, CaseContext& context, Tally& tally, std::span<const Program> avoided)
      : laboratory_(laboratory), context_(context), tally_(tally), avoided_(avoided) {}

  void search(const std::string& label, const Space& space);

 private:
  struct Pattern {
    Failing failing;
    FailureKind kind;
  };

  bool avoids(const Program& program) const;
  void explain(const std::string& label, const Program& program, const std::vector<Mismatch>& mismatches);

  const Laboratory& laboratory_;
  CaseContext& context_;
  Tally& tally_;
  std::span<const Program> avoided_;
  std::vector<Pattern> patterns_;
};

}  // namespace texcoord
