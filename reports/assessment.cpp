#include "reports/assessment.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "reports/names.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

std::size_t countCases(const Assessment& assessment, bool (*holds)(Status)) {
  std::size_t total = 0;
  for (const auto& [status, count] : assessment.counts) total += holds(status) ? count : 0;
  return total;
}

// Whether all that is wrong in a failed case is something that the checks only lean on.
bool failsOnlyPrerequisites(const RecordedRun& run, const CaseResult& result) {
  std::vector<std::string> rules;
  for (const Finding& mention : result.findings) {
    const Finding& finding = run.findings.at(mention.name);
    if (!finding.warning) rules.push_back(finding.rule);
  }
  for (const Failure& failure : result.failures) {
    if (failure.finding.empty() && result.findings.empty()) rules.push_back(failure.rule);
  }
  return !rules.empty() && std::ranges::all_of(rules, [&](const std::string& rule) {
    return isPrerequisite(run.header, rule);
  });
}

// What the user chose not to run.
std::vector<std::string> whyNarrowed(const RecordedRun& run, const Gate& gate) {
  const Header& header = run.header;
  std::vector<std::string> reasons;
  if (isOpenEnded(header)) {
    reasons.emplace_back("A search of call sequences is not the whole suite.");
  } else if (!header.selection.empty()) {
    reasons.push_back(fmt::format("Only the cases that match {} were run.", excerpt(header.selection, 70)));
  }
  if (header.shards > 1)
    reasons.push_back(fmt::format("This is shard {} of {}.", header.shard, header.shards));
  const auto skipped = std::ranges::count_if(run.results, [&](const auto& entry) {
    return entry.second.status == Status::Skip && gate.skips(entry.first);
  });
  if (skipped > 0) reasons.push_back(fmt::format("--skips left out {}.", counted(skipped, "case")));
  return reasons;
}

// One sentence, however many are broken; empty if none is.
std::string brokenObservers(const RecordedRun& run) {
  std::set<std::string> names;
  std::size_t skipped = 0;
  for (const auto& [name, result] : run.results) {
    if (result.brokenObserver.empty()) continue;
    names.insert(excerpt(result.brokenObserver, 40));
    skipped += result.status == Status::Skip;
  }
  if (names.empty()) return {};
  const std::string subject = names.size() == 1 ? fmt::format("The {} observer is broken", *names.begin())
                                                : fmt::format("{} observers are broken ({})", names.size(),
                                                              someOf({names.begin(), names.end()}, 2));
  return subject +
         (skipped > 0 ? fmt::format(", so {} could not be judged.", counted(skipped, "case")) : ".");
}

// The commonest reasons, for a run that has nothing else to say.
std::vector<std::string> whySkipped(const RecordedRun& run) {
  constexpr std::size_t kMostReasons = 3;
  std::map<std::string, std::size_t> counts;
  for (const auto& [name, result] : run.results) {
    if (result.status == Status::Skip && !result.reason.empty()) ++counts[excerpt(result.reason, 90)];
  }
  std::vector<std::pair<std::string, std::size_t>> commonest(counts.begin(), counts.end());
  std::ranges::stable_sort(commonest, std::greater(), &std::pair<std::string, std::size_t>::second);
  commonest.resize(std::min(commonest.size(), kMostReasons));
  std::vector<std::string> sentences;
  sentences.reserve(commonest.size());
  for (const auto& [reason, count] : commonest) {
    sentences.push_back(fmt::format("{} skipped: {}.", counted(count, "case"), reason));
  }
  return sentences;
}

void decideVerdict(Assessment& assessment, const RecordedRun& run, const Gate& gate) {
  const std::size_t failed = countCases(assessment, isFailure);
  const std::size_t tested = countCases(assessment, isTested);
  const bool coordinatesFail = std::ranges::any_of(run.results, [&](const auto& entry) {
    return isFailure(entry.second.status) && !failsOnlyPrerequisites(run, entry.second);
  });
  const std::string incomplete = whyIncomplete(run);
  const std::vector<std::string> narrowed = whyNarrowed(run, gate);
  const std::string broken = brokenObservers(run);

  std::vector<std::string>& reasons = assessment.reasons;
  if (!incomplete.empty()) reasons.push_back(fmt::format("Not finished: {}.", incomplete));
  if (tested == 0) {
    reasons.emplace_back("No case was tested.");
    std::ranges::copy(whySkipped(run), std::back_inserter(reasons));
  } else if (failed > 0) {
    reasons.push_back(fmt::format("{} of {} failed{}.", failed, counted(tested, "tested case"),
                                  coordinatesFail ? "" : ", for broken prerequisites alone"));
  } else {
    reasons.push_back(fmt::format("No failure in {}.", counted(tested, "tested case")));
  }
  reasons.insert(reasons.end(), narrowed.begin(), narrowed.end());
  if (!broken.empty()) reasons.push_back(broken);

  // One shard may hold nothing but skips; `merge` judges the whole.
  if (!incomplete.empty() || (tested == 0 && run.header.shards == 1)) {
    assessment.verdict = Verdict::Incomplete;
  } else if (narrowed.empty() && coordinatesFail) {
    assessment.verdict = Verdict::DoesNotConform;
  } else {
    assessment.verdict =
        narrowed.empty() && broken.empty() && failed == 0 ? Verdict::Conforms : Verdict::Partial;
  }
}

