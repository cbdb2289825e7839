#include "reports/page.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <sstream>

#include "page_assets.h"
#include "reports/coverage.h"
#include "reports/identity.h"
#include "reports/names.h"
#include "reports/summary.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

using nlohmann::json;

// Keeps the page quick to open when everything fails. Each case shows at least one failure.
constexpr std::size_t kMostFailures = 5000;
constexpr std::size_t kMostPlaces = 24;
constexpr std::size_t kLongestOutput = 4096;

std::string page(const std::string& plainText, const json& data, std::string_view script) {
  pugi::xml_document fallback;
  fallback.append_child("pre").text().set(plainText.c_str());
  std::ostringstream withoutScripts;
  fallback.first_child().print(withoutScripts, "", pugi::format_raw);

  // In a script element "<" is the only character that HTML gives a meaning, and JSON can spell it otherwise.
  std::string escaped;
  for (const char c : data.dump()) {
    c == '<' ? escaped += "\\u003c" : escaped += c;
  }
  return fmt::format(fmt::runtime(kShellHtml), fmt::arg("style", kStyleCss), fmt::arg("common", kCommonJs),
                     fmt::arg("script", script), fmt::arg("fallback", withoutScripts.str()),
                     fmt::arg("data", escaped));
}

// Holds each distinct value once, for the page to refer to by number.
class Table {
 public:
  std::size_t indexOf(const std::string& value) {
    const auto [entry, isNew] = indices_.try_emplace(value, values_.size());
    if (isNew) values_.push_back(value);
    return entry->second;
  }
  const std::vector<std::string>& values() const { return values_; }

 private:
  std::map<std::string, std::size_t> indices_;
  std::vector<std::string> values_;
};

void setUnlessEmpty(json& object, const char* key, const auto& value) {
  if (!value.empty()) object[key] = value;
}

json disagreementData(const auto& failure) {
  json data;
  data["rule"] = failure.rule;
  data["what"] = failure.what;
  data["expected"] = failure.expected;
  data["observed"] = failure.observed;
  data["calls"] = failure.calls;
  data["rerun"] = failure.rerun;
  return data;
}

json failureData(const Failure& failure, Table& texts) {
  json data = disagreementData(failure);
  data["subcase"] = failure.subcase;
  data["finding"] = failure.finding;
  if (const auto& images = failure.images) {
    data["images"] = {texts.indexOf(images->expected.png), texts.indexOf(images->observed.png),
                      texts.indexOf(images->difference.png)};
  }
  return data;
}

json findingData(const Finding& finding) {
  json data = disagreementData(finding);
  data["name"] = finding.name;
  data["caveat"] = finding.caveat;
  data["warning"] = finding.warning;
  data["reproducer"] = finding.reproducer;
  return data;
}

std::string tailOf(std::string_view output) {
  if (output.size() <= kLongestOutput) return std::string(output);
  return "..." + cleanText(output.substr(output.size() - kLongestOutput));
}

json caseData(const AssessedCase& assessed, std::size_t mostFailures, Table& texts) {
  const auto& [result, standing] = assessed;
  json data;
  data["name"] = result->name;
  data["status"] = statusName(result->status);
  data["seconds"] = result->seconds;
  data["checks"] = result->checks;
  if (result->sequences > 0) data["sequences"] = result->sequences;
  if (standing.unexpected) data["unexpected"] = true;
  if (standing.label != statusName(result->status)) data["label"] = standing.label;
  setUnlessEmpty(data, "why", standing.why);
  setUnlessEmpty(data, "reason", result->reason);
  setUnlessEmpty(data, "output", tailOf(result->output));
  setUnlessEmpty(data, "places", someOf(result->places, kMostPlaces));
  for (const Note& note : result->notes) data["notes"].push_back(texts.indexOf(note.rule + ": " + note.text));
  const std::size_t kept = std::min(result->failures.size(), mostFailures);
  for (std::size_t i = 0; i < kept; ++i) data["failures"].push_back(failureData(result->failures[i], texts));
  if (kept < result->failures.size()) data["moreFailures"] = result->failures.size() - kept;
  return data;
}

json runData(const RecordedRun& run, const Assessment& assessment) {
  const Header& header = run.header;
  json data;
  data["verdict"] = verdictName(assessment.verdict);
  data["reasons"] = assessment.reasons;
  data["renderer"] = cleanLine(header.identity.renderer);
  data["version"] = cleanLine(header.identity.version);
  data["identity"] = describe(header.identity);
  data["suiteVersion"] = header.suiteVersion;
  data["started"] = header.started;
  data["seed"] = std::to_string(header.seed);
  data["counts"] = json::object();
  for (const auto& [status, count] : assessment.counts)
    data["counts"][std::string(statusName(status))] = count;
  return data;
}

