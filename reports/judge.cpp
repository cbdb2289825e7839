#include "reports/judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <iterator>

#include "reports/names.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

// Searched sequences differ by letter case, so it counts unless the file has lost it altogether.
bool isAmong(const std::vector<std::string>& sorted, const std::string& place) {
  std::string capitals = place;
  for (char& letter : capitals) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return std::ranges::any_of(std::array{place, capitals, lowerCase(place)}, [&](const std::string& spelling) {
    return std::ranges::binary_search(sorted, spelling);
  });
}

}  // namespace

bool isUnsuccessful(Status status, bool strict) {
  return isFailure(status) || (strict && status == Status::Warn);
}

Expectations expectationsFrom(const Run& run) {
  Expectations expectations{.sets = run.header.identity.sets};
  for (const auto& [name, result] : run.results) {
    Expected& expected = expectations.baseline[name];
    expected.status = result.status;
    if (isUnsuccessful(result.status, true)) expected.places = result.places;
  }
  return expectations;
}

Judge::Judge(const Expectations& expectations, bool strict)
    : expectations_(expectations),
      strict_(strict),
      skips_(expectations.skips),
      flakes_(expectations.flakes) {}

Outcome Judge::outcome(const CaseResult& result) const {
  Outcome outcome{.label = std::string(statusName(result.status))};
  if (result.status == Status::Missing || (result.status == Status::Skip && skips(result.name)))
    return outcome;

  const auto entry = expectations_.baseline.find(result.name);
  if (entry != expectations_.baseline.end() && isTested(entry->second.status)) {
    outcome = against(entry->second, result);
  } else {
    outcome.unexpected = isUnsuccessful(result.status, strict_);
  }
  // A flake excuses a result that comes and goes, not a case that is no longer tested.
  if (outcome.unexpected && result.status != Status::Skip && flakes_.match(result.name)) {
    return {.label = "KnownFlake"};
  }
  return outcome;
}

Outcome Judge::against(const Expected& expected, const CaseResult& result) const {
  const std::string label(statusName(result.status));
  const std::string was = fmt::format("was {}", statusName(expected.status));
  const bool bad = isUnsuccessful(result.status, strict_);

  if (result.status == Status::Skip) return {label, true, was + ", and is no longer tested"};
  if (result.status == expected.status) {
    if (!bad) return {label};
    std::vector<std::string> newPlaces;
    std::ranges::copy_if(result.places, std::back_inserter(newPlaces), [&](const std::string& place) {
      return expected.places && !isAmong(*expected.places, place);
    });
    if (newPlaces.empty()) return {"ExpectedFail"};
    return {label, true,
            fmt::format("fails in {}: {}", counted(newPlaces.size(), "new place"), someOf(newPlaces))};
  }
  const bool improved = (isUnsuccessful(expected.status, strict_) && !bad) ||
                        (isFailure(expected.status) && !isFailure(result.status)) ||
                        (isFailure(expected.status) && result.status == Status::Fail);
  if (improved) return {fmt::format("UnexpectedImprovement({})", label), true, was, true};
  return {label, bad, bad ? was : ""};
}

std::string Judge::lostSets(const Identity& identity) const {
  if (expectations_.sets <= 0 || identity.sets >= expectations_.sets) return {};
  return fmt::format("The driver has {} coordinate sets, where it had {}.", identity.sets,
                     expectations_.sets);
}

}  // namespace texcoord::reports
