#include "harness/suite/investigation.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "harness/program/program_text.h"
#include "harness/suite/attribution.h"
#include "harness/suite/case_runner.h"
#include "harness/suite/tally.h"
#include "reports/codec.h"

namespace texcoord {
namespace {

using reports::Status;

// How many different ways to crash one case steps around. Each costs a process.
constexpr int kMostEndingsOfASearch = 24;
constexpr int kMostEndings = 4;

// Follows a child through a case.
struct Progress {
  std::string control;
  std::string digest;
  std::string subcase;
  std::size_t subcasesDone = 0;
  std::uint64_t checks = 0;
  History history;
  std::vector<std::pair<std::string, Sighting>> failures;

  void hear(const Message& message) {
    const std::string_view text = message.text;
    // Each control starts like this, and so does the case, which comes last.
    if (message.tag == Tag::Control) *this = {message.text};
    if (message.tag == Tag::Digest) digest = text;
    if (message.tag == Tag::Subcase)
      std::getline(std::istringstream(message.text) >> subcasesDone >> checks >> std::ws, subcase);
    if (message.tag == Tag::Failed) {
      const std::size_t space = text.find(' ');
      failures.emplace_back(
          text.substr(space + 1),
          Sighting{classify(history.latest(), mismatchesFromHex(text.substr(0, space)).at(0)),
                   history.beforeLatest()});
    }
    if (message.tag != Tag::Running) return;
    const auto phase = static_cast<Phase>(text.front());
    if (phase == Phase::FirstProgram) history.clear();
    phase == Phase::Reset ? history.addReset(parseProgram(text.substr(1)))
                          : history.start(parseProgram(text.substr(1)));
  }
};

class Investigation {
 public:
  Investigation(Laboratory& laboratory, reports::CaseResult ended, bool afterFailures)
      : laboratory_(laboratory),
        ended_(std::move(ended)),
        afterFailures_(afterFailures),
        definition_(findCase(ended_.name).value_or(CaseDefinition{ended_.name})) {}

  reports::CaseResult run() {
    const int rounds = definition_.openEnded || !definition_.listed ? kMostEndingsOfASearch : kMostEndings;
    Progress progress;
    std::optional<std::string> rest;
    for (int round = 0; round < rounds; ++round) {
      laboratory_.probes.reset();
      Sandbox& sandbox = laboratory_.sandbox();
      for (const std::string& pattern : avoided()) sandbox.send(Tag::Avoid, pattern);
      for (const std::string& observer : laboratory_.fatalControls) sandbox.send(Tag::Control, observer);
      for (const std::string& observer : laboratory_.soundObservers)
        sandbox.send(Tag::ControlPassed, observer);
      sandbox.send(Tag::Resume, std::to_string(subcasesDone_));
      sandbox.send(Tag::Run, ended_.name);
      progress = {};
      rest = sandbox.await([&](const Message& message) { progress.hear(message); });
      if (!rest && !progress.control.empty()) laboratory_.fatalControls.insert(progress.control);
      // Now that the control is known to be fatal, the case may find another observer, or else skips.
      if (!rest && !progress.control.empty() && ended_.name != caseNameOf({progress.control})) {
        controlEnded_ = true;
        --round;
        continue;
      }
      // The next `explore` knows the crash from the start, and so runs other programs.
      if (!definition_.listed) progress.digest.clear();
      std::ranges::move(progress.failures, std::back_inserter(failures_));
      if (rest || progress.history.latest().empty()) break;
      platform::Ending ending = sandbox.ending();
      // A wild access sometimes spins where it mostly faults, so a hang counts only if it hangs twice.
      if (endings_.empty() && ending.timedOut && ended_.status == Status::Crash) {
        ending.timedOut = false;
        ending.name = ended_.reason;
      }
      if (endings_.empty() && !ending.timedOut && ended_.status == Status::Timeout) {
        ended_.status = Status::Crash;
        ended_.reason = ending.cause;
      }
      addEnding(progress, ending);
      if (!progress.control.empty() || ending.timedOut) break;
      subcasesDone_ = progress.subcasesDone;
      checks_ += progress.checks;
    }
    laboratory_.probes.reset();
    return conclude(progress, rest);
  }

 private:
  std::vector<std::string> avoided() const {
    std::vector<std::string> patterns;
    patterns.reserve(endings_.size());
    for (const RawResult& ending : endings_)
      patterns.push_back(toText(exactPattern(ending.sightings[0].sighting.failure)));
    for (const KnownPattern& known : laboratory_.triage.known().all()) {
      const auto endedHere = [&](const RawResult& ending) {
        return ending.result.signatures[0].finding == known.finding;
      };
      if (known.pattern.repeats && endsProcess(known.pattern.failure.kind) &&
          (!definition_.listed || std::ranges::any_of(endings_, endedHere)))
        patterns.push_back(toText(known.pattern));
    }
    return patterns;
  }

