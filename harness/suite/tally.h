// Builds a case's result from the outcomes of its programs.
#pragma once

#include <set>

#include "harness/suite/case.h"
#include "harness/suite/laboratory.h"
#include "harness/triage/diagnosis.h"

namespace texcoord {

// A failure, worded.
reports::Failure failureOf(const std::string& subcase, const Program& program, const Mismatch& mismatch,
                           const Capabilities& capabilities);
std::string replayCommand(const EngineSettings& settings, const std::string& program);

class Tally {
 public:
  Tally(const Laboratory& laboratory, const CaseDefinition& definition);

  // A failure, with the command that reruns its subcase.
  reports::Failure describe(const std::string& subcase, const Program& program,
                            const Mismatch& mismatch) const;

  // Whether a failure of this mismatch would tell something that those already kept do not.
  bool wants(const std::string& subcase, const Program& program, const Mismatch& mismatch);
  void keep(reports::Failure failure, bool warning);
  void markFailed(const std::string& subcase, const Program& program, const Mismatch& mismatch);
  void markJudged(const Program& program, const Outcome& outcome);
  void skip(std::string_view lack);
  void skipFor(const std::string& brokenObserver);
  void note(Rule rule, std::string text) {
    result.notes.push_back({std::string(idOf(rule)), std::move(text)});
  }

  reports::CaseResult finish();

  reports::CaseResult result;

 private:
  void mark(const Setter& setter, reports::Status status);

  struct Kept {
    std::string subcase;
    FailureKind kind;
    Rule rule;
    Op through;
  };

  const Laboratory& laboratory_;
  const Setter* setter_;
  bool listed_;
  std::vector<Kept> kept_;
  std::set<std::string> places_;
  std::vector<reports::Status> bySetter_;
  std::string lack_;
  int skipped_ = 0;
  bool failed_ = false;
};

}  // namespace texcoord
