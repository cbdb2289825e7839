// A disposable copy of this program, for calls that may crash or hang.
#pragma once

#include <functional>
#include <memory>

#include "harness/execute/reused_context.h"
#include "harness/platform/child.h"
#include "harness/process/protocol.h"

namespace texcoord {

struct SandboxSettings {
  std::vector<std::string> arguments;  // with which this program opens the same driver and serves
  double timeoutSeconds = 0;           // of the run
  bool echo = false;                   // pass on what it prints
};

class Sandbox : public Trials {
 public:
  // Silence for `patience` seconds, or half the run's timeout, counts as a hang.
  Sandbox(SandboxSettings settings, double patience)
      : settings_(std::move(settings)), patience_(std::min(patience, settings_.timeoutSeconds / 2)) {}

  // The process goes with its context, since a stray write outlasts that.
  void discard() override { child_.reset(); }
  Trial attempt(const Program& program, Freshness freshness) override;

  // Both throw ContextError.
  void send(Tag tag, std::string_view text);
  // Passes on each message up to Done, whose text it returns; nothing if the child ended instead.
  std::optional<std::string> await(const std::function<void(const Message&)>& listen);
  const platform::Ending& ending() const { return ending_; }

 private:
  SandboxSettings settings_;
  double patience_;
  std::unique_ptr<platform::Child> child_;
  platform::Ending ending_;
};

// The child's side of Sandbox::attempt.
void answerTrial(const Message& request, Subject& subject, ReusedContext& context);

}  // namespace texcoord
