#include "reports/page_data.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "reports/braces.h"
#include "reports/coverage.h"
#include "reports/identity.h"
#include "reports/names.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

using nlohmann::json;

// Keeps the page quick to open when everything fails. Each case shows at least one failure.
constexpr std::size_t kMostFailures = 5000;
constexpr std::size_t kMostPlaces = 8;
constexpr std::size_t kOutputAtEachEnd = 4096;

void setUnlessEmpty(json& object, const char* key, const auto& value) {
  if (!value.empty()) object[key] = value;
}

// A sanitizer's report starts with what matters, and a driver's log ends with it.
std::string bothEnds(std::string_view output) {
  if (output.size() <= 2 * kOutputAtEachEnd) return std::string(output);
  return cleanText(output.substr(0, kOutputAtEachEnd)) + "\n[results.jsonl holds the rest]\n" +
         cleanText(output.substr(output.size() - kOutputAtEachEnd));
}

std::vector<std::string> placesByKind(const std::vector<Signature>& signatures) {
  std::map<std::string, std::set<std::string>> places;
  for (const Signature& signature : signatures) places[signature.kind].insert(signature.place);
  std::vector<std::string> lines;
  lines.reserve(places.size());
  for (const auto& [kind, list] : places) {
    lines.push_back((kind.empty() ? "" : kind + ": ") + someOf(withBraces(list), kMostPlaces));
  }
  return lines;
}

class PageData {
 public:
  PageData(const RecordedRun& run, const Assessment& assessment)
      : run_(run),
        assessment_(assessment),
        entryPoints_(run.header.entryPoints.begin(), run.header.entryPoints.end()) {
    const std::size_t failing =
        std::ranges::count_if(run.results, [](const auto& entry) { return !entry.second.failures.empty(); });
    mostFailures_ = std::max<std::size_t>(1, kMostFailures / (failing + 1));
    for (const CaseInfo& info : run.header.cases) descriptions_[info.name] = info.description;
  }

  json all() {
    json data = overview();
    data["cases"] = data["findings"] = json::array();
    for (const AssessedCase& assessed : assessment_.cases) data["cases"].push_back(of(assessed));
    for (const AssessedFinding& assessed : assessment_.findings) data["findings"].push_back(of(assessed));
    data["rules"] = rules();
    data["texts"] = texts_;
    return data;
  }

 private:
  // Each distinct text is held once, and referred to by its number.
  std::size_t shared(const std::string& text) {
    const auto [entry, isNew] = numbers_.try_emplace(text, texts_.size());
    if (isNew) texts_.push_back(text);
    return entry->second;
  }

  json shared(const auto& texts) {
    json list = json::array();
    for (const std::string& text : texts) list.push_back(shared(text));
    return list;
  }

  json overview() const {
    const Header& header = run_.header;
    json data = {{"verdict", verdictName(assessment_.verdict)},
                 {"reasons", assessment_.reasons},
                 {"gate", assessment_.gate},
                 {"exitStatus", assessment_.exitStatus},
                 {"hasBaseline", assessment_.hasBaseline},
                 {"regressions", assessment_.regressions},
                 {"notices", assessment_.notices},
                 {"checks", assessment_.checks},
                 {"sequences", assessment_.sequences},
                 {"seconds", run_.seconds},
                 {"renderer", cleanLine(header.identity.renderer)},
                 {"version", cleanLine(header.identity.version)},
                 {"suiteVersion", header.suiteVersion},
                 {"started", header.started},
                 {"seed", std::to_string(header.seed)},
                 {"rerunPrefix", rerunPrefix(header)},
                 {"entryPoints", header.entryPoints}};
    data["identity"] = describe(header.identity);
    return data;
  }

  json disagreement(const auto& failure) {
    json data = {{"rule", failure.rule},         {"what", failure.what},   {"expected", failure.expected},
                 {"observed", failure.observed}, {"calls", failure.calls}, {"rerun", failure.rerun}};
    if (const auto& images = failure.images) {
      data["images"] = {
          {"width", images->observed.width},
          {"height", images->observed.height},
          {"x", images->x},
          {"y", images->y},
          {"pngs", shared(std::array{images->expected.png, images->observed.png, images->difference.png})}};
    }
    return data;
  }

