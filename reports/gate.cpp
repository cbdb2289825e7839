#include "reports/gate.h"

#include <fmt/format.h>

#include <algorithm>

#include "reports/names.h"
#include "reports/recorded_run.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

Standing plain(Status status) { return {std::string(statusName(status))}; }

Standing unexpected(Status status, News news, std::string why) {
  const std::string_view name = statusName(status);
  return {news == News::Improvement ? fmt::format("UnexpectedImprovement({})", name) : std::string(name),
          true, std::move(why), news};
}

std::string was(const Expected& expected) {
  if (expected.status == Status::Missing) return {};
  return fmt::format("was {}", expected.anyFailure ? "ExpectedFail" : statusName(expected.status));
}

}  // namespace

Gate::Gate(const Header& header, const Expectations& expectations, const Findings& findings)
    : header_(header),
      expectations_(expectations),
      findings_(findings),
      skips_(expectations.skips),
      flakes_(expectations.flakes),
      openEnded_(openEndedCases(header)) {}

void Gate::learnFrom(const CaseResult& result) {
  if (result.status == Status::Pass && result.name.starts_with(controlOf("")))
    workingControls_.insert(result.name);
  const auto entry = expectations_.baseline.find(result.name);
  if (entry == expectations_.baseline.end() || !isUnsuccessful(entry->second.status, true)) return;
  const auto isNamelessInBaseline = [&](const Signature& seen) {
    const Signature* known = knownSignature(expectations_, result.name, seen);
    return known != nullptr && known->finding.empty();
  };
  for (const Finding& mention : result.findings) {
    if (!entry->second.signatures || result.signatures.empty() ||
        std::ranges::any_of(signaturesOf(result, mention.name), isNamelessInBaseline)) {
      knownBySignature_.insert(mention.name);
    }
  }
}

bool Gate::searchedElsewhere(const CaseResult& result) const {
  if (!isOpenEnded(header_) && !openEnded_.contains(result.name)) return false;
  const auto entry = expectations_.baseline.find(result.name);
  return result.programs.empty() || entry == expectations_.baseline.end() ||
         entry->second.programs != result.programs;
}

bool Gate::isNewlyTested(const std::string& caseName) const {
  const auto entry = expectations_.baseline.find(caseName);
  return entry != expectations_.baseline.end() &&
         (entry->second.status == Status::Skip ||
          workingControls_.contains(controlOf(entry->second.brokenObserver)));
}

bool Gate::knows(const std::string& finding) const {
  return expectations_.defects.contains(finding) || knownBySignature_.contains(finding);
}

bool Gate::isErratic(const std::string& finding) const {
  const auto says = [&](const auto& defects) {
    const auto found = defects.find(finding);
    return found != defects.end() && found->second.erratic;
  };
  return knows(finding) && (says(expectations_.defects) || says(findings_));
}

bool Gate::counts(const std::string& finding) const {
  const auto found = findings_.find(finding);
  return header_.strict || found == findings_.end() || !found->second.warning;
}

bool Gate::accepts(const std::string& caseName, const Signature& signature) const {
  return !counts(signature.finding) || isErratic(signature.finding) ||
         knownSignature(expectations_, caseName, signature) != nullptr;
}

bool Gate::knowsBroken(const std::string& observer) const {
  const std::string control = controlOf(observer);
  const auto entry = expectations_.baseline.find(control);
  const auto isIt = [&](const std::string& known) { return lowerCase(known) == lowerCase(observer); };
  return std::ranges::any_of(expectations_.brokenObservers, isIt) || isFlake(control) ||
         (entry != expectations_.baseline.end() && isFailure(entry->second.status));
}

// Where chance decides whether and where a case fails, only its defects can be news.
bool Gate::isGatedByDefect(const CaseResult& result) const {
  if (result.findings.empty()) return false;
  if (searchedElsewhere(result)) return true;
  const auto byChance = [&](const std::string& finding) { return isErratic(finding) || !counts(finding); };
  return std::ranges::any_of(result.findings, [&](const Finding& found) { return isErratic(found.name); }) &&
         std::ranges::all_of(result.findings, byChance, &Finding::name) &&
         std::ranges::all_of(result.signatures, byChance, &Signature::finding);
}

// Empty if the baseline explains every failure.
std::string Gate::whyNew(const CaseResult& result, const Expected& expected) const {
  std::vector<std::string> places;
  if (expected.signatures && !isGatedByDefect(result)) {
    for (const Signature& signature : result.signatures) {
      if (!accepts(result.name, signature)) places.push_back(placeAndKind(signature));
    }
  }
  if (!places.empty())
    return fmt::format("fails in {}: {}", counted(places.size(), "new way"), someOf(places));
  const bool showsNewDefect = std::ranges::any_of(
      result.findings, [&](const Finding& mention) { return counts(mention.name) && !knows(mention.name); });
  return showsNewDefect ? "shows a defect that the baseline lacks" : "";
}