json ruleData(const RuleInfo& rule) {
  json data;
  data["id"] = rule.id;
  data["statement"] = rule.statement;
  data["category"] = rule.category;
  data["applies"] = rule.applies;
  data["source"] = rule.source;
  return data;
}

// Cases are referred to by their place in the page's list.
using CaseNumbers = std::map<std::string_view, std::size_t>;

json numbersOf(const auto& names, const CaseNumbers& numbers) {
  json list = json::array();
  for (const std::string& name : names) list.push_back(numbers.at(name));
  return list;
}

json rulesData(const RecordedRun& run, const CaseNumbers& numbers) {
  auto coverage = ruleCoverage(run);
  json rules = json::array();
  for (const RuleInfo& rule : run.header.rules) {
    const auto covered = coverage.extract(rule.id);
    if (!covered) continue;
    json data = ruleData(rule);
    data["state"] = covered.mapped().state;
    data["remarks"] = covered.mapped().remarks;
    data["cases"] = numbersOf(covered.mapped().cases, numbers);
    rules.push_back(std::move(data));
  }
  return rules;
}

json matrixData(const RecordedRun& run, const CaseNumbers& numbers) {
  json matrix = json::object();
  for (const auto& [check, column] : entryPointMatrix(run)) {
    for (const auto& [entryPoint, cell] : column) {
      matrix[check][entryPoint] = json::array({statusName(cell.status), numbers.at(cell.caseName)});
    }
  }
  return matrix;
}

json columnData(const Column& column) {
  constexpr std::array kKinds = {"regression", "fix", "other"};
  json data = runData(*column.run, column.assessment);
  data["name"] = column.name;
  data["regressions"] = column.comparison.regressions;
  data["vanished"] = column.comparison.vanishedFindings;
  data["statuses"] = data["changes"] = data["findings"] = json::object();
  for (const auto& [name, result] : column.run->results) data["statuses"][name] = statusName(result.status);
  for (const auto& [name, change] : column.comparison.cases) {
    data["changes"][name] = json::array({kKinds.at(static_cast<std::size_t>(change.kind)), change.text});
  }
  for (const AssessedFinding& assessed : column.assessment.findings) {
    data["findings"][assessed.finding->name] = assessed.cases.size();
  }
  return data;
}

}  // namespace

std::string reportPage(const RecordedRun& run, const Assessment& assessment) {
  json data = runData(run, assessment);
  data["gate"] = assessment.gate;
  data["exitStatus"] = assessment.exitStatus;
  data["regressions"] = assessment.regressions;
  data["unknownEntries"] = assessment.unknownEntries;
  data["checks"] = assessment.checks;
  data["sequences"] = assessment.sequences;
  data["seconds"] = run.seconds;
  data["rerunPrefix"] = rerunPrefix(run.header);
  data["entryPoints"] = run.header.entryPoints;

  const std::size_t failing = std::ranges::count_if(
      assessment.cases, [](const AssessedCase& assessed) { return !assessed.result->failures.empty(); });
  const std::size_t mostFailures = std::max<std::size_t>(1, kMostFailures / (failing + 1));
  Table texts;
  CaseNumbers numbers;
  json cases = json::array();
  for (const AssessedCase& assessed : assessment.cases) {
    numbers.emplace(assessed.result->name, cases.size());
    cases.push_back(caseData(assessed, mostFailures, texts));
  }
  for (const CaseInfo& info : run.header.cases) {
    cases[numbers.at(info.name)]["description"] = texts.indexOf(info.description);
  }
  data["cases"] = std::move(cases);
  data["texts"] = texts.values();
  data["rules"] = rulesData(run, numbers);
  data["matrix"] = matrixData(run, numbers);

  data["findings"] = json::array();
  for (const AssessedFinding& assessed : assessment.findings) {
    json finding = findingData(*assessed.finding);
    finding["unexpected"] = assessed.unexpected;
    finding["cases"] = numbersOf(assessed.cases, numbers);
    data["findings"].push_back(std::move(finding));
  }
  return page(summary(run, assessment, {}), data, kReportJs);
}

std::string comparisonPage(const std::vector<Column>& columns) {
  json data;
  std::map<std::string_view, const Finding*> findings;
  for (const Column& column : columns) {
    data["columns"].push_back(columnData(column));
    for (const auto& [name, finding] : column.run->findings) findings.emplace(name, &finding);
  }
  data["findings"] = data["rules"] = json::array();
  for (const auto& [name, finding] : findings) data["findings"].push_back(findingData(*finding));
  for (const RuleInfo& rule : columns.back().run->header.rules) data["rules"].push_back(ruleData(rule));
  return page("This page needs JavaScript. `texcoord-cts compare` prints the same changes.", data,
              kCompareJs);
}

}  // namespace texcoord::reports
