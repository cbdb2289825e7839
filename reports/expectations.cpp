#include "reports/expectations.h"

#include <fmt/format.h>

#include <algorithm>

#include "reports/baseline_file.h"
#include "reports/files.h"
#include "reports/patterns.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

namespace fs = std::filesystem;

BaselineFile baselineFromResults(const fs::path& path) {
  const RecordedRun run = readRun(path);
  if (const std::string why = whyIncomplete(run); !why.empty()) {
    throw Error(fmt::format("{} cannot be a baseline: {}", shown(path), why));
  }
  Expectations expectations = expectationsFrom(run);
  // Findings were named in another way then, so only their places can be recognised.
  if (run.format == 1) {
    expectations.defects.clear();
    for (auto& [name, expected] : expectations.baseline) expected.defects.clear();
  }
  return {std::move(expectations)};
}

BaselineFile readBaseline(const fs::path& path) {
  if (path.empty()) return {};
  if (isFolder(path) || path.extension() == ".jsonl") return baselineFromResults(path);
  return parseBaseline(readFile(path), shown(path));
}

// Spells each entry as the catalogue does, and names those that it lacks.
void respell(Expectations& expectations, const std::vector<CaseInfo>& catalogue) {
  std::map<std::string, std::string> spellings;
  for (const CaseInfo& info : catalogue) spellings.emplace(lowerCase(info.name), info.name);
  for (const CaseInfo& info : catalogue) spellings[info.name] = info.name;
  Baseline respelt;
  for (const auto& [name, expected] : expectations.baseline) {
    auto spelling = spellings.find(name);
    if (spelling == spellings.end()) spelling = spellings.find(lowerCase(name));
    if (spelling == spellings.end()) expectations.unknown.push_back(name);
    // The cases of `explore` are in no catalogue, so an unknown entry is kept too.
    const std::string& spelt = spelling == spellings.end() ? name : spelling->second;
    if (respelt.try_emplace(spelt, expected).first->second != expected) {
      throw Error(fmt::format("the baseline has two different entries for {}", spelt));
    }
  }
  expectations.baseline = std::move(respelt);
}

// Fills in what failures.csv says of the cases that it does not name.
void addOthers(BaselineFile& file, const std::vector<CaseInfo>& catalogue) {
  Expectations& expectations = file.expectations;
  if (file.suiteSize > 0 && file.suiteSize != catalogue.size()) {
    expectations.notices.push_back(fmt::format(
        "The baseline is of a suite with {}, and this one has {}. Until it is recorded again, a case that "
        "passed and now skips goes unnoticed.",
        counted(file.suiteSize, "case"), catalogue.size()));
    return;
  }
  for (const CaseInfo& info : catalogue) {
    if (file.suiteSize > 0) expectations.baseline.try_emplace(info.name);
  }
  for (auto& [name, expected] : expectations.baseline) {
    if (file.countsLeftOut && !expected.leftOut) expected.leftOut = 0;
  }
}

std::vector<std::string> loadPatterns(const fs::path& path, const std::vector<CaseInfo>& catalogue,
                                      std::vector<std::string>& notices) {
  if (path.empty()) return {};
  std::vector<std::string> patterns = parsePatterns(readFile(path), shown(path));
  std::vector<std::string> idle;
  for (const std::string& pattern : patterns) {
    const Patterns compiled({pattern});
    if (std::ranges::none_of(catalogue, [&](const CaseInfo& info) { return compiled.match(info.name); })) {
      idle.push_back(excerpt(pattern, 60));
    }
  }
  if (!idle.empty()) {
    notices.push_back(
        fmt::format("Lines of {} that match no case of `run`: {}", shown(path), someOf(idle, 10)));
  }
  return patterns;
}

}  // namespace

Expectations loadExpectations(const ExpectationFiles& files, const std::vector<CaseInfo>& catalogue) {
  BaselineFile file = readBaseline(files.baseline);
  Expectations& expectations = file.expectations;
  respell(expectations, catalogue);
  addOthers(file, catalogue);
  expectations.skips = loadPatterns(files.skips, catalogue, expectations.notices);
  expectations.flakes = loadPatterns(files.flakes, catalogue, expectations.notices);
  return std::move(expectations);
}

const Signature* knownSignature(const Expectations& expectations, const std::string& caseName,
                                const Signature& seen) {
  const auto entry = expectations.baseline.find(caseName);
  if (entry == expectations.baseline.end()) return nullptr;
  const auto& signatures = entry->second.signatures;
  if (!signatures) return nullptr;
  // Subcases may differ by letter case alone, so it counts unless the file has lost it altogether.
  for (const std::string& place : {seen.place, upperCase(seen.place), lowerCase(seen.place)}) {
    for (const Signature& known : std::ranges::equal_range(*signatures, place, {}, &Signature::place)) {
      if (known.kind == seen.kind || known.kind.empty() || seen.kind.empty()) return &known;
    }
  }
  return nullptr;
}

}  // namespace texcoord::reports
