#include "reports/names.h"

#include <array>

#include "reports/text.h"

namespace texcoord::reports {
namespace {

constexpr std::array<std::string_view, 7> kStatusNames = {"Pass",  "Fail",    "Warn",   "Skip",
                                                          "Crash", "Timeout", "Missing"};
constexpr std::size_t kLongestName = 240;  // with ".c.part", still a legal file name
constexpr std::size_t kLongestPlace = 1024;

}  // namespace

std::string_view statusName(Status status) { return kStatusNames.at(static_cast<std::size_t>(status)); }

std::optional<Status> statusNamed(std::string_view name) {
  const std::string wanted = lowerCase(name);
  for (std::size_t i = 0; i < kStatusNames.size(); ++i) {
    if (lowerCase(kStatusNames[i]) == wanted) return static_cast<Status>(i);
  }
  return std::nullopt;
}

bool isFailure(Status status) {
  return status == Status::Fail || status == Status::Crash || status == Status::Timeout;
}

bool isUnsuccessful(Status status, bool strict) {
  return isFailure(status) || (strict && status == Status::Warn);
}

bool endedEarly(Status status) {
  return status == Status::Crash || status == Status::Timeout || status == Status::Missing;
}

bool isTested(Status status) { return status != Status::Skip && status != Status::Missing; }

bool isCaseName(std::string_view name) {
  return name.size() <= kLongestName && isWord(name, "_-./") && name.front() != '-';
}

bool isFindingName(std::string_view name) { return name.size() <= kLongestName && isWord(name, "_-"); }

bool isPlace(std::string_view place) { return place.size() <= kLongestPlace && isWord(place, "_-+./:"); }

bool isKind(std::string_view kind) { return isWord(kind, "-") && kind == lowerCase(kind); }

bool isPattern(std::string_view pattern) {
  return isWord(pattern, "_-+.,=|:/@* ") && !pattern.starts_with(' ') && !pattern.ends_with(' ') &&
         !pattern.contains("  ");
}

std::string controlOf(std::string_view observer) { return "Observer." + std::string(observer); }

std::string_view checkOf(std::string_view caseName) { return caseName.substr(0, caseName.find('.')); }

}  // namespace texcoord::reports
