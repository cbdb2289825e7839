#include "harness/suite/findings.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/program/commands.h"
#include "harness/program/program_text.h"
#include "harness/suite/history.h"
#include "harness/suite/tally.h"
#include "harness/triage/reproducer.h"

namespace texcoord {
namespace {

using namespace commands;

constexpr int kBudget = 5000;
constexpr int kFreshBudget = 1500;
constexpr std::size_t kMostRemembered = 4000;

// FNV-1a: names must be the same on every system.
std::uint32_t fingerprint(std::string_view text) {
  std::uint32_t hash = 2166136261U;
  for (const char each : text) hash = (hash ^ static_cast<unsigned char>(each)) * 16777619U;
  return hash;
}

Program withoutLiterals(Program program) {
  for (Command& command : program) {
    if (command.op == Op::Query)
      command = {
          .op = Op::Query, .set = command.set, .which = command.which, .mode = command.mode & ~kLiteral};
  }
  return program;
}

bool mayEndProcess(const Program& program) { return endingMismatch(false, program, 0).expected.disputed; }

// Keeps the supervisor informed, and spares fresh contexts, which cost as much as hundreds of short programs.
class ThriftyTrials : public Trials {
 public:
  ThriftyTrials(Trials& trials, Laboratory& laboratory) : trials_(trials), laboratory_(laboratory) {}

  std::vector<Mismatch> attempt(const Program& program, Freshness freshness) override {
    laboratory_.settings.onProgress();
    try {
      if (freshness == Freshness::Reset || screens) {
        std::vector<Mismatch> mismatches = trials_.attempt(program, Freshness::Reset);
        // The first time may be owed to the program before, and a reset may itself hide the defect.
        if (!mismatches.empty()) mismatches = trials_.attempt(program, Freshness::Reset);
        if (freshness == Freshness::Reset || mismatches.empty()) return mismatches;
      }
      constexpr std::size_t kLongestRemembered = 40;
      if (program.size() > kLongestRemembered) return trials_.attempt(program, Freshness::Fresh);
      auto& known = laboratory_.freshTrials;
      if (known.size() >= kMostRemembered) known.clear();
      const std::string text = toText(program);
      const auto found = known.find(text);
      return found != known.end() ? found->second : known[text] = trials_.attempt(program, Freshness::Fresh);
    } catch (const ContextError&) {
      return {};  // a candidate that asks for a context which cannot be had
    }
  }

  // Only what fails in a reset context gets a fresh one.
  bool screens = false;

 private:
  Trials& trials_;
  Laboratory& laboratory_;
};

class Finder {
 public:
  Finder(Laboratory& laboratory, Trials& trials, reports::Failure& failure)
      : laboratory_(laboratory),
        capabilities_(laboratory.subject.capabilities),
        trials_(trials, laboratory),
        failure_(failure),
        program_(withoutLiterals(parseProgram(failure.program))) {}

  // Shrinks in a context that is merely reset, and confirms in a fresh one.
  std::optional<reports::Finding> quickly() {
    // Such a program uses up its context, so a reset would only be tried on its shorter forms.
    if (std::ranges::count(program_, Op::NewContext, &Command::op) > 0) return {};
    std::optional<Failing> start = repeat(program_, 0, Freshness::Reset);
    if (!start && !repeat(program_, 0, Freshness::Fresh)) start = repeatAfterHistory(Freshness::Reset);
    if (!start) return {};
    trials_.screens = !needsHistory;
    Shrinker shrinker(capabilities_, trials_, Freshness::Reset, *start, kBudget);
    shrinker.isolate();
    const Failing core = shrinker.best();
    auto finding = remembered(core, [&] {
      shrinker.simplify();
      auto simplest = remembered(shrinker.best(), [&] { return confirm(shrinker); });
      // A driver that spoils the reset lets simplifying go too far.
      const auto alone = simplest ? std::nullopt : showAfter({}, core);
      return alone ? shrinkFreshly(*alone) : simplest;
    });
    if (finding) return finding;
    Model spoilt(capabilities_);
    spoilt.forget();
    Program reset;
    spoilt.appendReset(reset);
    const auto afterReset = showAfter(reset, core);
    if (!afterReset) return {};
    needsHistory = true;
    return remembered(*afterReset, [&] { return std::optional(shrinkFreshly(*afterReset)); });
  }

