#include "reports/junit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pugixml.hpp>
#include <sstream>

#include "reports/identity.h"
#include "reports/names.h"
#include "reports/summary.h"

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
  pugi::xml_node mark(pugi::xml_node testCase, const char* element, const std::string& message) {
    ++counts_[element];
    pugi::xml_node node = testCase.append_child(element);
    set(node, "message", message);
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

void addResult(Suite& suite, const AssessedCase& assessed) {
  const auto& [result, standing] = assessed;
  const pugi::xml_node testCase = suite.addCase(result->name, result->seconds);
  if (standing.unexpected || result->status == Status::Missing) {
    const bool ranToItsEnd = result->status != Status::Crash && result->status != Status::Timeout &&
                             result->status != Status::Missing;
    pugi::xml_node node = suite.mark(testCase, ranToItsEnd ? "failure" : "error", headline(assessed));
    set(node, "type", standing.label);
    std::string details;
    for (const Failure& failure : result->failures) details += explain(failure) + "\n";
    node.text().set((details + result->output).c_str());
  } else if (standing.label != "Pass" && standing.label != "Warn") {
    suite.mark(testCase, "skipped", standing.label + ": " + headline(assessed));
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
  pugi::xml_node properties = node.append_child("properties");
  for (const auto& [name, value] : facts) {
    const pugi::xml_node property = properties.append_child("property");
    set(property, "name", name);
    set(property, "value", value);
  }

  Suite suite(node);
  for (const AssessedCase& assessed : assessment.cases) addResult(suite, assessed);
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