Standing Gate::ofFailure(const CaseResult& result, const Expected& expected) const {
  const auto isErraticName = [&](const std::string& name) { return isErratic(name); };
  const std::string why = whyNew(result, expected);
  const bool failedBefore = isUnsuccessful(expected.status, header_.strict);
  const bool mayChangeStatus =
      expected.anyFailure || isGatedByDefect(result) ||
      (failedBefore && (std::ranges::any_of(expected.defects, isErraticName) ||
                        std::ranges::any_of(result.findings, isErraticName, &Finding::name)));
  const bool asBefore = result.status == expected.status || mayChangeStatus;
  if (asBefore && why.empty()) return {"ExpectedFail"};
  if (isNewlyTested(result.name)) return unexpected(result.status, News::NewlyTested, "newly tested");
  if (asBefore) return unexpected(result.status, News::NewFailure, failedBefore ? why : was(expected));
  // A case that now runs to its end may fail in places that it never reached before.
  const bool milder =
      isFailure(expected.status) && (result.status == Status::Fail || !isFailure(result.status));
  const bool showsNewDefect = !whyNew(result, {}).empty();
  return unexpected(result.status, milder && !showsNewDefect ? News::Improvement : News::NewFailure,
                    was(expected));
}

Standing Gate::ofSuccess(const CaseResult& result, const Expected& expected) const {
  const auto byChance = [&](const std::string& name) { return isErratic(name) || !counts(name); };
  const bool failedByChance =
      searchedElsewhere(result) ||
      (std::ranges::any_of(expected.defects, [&](const std::string& name) { return isErratic(name); }) &&
       std::ranges::all_of(expected.defects, byChance));
  if (!isUnsuccessful(expected.status, header_.strict) || failedByChance) return plain(result.status);
  return unexpected(result.status, News::Improvement, was(expected));
}

Standing Gate::ofCoverage(const CaseResult& result, const Expected& expected) const {
  if (!result.brokenObserver.empty() && !knowsBroken(result.brokenObserver)) {
    return unexpected(result.status, News::BrokenObserver,
                      fmt::format("the {} observer is broken", excerpt(result.brokenObserver)));
  }
  if (result.status == Status::Skip && isTested(expected.status)) {
    return unexpected(result.status, News::LostCoverage, was(expected) + ", and is no longer tested");
  }
  if (isTested(expected.status) && !endedEarly(expected.status) && expected.leftOut &&
      result.leftOut > *expected.leftOut && !searchedElsewhere(result)) {
    return unexpected(result.status, News::LostCoverage,
                      fmt::format("leaves out {}, where it left out {}", counted(result.leftOut, "subcase"),
                                  *expected.leftOut));
  }
  return plain(result.status);
}

Standing Gate::standing(const CaseResult& result) const {
  if (result.status == Status::Missing || (result.status == Status::Skip && skips(result.name))) {
    return plain(result.status);
  }
  const Expected unlisted{.status = Status::Missing};
  const auto entry = expectations_.baseline.find(result.name);
  const Expected& expected = entry == expectations_.baseline.end() ? unlisted : entry->second;

  Standing standing = plain(result.status);
  if (isTested(result.status)) {
    standing = isUnsuccessful(result.status, header_.strict) ? ofFailure(result, expected)
                                                             : ofSuccess(result, expected);
  }
  // A flake excuses a result that comes and goes, not one that tests less.
  if (standing.unexpected && isFlake(result.name)) standing = {"KnownFlake"};
  if (standing.unexpected) return standing;
  const Standing coverage = ofCoverage(result, expected);
  return coverage.unexpected ? coverage : standing;
}

std::vector<std::string> Gate::lostFeatures() const {
  const Identity& driver = header_.identity;
  std::vector<std::string> sentences;
  const auto compareLimit = [&](int now, int before, std::string_view what) {
    if (before > 0 && now < before) {
      sentences.push_back(fmt::format("The driver has {} {}, where it had {}.", now, what, before));
    }
  };
  compareLimit(driver.sets, expectations_.sets, "coordinate sets");
  compareLimit(driver.units, expectations_.units, "fixed-function units");
  std::set<std::string> offered;
  for (const std::string& name : driver.extensions) offered.insert(lowerCase(name));
  std::vector<std::string> lost;
  for (const std::string& name : expectations_.extensions) {
    if (!offered.contains(lowerCase(name))) lost.push_back(cleanLine(name));
  }
  if (!lost.empty()) sentences.push_back(fmt::format("The driver no longer has {}.", someOf(lost, 6)));
  return sentences;
}

}  // namespace texcoord::reports
