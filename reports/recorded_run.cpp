#include "reports/recorded_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <istream>
#include <utility>

#include "reports/files.h"
#include "reports/identity.h"
#include "reports/names.h"
#include "reports/patterns.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

// Gives whether a newline ended it.
bool readLine(std::istream& in, std::string& line) {
  line.clear();
  std::array<char, 1 << 16> chunk;
  while (true) {
    in.getline(chunk.data(), chunk.size());
    if (in.bad()) throw Error("cannot be read");
    line.append(chunk.data(), in.gcount() - (in.good() ? 1 : 0));
    if (line.size() > kLongestLine) throw Error("longer than 64 MiB");
    if (in.good() || in.eof()) return in.good();
    in.clear();
  }
}

void addResult(RecordedRun& run, CaseResult result, Programs programs) {
  CaseResult& slot = run.results[result.name];
  if (!isProvisional(slot)) throw Error(fmt::format("a second result for {}", result.name));
  for (Finding& finding : result.findings) {
    addMention(run.findings, finding);
    finding = {{.name = finding.name}};
  }
  if (programs == Programs::Drop) {
    for (Failure& failure : result.failures) {
      std::string().swap(failure.program);
      std::string().swap(failure.history);
    }
  }
  slot = std::move(result);
}

void addRecord(RecordedRun& run, Record record, Programs programs) {
  const Closing* closing = std::get_if<Closing>(&record);
  run.closed = closing != nullptr;
  run.cutShort = closing ? closing->cutShort : "";
  run.failFast = closing != nullptr && closing->failFast;
  if (closing) {
    run.seconds += closing->seconds;
  } else if (const Recheck* recheck = std::get_if<Recheck>(&record)) {
    run.rechecks[recheck->name] = recheck->result;
  } else {
    addResult(run, std::get<CaseResult>(std::move(record)), programs);
  }
}

void readOpening(RecordedRun& run, const std::string& line) {
  static_cast<Opening&>(run) = openingFromJson(line);
  for (const auto* patterns : {&run.expectations.skips, &run.expectations.flakes}) {
    std::ranges::for_each(*patterns, requirePattern);
  }
}

// They name files, which may lie anywhere.
Expectations withoutNotices(Expectations expectations) {
  expectations.notices.clear();
  return expectations;
}

Facts settings(const Header& header) {
  return {{"suite version", header.suiteVersion},
          {"subcommand", header.mode},
          {"seed", std::to_string(header.seed)},
          {"selection", header.selection},
          {"number of shards", std::to_string(header.shards)},
          {"use of --strict", header.strict ? "on" : "off"}};
}

}  // namespace

RecordedRun readRun(std::istream& in, const std::string& source, Programs programs) {
  RecordedRun run;
  bool opened = false;
  std::string line;
  for (std::size_t number = 1; in.peek() != std::istream::traits_type::eof(); ++number) {
    bool mayBeTorn = false;
    try {
      const bool ended = readLine(in, line);
      // A write was cut off, or after a power cut the file is longer than the data that reached the disk.
      mayBeTorn = opened && (!ended || line.contains('\0'));
      if (line.contains('\0')) throw Error("holds a zero byte; the file must be UTF-8 text");
      if (line.find_first_not_of(" \t\r") != std::string::npos) {
        opened ? addRecord(run, recordFromJson(line), programs) : readOpening(run, line);
        opened = true;
      }
      run.intactBytes += line.size() + (ended ? 1 : 0);
      run.endsInNewline = ended;
    } catch (const Error& error) {
      if (!mayBeTorn) throw Error(fmt::format("{}:{}: {}", source, number, error.what()));
      run.closed = false;
      break;
    }
  }
  if (!opened) throw Error(fmt::format("{} is empty", source));
  for (const CaseInfo& owed : run.header.cases) run.results[owed.name].name = owed.name;
  return run;
}

RecordedRun readRun(const std::filesystem::path& folder, Programs programs) {
  const std::filesystem::path path =
      folder.extension() == ".jsonl" && !isFolder(folder) ? folder : folder / kRecordFile;
  if (!pathExists(path)) {
    throw Error(fmt::format("{} is not a results folder: there is no {}", shown(folder), shown(path)));
  }
  std::ifstream in = openFile(path);
  return readRun(in, shown(path), programs);
}

bool isOpenEnded(const Header& header) { return header.mode == "explore"; }

std::set<std::string> openEndedCases(const Header& header) {
  std::set<std::string> names;
  for (const CaseInfo& info : header.cases) {
    if (info.openEnded) names.insert(info.name);
  }
  return names;
}

bool isProvisional(const CaseResult& result) { return result.status == Status::Missing || result.untriaged; }

Expectations expectationsFrom(const RecordedRun& run) {
  const Identity& driver = run.header.identity;
  Expectations expectations{.sets = driver.sets,
                            .units = driver.units,
                            .extensions = {driver.extensions.begin(), driver.extensions.end()},
                            .hasBaseline = true};
  for (const auto& [name, result] : run.results) {
    Expected& expected = expectations.baseline[name];
    expected.status = result.status;
    if (isTested(result.status)) expected.programs = result.programs;
    expected.brokenObserver = result.brokenObserver;
    if (isUnsuccessful(result.status, true)) expected.signatures = result.signatures;
    if (isTested(result.status) && run.format > 1) expected.leftOut = result.leftOut;
    if (!result.brokenObserver.empty()) expectations.brokenObservers.insert(result.brokenObserver);
    for (const Finding& mention : result.findings) {
      expected.defects.insert(mention.name);
      expectations.defects.emplace(mention.name, run.findings.at(mention.name));
    }
  }
  // A defect that only some seeds or heaps show is still there, and so is one that a search did not reach.
  for (const auto& [name, defect] : run.expectations.defects) {
    const auto recheck = run.rechecks.find(name);
    if (recheck == run.rechecks.end() ? isOpenEnded(run.header)
                                      : recheck->second == Recheck::Result::StillFails || defect.erratic) {
      expectations.defects.emplace(name, defect);
    }
  }
  return expectations;
}

std::string whyIncomplete(const RecordedRun& run) {
  const auto missing = std::ranges::count_if(
      run.results, [](const auto& entry) { return entry.second.status == Status::Missing; });
  std::string why;
  if (!run.closed) {
    why = "the record stops before the end of the run";
  } else if (!run.cutShort.empty()) {
    why = fmt::format("the run was cut short ({})", cleanLine(run.cutShort));
  }
  if (missing > 0) {
    why += fmt::format("{}there is no result for {} of {}", why.empty() ? "" : ", and ", missing,
                       counted(run.results.size(), "case"));
  }
  const auto untriaged =
      std::ranges::count_if(run.results, [](const auto& entry) { return entry.second.untriaged; });
  if (untriaged > 0) {
    why += fmt::format("{}the failures of {} were not traced to their defects", why.empty() ? "" : ", and ",
                       counted(untriaged, "case"));
  }
  return why;
}

std::string runDifference(const Opening& first, const Opening& second) {
  std::string difference = driverDifference(first.header.identity, second.header.identity);
  if (difference.empty()) difference = firstDifference(settings(first.header), settings(second.header));
  if (difference.empty() && first.format != second.format) difference = "the format of the record differs";
  if (difference.empty() && withoutNotices(first.expectations) != withoutNotices(second.expectations)) {
    difference = "the baseline, skips or flakes differ";
  }
  return difference;
}

std::string rerunPrefix(const Header& header) {
  return isOpenEnded(header) ? "" : cleanLine(header.command) + " --gtest_filter=";
}

}  // namespace texcoord::reports
