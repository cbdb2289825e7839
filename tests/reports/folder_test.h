// A scratch folder, and small runs to put in it.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <sstream>

#include "reports/files.h"
#include "reports/results_writer.h"

namespace texcoord::reports {

namespace fs = std::filesystem;

inline Header headerFor(const std::vector<CaseResult>& results) {
  Header header{.identity = {.renderer = "renderer", .sets = 8, .libraries = {{"/lib/driver.so", "01"}}}};
  for (const CaseResult& result : results) {
    header.cases.push_back({.name = result.name, .openEnded = result.name.starts_with("Search.")});
  }
  header.rules = {{.id = "SET-2", .category = "required"}, {.id = "PRE-4", .category = "prerequisite"}};
  return header;
}

inline CaseResult passing(std::string name) { return {.name = std::move(name), .status = Status::Pass}; }

inline CaseResult failing(std::string name, const std::vector<std::string>& places = {"a:query:0"}) {
  CaseResult result{.name = std::move(name), .status = Status::Fail};
  for (const std::string& place : places) result.signatures.push_back({place, "stale"});
  return result;
}

inline Finding defect(const std::string& name, const std::string& rule = "SET-2") {
  Finding finding{{name, "Title of " + name, rule, {name}}};
  finding.calls = {"call();"};
  finding.reproducer = "the source";
  return finding;
}

inline CaseResult showing(std::string name, const Finding& finding, std::string place = "a:query:0",
                          std::string kind = "stale") {
  return {.name = std::move(name),
          .status = Status::Fail,
          .signatures = {{std::move(place), std::move(kind), finding.name}},
          .findings = {finding}};
}

inline std::string sample(const char* name) { return readFile(fs::path(TEXCOORD_SAMPLES) / name); }

inline std::string errorOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

inline testing::AssertionResult has(std::string_view text, std::string_view part) {
  if (text.contains(part)) return testing::AssertionSuccess() << "has " << part;
  return testing::AssertionFailure() << '"' << text << "\" lacks \"" << part << '"';
}

class FolderTest : public testing::Test {
 protected:
  void SetUp() override { fs::remove_all(root); }
  void TearDown() override { fs::remove_all(root); }

  // Records a whole run, and gives its exit status.
  int record(const fs::path& to, const Header& header, const std::vector<CaseResult>& results,
             const Expectations& expectations = {}, const std::vector<Recheck>& rechecks = {}) {
    ResultsWriter writer(to, header, expectations, Existing::Overwrite);
    for (const CaseResult& result : results) {
      if (writer.needs(result.name)) writer.add(result);
    }
    for (const Recheck& recheck : rechecks) writer.addRecheck(recheck);
    out.str("");
    return writer.finish(out);
  }

  int record(const fs::path& to, const std::vector<CaseResult>& results,
             const Expectations& expectations = {}) {
    return record(to, headerFor(results), results, expectations);
  }

  testing::AssertionResult printed(std::string_view part) const { return has(out.str(), part); }

  const fs::path root = fs::path("scratch") / testing::UnitTest::GetInstance()->current_test_info()->name();
  const fs::path folder = root / "results";
  std::ostringstream out;
};

}  // namespace texcoord::reports
