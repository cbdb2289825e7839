#include "reports/junit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pugixml.hpp>
#include <sstream>

#include "reports/identity.h"
#include "reports/names.h"
#include "reports/text.h"
#include "reports/wording.h"

namespace texcoord::reports {
namespace {

void set(pugi::xml_node node, const char* attribute, const std::string& value) {
  node.append_attribute(attribute).set_value(value.c_str());
}

std::string secondsText(double seconds) { return fmt::format("{:.3f}", seconds); }

class Suite {
 public:
  explicit Suite(pugi::xml_node node) : node_(node) {}

  pugi::xml_node addCase(std::string_view name, double seconds) {
    ++counts_["testcase"];
    pugi::xml_node node = node_.append_child("testcase");
    set(node, "classname", std::string(checkOf(name)));
    set(node, "name", std::string(name.substr(name.find('.') + 1)));
    set(node, "time", secondsText(seconds));
    return node;
  }

  // `element` is "failure", "error" or "skipped".
  pugi::xml_node mark(pugi::xml_node testCase, const char* element, const std::string& message,
                      const std::string& details = {}) {
    ++counts_[element];
    pugi::xml_node node = testCase.append_child(element);
    set(node, "message", message);
    // GitLab shows only a failure's text, and other servers only its message. A skip may have no text.
    if (std::string_view(element) != "skipped") node.text().set((message + "\n" + details).c_str());
    return node;
  }

  void writeCounts() {
    set(node_, "tests", std::to_string(counts_["testcase"]));
    set(node_, "failures", std::to_string(counts_["failure"]));
    set(node_, "errors", std::to_string(counts_["error"]));
    set(node_, "skipped", std::to_string(counts_["skipped"]));
  }

 private:
  pugi::xml_node node_;
  std::map<std::string, std::size_t> counts_;
};

using FindingsByCase = std::multimap<std::string_view, const AssessedFinding*>;

std::string defectLine(const AssessedFinding& assessed, bool hasBaseline) {
  return fmt::format("{}: {}", hasBaseline ? stateName(assessed.state) : "finding", assessed.finding.title);
}

std::string defectLines(const FindingsByCase& findings, std::string_view caseName, bool hasBaseline) {
  std::string text;
  for (auto [entry, end] = findings.equal_range(caseName); entry != end; ++entry) {
    text += defectLine(*entry->second, hasBaseline) + "\n";
  }
  return text;
}

// A fixed defect may have no case that is unexpected, and a new one has too many.
void addDefect(Suite& suite, const AssessedFinding& assessed, const Header& header) {
  const std::string details =
      assessed.seen ? explain(assessed, header) : assessed.remark + "; update the baseline\n";
  const pugi::xml_node testCase = suite.addCase("Defect." + assessed.finding.name, 0);
  set(suite.mark(testCase, "failure", defectLine(assessed, true), details), "type",
      std::string(stateName(assessed.state)));
}

void addResult(Suite& suite, const AssessedCase& assessed, std::string details, bool failFast) {
  const auto& [result, standing, explained] = assessed;
  const pugi::xml_node testCase = suite.addCase(result->name, result->seconds);
  if (standing.unexpected || (result->status == Status::Missing && !failFast)) {
    for (const Failure& failure : result->failures) details += "\n" + explain(failure);
    set(suite.mark(testCase, endedEarly(result->status) ? "error" : "failure", headline(assessed),
                   details + "\n" + result->output),
        "type", standing.label);
  } else if (standing.label != "Pass" && standing.label != "Warn") {
    suite.mark(testCase, "skipped", standing.label + ": " + (details.empty() ? headline(assessed) : details));
  }
}

void addProblem(Suite& suite, std::string_view name, const std::vector<std::string>& sentences) {
  const std::string message = fmt::format("{}", fmt::join(sentences, " "));
  set(suite.mark(suite.addCase(name, 0), "error", message), "type", "Run");
}

}  // namespace

std::string junitXml(const RecordedRun& run, const Assessment& assessment) {
  pugi::xml_document document;
  set(document.append_child(pugi::node_declaration), "version", "1.0");
  set(document.first_child(), "encoding", "UTF-8");
  pugi::xml_node node = document.append_child("testsuites").append_child("testsuite");
  set(node, "name", "texcoord-cts");
  set(node, "package", "texcoord-cts");
  set(node, "id", "0");
  // Ant's schema wants a host, "localhost" where it is unknown, and a time without its zone.
  set(node, "hostname", "localhost");
  set(node, "timestamp", run.header.started.substr(0, run.header.started.find('Z')));
  set(node, "time", secondsText(run.seconds));

  Facts facts = describe(run.header.identity);
  facts.emplace(facts.begin(), "Verdict", verdictName(assessment.verdict));
  if (assessment.hasBaseline) facts.emplace(facts.begin() + 1, "Defects", defectCounts(assessment));
  pugi::xml_node properties = node.append_child("properties");
  for (const auto& [name, value] : facts) {
    const pugi::xml_node property = properties.append_child("property");
    set(property, "name", name);
    set(property, "value", value);
  }

  Suite suite(node);
  FindingsByCase findings;
  for (const AssessedFinding& assessed : assessment.findings) {
    if (assessed.unexpected && assessment.hasBaseline) addDefect(suite, assessed, run.header);
    for (const std::string& name : assessed.cases) findings.emplace(name, &assessed);
  }
  for (const AssessedCase& assessed : assessment.cases) {
    addResult(suite, assessed, defectLines(findings, assessed.result->name, assessment.hasBaseline),
              run.failFast);
  }
  if (assessment.verdict == Verdict::Incomplete) addProblem(suite, "Run.Complete", assessment.reasons);
  if (!assessment.regressions.empty()) addProblem(suite, "Run.Coverage", assessment.regressions);
  suite.writeCounts();
  node.append_child("system-out");
  node.append_child("system-err");

  std::ostringstream out;
  document.save(out, "  ");
  return out.str();
}

}  // namespace texcoord::reports
