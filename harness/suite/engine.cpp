#include "harness/suite/engine.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/execute/inspect.h"
#include "harness/program/program_text.h"
#include "harness/suite/case_runner.h"
#include "harness/suite/explore.h"
#include "harness/suite/findings.h"
#include "harness/suite/investigation.h"
#include "reports/codec.h"

namespace texcoord {

struct Engine::State {
  State(Driver& driver, EngineSettings settings)
      : laboratory{{driver, inspect(driver, identity), {settings.trace}}, std::move(settings)} {
    if (!laboratory.settings.onProgress) laboratory.settings.onProgress = [] {};
  }

  reports::Identity identity;
  Laboratory laboratory;
};

Engine::Engine(Driver& driver, EngineSettings settings)
    : state_(std::make_unique<State>(driver, std::move(settings))) {}

Engine::~Engine() = default;

void Engine::describe(reports::Identity& identity) {
  const reports::Identity& found = state_->identity;
  identity.vendor = found.vendor;
  identity.renderer = found.renderer;
  identity.version = found.version;
  identity.shadingLanguage = found.shadingLanguage;
  identity.sets = found.sets;
  identity.units = found.units;
  identity.extensions = found.extensions;
  identity.framebuffer = found.framebuffer;
}

reports::CaseResult Engine::run(const std::string& name) {
  Laboratory& laboratory = state_->laboratory;
  if (const auto control = std::ranges::find(allControls(), name, caseNameOf);
      control != allControls().end()) {
    const reports::CaseResult& result = resultOfControl(laboratory, *control);
    for (const reports::Failure& failure : result.failures) {
      if (laboratory.settings.onFailure) laboratory.settings.onFailure(failure, false);
    }
    return result;
  }
  const auto definition = std::ranges::lower_bound(allCases(), name, {}, &CaseDefinition::name);
  if (definition != allCases().end() && definition->name == name) return runCase(laboratory, *definition);
  if (const std::optional<CaseDefinition> explored = exploreCase(name)) return runCase(laboratory, *explored);
  throw std::invalid_argument("no case is named " + name);
}

reports::CaseResult Engine::replay(const std::string& text) {
  const Program program = parseProgram(text);
  Model model(state_->laboratory.subject.capabilities);
  for (std::size_t i = 0; i < program.size(); ++i) {
    const std::string_view lack = wellFormed(program[i]) ? lackOf(program[i], model.capabilities()) : "";
    if (!lack.empty() || !admit(model, program[i])) {
      throw std::invalid_argument(fmt::format("command {}, \"{}\", {}{}", i + 1, toText({program[i]}),
                                              lack.empty() ? "is not legal there" : "needs ", lack));
    }
  }
  if (program.empty() || !model.closed())
    throw std::invalid_argument("the program is empty, or leaves something open");
  return runCase(
      state_->laboratory,
      {.name = "Replay.Program", .body = [&](Case& c) { c.check("program", program); }, .listed = false});
}

void Engine::shrink(reports::CaseResult& result, bool isolated) {
  addFindings(state_->laboratory, result, isolated);
}

void Engine::investigate(reports::CaseResult& result) { investigateEnding(state_->laboratory, result); }

void Engine::serveSandbox() {
  Laboratory& laboratory = state_->laboratory;
  LocalTrials trials(laboratory.subject);
  tellParent(Tag::Ready);
  while (const std::optional<std::string> line = platform::receiveFromParent()) {
    const auto tag = static_cast<Tag>(line->at(0));
    const std::string text = line->substr(1);
    try {
      if (tag == Tag::Avoid) {
        laboratory.avoided.push_back(parseProgram(text));
      } else if (tag == Tag::RunCase) {
        laboratory.announces = true;
        tellParent(Tag::Done, reports::toJson(run(text)));
      } else {
        auto& beforeCommand = laboratory.subject.hooks.beforeCommand = nullptr;
        if (tag == Tag::TryLocating)
          beforeCommand = [](int command) { tellParent(Tag::At, std::to_string(command)); };
        const auto mismatches =
            trials.attempt(parseProgram(text), tag == Tag::TryReset ? Freshness::Reset : Freshness::Fresh);
        tellParent(Tag::Done, encodeMismatches(mismatches));
      }
    } catch (const ContextError& error) {
      trials.discard();
      tellParent(Tag::Refused, error.what());
    }
  }
}

}  // namespace texcoord
