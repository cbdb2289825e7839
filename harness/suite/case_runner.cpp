#include "harness/suite/case_runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "harness/model/program_text.h"
#include "harness/platform/process.h"
#include "harness/search/shrinker.h"
#include "harness/suite/history.h"
#include "harness/suite/tally.h"

namespace texcoord {
namespace {

using reports::Status;
using Kind = Subcase::Kind;

constexpr double kProbePatience = 10;
// Each costs a process, or a wait; the rest would only say the same.
constexpr int kMostProbeEndings = 3;
constexpr std::size_t kShortHistory = 100;
constexpr int kSearchShrinkBudget = 300;
// Past this many unexplained failures a search is telling us that everything is broken.
constexpr std::size_t kMostSearchPatterns = 400;
constexpr std::size_t kMostSearchFailures = 60;

// Runs each subcase of one case. It is also where a search tries shorter forms of a failing sequence.
class CaseRunner : private Trials {
 public:
  CaseRunner(Laboratory& laboratory, const CaseDefinition& definition, const Control* control)
      : laboratory_(laboratory),
        capabilities_(laboratory.subject.capabilities),
        definition_(definition),
        control_(control),
        tally_(laboratory, definition.name, definition.setter) {}

  reports::CaseResult run() {
    Case planned(capabilities_, laboratory_.settings.seed);
    if (planned.require(Feature::Family)) definition_.body(planned);
    if (!planned.lack.empty()) tally_.skip(planned.lack);
    for (auto& [rule, text] : planned.notes) tally_.note(rule, std::move(text));
    // Controls have contexts of their own, so they all run before this case's is made.
    std::erase_if(planned.subcases, [&](Subcase& subcase) { return !prepare(subcase); });
    for (const Subcase& subcase : planned.subcases) {
      laboratory_.settings.onProgress();
      if (subcase.kind == Kind::Search) {
        search(subcase);
      } else if (subcase.kind == Kind::Probe) {
        probe(subcase);
      } else {
        check(subcase);
      }
    }
    noteProbes();
    session_.reset();
    return tally_.finish();
  }

 private:
  bool passes(const Control& control) {
    return &control == control_ || resultOfControl(laboratory_, control).brokenObserver.empty();
  }

  bool prepare(Subcase& subcase) {
    const std::string& wanted = laboratory_.settings.subcase;
    if (control_ == nullptr && !wanted.empty() && subcase.label != wanted) return false;
    Program uses = subcase.program;
    if (subcase.kind == Kind::Search) {
      // Letters that the context lacks are left out, but the view must be there.
      const std::string_view letters = capabilities_.has(Feature::Desktop) ? subcase.space.letters : "d";
      appendPrologue(uses, *subcase.space.view, kAlphabet);
      appendEpilogue(uses, *subcase.space.view, letters);
    }
    for (const Command& command : uses) {
      if (const std::string_view lack = lackOf(command, capabilities_); !lack.empty())
        return tally_.skip(lack), false;
    }
    for (const Control* control : controlsFor(uses)) {
      if (!passes(*control))
        return tally_.skipFor(resultOfControl(laboratory_, *control).brokenObserver), false;
    }
    if (control_ == nullptr && subcase.kind != Kind::Search && !subcase.program.empty() &&
        subcase.program.back().op != Op::CheckError &&
        passes(*controlsFor({commands::checkError()}).front())) {
      subcase.program.push_back(commands::checkError());
    }
    return true;
  }

  const Outcome& execute(std::string_view label, const Program& program) {
    if (session_ && session_->reusable()) {
      const Program& reset = session_->planReset();
      if (laboratory_.announces) tellParent(Tag::Running, ' ' + toText(reset));
      history_.append(reset);
      session_->reset();
    }
    if (!session_ || !session_->reusable()) {
      if (laboratory_.announces) tellParent(Tag::FreshContext);
      history_.clear();
      session_.emplace(laboratory_.subject);
    }
    if (laboratory_.announces) tellParent(Tag::Running, fmt::format("{} {}", label, toText(program)));
    history_.startProgram(program);
    return session_->run(program);
  }

  std::vector<Mismatch> attempt(const Program& program, Freshness) override {
    return execute("shorter", program).mismatches;
  }

