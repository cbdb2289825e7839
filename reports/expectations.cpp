#include "reports/expectations.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "reports/files.h"
#include "reports/gate.h"
#include "reports/names.h"
#include "reports/patterns.h"
#include "reports/recorded_run.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

// Marks our field among any others, such as a duration or a bug's address.
constexpr std::string_view kSignatureKey = "places=";

std::string_view trimmed(std::string_view text, std::string_view padding = " \t") {
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

// Removes the first piece, and the separator after it.
std::string_view takeUntil(std::string_view& text, std::string_view separators) {
  const std::string_view piece = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

// Leaves out blank lines and comments, and gives each Error its line.
void forEachLine(std::string_view text, std::string_view source,
                 const std::function<void(std::string_view)>& read) {
  if (text.find('\0') != std::string_view::npos) {
    throw Error(fmt::format("{} is not UTF-8 text; if it is UTF-16, save it as UTF-8", source));
  }
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  for (std::size_t number = 1; !text.empty(); ++number) {
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    const char* const start = text.data();
    const std::string_view line = takeUntil(text, "\r\n");
    if (text.starts_with('\n') && start[line.size()] == '\r') text.remove_prefix(1);
    const std::string_view content = trimmed(line.substr(0, line.find(" #")));
    if (content.empty() || content.starts_with('#')) continue;
    try {
      read(content);
    } catch (const Error& error) {
      throw Error(fmt::format("{}:{}: {}", source, number, error.what()));
    }
  }
}

// No name, status or place holds a separator or a quote, so whichever a spreadsheet chose is safe to take.
std::string_view takeField(std::string_view& line) {
  line = trimmed(line);
  return trimmed(takeUntil(line, ",;\t"), " \"");
}

// Missing stands for the statuses that expect nothing.
Status baselineStatus(std::string_view field) {
  std::string name = lowerCase(field);
  constexpr std::string_view kImprovement = "unexpectedimprovement(";
  if (name.starts_with(kImprovement) && name.ends_with(')')) {
    name = name.substr(kImprovement.size(), name.size() - kImprovement.size() - 1);
  }
  if (name == "expectedfail") return Status::Fail;
  if (name == "unexpectedpass") return Status::Pass;
  if (name == "flake" || name == "knownflake") return Status::Missing;
  if (const auto status = statusNamed(name)) return *status;
  throw Error(fmt::format("\"{}\" is not a status; write name,Fail (or Crash, Timeout, Warn, Pass, Skip)",
                          excerpt(field, 60)));
}

// Up to and including the last colon.
std::string_view stemOf(std::string_view place) { return place.substr(0, place.rfind(':') + 1); }

// "a:query:0|1 b:pixels:2" is three places.
std::vector<Signature> parseSignature(std::string_view signature) {
  std::set<Signature> places;
  while (!(signature = trimmed(signature)).empty()) {
    std::string_view group = takeUntil(signature, " ");
    const std::string stem(stemOf(group));
    group.remove_prefix(stem.size());
    do {
      const std::string place = stem + std::string(takeUntil(group, "|"));
      if (!isPlace(place)) {
        throw Error(fmt::format("\"{}\" is not a place", excerpt(place, 60)));
      }
      places.insert({place});
    } while (!group.empty());
  }
  return {places.begin(), places.end()};
}

std::string signatureOf(const std::vector<Signature>& places) {
  std::string signature;
  std::string_view lastStem;
  for (const auto& [place, kind, finding] : places) {
    const std::string_view stem = stemOf(place);
    if (!stem.empty() && stem == lastStem) {
      signature += '|' + place.substr(stem.size());
    } else {
      signature += (signature.empty() ? "" : " ") + place;
    }
    lastStem = stem;
  }
  return signature;
}

void readBaselineLine(std::string_view line, Baseline& baseline) {
  if (trimmed(line, ",;\t \"").empty() || line.starts_with("\"#")) return;
  const std::string name(takeField(line));
  if (!isCaseName(name)) {
    throw Error(fmt::format("\"{}\" is not a case name; write name,Status", excerpt(name, 60)));
  }
  Expected expected{.status = baselineStatus(takeField(line))};
  while (!line.empty()) {
    const std::string_view field = takeField(line);
    if (lowerCase(field.substr(0, kSignatureKey.size())) == kSignatureKey) {
      expected.signatures = parseSignature(field.substr(kSignatureKey.size()));
    }
  }
  if (baseline.try_emplace(name, expected).first->second != expected) {
    throw Error(fmt::format("an earlier line expects something else of {}", name));
  }
}

// Spells each entry as the catalogue does, and sets aside those that it lacks.
void adoptBaseline(Expectations& into, const Baseline& baseline, const std::vector<CaseInfo>& catalogue) {
  std::map<std::string, std::string> spellings;
  for (const CaseInfo& info : catalogue) spellings.emplace(lowerCase(info.name), info.name);
  for (const CaseInfo& info : catalogue) spellings[info.name] = info.name;
  for (const auto& [name, expected] : baseline) {
    auto spelling = spellings.find(name);
    if (spelling == spellings.end()) spelling = spellings.find(lowerCase(name));
    if (spelling == spellings.end()) into.unknown.push_back(name);
    // The cases of `explore` are in no catalogue, so an unknown entry is kept too.
    const std::string& spelt = spelling == spellings.end() ? name : spelling->second;
    if (into.baseline.try_emplace(spelt, expected).first->second != expected) {
      throw Error(fmt::format("the baseline has two different entries for {}", spelt));
    }
  }
}

std::vector<std::string> loadPatterns(const std::filesystem::path& path) {
  return path.empty() ? std::vector<std::string>() : parsePatterns(readFile(path), shown(path));
}

}  // namespace

Expectations loadExpectations(const ExpectationFiles& files, const std::vector<CaseInfo>& catalogue) {
  Expectations expectations{.skips = loadPatterns(files.skips), .flakes = loadPatterns(files.flakes)};
  if (isFolder(files.baseline)) {
    const RecordedRun run = readRun(files.baseline);
    if (const std::string why = whyIncomplete(run); !why.empty()) {
      throw Error(fmt::format("{} cannot be a baseline: {}", shown(files.baseline), why));
    }
    const Expectations earlier = expectationsFrom(run);
    expectations.sets = earlier.sets;
    expectations.defects = earlier.defects;
    adoptBaseline(expectations, earlier.baseline, catalogue);
  } else if (!files.baseline.empty()) {
    adoptBaseline(expectations, parseBaseline(readFile(files.baseline), shown(files.baseline)), catalogue);
  }
  return expectations;
}

const Signature* knownSignature(const Expectations& expectations, const std::string& caseName,
                                const Signature& seen) {
  const auto entry = expectations.baseline.find(caseName);
  if (entry == expectations.baseline.end() || !entry->second.signatures) return nullptr;
  // Searched sequences differ by letter case, so it counts unless the file has lost it altogether.
  for (const std::string& place : {seen.place, upperCase(seen.place), lowerCase(seen.place)}) {
    for (const Signature& known :
         std::ranges::equal_range(*entry->second.signatures, place, {}, &Signature::place)) {
      if (known.kind == seen.kind || known.kind.empty() || seen.kind.empty()) return &known;
    }
  }
  return nullptr;
}

Baseline parseBaseline(std::string_view text, std::string_view source) {
  Baseline baseline;
  forEachLine(text, source, [&](std::string_view line) { readBaselineLine(line, baseline); });
  return baseline;
}

std::vector<std::string> parsePatterns(std::string_view text, std::string_view source) {
  std::vector<std::string> patterns;
  forEachLine(text, source,
              [&](std::string_view line) { requirePattern(patterns.emplace_back(cleanLine(line))); });
  return patterns;
}

std::string baselineLine(const CaseResult& result) {
  return fmt::format("{},{},{}{}", result.name, statusName(result.status), kSignatureKey,
                     signatureOf(result.signatures));
}

}  // namespace texcoord::reports
