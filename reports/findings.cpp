#include "reports/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

#include "reports/text.h"

namespace texcoord::reports {
namespace {

template <class T>
bool addMissing(std::vector<T>& to, const std::vector<T>& from, auto key) {
  const std::size_t before = to.size();
  for (const T& item : from) {
    if (std::ranges::find(to, std::invoke(key, item), key) == to.end()) to.push_back(item);
  }
  return to.size() > before;
}

bool extend(Finding& finding, const Finding& mention) {
  const bool morePatterns = addMissing(finding.patterns, mention.patterns, std::identity());
  const bool moreForms = addMissing(finding.otherForms, mention.otherForms, &Form::calls);
  const bool turnsErratic = mention.erratic && !std::exchange(finding.erratic, true);
  return morePatterns || moreForms || turnsErratic;
}

}  // namespace

bool addMention(Findings& findings, const Finding& mention) {
  const auto [entry, isFirst] = findings.try_emplace(mention.name, mention);
  Finding& finding = entry->second;
  if (isFirst) return true;
  // A defect that the baseline explains may be mentioned before anything has spelt out its calls.
  if (finding.calls.empty() && !mention.calls.empty()) {
    const Finding earlier = std::exchange(finding, mention);
    extend(finding, earlier);
    return true;
  }
  return extend(finding, mention);
}

bool isSameDefect(const Defect& first, const Defect& second) {
  return (!first.title.empty() && first.title == second.title && first.rule == second.rule) ||
         std::ranges::find_first_of(first.patterns, second.patterns) != first.patterns.end();
}

std::string titleOf(const Finding& finding) {
  if (!finding.title.empty()) return cleanLine(finding.title);
  return finding.what.empty() ? finding.name
                              : disagreementLine(finding.what, finding.expected, finding.observed);
}

std::string disagreementLine(const std::string& what, const std::string& expected,
                             const std::string& observed) {
  return fmt::format("{}: expected {}, observed {}", excerpt(what), excerpt(expected), excerpt(observed));
}

std::vector<Signature> signaturesOf(const CaseResult& result, const std::string& finding) {
  std::vector<Signature> signatures;
  std::ranges::copy_if(result.signatures, std::back_inserter(signatures), [&](const Signature& signature) {
    return signature.finding == finding || (signature.finding.empty() && signature.kind.empty());
  });
  return signatures;
}

std::string placeAndKind(const Signature& signature) {
  return signature.kind.empty() ? signature.place : signature.place + " (" + signature.kind + ")";
}

}  // namespace texcoord::reports
