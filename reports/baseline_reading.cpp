#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <span>

#include "reports/baseline_file.h"
#include "reports/baseline_rows.h"
#include "reports/braces.h"
#include "reports/names.h"
#include "reports/rows.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

// A few short lines of braces could otherwise fill the memory.
constexpr std::size_t kMostNames = 2'000'000;

using Words = std::span<const std::string_view>;

[[noreturn]] void refuse(std::string_view word, std::string_view what) {
  throw Error(fmt::format("\"{}\" is not {}", excerpt(word, 60), what));
}

int countIn(Words words) {
  int count = 0;
  const std::string word(words.empty() ? "" : words.front());
  if (!RE2::FullMatch(word, "([0-9]+)", &count)) refuse(word, "a count");
  return count;
}

struct Statement {
  std::size_t line;
  std::string text;
};

// Applies the "#:" statements to a file whose rows have been read.
class StatementReader {
 public:
  explicit StatementReader(BaselineFile& file) : file_(file), expectations_(file.expectations) {}

  void read(std::string_view text) {
    const std::vector<std::string_view> all = split(text, " ");
    if (all.empty()) return;
    const std::string keyword = lowerCase(all.front());
    const Words words = Words(all).subspan(1);
    if (keyword == "format") return readFormat(words);
    if (!formatSeen_) {
      throw Error("this comes before \"#: format\": the lines that start with #: must keep their order");
    }
    if (keyword == "defect" || keyword == "unexplained") return startDefect(words);
    if (keyword == "name") return readName(words);
    if (keyword == "pattern") return readPattern(words);
    if (keyword == "programs") return readPrograms(words);
    if (keyword == "in") return readFailures(words);
    readCoverage(keyword, words);
  }

  // Only a case that fails has signatures, so to expect a pass it is enough to delete its row.
  void finish() {
    for (const auto& [name, status] : statuses_) expectations_.baseline.try_emplace(name, Expected{status});
    for (const auto& [name, details] : details_) {
      if (file_.suiteSize > 0 || !details.programs.empty()) expectations_.baseline.try_emplace(name);
    }
    for (auto& [name, expected] : expectations_.baseline) {
      const auto found = details_.find(name);
      if (found == details_.end()) continue;
      Expected& details = found->second;
      if (details.signatures && isUnsuccessful(expected.status, true)) {
        if (!expected.signatures) expected.signatures.emplace();
        expected.signatures->insert(expected.signatures->end(), details.signatures->begin(),
                                    details.signatures->end());
        normalise(*expected.signatures);
        expected.defects = std::move(details.defects);
      }
      expected.programs = details.programs;
      expected.leftOut = details.leftOut;
      expected.brokenObserver = details.brokenObserver;
    }
  }

 private:
  std::vector<std::string> expanded(Words words) {
    std::vector<std::string> all;
    for (const std::string_view word : words) {
      const std::vector<std::string> names = expandBraces(word);
      spend(names.size());
      all.insert(all.end(), names.begin(), names.end());
    }
    return all;
  }

  void spend(std::size_t names) {
    names_ += names;
    if (names_ > kMostNames) throw Error(fmt::format("the file stands for more than {} names", kMostNames));
  }

  std::vector<std::string> caseNames(Words words) {
    std::vector<std::string> names = expanded(words);
    for (const std::string& name : names) {
      if (!isCaseName(name)) refuse(name, "a case name");
    }
    return names;
  }

  void readFormat(Words words) {
    if (countIn(words) > kBaselineFormat) throw Error("this baseline was written by a newer texcoord-cts");
    formatSeen_ = true;
    startDefect({});
  }

  void startDefect(Words title) {
    title_ = cleanLine(fmt::format("{}", fmt::join(title, " ")));
    defect_ = nullptr;
  }

  void readName(Words words) {
    const std::string name(words.empty() ? "" : words.front());
    if (!isFindingName(name)) refuse(name, "the name of a defect");
    defect_ = &expectations_.defects.try_emplace(name, Defect{name, title_}).first->second;
    for (const std::string_view word : words.subspan(1)) {
      const std::string lower = lowerCase(word);
      if (lower == "erratic") {
        defect_->erratic = true;
      } else if (lower.starts_with("rule=")) {
        defect_->rule = upperCase(cleanLine(word.substr(word.find('=') + 1)));
      } else {
        refuse(word, "rule=ID or erratic");
      }
    }
  }

  void readPattern(Words words) {
    if (defect_ == nullptr) throw Error("a pattern belongs under the \"#: name\" of its defect");
    std::string pattern = fmt::format("{}", fmt::join(words, " "));
    std::ranges::replace(pattern, kCommaInPattern, ',');
    if (!isPattern(pattern)) refuse(pattern, "a pattern");
    if (!std::ranges::contains(defect_->patterns, pattern)) defect_->patterns.push_back(std::move(pattern));
  }

