// Baselines, skips, flakes, verdicts and coverage.
#include "reports/gate.h"
#include "reports/coverage.h"
#include "tests/reports/folder_test.h"

namespace texcoord::reports {
namespace {

using enum Status;
using Places = std::vector<Signature>;

TEST(BaselineFile, ReadsAsPeopleSaveIt) {
  const Baseline clean = {{"A.B/1", {Fail, Places{{"a:q:0"}, {"a:q:1"}, {"b:p:2"}}}}, {"A.C", {Crash}}};
  for (const char* text : {
           "A.B/1,Fail,places=a:q:0|1 b:p:2\nA.C,Crash\n",
           "\xEF\xBB\xBF# note\r\n\r\n  A.B/1 , FAIL , places=b:p:2  a:q:1|0 \r\nA.C,crash # bug 7",
           "\"A.B/1\";\"Fail\";\"places=a:q:0|1 b:p:2\"\r;;\rA.C\tCrash\t\r",
           "A.B/1,ExpectedFail,0.25,places=a:q:0|1 b:p:2\nA.C,Crash,see:the/tracker\nA.C,Crash\n",
       }) {
    EXPECT_EQ(parseBaseline(text, "file"), clean) << text;
  }
}

TEST(BaselineFile, NamesABadLine) {
  const auto error = [](std::string_view text) { return errorOf([&] { parseBaseline(text, "file"); }); };
  EXPECT_TRUE(has(error("# note\r\n\r\nA.B,Fial\r\n"), "file:3: \"Fial\" is not a status"));
  EXPECT_TRUE(has(error("A.B\n"), "file:1: \"\" is not a status"));
  EXPECT_TRUE(has(error("A.*,Fail\n"), "file:1: \"A.*\" is not a case name"));
  EXPECT_TRUE(has(error("A.B,Fail\nA.B,Crash\n"), "file:2: an earlier line"));
  EXPECT_TRUE(has(error("A.B,Fail,places=a*\n"), "file:1: \"a*\" is not a place"));
  EXPECT_TRUE(has(error({"A\0.\0", 4}), "UTF-16"));
  EXPECT_TRUE(has(errorOf([] { parsePatterns("fine\n(\n", "file"); }), "file:2: \"(\" is not a regular"));
}

TEST(PatternFile, ReadsAsPeopleSaveIt) {
  EXPECT_EQ(parsePatterns("\xEF\xBB\xBF# note\r\n\r\n ^A\\. \r\nB{1,2}  # slow", "file"),
            (std::vector<std::string>{"^A\\.", "B{1,2}"}));
}

TEST(Gate, KnowsAPlaceThatLostItsLetterCase) {
  const auto unexpected = [](const char* known) {
    const Expectations expectations{.baseline = {{"A.B", {Fail, Places{{known}}}}}};
    return reports::Gate({}, expectations, {})
        .standing({.name = "A.B", .status = Fail, .signatures = {{"Cl:Get:0"}}})
        .unexpected;
  };
  EXPECT_FALSE(unexpected("CL:GET:0"));
  EXPECT_FALSE(unexpected("cl:get:0"));
  EXPECT_TRUE(unexpected("cL:Get:0"));
}

TEST(Gate, FollowsTheTableOfTheManual) {
  struct Row {
    Status baseline;
    Status now;
    bool strict;
    const char* label;
    bool unexpected;
  };
  for (const Row& row : std::vector<Row>{{Missing, Pass, false, "Pass", false},
                                         {Missing, Skip, false, "Skip", false},
                                         {Missing, Fail, false, "Fail", true},
                                         {Missing, Warn, false, "Warn", false},
                                         {Missing, Warn, true, "Warn", true},
                                         {Skip, Pass, false, "Pass", false},
                                         {Skip, Crash, false, "Crash", true},
                                         {Pass, Skip, false, "Skip", true},
                                         {Pass, Warn, false, "Warn", false},
                                         {Pass, Timeout, false, "Timeout", true},
                                         {Warn, Warn, true, "ExpectedFail", false},
                                         {Warn, Pass, false, "Pass", false},
                                         {Warn, Pass, true, "UnexpectedImprovement(Pass)", true},
                                         {Warn, Fail, true, "Fail", true},
                                         {Fail, Fail, false, "ExpectedFail", false},
                                         {Fail, Crash, false, "Crash", true},
                                         {Fail, Skip, false, "Skip", true},
                                         {Fail, Pass, false, "UnexpectedImprovement(Pass)", true},
                                         {Fail, Warn, true, "UnexpectedImprovement(Warn)", true},
                                         {Crash, Crash, false, "ExpectedFail", false},
                                         {Crash, Timeout, false, "Timeout", true},
                                         {Crash, Fail, false, "UnexpectedImprovement(Fail)", true}}) {
    const Expectations expectations{.baseline = {{"A.B", {row.baseline}}}};
    const Standing standing =
        reports::Gate({.strict = row.strict}, expectations, {}).standing({.name = "A.B", .status = row.now});
    EXPECT_EQ(standing.label, row.label);
    EXPECT_EQ(standing.unexpected, row.unexpected) << row.label;
  }
}

using Gating = FolderTest;

TEST_F(Gating, KnownFailureDoesNotHideANewOne) {
  const std::vector known = {failing("A.B", {"a:q:0", "a:q:1"}), passing("A.C")};
  ASSERT_EQ(record(root / "old", known), kExitUnexpected);
  for (const fs::path& baseline : {root / "old", root / "old" / kFailuresFile}) {
    const Expectations expected = loadExpectations({baseline}, headerFor(known).cases);
    EXPECT_EQ(record(folder, known, expected), kExitExpected);
    EXPECT_TRUE(printed("Verdict: does not conform"));
    EXPECT_EQ(readFile(folder / kFailuresFile), "A.B,Fail,places=a:q:0|1\n");
    EXPECT_EQ(record(folder, {failing("A.B", {"a:q:1"})}, expected), kExitExpected);
    EXPECT_EQ(record(folder, {failing("A.B", {"a:q:1", "a:q:2"})}, expected), kExitUnexpected);
    EXPECT_TRUE(printed("fails in 1 new place: a:q:2"));
  }
}

TEST_F(Gating, LostCoverageIsUnexpected) {
  const std::vector results = {passing("A.B"), passing("A.C")};
  Header header = headerFor(results);
  record(root / "old", results);
  Expectations expected = loadExpectations({root / "old"}, header.cases);
  expected.flakes = {"A"};
  EXPECT_EQ(record(folder, {passing("A.B"), {.name = "A.C", .status = Skip}}, expected), kExitUnexpected);
  EXPECT_TRUE(printed("Skip A.C: was Pass, and is no longer tested"));

  header.identity.sets = 4;
  EXPECT_EQ(record(folder, header, results, expected), kExitUnexpected);
  EXPECT_TRUE(has(readFile(folder / kJunitFile), "has 4 coordinate sets, where it had 8"));
}

TEST_F(Gating, IncompleteRunIsNoBaseline) {
  const Header header = headerFor({passing("A.B"), passing("A.C")});
  record(folder, header, {passing("A.B")});
  EXPECT_TRUE(has(errorOf([&] { loadExpectations({folder}, header.cases); }), "no result for 1 of 2 cases"));
  EXPECT_TRUE(has(errorOf([&] { loadExpectations({root / "absent"}, {}); }), "cannot read"));
}

TEST_F(Gating, OnlyEntriesOutsideTheCatalogueNameNoCase) {
  writeFile(root / "baseline", "a.b,Fail\nA.FilteredOut,Fail\nA.Gone,Fail\n");
  const Expectations expected = loadExpectations({root / "baseline"}, {{"A.B"}, {"A.FilteredOut"}});
  EXPECT_EQ(record(folder, {failing("A.B")}, expected), kExitExpected);
  EXPECT_TRUE(printed("name no case: A.Gone\n"));
}

TEST_F(Gating, SkipsMakeARunPartialAndFlakesPass) {
  const std::vector results = {failing("A.Slow/1"), passing("A.B")};
  EXPECT_EQ(record(folder, results, {.baseline = {{"A.Slow/1", {Fail}}}, .skips = {"Slow"}}), kExitExpected);
  EXPECT_TRUE(printed("Verdict: partial. No failure in 1 tested case. --skips left out 1 case."));
  EXPECT_EQ(record(folder, results, {.flakes = {"w/[0-9]$"}}), kExitExpected);
  EXPECT_TRUE(has(readFile(folder / kResultsFile), "A.Slow/1,KnownFlake"));
  EXPECT_TRUE(printed("Verdict: does not conform"));
}

TEST_F(Gating, OnlyAWholeRunConforms) {
  const std::vector<CaseResult> results = {passing("A.B"), {.name = "A.C", .status = Warn}};
  const auto recordWith = [&](void (*change)(Header&)) {
    Header header = headerFor(results);
    change(header);
    return record(folder, header, results);
  };
  EXPECT_EQ(record(folder, results), kExitExpected);
  EXPECT_TRUE(printed("Verdict: conforms"));
  EXPECT_EQ(recordWith([](Header& header) { header.strict = true; }), kExitUnexpected);
  EXPECT_TRUE(printed("Verdict: conforms"));
  for (void (*narrow)(Header&) :
       {+[](Header& header) { header.selection = "A.*"; }, +[](Header& header) { header.shards = 2; },
        +[](Header& header) { header.mode = "explore"; }}) {
    EXPECT_EQ(recordWith(narrow), kExitExpected);
    EXPECT_TRUE(printed("Verdict: partial"));
  }
}

TEST_F(Gating, BrokenObserverNeverConforms) {
  const CaseResult skipped{.name = "A.C", .status = Skip, .brokenObserver = "feedback"};
  EXPECT_EQ(record(folder, {passing("A.B"), skipped}), kExitUnexpected);
  EXPECT_TRUE(printed("Verdict: partial. No failure in 1 tested case. The feedback observer is broken"));

  const CaseResult control{.name = "Observer.Feedback", .status = Fail, .brokenObserver = "feedback"};
  EXPECT_EQ(record(folder, {control, skipped}, {.baseline = {{control.name, {Fail}}}}), kExitExpected);
}

TEST_F(Gating, NothingTestedIsNoPass) {
  EXPECT_EQ(record(folder, {{.name = "A.B", .status = Skip}}), kExitNotTested);
  EXPECT_TRUE(has(readFile(folder / kJunitFile), "<error message=\"No case was tested."));
}

TEST(Coverage, BlamesOnlyTheRuleThatWasBroken) {
  reports::RecordedRun run;
  for (const char* id : {"broken", "beside", "held", "skipped", "absent"}) {
    run.header.rules.push_back({.id = id, .category = "required"});
  }
  run.header.rules.push_back({.id = "free", .category = "undefined"});
  run.header.rules.push_back({.id = "hard", .untested = "no way"});
  run.header.cases = {
      {"A.F", "", {"broken", "beside", "held"}}, {"A.P", "", {"held", "free"}}, {"B.S", "", {"skipped"}}};
  run.results["A.F"] = {
      .name = "A.F", .status = Fail, .failures = {{.rule = "broken"}}, .entryPoints = {{"f", Fail}}};
  run.results["A.P"] = {.name = "A.P",
                        .status = Pass,
                        .entryPoints = {{"f", Pass}, {"g", Pass}},
                        .notes = {{"free", "ignored"}, {"free", "ignored"}}};
  run.results["B.S"] = {.name = "B.S", .status = Skip, .reason = "needs 3.0"};

  std::string table;
  for (const auto& [id, rule] : ruleCoverage(run)) {
    table += id + " " + rule.state;
    for (const std::string& remark : rule.remarks) table += ": " + remark;
    table += "\n";
  }
  EXPECT_EQ(table,
            "absent not run\nbeside inconclusive\nbroken violated\nfree recorded: ignored\n"
            "hard untested: no way\nheld held\nskipped skipped: needs 3.0\n");

  const Matrix matrix = entryPointMatrix(run);
  EXPECT_EQ(matrix.size(), 1);
  EXPECT_EQ(matrix.at("A").at("f").caseName, "A.F");
  EXPECT_EQ(matrix.at("A").at("g").status, Pass);
}

}  // namespace
}  // namespace texcoord::reports
