#include "harness/triage/triage.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/compile/compiler.h"
#include "harness/compile/reset.h"
#include "harness/context/driver.h"
#include "harness/program/commands.h"
#include "harness/program/program_text.h"
#include "harness/triage/blame.h"
#include "harness/triage/explain.h"
#include "harness/triage/fingerprint.h"
#include "harness/triage/minimise.h"
#include "harness/triage/reproduce.h"
#include "harness/triage/title.h"
#include "harness/triage/trigger.h"
#include "harness/triage/wording.h"
#include "reports/findings.h"

namespace texcoord {
namespace {

constexpr double kMinimiseBudget = 8000;
constexpr double kEffortForACase = 25000;
constexpr double kExplainBudget = 6000;
// A defect that this many different programs came down to, or fewer for this much work, is taken to explain
// whatever it could. Else one that fails every case would cost thousands of minimisations.
constexpr int kConfirmationsOfABroadDefect = 10;
constexpr double kEffortOfABroadDefect = 10000;
// One that goes on costing work is set off by earlier programs, so only its kind of failure tells it.
constexpr double kEffortOfALingeringDefect = 30000;

// A stray write does not always hit something.
constexpr int kRoundsOfACrash = 100;

// Cases repeat a program for each set and entry point. Failures with one key differ in nothing else.
std::string precedentKey(const Failure& failure, bool bySetter, bool bySet) {
  const Mismatch& mismatch = failure.mismatch;
  std::string key = fmt::format("{} {} {} {} {} {}", nameOf(failure.kind), idOf(mismatch.expected.rule),
                                bySetter, bySet ? failure.set() : -2,
                                choicesOf(mismatch.through.op).empty() ? "" : choiceOf(mismatch.through),
                                failure.writer() < 0 || bySetter ? mismatch.function.data() : "");
  for (const Command& command : failure.program) {
    key += static_cast<char>(command.op);
    for (const Trait& trait : traitsOf(command.op)) {
      if (trait.isSet() ? bySet : bySetter || command.op != Op::Set)
        key += static_cast<char>(trait.get(command));
    }
  }
  if (bySetter && failure.writer() >= 0) key += toText({failure.program[failure.writer()]}).substr(0, 28);
  return key;
}

std::pair<bool, bool> dependsOnSetterAndSet(const Pattern& pattern) {
  std::pair<bool, bool> depends = {false, false};
  for (const TraitCondition& condition : pattern.conditions) {
    if (!condition.narrows()) continue;
    depends.first |= !condition.trait->isSet() && pattern.failure.program[condition.command].op == Op::Set;
    depends.second |= condition.trait->isSet();
  }
  return depends;
}

// A pattern that was read from text knows where it fails, but not what was expected there.
std::optional<Failure> failureAt(const Pattern& pattern, const Trial& trial) {
  const Failure& wanted = pattern.failure;
  std::optional<Failure> found;
  for (const Mismatch& mismatch : trial.mismatches) {
    Failure each = classify(wanted.program, mismatch);
    const bool there = mismatch.command == wanted.mismatch.command && each.set() == wanted.set();
    if (each.kind == wanted.kind && (there || endsProcess(each.kind))) return each;
    if (there && concernsValues(each.kind) && concernsValues(wanted.kind)) found = std::move(each);
  }
  return found;
}

Trial attemptIfLegal(const Program& program, const Capabilities& capabilities, Trials& trials,
                     Freshness freshness) {
  try {
    return isLegal(program, capabilities) ? trials.attempt(program, freshness) : Trial{};
  } catch (const ContextError&) {
    return {};
  }
}

}  // namespace

void Triage::expect(const reports::Defect& ofBaseline) {
  known_.add(ofBaseline, true);
  findings_.emplace(ofBaseline.name, reports::Finding{ofBaseline});
}

void Triage::learn(const reports::Finding& finding) {
  known_.add(finding, false);
  reports::addMention(findings_, finding);
}

std::string Triage::attribute(const Sighting& sighting, Trials& trials, Trials& scratch) {
  const KnownPattern* known = sighting.novel ? defuse(sighting.failure, trials) : nullptr;
  for (int depends = 0; depends < 4 && known == nullptr && !sighting.novel; ++depends) {
    const auto precedent = precedents_.find(precedentKey(sighting.failure, depends & 1, depends & 2));
    if (precedent != precedents_.end()) known = precedent->second;
  }
  if (known == nullptr) known = broadDefectBehind(sighting.failure);
  if (known == nullptr && effort_ > kEffortForACase) known = guess(sighting);
  if (known == nullptr) {
    const double before = effort_;
    known = &investigate(sighting, scratch);
    if (!known->ofBaseline) {
      Confirmations& confirmed = confirmations_[known->finding];
      if (confirmed.count++ > 0) confirmed.effort += effort_ - before;
    }
    const auto [bySetter, bySet] = dependsOnSetterAndSet(known->pattern);
    // A search never repeats a program.
    if (!sighting.novel) precedents_[precedentKey(sighting.failure, bySetter, bySet)] = known;
  }
  std::string name =
      known->ofBaseline && sighting.passedBefore ? spreadOf(*known, sighting, scratch) : known->finding;
  acknowledge(name, sighting, trials);
  return name;
}

// A new defect can have the same shortest program as a known one. Unless another finding already tells of the
// news, the program that used to pass is then a finding as it stands.
std::string Triage::spreadOf(const KnownPattern& known, const Sighting& sighting, Trials& trials) {
  const KindFamily family = familyOf(sighting.failure.kind);
  // Uninitialised memory may have held the right value by chance.
  if (known.erratic && (family == KindFamily::Vague || family == KindFamily::Altered)) return known.finding;
  settings_.takeTurn();
  std::string name = known.finding + "-spread";
  if (findings_.contains(name)) return name;
  if (known_.hasNews()) return known.finding;
  Failure failure = sighting.failure;
  failure.program = withoutLiterals(failure.program);
  const reports::Defect& old = findings_.at(known.finding);
  const reports::Defect spread{
      name, "Now also where it used to pass: " + old.title, old.rule, {toText(Pattern{failure})}};
  reports::Finding finding = describe({failure}, sighting, &trials, Freshness::Fresh, &spread);
  finding.caveat =
      fmt::format("Minimising leads to {}, so this is the whole program that passed before.", known.finding);
  return add(std::move(finding), nullptr).finding;
}

bool Triage::acknowledge(const std::string& name, const Sighting& sighting, Trials& trials) {
  const auto known = std::ranges::find(known_.all(), name, &KnownPattern::finding);
  if (known == known_.all().end()) return false;
  reports::Finding& finding = findings_.at(name);
  bool& news = mentioned_[name];
  if (finding.program.empty()) {
    // A crash is not worth another process, as its reproducer needs no expected value.
    const bool runs =
        known->pattern.repeats && !endsProcess(known->pattern.failure.kind) &&
        mayEndProcess(known->pattern.failure.program) == mayEndProcess(sighting.failure.program);
    finding = describe(known->pattern, sighting, runs ? &trials : nullptr, Freshness::Reset, &finding);
    news = true;
  }
  return true;
}

std::vector<reports::Finding> Triage::takeMentions() {
  effort_ = 0;
  std::vector<reports::Finding> mentions;
  for (const auto& [name, news] : std::exchange(mentioned_, {}))
    mentions.push_back(news ? findings_.at(name) : reports::Finding{{.name = name}});
  return mentions;
}

const KnownPattern* Triage::broadDefectBehind(const Failure& failure) const {
  for (const KnownPattern& known : known_.all()) {
    const auto confirmed = confirmations_.find(known.finding);
    if (confirmed == confirmations_.end()) continue;
    const auto [count, effort] = confirmed->second;
    const bool broad = count >= kConfirmationsOfABroadDefect || effort >= kEffortOfABroadDefect;
    if (broad && couldBe(known, failure)) return &known;
    const Failure& own = known.pattern.failure;
    const bool alike = failsLike(known, failure.kind) ||
                       (!canExplain(own.program) && concernsValues(own.kind) && concernsValues(failure.kind));
    if (effort >= kEffortOfALingeringDefect && alike && own.disputed() == failure.disputed()) return &known;
  }
  return nullptr;
}

// Once a case has had its share of work, a failure goes to the likeliest defect that the case has shown.
const KnownPattern* Triage::guess(const Sighting& sighting) const {
  const KnownPattern* likeliest = nullptr;
  for (const KnownPattern& known : known_.all()) {
    if (known.ofBaseline || !mentioned_.contains(known.finding) ||
        known.pattern.failure.disputed() != sighting.failure.disputed())
      continue;
    if (couldBe(known, sighting.failure)) return &known;
    if (likeliest == nullptr) likeliest = &known;
  }
  return likeliest;
}

// A failure is a known defect's if it holds its trigger, and goes away once that is taken out.
const KnownPattern* Triage::defuse(const Failure& failure, Trials& trials) const {
  const std::vector<const KnownPattern*> suspects = known_.setOffBy(failure);
  if (suspects.empty() || endsProcess(failure.kind)) return suspects.empty() ? nullptr : suspects.front();
  Experiments experiments(capabilities_, trials, Freshness::Reset, kMinimiseBudget);
  for (const KnownPattern* suspect : suspects) {
    const Program rest = defused(suspect->pattern, withoutLiterals(failure.program), capabilities_);
    if (isLegal(rest, capabilities_) && !experiments.ask(failure, rest).failure) return suspect;
  }
  return nullptr;
}

const KnownPattern* Triage::recognise(const Sighting& sighting, const Failure& minimal) const {
  const KnownPattern* const known = known_.matching(minimal);
  if (known != nullptr || !sighting.novel) return known;
  const std::vector<const KnownPattern*> suspects = known_.setOffBy(minimal);
  return suspects.empty() ? nullptr : suspects.front();
}

std::optional<Triage::Minimal> Triage::findMinimal(const Sighting& sighting, Trials& trials,
                                                   const std::vector<KnownPattern>& slips) {
  Failure raw = sighting.failure;
  raw.program = withoutLiterals(raw.program);
  Guidance guidance{.isKnown = [&](const Failure& each) { return known_.matching(each) != nullptr; }};
  guidance.isBarred = [&](const Failure& each) {
    const auto slipsInto = [&](const KnownPattern& known) { return isSlip(known, raw, each); };
    return !sighting.novel &&
           (std::ranges::any_of(known_.all(), slipsInto) || std::ranges::any_of(slips, slipsInto));
  };

  Experiments fresh(capabilities_, trials, Freshness::Fresh, kMinimiseBudget);
  Experiments reset(capabilities_, trials, Freshness::Reset, kMinimiseBudget);
  const auto charged = [&](std::optional<Minimal> minimal) {
    effort_ += 2 * kMinimiseBudget - fresh.budget() - reset.budget();
    return minimal;
  };
  // A reset is far cheaper than a new context, so it serves from the moment that the failure shows after one.
  const auto afterReset = [&](const Failure& each) {
    return endsProcess(each.kind) ? std::nullopt : reset.ask(each, each.program).failure;
  };
  std::optional<Failure> again = afterReset(raw);
  std::optional<Failure> start;
  if (!again) {
    start = reproduceFreshly(raw, sighting.history, fresh);
    if (!start) return charged({});
    Guidance untilItShows = guidance;
    untilItShows.isKnown = [&](const Failure& each) {
      return guidance.isKnown(each) || (again = afterReset(each));
    };
    start = minimise(*start, fresh, untilItShows);
    if (!again) return charged(Minimal{*start, Freshness::Fresh, fresh.exhausted()});
  }
  Failure minimal = minimise(*again, reset, guidance);
  if (recognise(sighting, minimal) != nullptr) return charged(Minimal{std::move(minimal)});
  // In a used context it ran after itself, and may lean on what that left behind.
  const Programs itself = {std::make_shared<Program>(withReset(minimal.program, capabilities_))};
  if (std::optional<Failure> confirmed = reproduceFreshly(minimal, itself, fresh)) {
    if (confirmed->program == minimal.program)
      return charged(Minimal{*confirmed, Freshness::Reset, reset.exhausted()});
    start = std::move(confirmed);
  } else {
    trials.discard();
  }
  if (!start) start = reproduceFreshly(raw, sighting.history, fresh);
  if (!start) return charged({});
  fresh.screenLike(*start);
  minimal = minimise(*start, fresh, guidance);
  return charged(Minimal{std::move(minimal), Freshness::Fresh, fresh.exhausted()});
}

const KnownPattern& Triage::investigate(const Sighting& sighting, Trials& trials) {
  constexpr std::size_t kMostSlips = 2;
  for (std::vector<KnownPattern> slips;;) {
    const std::optional<Minimal> minimal = findMinimal(sighting, trials, slips);
    if (!minimal) break;
    if (recognise(sighting, minimal->failure) == nullptr) settings_.takeTurn();
    if (const KnownPattern* known = recognise(sighting, minimal->failure)) return *known;

    Experiments experiments(capabilities_, trials, minimal->freshness, kExplainBudget);
    const Pattern pattern = explain(minimal->failure, experiments);
    if (!sighting.novel && slips.size() < kMostSlips && pattern.rulesOut(sighting.failure)) {
      // Minimising slid into another defect, which has failures of its own to be found by.
      slips.push_back({pattern});
      continue;
    }
    const KnownPattern* const relative = known_.relatedTo(pattern, sighting.generated);
    // A baseline's defect is never widened.
    if (relative != nullptr && relative->ofBaseline) return *relative;
    reports::Finding finding = describe(pattern, sighting, &trials, Freshness::Fresh, nullptr);
    if (minimal->exhausted)
      finding.caveat = "The budget for minimising ran out, so this may not be the shortest form.";
    return add(std::move(finding), relative);
  }
  return addUnrepeated(sighting);
}

// Never dropped: it did happen.
const KnownPattern& Triage::addUnrepeated(const Sighting& sighting) {
  using commands::operator+;
  const Failure& failure = sighting.failure;
  const Program whole = joined(sighting.history, sighting.history.size()) + failure.program;
  if (known_.suspectedIn(whole, failure) == nullptr) settings_.takeTurn();
  if (const KnownPattern* suspect = known_.suspectedIn(whole, failure)) return *suspect;
  reports::Finding finding = describe({.failure = failure, .repeats = false}, sighting, nullptr, {}, nullptr);
  finding.erratic = true;
  finding.caveat =
      "It did not happen again in a fresh context, even after the same history, so it has no reproducer.";
  return add(std::move(finding), nullptr);
}

const KnownPattern& Triage::add(reports::Finding finding, const KnownPattern* relative) {
  if (relative != nullptr) {
    reports::Finding& whole = findings_.at(relative->finding);
    whole.patterns.push_back(finding.patterns.front());
    whole.otherForms.push_back({finding.title, finding.calls, finding.rerun});
    whole.erratic = whole.erratic || finding.erratic;
    finding = whole;
  }
  learn(finding);
  mentioned_[finding.name] = true;
  return known_.all().back();
}

reports::Finding Triage::describe(const Pattern& pattern, const Sighting& sighting, Trials* trials,
                                  Freshness freshness, const reports::Defect* named) const {
  Trial trial;
  if (trials != nullptr) trial = attemptIfLegal(pattern.failure.program, capabilities_, *trials, freshness);
  std::optional<Failure> shown = failureAt(pattern, trial);
  if (!shown && trials != nullptr && freshness == Freshness::Reset)
    return describe(pattern, sighting, trials, Freshness::Fresh, named);
  const bool runnable = isLegal(pattern.failure.program, capabilities_);
  if (!shown && pattern.repeats && runnable && (named == nullptr || endsProcess(pattern.failure.kind)))
    shown = pattern.failure;

  const std::string& ending = trial.ending.empty() ? sighting.ending : trial.ending;
  const Failure& failure = shown ? *shown : sighting.failure;
  reports::Finding finding;
  if (named != nullptr) {
    static_cast<reports::Defect&>(finding) = *named;
  } else {
    finding.rule = idOf(pattern.repeats ? ruleOf(pattern) : ruleOf(failure));
    const std::string_view family = concernsValues(failure.kind) ? "" : nameOf(failure.kind);
    finding.name =
        fmt::format("{}-{}", finding.rule, fingerprint(toText(failure.program) + std::string(family)));
    finding.title = titleOf(pattern, ending);
    finding.patterns = {toText(pattern)};
    finding.erratic = failure.kind == FailureKind::Garbage;
  }
  Wording wording = wordingOf(failure, ending);
  finding.what = std::move(wording.what);
  finding.expected = std::move(wording.expected);
  finding.observed = std::move(wording.observed);
  finding.calls = callsOf(failure, capabilities_);
  finding.program = toText(failure.program);
  finding.warning = failure.disputed();
  finding.conditions = conditionsOf(pattern);
  finding.images = std::move(trial.images);
  finding.output = trial.output.empty() ? sighting.output : trial.output;
  settings_.complete(finding, shown ? &failure : nullptr);
  return finding;
}

reports::Recheck Triage::recheck(const std::string& name, Trials& trials) const {
  using Result = reports::Recheck::Result;
  Result result = Result::Passes;
  for (const KnownPattern& known : known_.all()) {
    if (known.finding != name) continue;
    const Failure& failure = known.pattern.failure;
    Trial trial = attemptIfLegal(failure.program, capabilities_, trials, Freshness::Fresh);
    for (int round = 1;
         round < kRoundsOfACrash && failure.kind == FailureKind::Crash && trial.mismatches.empty(); ++round)
      trial = attemptIfLegal(failure.program, capabilities_, trials, Freshness::Reset);
    if (!trial.mismatches.empty()) return {name, Result::StillFails};
    if (!known.pattern.repeats || !trial.ran) result = Result::CannotRun;
  }
  return {name, result};
}

}  // namespace texcoord
