#include "harness/suite/laboratory.h"

#include "harness/platform/process.h"
#include "harness/program/program_text.h"
#include "harness/triage/reproducer.h"

namespace texcoord {
namespace {

// Seconds. By now something has been seen to hang, or is undefined, and each wait is paid many times.
constexpr double kSandboxPatience = 3;

}  // namespace

Laboratory::Laboratory(Subject tested, EngineSettings given)
    : subject(std::move(tested)),
      settings(std::move(given)),
      triage(subject.capabilities, {[this](reports::Finding& finding, const Failure* failure) {
                                      finding.rerun = replayCommand(finding.program);
                                      if (failure != nullptr)
                                        finding.reproducer = reproducerOf(subject, *failure, finding);
                                    },
                                    settings.takeTurn}) {}

Sandbox& Laboratory::sandbox() {
  if (!probes)
    probes.emplace(SandboxSettings{settings.sandboxArguments, settings.timeoutSeconds, settings.trace},
                   kSandboxPatience);
  return *probes;
}

void Laboratory::announceEverything() {
  subject.hooks.beforeProgram = [](Phase phase, const Program& program) {
    tellParent(Tag::Running, static_cast<char>(phase) + toText(program));
  };
}

void Laboratory::announce(Tag tag, std::string_view text) const {
  if (subject.hooks.beforeProgram) tellParent(tag, text);
}

std::string Laboratory::replayCommand(const std::string& program) const {
  return settings.command + ' ' + platform::shellCommand({"--replay", program});
}

}  // namespace texcoord
