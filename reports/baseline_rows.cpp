#include "reports/baseline_rows.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "reports/names.h"
#include "reports/record.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

std::string_view withoutComment(std::string_view cell) {
  return trimmed(cell.substr(0, cell.find('#')), " \"'");
}

// Missing stands for the statuses that expect nothing.
std::optional<Expected> expectedBy(std::string_view cell) {
  std::string name = lowerCase(withoutComment(cell));
  constexpr std::string_view kImprovement = "unexpectedimprovement(";
  if (name.starts_with(kImprovement) && name.ends_with(')')) {
    name = name.substr(kImprovement.size(), name.size() - kImprovement.size() - 1);
  }
  if (name == "expectedfail") return Expected{.status = Status::Fail, .anyFailure = true};
  if (name == "unexpectedpass") return Expected{Status::Pass};
  if (name == "flake" || name == "knownflake") return Expected{Status::Missing};
  const auto status = statusNamed(name);
  return status ? std::optional(Expected{*status}) : std::nullopt;
}

bool startsAsOurNamesDo(const std::string& cell) {
  static const RE2 kStart(R"(^[A-Z]\w*\.[A-Z*])");
  return RE2::PartialMatch(cell, kStart);
}

// Format 1 kept a signature in the row: "places=a:query:0|1 b:pixels:2" is three places.
void addPlaces(Expected& expected, const std::string& cell) {
  static const RE2 kField(R"((?i)\bplaces?\s*=([^#]*))");
  std::string field;
  if (!RE2::PartialMatch(cell, kField, &field)) return;
  std::vector<Signature>& signatures =
      expected.signatures ? *expected.signatures : expected.signatures.emplace();
  for (const std::string_view group : split(field, " \r\n\"'")) {
    const std::string stem(group.substr(0, group.rfind(':') + 1));
    for (const std::string_view set : split(group.substr(stem.size()), "|")) {
      signatures.push_back({stem + std::string(set)});
    }
  }
  normalise(signatures);
}

}  // namespace

bool addRow(Baseline& baseline, std::span<const std::string> cells) {
  // Other suites' names, as in a file shared with piglit, may hold anything.
  const auto status =
      std::ranges::find_if(cells, [](const std::string& cell) { return expectedBy(cell).has_value(); });
  auto name = std::ranges::find_if(cells, startsAsOurNamesDo);
  if (status == cells.end() || cells.size() == 1) {
    if (cells.empty() || name != cells.begin()) return false;
    throw Error(fmt::format("\"{}\" is not a status; write name,Fail (or Crash, Timeout, Warn, Pass, Skip)",
                            excerpt(cells.size() > 1 ? withoutComment(cells[1]) : "", 60)));
  }
  if (name == cells.end()) name = status == cells.begin() ? status + 1 : status - 1;

  Expected expected = expectedBy(*status).value_or(Expected());
  for (const std::string& cell : cells) addPlaces(expected, cell);
  const std::string spelt = excerpt(trimmed(*name, " \"'"), 240);
  if (baseline.try_emplace(spelt, expected).first->second != expected && isCaseName(spelt)) {
    throw Error(fmt::format("an earlier line expects something else of {}", spelt));
  }
  return true;
}

}  // namespace texcoord::reports
