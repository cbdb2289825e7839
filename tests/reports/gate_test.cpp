// Baselines, skips, flakes, verdicts and coverage.
#include "reports/gate.h"
#include "reports/coverage.h"
#include "tests/reports/folder_test.h"

namespace texcoord::reports {
namespace {

using enum Status;
using Places = std::vector<Signature>;

TEST(Gate, KnowsAPlaceThatLostItsLetterCase) {
  const auto unexpected = [](const char* known) {
    const Expectations expectations{.baseline = {{"A.B", {Fail, Places{{known}}}}}};
    return Gate({}, expectations, {})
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
        Gate({.strict = row.strict}, expectations, {}).standing({.name = "A.B", .status = row.now});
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
    EXPECT_TRUE(has(readFile(folder / kFailuresFile), "A.B,Fail\n#: in A.B [stale] a:q:{0|1}\n"));
    EXPECT_EQ(record(folder, {failing("A.B", {"a:q:1"})}, expected), kExitExpected);
    EXPECT_EQ(record(folder, {failing("A.B", {"a:q:1", "a:q:2"})}, expected), kExitUnexpected);
    EXPECT_TRUE(printed("fails in 1 new way: a:q:2"));
  }
}

TEST_F(Gating, LostCoverageIsUnexpected) {
  const std::vector<CaseResult> results = {{.name = "A.B", .status = Pass, .leftOut = 1}, passing("A.C")};
  Header header = headerFor(results);
  header.identity.extensions = {"GL_NV_half_float"};
  record(root / "old", header, results);
  for (const fs::path& baseline : {root / "old", root / "old" / kFailuresFile}) {
    Expectations expected = loadExpectations({baseline}, header.cases);
    expected.flakes = {"A"};
    const auto gate = [&](const CaseResult& second) {
      return record(folder, header, {results[0], second}, expected);
    };
    EXPECT_EQ(gate(results[1]), kExitExpected);
    EXPECT_EQ(gate({.name = "A.C", .status = Skip}), kExitUnexpected);
    EXPECT_TRUE(printed("Skip A.C: was Pass, and is no longer tested"));
    EXPECT_EQ(gate({.name = "A.C", .status = Pass, .leftOut = 1}), kExitUnexpected);
    EXPECT_TRUE(printed("leaves out 1 subcase, where it left out 0"));

    Header poorer = headerFor(results);
    poorer.identity.sets = 4;
    EXPECT_EQ(record(folder, poorer, results, expected), kExitUnexpected);
    EXPECT_TRUE(
        has(readFile(folder / kJunitFile),
            ">The driver has 4 coordinate sets, where it had 8. The driver no longer has GL_NV_half_float."));
  }
}

TEST_F(Gating, IncompleteRunIsNoBaseline) {
  const Header header = headerFor({passing("A.B"), passing("A.C")});
  record(folder, header, {passing("A.B")});
  EXPECT_TRUE(has(errorOf([&] { loadExpectations({folder}, header.cases); }), "no result for 1 of 2 cases"));
  EXPECT_TRUE(has(errorOf([&] { loadExpectations({root / "absent"}, {}); }), "cannot read"));
}

TEST_F(Gating, AKnownCrashIsKnownToResultsCsv) {
  const std::vector<CaseResult> results = {{.name = "A.B", .status = Crash}};
  record(root / "old", results, {.baseline = {{"A.B", {Crash}}}});
  ASSERT_TRUE(has(readFile(root / "old" / kResultsFile), "A.B,ExpectedFail"));
  EXPECT_EQ(record(folder, results, loadExpectations({root / "old" / kResultsFile}, {})), kExitExpected);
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
  EXPECT_TRUE(
      printed("Verdict: partial. No failure in 1 tested case.\n         The feedback observer is broken"));

  const CaseResult checkedLess{.name = "A.B", .status = Pass, .brokenObserver = "feedback"};
  Header alone = headerFor({checkedLess});
  alone.selection = "A.B";
  EXPECT_EQ(record(folder, alone, {checkedLess}), kExitUnexpected);
  EXPECT_EQ(record(folder, alone, {checkedLess}, {.brokenObservers = {"feedback"}}), kExitExpected);

  const CaseResult control{.name = "Observer.feedback", .status = Fail, .brokenObserver = "feedback"};
  EXPECT_EQ(record(folder, {control, skipped}, {.baseline = {{control.name, {Fail}}}}), kExitExpected);
}

TEST_F(Gating, NothingTestedIsNoPass) {
  const std::vector<CaseResult> results = {{.name = "A.B", .status = Skip, .reason = "needs multitexturing"}};
  Header shard = headerFor(results);
  shard.shards = 2;
  EXPECT_EQ(record(folder, shard, results), kExitExpected);
  EXPECT_EQ(record(folder, results), kExitNotTested);
  EXPECT_TRUE(printed("1 case skipped: needs multitexturing."));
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
            "hard untested: no way\nheld held\nskipped not applicable: needs 3.0\n");

  run.results["A.P"].status = Missing;
  EXPECT_EQ(ruleCoverage(run).at("held").state, "unfinished");
  run.results["A.P"].status = Crash;
  EXPECT_EQ(ruleCoverage(run).at("held").state, "crashed");
  run.results["B.S"].brokenObserver = "Feedback";
  EXPECT_EQ(ruleCoverage(run).at("skipped").state, "blocked");
}

TEST(Coverage, CreditsAnEarlyEndToItsEntryPoint) {
  using Statuses = std::map<std::string, Status>;
  const std::set<std::string> names = {"glMultiTexCoord3sv"};
  for (const Status status : {Crash, Timeout, Missing}) {
    EXPECT_EQ(entryPointsOf({"A.B/3sv", status}, names), (Statuses{{"glMultiTexCoord3sv", status}}));
    EXPECT_EQ(entryPointsOf({"A.B", status}, names), (Statuses{{kUnknownEntryPoint, status}}));
  }
}

}  // namespace
}  // namespace texcoord::reports
