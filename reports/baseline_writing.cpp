#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "reports/baseline_file.h"
#include "reports/braces.h"
#include "reports/names.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

constexpr std::size_t kLineWidth = 110;

using Names = std::set<std::string>;
using PlacesByKind = std::map<std::string, Names>;

// Wraps the words of `rest` over as many lines as they need.
std::string statement(std::string_view keyword, std::string_view rest) {
  std::string text = fmt::format("{} {}", kStatementMark, keyword);
  std::size_t lineStart = 0;
  for (const std::string_view word : split(rest, " ")) {
    if (text.size() - lineStart + 1 + word.size() > kLineWidth) {
      // A comma at the end of a line could be a spreadsheet's, so a title's goes to the next.
      const bool afterComma = text.ends_with(',');
      if (afterComma) text.pop_back();
      lineStart = text.size() + 1;
      text += fmt::format("\n{}{}", kContinuationMark, afterComma ? "," : "");
    }
    text += fmt::format(" {}", word);
  }
  return text + '\n';
}

std::string grouped(const Names& names) { return fmt::format("{}", fmt::join(withBraces(names), " ")); }

std::string listStatement(std::string_view keyword, const Names& names) {
  return names.empty() ? "" : statement(keyword, grouped(names));
}

// Subcases are often named after their set, which would keep their places from being grouped.
std::string withOwnSet(std::string place) {
  const std::size_t colon = place.rfind(':');
  if (colon == std::string::npos) return place;
  const std::string set = place.substr(colon + 1);
  if (set.empty() || set.find_first_not_of("0123456789") != std::string::npos) return place;
  for (const std::string label : {"set", "unit"}) {
    const std::size_t at = place.find(label + set);
    if (at >= colon || isWord(place.substr(at + label.size() + set.size(), 1), "")) continue;
    return place.replace(at + label.size(), set.size(), 1, kOwnSet);
  }
  return place;
}

class BaselineWriter {
 public:
  explicit BaselineWriter(const RecordedRun& run) : run_(run), expectations_(expectationsFrom(run)) {
    const Names openEnded = openEndedCases(run.header);
    for (const auto& [name, result] : run.results) {
      const bool byDefectAlone = !result.findings.empty() && run.format > 1 && result.programs.empty() &&
                                 (isOpenEnded(run.header) || openEnded.contains(name));
      addCase(result, byDefectAlone);
    }
  }

  std::string text() {
    const Identity& driver = run_.header.identity;
    std::string text = fmt::format("# A baseline for texcoord-cts: the known failures of {}.\n",
                                   commentText(driver.renderer, 50)) +
                       "# The lines that start with #: are read too. Keep them in their order.\n" +
                       statement("format", std::to_string(kBaselineFormat));
    // By title, so that a defect stays where it was when others come and go.
    std::vector<const Defect*> defects;
    for (const auto& [name, defect] : expectations_.defects) {
      if (run_.format > 1) defects.push_back(&defect);
    }
    std::ranges::stable_sort(defects, {}, &Defect::title);
    for (const Defect* defect : defects) text += '\n' + heading(*defect) + casesOf(defect->name);
    if (failures_.contains("")) text += '\n' + statement("unexplained", "") + casesOf("");
    return text + '\n' + coverage();
  }

 private:
  // A quote or a separator would let a spreadsheet change the row.
  static std::string commentText(std::string_view text, std::size_t limit) {
    std::string safe = excerpt(text, limit);
    std::ranges::replace(safe, '"', '\'');
    std::ranges::replace(safe, ';', ',');
    return safe;
  }

  bool hasRow(Status status) const {
    return isUnsuccessful(status, run_.header.strict) || status == Status::Missing;
  }

