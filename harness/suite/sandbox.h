// A disposable copy of this program, for calls that may crash or hang.
#pragma once

#include <functional>
#include <memory>

#include "harness/execute/trials.h"
#include "harness/platform/child.h"
#include "harness/suite/engine.h"

namespace texcoord {

// Each line between the two starts with one of these.
enum class Tag : char {
  Ready = 'R',
  TryFresh = 'F',  // a program; these three are answered by Done, with the mismatches
  TryReset = 'T',
  TryLocating = 'L',
  At = '@',       // the command about to run
  Avoid = 'A',    // a pattern that searches must leave out
  RunCase = 'C',  // a name; answered by Done, with the result
  Control = 'O',  // the observer whose control runs now; none once it is over
  FreshContext = 'N',
  Running = 'P',  // a subcase's label, a space and its program
  Refused = 'X',  // why there is no context
  Done = 'D'
};

void tellParent(Tag tag, std::string_view text = {});
std::string encodeMismatches(const std::vector<Mismatch>& mismatches);

class Sandbox : public Trials {
 public:
  // Silence for `patience` seconds counts as a hang.
  Sandbox(const EngineSettings& settings, double patience) : settings_(settings), patience_(patience) {}

  // A crash or a hang comes back as a mismatch. Throws ContextError.
  std::vector<Mismatch> attempt(const Program& program, Freshness freshness) override;
  // The same in a fresh context, and a crash or hang is pinned on the command that was running.
  std::vector<Mismatch> locate(const Program& program);

  void send(Tag tag, std::string_view text);
  // Passes on each line up to Done, whose text it returns; empty if the child ended instead.
  std::optional<std::string> await(const std::function<void(Tag, std::string_view)>& listen);
  const platform::Ending& ending() const { return ending_; }

 private:
  std::vector<Mismatch> trial(Tag tag, const Program& program);

  const EngineSettings& settings_;
  double patience_;
  std::unique_ptr<platform::Child> child_;
  platform::Ending ending_;
};

// The mismatch that stands for a process that ended or hung during a program.
Mismatch endingMismatch(bool hung, const Program& program, int command);

}  // namespace texcoord