  // "CASE... [kind] PLACE... [kind] PLACE..."
  void readFailures(Words words) {
    const auto takeUntilKind = [&] {
      const Words taken(words.begin(),
                        std::ranges::find_if(words, [](auto word) { return word.starts_with('['); }));
      words = words.subspan(taken.size());
      return taken;
    };
    const std::string defect = defect_ == nullptr ? "" : defect_->name;
    const std::vector<std::string> names = caseNames(takeUntilKind());
    std::vector<Signature> signatures;
    while (!words.empty()) {
      const std::string kind = lowerCase(trimmed(words.front(), "[]"));
      words = words.subspan(1);
      for (std::string& place : expanded(takeUntilKind())) {
        if (const std::size_t at = place.find(kOwnSet); at != std::string::npos) {
          place.replace(at, 1, place.substr(place.rfind(':') + 1));
        }
        signatures.push_back({std::move(place), kind == kAnyKind ? "" : kind, defect});
      }
    }
    normalise(signatures);
    spend(names.size() * signatures.size());
    for (const std::string& name : names) {
      Expected& details = details_[name];
      if (!details.signatures) details.signatures.emplace();
      details.signatures->insert(details.signatures->end(), signatures.begin(), signatures.end());
      if (!defect.empty()) details.defects.insert(defect);
    }
  }

  void readPrograms(Words words) {
    for (const std::string_view word : words) {
      const std::vector<std::string_view> parts = split(word, "=");
      if (parts.size() != 2 || !isCaseName(parts[0]) || !isWord(parts[1], "")) refuse(word, "CASE=digest");
      details_[std::string(parts[0])].programs = lowerCase(parts[1]);
    }
  }

  void readCoverage(const std::string& keyword, Words words) {
    const auto isOthers = [&](std::size_t i) { return i < words.size() && lowerCase(words[i]) == "others"; };
    if (keyword == "sets" || keyword == "units") {
      (keyword == "sets" ? expectations_.sets : expectations_.units) = countIn(words);
    } else if (keyword == "extensions") {
      for (const std::string& name : expanded(words)) expectations_.extensions.insert(cleanLine(name));
    } else if (keyword == "broken" && !words.empty()) {
      const std::string observer = cleanLine(words.front());
      expectations_.brokenObservers.insert(observer);
      for (const std::string& name : caseNames(words.subspan(1))) details_[name].brokenObserver = observer;
    } else if (keyword == "left-out" && isOthers(1)) {
      file_.countsLeftOut = true;
    } else if (keyword == "left-out") {
      const int count = countIn(words);
      for (const std::string& name : caseNames(words.subspan(1))) details_[name].leftOut = count;
    } else if (keyword == "pass" && isOthers(0)) {
      file_.suiteSize = countIn(words.last(1));
    } else if (const auto status = statusNamed(keyword)) {
      for (const std::string& name : caseNames(words)) statuses_[name] = *status;
    } else {
      refuse(keyword, "a statement; start a comment of your own with \"# \"");
    }
  }

  BaselineFile& file_;
  Expectations& expectations_;
  bool formatSeen_ = false;
  std::string title_;
  Defect* defect_ = nullptr;
  std::map<std::string, Status> statuses_;
  Baseline details_;
  std::size_t names_ = 0;
};

// Only a title can hold a comma. Any other cells beside a statement are the user's own.
void addStatement(std::vector<Statement>& statements, const Row& row, std::span<const std::string> cells) {
  const bool continues = cells.front().starts_with(kContinuationMark);
  if (continues && statements.empty()) {
    throw Error("this continues nothing: the lines that start with #: must keep their order");
  }
  std::string& text = (continues ? statements.back() : statements.emplace_back(Statement{row.line})).text;
  const std::string words = cells.front().substr((continues ? kContinuationMark : kStatementMark).size());
  if (!words.empty()) text += ' ' + words;
  if (!lowerCase(trimmed(text).substr(0, 7)).starts_with("defect ")) return;
  for (const std::string& cell : cells.subspan(1)) text += ", " + cell;
}

}  // namespace

BaselineFile parseBaseline(std::string_view text, std::string_view source) {
  BaselineFile file{{.hasBaseline = true}};
  std::vector<Statement> statements;
  std::vector<std::string> passedOver;
  forEachRow(text, source, [&](const Row& row) {
    // A spreadsheet may have put a column of its own first.
    const auto mark = std::ranges::find_if(
        row.cells, [](const std::string& cell) { return cell.starts_with(kStatementMark); });
    const bool isComment = row.cells.front().starts_with('#') && mark != row.cells.begin();
    if (isComment || addRow(file.expectations.baseline, {row.cells.begin(), mark})) return;
    if (mark != row.cells.end()) return addStatement(statements, row, {mark, row.cells.end()});
    passedOver.push_back(std::to_string(row.line));
  });
  // One line alone may be the header of an empty table.
  if (passedOver.size() > 1 && file.expectations.baseline.empty() && statements.empty()) {
    throw Error(fmt::format("{} is not a baseline: no line is of the form name,Status", source));
  }
  if (!passedOver.empty()) {
    file.expectations.notices.push_back(
        fmt::format("Lines of {} that are not of the form name,Status were passed over: {}.", source,
                    someOf(passedOver, 10)));
  }

  StatementReader reader(file);
  for (const auto& [line, words] : statements) {
    try {
      reader.read(words);
    } catch (const Error& error) {
      throw Error(fmt::format("{}:{}: {}", source, line, error.what()));
    }
  }
  reader.finish();
  return file;
}

}  // namespace texcoord::reports