  // Format 1 does not say which finding explains which place.
  void addCase(const CaseResult& result, bool byDefectAlone) {
    bool placed = false;
    const auto placesOf = [&](const std::string& finding) -> PlacesByKind& {
      placed = true;
      return failures_[run_.format > 1 && run_.findings.contains(finding) ? finding : ""][result.name];
    };
    for (const Finding& mention : result.findings) placesOf(mention.name);
    for (const auto& [place, kind, finding] : result.signatures) {
      if (!byDefectAlone)
        placesOf(finding)[kind.empty() ? std::string(kAnyKind) : kind].insert(withOwnSet(place));
    }
    if (!placed && (hasRow(result.status) || result.status == Status::Warn)) placesOf("");
  }

  static std::string heading(const Defect& defect) {
    std::string text = statement("defect", commentText(defect.title, 400));
    text += statement(
        "name", fmt::format("{}{}{}", defect.name, isWord(defect.rule, "-") ? " rule=" + defect.rule : "",
                            defect.erratic ? " erratic" : ""));
    for (std::string pattern : defect.patterns) {
      std::ranges::replace(pattern, ',', kCommaInPattern);
      text += statement("pattern", pattern);
    }
    return text;
  }

  // A case has its row under the first of its defects. Cases that fail alike share a statement.
  std::string casesOf(const std::string& defect) {
    std::string text;
    std::map<PlacesByKind, Names> alike;
    for (const auto& [name, places] : failures_[defect]) {
      const Status status = run_.results.at(name).status;
      if (hasRow(status) && written_.insert(name).second)
        text += fmt::format("{},{}\n", name, statusName(status));
      if (status != Status::Missing) alike[places].insert(name);
    }
    std::set<std::string> statements;
    for (const auto& [places, names] : alike) {
      std::string words = grouped(names);
      for (const auto& [kind, list] : places) words += fmt::format(" [{}] {}", kind, grouped(list));
      statements.insert(statement("in", words));
    }
    return fmt::format("{}{}", text, fmt::join(statements, ""));
  }

  std::string coverage() const {
    const Header& header = run_.header;
    std::map<Status, Names> byStatus;
    std::string programs;
    std::map<std::uint64_t, Names> byLeftOut;
    std::map<std::string, Names> byBrokenObserver;
    for (const auto& [name, result] : run_.results) {
      if (!hasRow(result.status)) byStatus[result.status].insert(name);
      if (isTested(result.status) && !result.programs.empty())
        programs += fmt::format(" {}={}", name, result.programs);
      if (isTested(result.status) && result.leftOut > 0) byLeftOut[result.leftOut].insert(name);
      if (isWord(result.brokenObserver, "_-./")) byBrokenObserver[result.brokenObserver].insert(name);
    }
    Names extensions = expectations_.extensions;
    std::erase_if(extensions, [](const std::string& name) { return !isWord(name, "_"); });

    std::string text = "# What was tested. To test less is a regression.\n" +
                       statement("sets", std::to_string(std::max(0, expectations_.sets))) +
                       statement("units", std::to_string(std::max(0, expectations_.units))) +
                       listStatement("extensions", extensions);
    for (const auto& [observer, names] : byBrokenObserver) text += listStatement("broken " + observer, names);
    text += listStatement("Warn", byStatus[Status::Warn]);
    if (!programs.empty()) text += statement("programs", programs);
    if (isOpenEnded(header)) return text;  // another search reaches other cases
    text += listStatement("Skip", byStatus[Status::Skip]);
    for (const auto& [count, names] : byLeftOut)
      text += listStatement(fmt::format("left-out {}", count), names);
    if (run_.format > 1) text += statement("left-out", "0 others");
    const bool whole = header.selection.empty() && header.shards == 1;
    return text + (whole ? statement("Pass", fmt::format("others of {}", run_.results.size()))
                         : listStatement("Pass", byStatus[Status::Pass]));
  }

  const RecordedRun& run_;
  Expectations expectations_;
  std::map<std::string, std::map<std::string, PlacesByKind>> failures_;  // by defect, then by case
  Names written_;
};

}  // namespace

std::string baselineText(const RecordedRun& run) { return BaselineWriter(run).text(); }

}  // namespace texcoord::reports