// To update the baseline for a fix would also accept whatever got worse.
bool onlyImproved(const Assessment& assessment) {
  return assessment.regressions.empty() &&
         std::ranges::all_of(assessment.cases, [](const AssessedCase& assessed) {
           return !assessed.standing.unexpected || assessed.standing.news == News::Improvement;
         });
}

void decideExitStatus(Assessment& assessment, const RecordedRun& run) {
  std::map<DefectState, std::size_t> defects;
  for (const AssessedFinding& assessed : assessment.findings) {
    if (assessed.unexpected && assessment.hasBaseline) ++defects[assessed.state];
  }
  std::vector<std::string> news;
  news.reserve(defects.size() + 1);
  for (const auto& [state, count] : defects)
    news.push_back(counted(count, fmt::format("{} defect", stateName(state))));
  if (const std::size_t results = assessment.unexpected + assessment.regressions.size(); results > 0) {
    news.push_back(counted(results, "unexpected result"));
  }
  if (assessment.verdict == Verdict::Incomplete && (!run.failFast || news.empty())) {
    assessment.exitStatus = kExitNotTested;
    assessment.gate = "An incomplete run never passes.";
  } else if (!news.empty()) {
    assessment.exitStatus = kExitUnexpected;
    assessment.gate =
        fmt::format("{}.{}", fmt::join(news, ", "), onlyImproved(assessment) ? " Update the baseline." : "");
  } else {
    assessment.exitStatus = kExitExpected;
    assessment.gate = countCases(assessment, isFailure) > 0
                          ? "Nothing unexpected: every failure is a known one."
                          : "Nothing unexpected.";
  }
}

void markExplainedCases(Assessment& assessment) {
  std::set<std::string> worse;
  std::set<std::string> better;
  for (const AssessedFinding& assessed : assessment.findings) {
    if (!assessed.unexpected && assessed.state != DefectState::Vanished) continue;
    (isNew(assessed) ? worse : better).insert(assessed.cases.begin(), assessed.cases.end());
    worse.insert(assessed.blocked.begin(), assessed.blocked.end());
  }
  for (auto& [result, standing, explained] : assessment.cases) {
    explained = (standing.news == News::Improvement ? better : worse).contains(result->name);
  }
}

std::vector<std::string> noticesOf(const RecordedRun& run, const Expectations& expectations) {
  std::vector<std::string> notices;
  if (!isOpenEnded(run.header) && !expectations.unknown.empty()) {
    notices.push_back("Baseline entries that name no case: " + someOf(expectations.unknown, 10));
  }
  notices.insert(notices.end(), expectations.notices.begin(), expectations.notices.end());
  // A note of no rule is about what the run covered.
  for (const auto& [name, result] : run.results) {
    for (const auto& [rule, text] : result.notes) {
      if (rule.empty() && !std::ranges::contains(notices, text)) notices.push_back(text);
    }
  }
  for (std::string& notice : notices) notice = cleanLine(notice);
  return notices;
}

}  // namespace

std::string_view verdictName(Verdict verdict) {
  constexpr std::array<std::string_view, 4> kNames = {"conforms", "does not conform", "partial",
                                                      "incomplete"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

Assessment assess(const RecordedRun& run) { return assess(run, run.expectations); }

Assessment assess(const RecordedRun& run, const Expectations& expectations) {
  Gate gate(run.header, expectations, run.findings);
  for (const auto& [name, result] : run.results) gate.learnFrom(result);
  Assessment assessment{.hasBaseline = expectations.hasBaseline};
  for (const auto& [name, result] : run.results) {
    assessment.cases.push_back({&result, gate.standing(result)});
    ++assessment.counts[result.status];
    assessment.unexpected += assessment.cases.back().standing.unexpected;
    assessment.checks += result.checks;
    assessment.sequences += result.sequences;
  }
  assessment.findings = assessFindings(run, expectations, gate, assessment.cases);
  markExplainedCases(assessment);
  assessment.regressions = gate.lostFeatures();
  assessment.notices = noticesOf(run, expectations);
  decideVerdict(assessment, run, gate);
  decideExitStatus(assessment, run);
  return assessment;
}

std::string defectCounts(const Assessment& assessment) {
  std::map<DefectState, std::size_t> counts = {
      {DefectState::New, 0}, {DefectState::Fixed, 0}, {DefectState::Known, 0}};
  for (const AssessedFinding& assessed : assessment.findings) ++counts[assessed.state];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [state, count] : counts) parts.push_back(fmt::format("{} {}", count, stateName(state)));
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace texcoord::reports
