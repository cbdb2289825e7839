#include "reports/results_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <optional>
#include <set>

#include "reports/commands.h"
#include "reports/files.h"
#include "reports/folder_lock.h"
#include "reports/gate.h"
#include "reports/journal.h"
#include "reports/recorded_run.h"

namespace texcoord::reports {
namespace {

namespace fs = std::filesystem;

constexpr std::array kDerivedFiles = {kResultsFile, kFailuresFile, kJunitFile, kReportFile};

// A run that is killed must not leave an earlier run's verdict beside its own record.
void removeDerivedFiles(const fs::path& folder) {
  for (const char* name : kDerivedFiles) removeFile(folder / name);
}

// Only the record says which files in repro/ are ours; where it is damaged, they all stay.
void removeResults(const fs::path& folder) {
  Findings findings;
  try {
    findings = readRun(folder).findings;
  } catch (const Error&) {
    findings.clear();
  }
  removeDerivedFiles(folder);
  for (const auto& [name, finding] : findings) removeFile(reproducerPath(folder, name));
  std::error_code notEmpty;
  if (fs::is_directory(fs::symlink_status(folder / kReproducerFolder, notEmpty))) {
    fs::remove(folder / kReproducerFolder, notEmpty);
  }
  removeFile(folder / kRecordFile);
}

void requireNoResults(const fs::path& folder) {
  const auto refuse = [&](const char* name) {
    if (!pathExists(folder / name)) return;
    throw Error(
        fmt::format("{} already holds {}; choose another folder, or pass --overwrite", shown(folder), name));
  };
  refuse(kRecordFile);
  std::ranges::for_each(kDerivedFiles, refuse);
}

// Whether a run got as far as writing its whole first line.
bool hasOpening(const fs::path& record) {
  std::ifstream in = openFile(record);
  in.ignore(kLongestLine + 1, '\n');
  return !in.eof();
}

std::set<std::string> owedNames(const Header& header) {
  std::set<std::string> names;
  for (const CaseInfo& info : header.cases) names.insert(info.name);
  return names;
}

void requireSameRun(const fs::path& folder, const Opening& earlier, const Opening& now) {
  std::string difference = runDifference(earlier, now);
  if (difference.empty() && earlier.header.shard != now.header.shard) {
    difference = fmt::format("it holds shard {}, not {}", earlier.header.shard, now.header.shard);
  }
  if (difference.empty() && owedNames(earlier.header) != owedNames(now.header)) {
    difference = "the list of cases differs";
  }
  if (!difference.empty()) cannot("resume", folder, difference);
}

// The line of a result, within the length that readers take.
std::string lineOf(CaseResult& result) {
  std::string line = toJson(result);
  if (line.size() <= kLongestLine) return line;
  for (Failure& failure : result.failures) failure.history = failure.program = "";
  result.output = "This case's programs and output were too long to record.";
  line = toJson(result);
  if (line.size() > kLongestLine)
    throw Error(fmt::format("the result of {} is too long to record", result.name));
  return line;
}

}  // namespace

struct ResultsWriter::State {
  State(fs::path path, const std::string& openingLine)
      : folder(std::move(path)),
        opening(openingFromJson(openingLine)),
        gate(opening.header, opening.expectations, findings) {}

  void resume() {
    const RecordedRun earlier = readRun(folder);
    requireSameRun(folder, earlier, opening);
    findings = earlier.findings;
    for (const auto& [name, result] : earlier.results) note(result);
    for (const auto& [name, result] : earlier.rechecks) rechecked.insert(name);
    removeDerivedFiles(folder);
    journal = std::make_unique<Journal>(folder / kRecordFile, earlier.intactBytes);
    if (!earlier.endsInNewline) journal->append("");
  }

  void note(const CaseResult& result) {
    if (!isProvisional(result)) recordedCases.insert(result.name);
    gate.learnFrom(result);
  }