  json of(const AssessedFinding& assessed) {
    const Finding& finding = assessed.finding;
    json data = disagreement(finding);
    data.update({{"name", finding.name},
                 {"title", finding.title},
                 {"caveat", finding.caveat},
                 {"warning", finding.warning},
                 {"erratic", finding.erratic},
                 {"reproducer", finding.reproducer},
                 {"output", bothEnds(finding.output)},
                 {"state", stateName(assessed.state)},
                 {"remark", assessed.remark},
                 {"seen", assessed.seen},
                 {"prerequisite", assessed.prerequisite},
                 {"unexpected", assessed.unexpected},
                 {"cases", shared(assessed.cases)},
                 {"blocked", shared(assessed.blocked)}});
    data["conditions"] = data["otherForms"] = json::array();
    for (const auto& [subject, shows, spares] : finding.conditions) {
      data["conditions"].push_back({{"subject", subject}, {"shows", shows}, {"spares", spares}});
    }
    for (const auto& [title, calls, rerun] : finding.otherForms) {
      data["otherForms"].push_back({{"title", title}, {"calls", calls}, {"rerun", rerun}});
    }
    return data;
  }

  json of(const AssessedCase& assessed) {
    const auto& [result, standing, explained] = assessed;
    json data = {{"name", result->name},
                 {"status", statusName(result->status)},
                 {"seconds", result->seconds},
                 {"checks", result->checks},
                 {"description", shared(descriptions_[result->name])}};
    if (result->sequences > 0) data["sequences"] = result->sequences;
    if (result->untriaged) data["untriaged"] = true;
    if (standing.unexpected) data["news"] = newsName(standing.news);
    if (explained) data["explained"] = true;
    if (standing.label != statusName(result->status)) data["label"] = standing.label;
    setUnlessEmpty(data, "why", standing.why);
    setUnlessEmpty(data, "reason", result->reason);
    setUnlessEmpty(data, "brokenObserver", result->brokenObserver);
    setUnlessEmpty(data, "output", bothEnds(result->output));
    setUnlessEmpty(data, "places", placesByKind(result->signatures));
    for (const auto& [rule, text] : result->notes) {
      data["notes"].push_back(shared(rule.empty() ? text : fmt::format("{}: {}", rule, text)));
    }
    for (const auto& [name, status] : entryPointsOf(*result, entryPoints_)) {
      data["entryPoints"][std::string(statusName(status))].push_back(shared(name));
    }
    const std::size_t kept = std::min(result->failures.size(), mostFailures_);
    for (std::size_t i = 0; i < kept; ++i) {
      json& failure = data["failures"].emplace_back(disagreement(result->failures[i]));
      failure["subcase"] = result->failures[i].subcase;
      failure["finding"] = result->failures[i].finding;
    }
    if (kept < result->failures.size()) data["moreFailures"] = result->failures.size() - kept;
    return data;
  }

  json rules() {
    auto coverage = ruleCoverage(run_);
    json rules = json::array();
    for (const RuleInfo& rule : run_.header.rules) {
      const auto covered = coverage.extract(rule.id);
      if (!covered) continue;
      rules.push_back({{"id", rule.id},
                       {"statement", rule.statement},
                       {"category", rule.category},
                       {"applies", rule.applies},
                       {"source", rule.source},
                       {"state", covered.mapped().state},
                       {"remarks", covered.mapped().remarks},
                       {"cases", shared(covered.mapped().cases)}});
    }
    return rules;
  }

  const RecordedRun& run_;
  const Assessment& assessment_;
  std::set<std::string> entryPoints_;
  std::map<std::string, std::string> descriptions_;
  std::size_t mostFailures_;
  std::map<std::string, std::size_t> numbers_;
  std::vector<std::string> texts_;
};

}  // namespace

json pageData(const RecordedRun& run, const Assessment& assessment) {
  return PageData(run, assessment).all();
}

}  // namespace texcoord::reports
