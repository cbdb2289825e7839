// Which defects are new, known, fixed and newly tested, alike in a gate and in `compare`.
#include <algorithm>

#include "reports/commands.h"
#include "reports/recorded_run.h"
#include "tests/reports/folder_test.h"

namespace texcoord::reports {
namespace {

using enum Status;
using enum Recheck::Result;
using Results = std::vector<CaseResult>;

const CaseResult kKnown = showing("A.B", defect("old"));

class Defects : public FolderTest {
 protected:
  void before(const Results& results) {
    record(root / "before", headerFor(results), results);
    expectations = loadExpectations({root / "before" / kFailuresFile}, headerFor(results).cases);
  }

  int gate(const Results& results, const std::vector<Recheck>& rechecks = {}) {
    return record(folder, headerFor(results), results, expectations, rechecks);
  }

  int compared() {
    out.str("");
    return compare({root / "before", folder}, root / "page.html", out);
  }

  // The gate has just printed its summary.
  void expectEverywhere(const std::string& counts) {
    EXPECT_TRUE(printed("Defects against the baseline: " + counts + "\n"));
    EXPECT_TRUE(has(readFile(folder / kJunitFile), "name=\"Defects\" value=\"" + counts + "\""));
    compared();
    EXPECT_TRUE(printed("Defects: " + counts + "\n"));
  }