  reports::Failure describe(const std::string& label, const Program& program,
                            const Mismatch& mismatch) const {
    reports::Failure failure = failureOf(label, program, mismatch, capabilities_);
    failure.history = toText(history_.before());
    // GoogleTest knows only the cases of the catalogue.
    failure.rerun =
        definition_.description.empty()
            ? replayCommand(laboratory_.settings, failure.program)
            : laboratory_.settings.command + ' ' +
                  platform::shellCommand({"--gtest_filter=" + definition_.name, "--subcase", label});
    return failure;
  }

  void check(const Subcase& subcase) {
    const Program& program = subcase.program;
    const Outcome* outcome = nullptr;
    try {
      outcome = &execute(subcase.label, program);
    } catch (const ContextError& error) {
      // A driver may refuse a second context, but not the first.
      if (!session_) throw;
      session_.reset();
      return tally_.skip(fmt::format("another context ({})", error.what()));
    }
    tally_.result.checks += outcome->checks;
    tally_.markJudged(program, *outcome);
    for (const Mismatch& mismatch : outcome->mismatches) {
      tally_.markFailed(subcase.label, program, mismatch);
      if (!tally_.wants(subcase.label, program, mismatch)) continue;
      reports::Failure failure = describe(subcase.label, program, mismatch);
      if (mismatch.through.op == Op::Watch) failure.images = outcome->images;
      tally_.keep(std::move(failure), mismatch.expected.disputed);
    }
    if (subcase.kind == Kind::Record) {
      tally_.note(subcase.rule,
                  fmt::format("{}: ({:.10g}).", subcase.text, fmt::join(outcome->lastQueried, ", ")));
    }
  }

  void probe(const Subcase& subcase) {
    if (probeEndings_ >= kMostProbeEndings) return tally_.skip("a driver that survives more of them");
    // A stray write of an earlier case must not reach this one.
    if (probeClasses_.empty())
      laboratory_.probes.emplace(laboratory_.settings, laboratory_.patience(kProbePatience));
    probedRule_ = subcase.rule;
    std::vector<Mismatch> mismatches;
    try {
      mismatches = laboratory_.probes->attempt(subcase.program, Freshness::Reset);
    } catch (const ContextError& error) {
      return tally_.skip(fmt::format("another context ({})", error.what()));
    }
    ++tally_.result.checks;
    std::string_view treatment = "rejected";
    for (Mismatch& mismatch : mismatches) {
      const Symptom symptom = mismatch.site.symptom;
      if (symptom == Symptom::WrongError) {
        if (treatment == "rejected" && mismatch.observed[0] == GL_NO_ERROR) treatment = "ignored";
        // No error is owed for a bad target.
        if (subcase.rule == Rule::Tgt5) continue;
      } else if (symptom == Symptom::MissingFunction) {
        --tally_.result.checks;
        return tally_.skip("its entry point");
      } else {
        treatment = symptom == Symptom::Crash  ? "crashed"
                    : symptom == Symptom::Hang ? "hung"
                                               : "changed other state";
        probeEndings_ += symptom == Symptom::Crash ? 1 : symptom == Symptom::Hang ? kMostProbeEndings : 0;
      }
      mismatch.expected.disputed = true;
      tally_.markFailed(subcase.label, subcase.program, mismatch);
      if (tally_.result.failures.size() < 2 && tally_.wants("", subcase.program, mismatch))
        tally_.keep(describe(subcase.label, subcase.program, mismatch), true);
    }
    ++probeClasses_[treatment];
  }

  void noteProbes() {
    std::vector<std::string> parts;
    for (const auto& [treatment, count] : probeClasses_)
      parts.push_back(fmt::format("{} ({})", treatment, count));
    if (parts.empty()) return;
    tally_.result.reason = fmt::format("calls {}", fmt::join(parts, ", "));
    tally_.note(probedRule_, fmt::format("{}: {}.", definition_.name, tally_.result.reason));
  }

  struct Pattern {
    Program commands;
    FailureKind kind;
    int set;
  };

  void search(const Subcase& subcase) {
    const Space& space = subcase.space;
    const bool explores = definition_.description.empty();
    const auto avoided = [&](const Program& program) {
      return explores && std::ranges::any_of(laboratory_.avoided, [&](const Program& pattern) {
               return matches(program, pattern);
             });
    };
    enumerate(space, capabilities_, [&](std::string_view word, const Program& program) {
      if (avoided(program)) return true;
      constexpr int kSequencesPerHeartbeat = 64;
      if (++tally_.result.sequences % kSequencesPerHeartbeat == 0) laboratory_.settings.onProgress();
      const Outcome& outcome = execute(subcase.label, program);
      tally_.result.checks += outcome.checks;
      if (!outcome.mismatches.empty())
        explain(fmt::format("{}/{}", space.view->name, toName(word)), program,
                std::vector(outcome.mismatches));
      return patterns_.size() < kMostSearchPatterns;
    });
  }

