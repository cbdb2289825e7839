#include "harness/suite/engine.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/execute/inspect.h"
#include "harness/program/program_text.h"
#include "harness/suite/attribution.h"
#include "harness/suite/case_runner.h"
#include "harness/suite/investigation.h"
#include "reports/codec.h"
#include "reports/text.h"

namespace texcoord {

namespace {

RawResult runNamed(Laboratory& laboratory, const std::string& name) {
  if (const auto control = std::ranges::find(allControls(), name, caseNameOf);
      control != allControls().end()) {
    const RawResult& raw = resultOfControl(laboratory, *control);
    for (const reports::Failure& failure : raw.result.failures) {
      if (laboratory.settings.onFailure) laboratory.settings.onFailure(failure, false);
    }
    return raw;
  }
  const std::optional<CaseDefinition> definition = findCase(name);
  if (!definition) throw std::invalid_argument("no case is named " + name);
  return runCase(laboratory, *definition);
}

// A driver that crashes as a context goes must do so in the case that made it.
reports::CaseResult afterCleaningUp(Laboratory& laboratory, reports::CaseResult result) {
  laboratory.context.discard();
  laboratory.probes.reset();
  return result;
}

}  // namespace

void requireReadableDefects(const reports::Expectations& expectations, const std::string& baseline) {
  for (const auto& [name, defect] : expectations.defects) {
    try {
      std::ranges::for_each(defect.patterns, parsePattern);
    } catch (const std::invalid_argument& error) {
      throw reports::Error(reports::cleanLine(
          fmt::format("{}: a program of the defect {} is damaged: {}", baseline, name, error.what())));
    }
  }
}

struct Engine::State {
  State(Driver& driver, const EngineSettings& settings)
      : laboratory({driver, inspect(driver, identity), {settings.trace}}, settings) {}

  reports::Identity identity;
  Laboratory laboratory;
};

Engine::Engine(Driver& driver, const EngineSettings& settings)
    : state_(std::make_unique<State>(driver, settings)) {}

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
  return afterCleaningUp(state_->laboratory, runNamed(state_->laboratory, name).result);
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
  const CaseDefinition replayed{
      .name = "Replay.Program", .body = [&](Case& c) { c.check("program", program); }, .listed = false};
  return afterCleaningUp(state_->laboratory, runCase(state_->laboratory, replayed).result);
}

void Engine::expect(reports::Expectations expectations) {
  for (const auto& [name, defect] : expectations.defects) state_->laboratory.triage.expect(defect);
  state_->laboratory.expectations = std::move(expectations);
}

void Engine::learn(const reports::Finding& finding) { state_->laboratory.triage.learn(finding); }

void Engine::trust(const std::string& observer) { state_->laboratory.soundObservers.insert(observer); }

reports::CaseResult Engine::runAndTriage(const std::string& name) {
  Laboratory& laboratory = state_->laboratory;
  RawResult raw = runNamed(laboratory, name);
  if (!raw.sightings.empty()) laboratory.settings.onUntriaged(raw.result);
  attributeFailures(laboratory, raw, false);
  raw.result.findings = laboratory.triage.takeMentions();
  return afterCleaningUp(laboratory, std::move(raw.result));
}

reports::CaseResult Engine::investigate(const reports::CaseResult& ended, bool afterFailures) {
  return afterCleaningUp(state_->laboratory, investigateEnding(state_->laboratory, ended, afterFailures));
}

reports::Recheck Engine::recheck(const std::string& defect) {
  Laboratory& laboratory = state_->laboratory;
  return laboratory.triage.recheck(defect, laboratory.sandbox());
}

void Engine::serveSandbox() {
  Laboratory& laboratory = state_->laboratory;
  tellParent(Tag::Ready);
  while (const std::optional<Message> request = hearFromParent()) {
    try {
      if (request->tag == Tag::Avoid) {
        laboratory.avoided.push_back(parsePattern(request->text));
      } else if (request->tag == Tag::Resume) {
        laboratory.subcasesDone = std::stoul(request->text);
      } else if (request->tag == Tag::Control) {
        laboratory.fatalControls.insert(request->text);
      } else if (request->tag == Tag::ControlPassed) {
        trust(request->text);
      } else if (request->tag == Tag::Run) {
        laboratory.announceEverything();
        tellParent(Tag::Done, reports::toJson(run(request->text)));
      } else {
        answerTrial(*request, laboratory.subject, laboratory.context);
      }
    } catch (const ContextError& error) {
      laboratory.context.discard();
      tellParent(Tag::Refused, error.what());
    }
  }
}

}  // namespace texcoord