  Expectations expectations;
};

TEST_F(Defects, AFailureIsKnownByItsPlaceAndKind) {
  before({kKnown});
  EXPECT_EQ(gate({kKnown}), kExitExpected);
  EXPECT_TRUE(printed("Known (1)\n  Title of old (1 case)\n"));
  EXPECT_EQ(gate({showing("A.B", defect("old"), "a:query:0", "nothing-drawn")}), kExitUnexpected);
  EXPECT_TRUE(printed("fails in 1 new way: a:query:0 (nothing-drawn)"));
  EXPECT_EQ(gate({showing("A.B", defect("old"), "a:query:1")}), kExitUnexpected);
  expectEverywhere("0 new, 0 fixed, 1 known");
}

TEST_F(Defects, AKnownOneStaysKnownWhenItsCaseGetsWorse) {
  before({kKnown});
  CaseResult worse = kKnown;
  worse.findings.push_back(defect("fresh"));
  worse.signatures.push_back({"b:query:0", "stale", "fresh"});
  EXPECT_EQ(gate({worse}), kExitUnexpected);
  EXPECT_TRUE(printed("New (1)\n  Title of fresh (1 case)\n      call();\n"));
  EXPECT_TRUE(has(readFile(folder / kJunitFile), ">new: Title of fresh\n"));
  expectEverywhere("1 new, 0 fixed, 1 known");
}

TEST_F(Defects, ANewOneAtAKnownPlaceIsNeverGreen) {
  before({kKnown});
  EXPECT_EQ(gate({showing("A.B", defect("fresh"))}), kExitUnexpected);
  EXPECT_TRUE(printed("Exit 1:  1 new defect"));
}

TEST_F(Defects, ASearchIsGatedByDefectAlone) {
  before({kKnown, passing("Search.Quiet"), showing("Search.Loud", defect("old"), "program7:query:0")});
  CaseResult crash = showing("Search.Quiet", defect("old"), "program9:Crash:-", "crash");
  crash.status = Crash;
  EXPECT_EQ(gate({kKnown, crash, passing("Search.Loud")}), kExitExpected);
  EXPECT_EQ(compared(), kExitExpected);
  EXPECT_EQ(gate({kKnown, passing("Search.Quiet"), showing("Search.Loud", defect("fresh"))}),
            kExitUnexpected);
  EXPECT_EQ(compared(), kExitUnexpected);
  EXPECT_EQ(gate({kKnown, failing("Search.Quiet"), passing("Search.Loud")}), kExitUnexpected);
}

TEST_F(Defects, TheSameSearchIsGatedByPlace) {
  const auto search = [](const char* programs, const std::vector<int>& failing) {
    CaseResult result = failing.empty() ? passing("Search.Random") : showing("Search.Random", defect("old"));
    result.signatures.clear();
    for (const int number : failing)
      result.signatures.push_back({"p" + std::to_string(number) + ":-:-", "", "old"});
    result.programs = programs;
    return Results{kKnown, result};
  };
  before(search("0123abcd", {3, 17, 40, 41, 42}));
  EXPECT_TRUE(has(readFile(root / "before" / kFailuresFile), "[*] p{3|17|40..42}:-:-"));
  EXPECT_EQ(gate(search("0123abcd", {3, 41})), kExitExpected);
  EXPECT_EQ(gate(search("0123abcd", {3, 4})), kExitUnexpected);
  EXPECT_EQ(compared(), kExitUnexpected);
  EXPECT_EQ(gate(search("4567abcd", {3, 4})), kExitExpected);
  before(search("0123abcd", {}));
  EXPECT_EQ(gate(search("0123abcd", {3})), kExitUnexpected);
  EXPECT_EQ(gate(search("4567abcd", {3})), kExitExpected);
}

TEST_F(Defects, ALongerExploreIsGreenUntilItMeetsSomethingNew) {
  const Header header{.mode = "explore"};
  const CaseResult first = showing("Explore.A/1", defect("old"));
  record(root / "before", header, {first});
  for (const fs::path& baseline :
       {root / "before", root / "before" / kFailuresFile, root / "before" / kRecordFile}) {
    expectations = loadExpectations({baseline}, {});
    EXPECT_EQ(record(folder, header, {first, showing("Explore.A/2", defect("old"), "b:q:1")}, expectations),
              kExitExpected);
    EXPECT_EQ(record(folder, header, {first, showing("Explore.A/2", defect("fresh"))}, expectations),
              kExitUnexpected);
  }
}

TEST_F(Defects, AnErraticOneComesAndGoes) {
  Finding erratic = defect("heap");
  erratic.erratic = true;
  before({showing("A.B", erratic), passing("A.C")});
  CaseResult crash = showing("A.C", erratic, "b:Crash:-", "crash");
  crash.status = Crash;
  EXPECT_EQ(gate({passing("A.B"), crash}), kExitExpected);
  EXPECT_EQ(gate({passing("A.B"), passing("A.C")}, {{"heap", Passes}}), kExitExpected);
  EXPECT_TRUE(has(readFile(folder / kFailuresFile), "#: name heap rule=SET-2 erratic"));
  expectEverywhere("0 new, 0 fixed, 1 known");
  crash.signatures.push_back({"c:query:0", "stale"});
  EXPECT_EQ(gate({passing("A.B"), crash}), kExitUnexpected);
}

TEST_F(Defects, FixedMeansThatItsProgramPasses) {
  before({showing("Search.Loud", defect("old"))});
  EXPECT_EQ(gate({passing("Search.Loud")}, {{"old", Passes}}), kExitUnexpected);
  EXPECT_TRUE(printed("Exit 1:  1 fixed defect. Update the baseline."));
  EXPECT_TRUE(has(readFile(folder / kJunitFile), "<failure message=\"fixed: Title of old\""));
  EXPECT_FALSE(has(readFile(folder / kFailuresFile), "old"));
  expectEverywhere("0 new, 1 fixed, 0 known");
  EXPECT_EQ(compared(), kExitExpected);

  EXPECT_EQ(gate({passing("Search.Loud")}, {{"old", CannotRun}}), kExitExpected);
  expectEverywhere("0 new, 0 fixed, 0 known, 1 not tested");
  EXPECT_EQ(gate({passing("Search.Loud")}, {{"old", StillFails}}), kExitExpected);
  expectEverywhere("0 new, 0 fixed, 1 known");
  EXPECT_TRUE(loadExpectations({folder / kFailuresFile}, {}).defects.contains("old"));
}

TEST_F(Defects, OnlyThoseWhoseCasesRanAreRechecked) {
  const Results results = {kKnown, showing("A.C", defect("again")), showing("A.D", defect("filtered"))};
  before(results);
  ResultsWriter writer(folder, headerFor(results), expectations, Existing::Refuse);
  writer.add({.name = "A.B", .status = Skip});
  writer.add(results[1]);
  EXPECT_EQ(writer.unseenDefects(), std::vector<std::string>{"old"});
  writer.addRecheck({"old", CannotRun});
  EXPECT_TRUE(writer.unseenDefects().empty());
}

TEST_F(Defects, WhatAFixLetsRunIsNewlyTested) {
  const CaseResult control = showing("Observer.Feedback", defect("blind", "PRE-4"));
  before({control,
          {.name = "A.B", .status = Skip, .brokenObserver = "Feedback"},
          {.name = "A.C", .status = Pass, .brokenObserver = "Feedback"}});
  EXPECT_EQ(gate({passing(control.name), kKnown, showing("A.C", defect("old"))}, {{"blind", Passes}}),
            kExitUnexpected);
  EXPECT_FALSE(printed("Update the baseline"));
  expectEverywhere("0 new, 1 newly tested, 1 fixed, 0 known");
  EXPECT_TRUE(printed("Newly tested cases that fail (2)"));
  EXPECT_EQ(compared(), kExitExpected);
  gate({control,
        {.name = "A.B", .status = Skip, .brokenObserver = "Feedback"},
        showing("A.C", defect("old"))});
  EXPECT_EQ(compared(), kExitUnexpected);
}

TEST_F(Defects, WithoutARecheckOneVanishesOnlyFromItsPlaces) {
  before({kKnown, passing("A.C")});
  const auto after = [&](const CaseResult& result) {
    record(folder, {result, passing("A.C")});
    return compared();
  };
  EXPECT_EQ(after(passing("A.B")), kExitExpected);
  EXPECT_TRUE(printed("Vanished (1)\n  Title of old"));
  EXPECT_EQ(after({.name = "A.B", .status = Skip}), kExitExpected);
  EXPECT_TRUE(printed("0 known, 1 not tested"));
  after(showing("A.B", defect("other"), "a:query:0", "initial"));
  EXPECT_TRUE(printed("1 new, 0 fixed, 1 known\n"));
}

TEST_F(Defects, CompareKnowsOneUnderAnotherName) {
  before({kKnown});
  record(folder, {showing("A.B", defect("renamed"))});
  EXPECT_EQ(compared(), kExitExpected);
  EXPECT_TRUE(printed("0 new, 0 fixed, 1 known\n"));
}

TEST_F(Defects, ABaselineThatNamesNoneKnowsThemByTheirPlaces) {
  for (const char* row : {"A.B,Fail,places=a:query:0", "A.B,Fail", "A.B,ExpectedFail,0.5"}) {
    writeFile(root / "baseline", row);
    expectations = loadExpectations({root / "baseline"}, {});
    EXPECT_EQ(gate({showing("Search.Loud", defect("old")), kKnown}), kExitExpected) << row;
    EXPECT_EQ(gate({showing("Search.Loud", defect("fresh")), kKnown}), kExitUnexpected) << row;
    EXPECT_TRUE(printed("1 new, 0 fixed, 1 known"));
  }
}

TEST_F(Defects, PrerequisitesComeLastAndAloneMakeTheVerdictPartial) {
  const CaseResult control = showing("Observer.Feedback", defect("blind", "PRE-4"));
  const CaseResult blocked{.name = "A.C", .status = Skip, .brokenObserver = "Feedback"};
  EXPECT_EQ(record(folder, {control, blocked}), kExitUnexpected);
  EXPECT_TRUE(printed("Broken prerequisites (1)\n  Title of blind (1 case, blocks 1)"));
  EXPECT_TRUE(printed("Verdict: partial. 1 of 1 tested case failed, for broken prerequisites alone."));
  record(folder, {control, blocked, kKnown});
  EXPECT_TRUE(printed("Verdict: does not conform"));
  EXPECT_LT(out.str().find("Title of old"), out.str().find("Broken prerequisites"));
}

TEST_F(Defects, AGreenSummaryFitsAScreen) {
  Results results;
  for (int i = 0; i < 100; ++i) {
    results.push_back(
        showing("A.B/" + std::to_string(i), defect("d" + std::to_string(i), i % 9 ? "SET-2" : "PRE-4")));
  }
  before(results);
  EXPECT_EQ(gate(results), kExitExpected);
  EXPECT_LE(std::ranges::count(out.str(), '\n'), 40);
}

TEST_F(Defects, MergeFoldsWhatShardsNamedApart) {
  Finding twin = defect("twin");
  twin.patterns.emplace_back("old");
  const Results results = {kKnown, showing("A.C", twin), showing("A.D", defect("other"))};
  for (const int shard : {1, 2}) {
    const Results part(results.begin() + shard - 1, results.begin() + 2 * shard - 1);
    Header header = headerFor(part);
    header.shard = shard;
    header.shards = 2;
    record(root / std::to_string(shard), header, part);
  }
  merge({root / "1", root / "2"}, folder, false, out);
  const RecordedRun merged = readRun(folder);
  EXPECT_EQ(merged.findings.size(), 2);
  EXPECT_EQ(merged.findings.at("old").patterns, (std::vector<std::string>{"old", "twin"}));
  EXPECT_EQ(merged.results.at("A.C").signatures.at(0).finding, "old");
}

}  // namespace
}  // namespace texcoord::reports