  fs::path folder;
  std::optional<FolderLock> lock;
  Opening opening;  // as a reader will see it
  Findings findings;
  Gate gate;
  std::unique_ptr<Journal> journal;
  std::set<std::string> recordedCases;
  std::set<std::string> rechecked;
  double earlierSeconds = 0;
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
};

ResultsWriter::ResultsWriter(const fs::path& folder, const Header& header, const Expectations& expectations,
                             Existing existing)
    : ResultsWriter(folder, {header, expectations}, existing) {}

ResultsWriter::ResultsWriter(const fs::path& folder, const Opening& opening, Existing existing) {
  const std::string openingLine = toJson(opening);
  if (openingLine.size() > kLongestLine) throw Error("the baseline is too large to record");
  state_ = std::make_unique<State>(folder, openingLine);
  createFolder(folder);
  state_->lock.emplace(folder);

  const fs::path record = folder / kRecordFile;
  const bool resuming = existing == Existing::Resume && pathExists(record);
  if (resuming && hasOpening(record)) {
    state_->resume();
  } else {
    if (resuming || existing == Existing::Overwrite) removeResults(folder);
    requireNoResults(folder);
    state_->journal = std::make_unique<Journal>(record, std::nullopt);
    state_->journal->append(openingLine);
  }

  for (const CaseInfo& info : opening.header.cases) {
    if (state_->gate.skips(info.name) && !state_->recordedCases.contains(info.name)) {
      add({.name = info.name, .status = Status::Skip, .reason = "left out by --skips"});
    }
  }
}

ResultsWriter::~ResultsWriter() = default;

bool ResultsWriter::needs(const std::string& name) const {
  return !state_->recordedCases.contains(name) && !state_->gate.skips(name);
}

Standing ResultsWriter::add(CaseResult result) {
  if (state_->recordedCases.contains(result.name))
    throw Error(fmt::format("a second result for {}", result.name));
  normalise(result);
  // A mention that tells nothing new is recorded by its name alone.
  for (Finding& mention : result.findings) {
    if (!addMention(state_->findings, mention)) mention = {{.name = mention.name}};
  }
  state_->journal->append(lineOf(result));
  state_->note(result);
  return state_->gate.standing(result);
}

std::vector<std::string> ResultsWriter::unseenDefects() const {
  const auto& [header, expectations, format] = state_->opening;
  const auto hasRun = [&](const std::string& name) {
    return state_->recordedCases.contains(name) && !state_->gate.skips(name);
  };
  std::map<std::string, bool> aCaseHasRun;
  for (const auto& [name, expected] : expectations.baseline) {
    for (const std::string& defect : expected.defects) aCaseHasRun[defect] |= hasRun(name);
  }
  // A defect with no case was once met by a search.
  const bool searched = isOpenEnded(header) || std::ranges::any_of(openEndedCases(header), hasRun);
  std::vector<std::string> names;
  for (const auto& [name, defect] : expectations.defects) {
    if (defect.patterns.empty() || state_->findings.contains(name) || state_->rechecked.contains(name))
      continue;
    if (aCaseHasRun.try_emplace(name, searched).first->second) names.push_back(name);
  }
  return names;
}

void ResultsWriter::addRecheck(const Recheck& recheck) {
  state_->journal->append(toJson(recheck));
  state_->rechecked.insert(recheck.name);
}

int ResultsWriter::finish(std::ostream& out, const std::string& cutShort, CutShort cause) {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - state_->start;
  state_->journal->append(toJson(Closing{elapsed.count() + state_->earlierSeconds, cutShort,
                                         !cutShort.empty() && cause == CutShort::ByFailFast}));
  state_->journal->sync();
  const int status = report(state_->folder, out);
  state_->lock.reset();
  return status;
}

void ResultsWriter::addSeconds(double seconds) { state_->earlierSeconds += seconds; }

}  // namespace texcoord::reports