  void addEnding(const Progress& progress, const platform::Ending& ending) {
    const Program program = progress.history.latest();
    const Mismatch mismatch =
        endingMismatch(ending.timedOut, program, static_cast<int>(program.size()) - 1, "");
    Tally tally(laboratory_, definition_);
    tally.result.programs = progress.digest;
    tally.fail(progress.subcase, {classify(program, mismatch), progress.history.beforeLatest(), false,
                                  ending.name, ending.output});
    attributeFailures(laboratory_, endings_.emplace_back(tally.finish()), true);
  }

  reports::CaseResult conclude(const Progress& progress, const std::optional<std::string>& rest) {
    Tally tally(laboratory_, definition_);
    tally.result.programs = progress.digest;
    for (auto& [subcase, sighting] : failures_) tally.fail(subcase, std::move(sighting));
    RawResult raw = tally.finish();
    attributeFailures(laboratory_, raw, true);

    reports::CaseResult result = rest ? reports::caseResultFromJson(*rest) : ended_;
    result.programs = progress.digest;
    result.checks += checks_;
    result.failures.clear();
    result.signatures.clear();
    endings_.push_back(std::move(raw));
    for (RawResult& each : endings_) {
      std::ranges::move(each.result.failures, std::back_inserter(result.failures));
      std::ranges::move(each.result.signatures, std::back_inserter(result.signatures));
    }
    result.findings = laboratory_.triage.takeMentions();
    const bool caseEnded = ended_.status == Status::Crash || ended_.status == Status::Timeout;
    const bool repeated = endings_.size() > 1;
    // What ran last may be only the end of the case.
    if (!caseEnded && repeated) result.status = ended_.status;
    if (!caseEnded || (controlEnded_ && !repeated)) return result;
    if (rest && !repeated && afterFailures_) {
      result.notes.push_back(
          {"ERR-1",
           fmt::format(
               "A process in which earlier cases had failed ended in {} ({}). Alone, the case ends normally.",
               ended_.name, ended_.reason)});
      return result;
    }
    result.status = ended_.status;
    result.reason = ended_.reason;
    result.seconds = ended_.seconds;
    result.brokenObserver = progress.control;
    if (definition_.setter != nullptr && definition_.setter->hasTarget)
      result.entryPoints[std::string(definition_.setter->name)] = result.status;
    if (!repeated) addUnrepeatedEnding(result, progress.history);
    return result;
  }

  void addUnrepeatedEnding(reports::CaseResult& result, const History& history) const {
    const Failure ending{.kind = result.status == Status::Crash ? FailureKind::Crash : FailureKind::Hang};
    const std::string kind(nameOf(ending.kind));
    const Programs ran = history.beforeLatest();
    Triage& triage = laboratory_.triage;
    if (const KnownPattern* suspect = triage.known().suspectedIn(joined(ran, ran.size()), ending)) {
      triage.acknowledge(suspect->finding, {suspect->pattern.failure}, laboratory_.sandbox());
      std::ranges::move(triage.takeMentions(), std::back_inserter(result.findings));
      result.signatures.push_back({"case:-:-", kind, suspect->finding});
      return;
    }
    reports::Finding& finding = result.findings.emplace_back(reports::Finding{
        {"ERR-1-unrepeated-" + kind, fmt::format("A {} that no program repeats", kind), "ERR-1", {}, true},
        "the case " + result.name,
        "to finish",
        ended_.reason});
    finding.caveat = "It did not happen again in a new process, or happened outside any program.";
    finding.output = ended_.output;
    result.signatures.push_back({"case:-:-", kind, finding.name});
  }

  Laboratory& laboratory_;
  reports::CaseResult ended_;
  bool afterFailures_;
  CaseDefinition definition_;
  std::vector<RawResult> endings_;
  std::vector<std::pair<std::string, Sighting>> failures_;  // by subcase, from every round
  std::size_t subcasesDone_ = 0;
  std::uint64_t checks_ = 0;  // of those
  bool controlEnded_ = false;
};

}  // namespace

reports::CaseResult investigateEnding(Laboratory& laboratory, const reports::CaseResult& ended,
                                      bool afterFailures) {
  return Investigation(laboratory, ended, afterFailures).run();
}

}  // namespace texcoord