  // Uses a fresh context for each step, and the history if the failure needs it.
  reports::Finding slowly(std::optional<Failing> start = {}) {
    if (!start) start = repeat(program_, 0, Freshness::Fresh);
    if (!start) start = repeatAfterHistory(Freshness::Fresh);
    return start ? shrinkFreshly(*start) : unrepeated();
  }

  const Program& program() const { return program_; }

  Program isolated;
  bool needsHistory = false;

 private:
  // The same kind of failure, in a fresh context that first runs `before`.
  std::optional<Failing> showAfter(const Program& before, const Failing& failing) {
    const Program program = before + failing.program;
    if (!isLegal(program, capabilities_)) return {};
    for (const Mismatch& mismatch : trials_.attempt(program, Freshness::Fresh)) {
      if (kindOf(mismatch, program) == kindOf(failing.mismatch, failing.program))
        return Failing{program, mismatch};
    }
    return {};
  }

  std::optional<reports::Finding> confirm(const Shrinker& shrinker) {
    const Failing& best = shrinker.best();
    if (const auto alone = showAfter({}, best)) return findingOf(*alone, caveatOf(shrinker));
    // In a used context it ran after itself, and may lean on what that left behind.
    const auto second = showAfter(withReset(best.program, capabilities_), best);
    return second ? std::optional(shrinkFreshly(*second)) : std::nullopt;
  }

  reports::Finding shrinkFreshly(const Failing& start) {
    Shrinker shrinker(capabilities_, trials_, Freshness::Fresh, start,
                      needsHistory || endsProcess(start.mismatch.site.symptom) ? kBudget : kFreshBudget);
    shrinker.isolate();
    isolated = shrinker.best().program;
    return *remembered(shrinker.best(), [&] {
      shrinker.simplify();
      return std::optional(findingOf(shrinker.best(), caveatOf(shrinker)));
    });
  }

  // Tries ever longer tails of the history.
  std::optional<Failing> repeatAfterHistory(Freshness freshness) {
    needsHistory = true;
    trials_.screens = false;
    const Program history = withoutLiterals(parseProgram(failure_.history));
    for (std::size_t commands = 16, tried = 0; tried < history.size(); commands *= 4) {
      const Program tail = tailOf(history, commands);
      if (std::exchange(tried, tail.size()) == tail.size() || !isLegal(tail + program_, capabilities_))
        continue;
      if (auto failing = repeat(tail + program_, tail.size(), freshness)) return failing;
    }
    return {};
  }

  // The mismatch of the failure, in a program that ends with the failure's from `first` on.
  std::optional<Failing> repeat(const Program& program, std::size_t first, Freshness freshness) {
    std::optional<Failing> nearest;
    for (const Mismatch& mismatch : trials_.attempt(program, freshness)) {
      if (std::cmp_less(mismatch.command, first)) continue;
      const Wording wording = wordingOf(mismatch, program);
      if (wording.what != failure_.what) continue;
      if (wording.expected == failure_.expected) return Failing{program, mismatch};
      if (!nearest) nearest = {program, mismatch};
    }
    return nearest;
  }

  template <typename Find>
  std::optional<reports::Finding> remembered(const Failing& failing, Find find) {
    const Mismatch& mismatch = failing.mismatch;
    const FailureKind kind = kindOf(mismatch, failing.program);
    const std::string key =
        fmt::format("{} {} {} {} {} {}", mismatch.command, mismatch.site.set, static_cast<int>(kind.symptom),
                    static_cast<int>(kind.origin), kind.onlyDefaults, toText(failing.program));
    auto& known = laboratory_.findings;
    if (const auto found = known.find(key); found != known.end()) return *found->second;
    std::optional<reports::Finding> finding = find();
    if (known.size() >= kMostRemembered) known.clear();
    if (finding) known[key] = std::make_shared<reports::Finding>(*finding);
    return finding;
  }