  // A sequence that contains a known failing pattern, and fails in its way, tells nothing new. A defect
  // that such a sequence also shows has a shortest sequence of its own, which the search reaches too.
  void explain(const std::string& label, const Program& program, const std::vector<Mismatch>& mismatches) {
    bool spoilt = false;
    for (const Mismatch& mismatch : mismatches) {
      const FailureKind kind = kindOf(mismatch, program);
      const auto explains = [&](const Pattern& known) {
        return known.kind == kind && known.set == mismatch.site.set && matches(program, known.commands);
      };
      if (std::ranges::any_of(patterns_, explains)) continue;
      // A value that the sequence never gave may be left from an earlier one, and would spoil the next too.
      const bool foreign = kind.origin != Origin::SameSet && kind.origin != Origin::OtherSet;
      const Program history = history_.before(foreign ? History::kKept : kShortHistory);
      Shrinker shrinker(capabilities_, *this, Freshness::Reset, {program, mismatch}, kSearchShrinkBudget);
      shrinker.isolate();
      patterns_.push_back({shrinker.best().program, kind, mismatch.site.set});
      tally_.markFailed(label, program, mismatch);
      spoilt = spoilt || (foreign && kind.origin == Origin::Computed);
      if (tally_.result.failures.size() == kMostSearchFailures) continue;
      reports::Failure failure = failureOf(label, program, mismatch, capabilities_);
      failure.history = toText(history);
      failure.rerun = replayCommand(laboratory_.settings, failure.program);
      tally_.keep(std::move(failure), mismatch.expected.disputed);
    }
    if (spoilt) session_.reset();
  }

  Laboratory& laboratory_;
  const Capabilities& capabilities_;
  const CaseDefinition& definition_;
  const Control* control_;  // the one that this case is, if any
  Tally tally_;
  std::optional<Session> session_;
  History history_;
  std::vector<Pattern> patterns_;
  std::map<std::string_view, int> probeClasses_;
  Rule probedRule_ = Rule::Tgt5;
  int probeEndings_ = 0;
};

reports::CaseResult runTimed(Laboratory& laboratory, const CaseDefinition& definition,
                             const Control* control) {
  const auto start = std::chrono::steady_clock::now();
  reports::CaseResult result = CaseRunner(laboratory, definition, control).run();
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace

reports::CaseResult runCase(Laboratory& laboratory, const CaseDefinition& definition) {
  return runTimed(laboratory, definition, nullptr);
}

std::string caseNameOf(const Control& control) { return "Observer." + control.observer; }

const reports::CaseResult& resultOfControl(Laboratory& laboratory, const Control& control) {
  if (const auto known = laboratory.controls.find(control.observer); known != laboratory.controls.end())
    return known->second;
  const Program program = control.program(control.use, laboratory.subject.capabilities);
  for (const Control* other : controlsFor(program)) {
    if (other != &control && lackOf(other->use, laboratory.subject.capabilities).empty())
      resultOfControl(laboratory, *other);
  }
  // The case that needs a control is not the one to report its failure.
  const auto onFailure = std::exchange(laboratory.settings.onFailure, nullptr);
  if (laboratory.announces) tellParent(Tag::Control, control.observer);
  reports::CaseResult result =
      runTimed(laboratory,
               {caseNameOf(control), {}, "control", [&](Case& c) { c.check("control", program); }}, &control);
  if (laboratory.announces) tellParent(Tag::Control);
  laboratory.settings.onFailure = onFailure;
  if (result.status == Status::Fail) result.brokenObserver = control.observer;
  return laboratory.controls[control.observer] = std::move(result);
}

bool matches(const Program& program, const Program& pattern) {
  auto next = pattern.begin();
  for (const Command& command : program) {
    if (next != pattern.end() && command.op == next->op && command.which == next->which &&
        command.set == next->set && command.mode == next->mode)
      ++next;
  }
  return next == pattern.end();
}

}  // namespace texcoord
