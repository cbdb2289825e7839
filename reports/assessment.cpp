#include "reports/assessment.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "reports/gate.h"
#include "reports/names.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

std::size_t countCases(const Assessment& assessment, bool (*holds)(Status)) {
  std::size_t total = 0;
  for (const auto& [status, count] : assessment.counts) total += holds(status) ? count : 0;
  return total;
}

std::vector<AssessedFinding> judgeFindings(const RecordedRun& run, const std::vector<AssessedCase>& cases) {
  std::map<std::string_view, AssessedFinding> byName;
  for (const auto& [result, standing] : cases) {
    for (const Finding& mention : result->findings) {
      AssessedFinding& assessed = byName[mention.name];
      assessed.finding = &run.findings.at(mention.name);
      if (assessed.cases.empty() || assessed.cases.back() != result->name)
        assessed.cases.push_back(result->name);
      assessed.unexpected |= standing.unexpected;
    }
  }
  std::vector<AssessedFinding> findings;
  findings.reserve(byName.size());
  for (auto& entry : byName) findings.push_back(std::move(entry.second));
  std::ranges::stable_sort(findings, {}, [](const AssessedFinding& assessed) {
    return std::tuple(!assessed.unexpected, assessed.finding->warning, -std::ssize(assessed.cases),
                      assessed.finding->calls.size());
  });
  return findings;
}

// What the user chose not to run.
std::vector<std::string> whyNarrowed(const RecordedRun& run, const Gate& gate) {
  const Header& header = run.header;
  std::vector<std::string> reasons;
  if (isOpenEnded(header)) {
    reasons.emplace_back("A search of call sequences is not the whole suite.");
  } else if (!header.selection.empty()) {
    reasons.push_back(fmt::format("Only the cases that match {} were run.", excerpt(header.selection)));
  }
  if (header.shards > 1)
    reasons.push_back(fmt::format("This is shard {} of {}.", header.shard, header.shards));
  const auto skipped = std::ranges::count_if(run.results, [&](const auto& entry) {
    return entry.second.status == Status::Skip && gate.skips(entry.first);
  });
  if (skipped > 0) reasons.push_back(fmt::format("--skips left out {}.", counted(skipped, "case")));
  return reasons;
}

struct BrokenObserver {
  std::size_t skipped = 0;
  bool accounted = false;  // a case failed for it, or the baseline knows of it
};

std::map<std::string, BrokenObserver> brokenObservers(const RecordedRun& run) {
  std::map<std::string, BrokenObserver> observers;
  for (const auto& [name, result] : run.results) {
    if (result.brokenObserver.empty()) continue;
    BrokenObserver& observer = observers[excerpt(result.brokenObserver)];
    observer.skipped += result.status == Status::Skip;
    observer.accounted |= result.status != Status::Skip || run.expectations.baseline.contains(name);
  }
  return observers;
}

void decideVerdict(Assessment& assessment, const RecordedRun& run, const Gate& gate) {
  const std::size_t failed = countCases(assessment, isFailure);
  const std::size_t tested = countCases(assessment, isTested);
  const std::string incomplete = whyIncomplete(run);
  const std::vector<std::string> narrowed = whyNarrowed(run, gate);
  const auto broken = brokenObservers(run);

  std::vector<std::string>& reasons = assessment.reasons;
  if (!incomplete.empty()) reasons.push_back(fmt::format("Not finished: {}.", incomplete));
  if (tested == 0) {
    reasons.emplace_back("No case was tested.");
  } else if (failed > 0) {
    reasons.push_back(fmt::format("{} of {} failed.", failed, counted(tested, "tested case")));
  } else {
    reasons.push_back(fmt::format("No failure in {}.", counted(tested, "tested case")));
  }
  reasons.insert(reasons.end(), narrowed.begin(), narrowed.end());
  for (const auto& [name, observer] : broken) {
    const std::string sentence = fmt::format("The {} observer is broken, so {} could not be judged.", name,
                                             counted(observer.skipped, "case"));
    reasons.push_back(sentence);
    // A narrowed run may lack the case that would have failed for it.
    if (!observer.accounted && narrowed.empty()) assessment.regressions.push_back(sentence);
  }

  if (!incomplete.empty() || tested == 0) {
    assessment.verdict = Verdict::Incomplete;
  } else if (narrowed.empty() && failed > 0) {
    assessment.verdict = Verdict::DoesNotConform;
  } else {
    assessment.verdict = narrowed.empty() && broken.empty() ? Verdict::Conforms : Verdict::Partial;
  }
}

void decideExitStatus(Assessment& assessment, const RecordedRun& run) {
  const std::size_t unexpected = assessment.unexpected + assessment.regressions.size();
  if (assessment.verdict == Verdict::Incomplete && !(run.failFast && unexpected > 0)) {
    assessment.exitStatus = kExitNotTested;
    assessment.gate = "An incomplete run never passes.";
  } else if (unexpected > 0) {
    assessment.exitStatus = kExitUnexpected;
    assessment.gate = counted(unexpected, "unexpected result") + ".";
  } else {
    assessment.exitStatus = kExitExpected;
    assessment.gate = countCases(assessment, isFailure) > 0
                          ? "Nothing unexpected: every failure is a known one."
                          : "Nothing unexpected.";
  }
}

}  // namespace

std::string_view verdictName(Verdict verdict) {
  constexpr std::array<std::string_view, 4> kNames = {"conforms", "does not conform", "partial",
                                                      "incomplete"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

Assessment assess(const RecordedRun& run) {
  Gate gate(run.header, run.expectations, run.findings);
  for (const auto& [name, result] : run.results) gate.learnFrom(result);
  Assessment assessment;
  for (const auto& [name, result] : run.results) {
    assessment.cases.push_back({&result, gate.standing(result)});
    ++assessment.counts[result.status];
    assessment.unexpected += assessment.cases.back().standing.unexpected;
    assessment.checks += result.checks;
    assessment.sequences += result.sequences;
  }
  assessment.findings = judgeFindings(run, assessment.cases);
  assessment.regressions = gate.lostFeatures();
  if (!isOpenEnded(run.header)) assessment.unknownEntries = run.expectations.unknown;
  decideVerdict(assessment, run, gate);
  decideExitStatus(assessment, run);
  return assessment;
}

}  // namespace texcoord::reports