  static std::string caveatOf(const Shrinker& shrinker) {
    return shrinker.exhausted() ? "The budget for shrinking ran out, so this may not be the shortest form."
                                : "";
  }

  reports::Finding findingOf(const Failing& failing, std::string caveat) const {
    const Wording wording = wordingOf(failing.mismatch, failing.program);
    const std::string text = toText(failing.program);
    const std::string name = fmt::format("{}-{:08x}", idOf(wording.rule), fingerprint(text));
    const bool ends = endsProcess(failing.mismatch.site.symptom);
    return {{.name = name, .rule = std::string(idOf(wording.rule))},
            wording.what,
            wording.expected,
            wording.observed,
            callsOf(failing.program, capabilities_,
                    ends ? static_cast<int>(failing.program.size()) : failing.mismatch.command),
            text,
            replayCommand(laboratory_.settings, text),
            reproducerOf(laboratory_.subject, failing.program, failing.mismatch, wording, name),
            std::move(caveat),
            failing.mismatch.expected.disputed};
  }

  // Never dropped: it did happen.
  reports::Finding unrepeated() const {
    return {{.name = fmt::format("{}-{:08x}", failure_.rule, fingerprint(failure_.program)),
             .rule = failure_.rule},
            failure_.what,
            failure_.expected,
            failure_.observed,
            failure_.calls,
            failure_.program,
            failure_.rerun,
            "",
            "It did not happen again in a fresh context, even after the same history, so it has no "
            "reproducer.",
            mayEndProcess(program_)};
  }

  Laboratory& laboratory_;
  const Capabilities& capabilities_;
  ThriftyTrials trials_;
  reports::Failure& failure_;
  Program program_;
};

void link(reports::Failure& failure, const reports::Finding& finding, const Finder& finder) {
  failure.finding = finding.name;
  if (finder.needsHistory) {
    failure.rerun = finding.rerun;
  } else {
    failure.history.clear();
  }
}

}  // namespace

void addFinding(reports::CaseResult& result, const reports::Finding& finding) {
  if (std::ranges::count(result.findings, finding.name, &reports::Finding::name) == 0)
    result.findings.push_back(finding);
}

void addFindings(Laboratory& laboratory, reports::CaseResult& result, bool isolated) {
  laboratory.scratch.interrupt();
  Sandbox sandbox(laboratory.settings, laboratory.patience(kShrinkPatience));
  for (reports::Failure& failure : result.failures) {
    if (!failure.finding.empty()) continue;
    const bool probed = mayEndProcess(parseProgram(failure.program));
    Trials& trials = probed && laboratory.probes ? *laboratory.probes
                     : probed || isolated        ? sandbox
                                                 : static_cast<Trials&>(laboratory.scratch);
    Finder finder(laboratory, trials, failure);
    std::optional<reports::Finding> finding = finder.quickly();
    if (!finding) finding = finder.slowly();
    link(failure, *finding, finder);
    addFinding(result, *finding);
  }
  laboratory.probes.reset();
  // A search meets each defect in many forms, of which a few are enough to show.
  constexpr int kShownPerFinding = 3;
  std::map<std::string, int> shown;
  std::erase_if(result.failures,
                [&](const reports::Failure& failure) { return ++shown[failure.finding] > kShownPerFinding; });
}

std::pair<reports::Finding, Program> findingOfEnding(Laboratory& laboratory, Sandbox& sandbox,
                                                     reports::Failure& failure) {
  Finder finder(laboratory, sandbox, failure);
  std::optional<Failing> start;
  for (const Mismatch& mismatch : sandbox.locate(finder.program())) {
    if (endsProcess(mismatch.site.symptom)) start = {finder.program(), mismatch};
  }
  reports::Finding finding = finder.slowly(start);
  link(failure, finding, finder);
  return {std::move(finding), finder.isolated.empty() ? finder.program() : finder.isolated};
}

}  // namespace texcoord
