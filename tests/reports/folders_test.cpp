// Writing, resuming, merging and comparing results folders.
#include <algorithm>

#include "reports/commands.h"
#include "reports/recorded_run.h"
#include "tests/reports/folder_test.h"
#include "tests/reports/synthetic.h"

namespace texcoord::reports {
namespace {

CaseResult withFinding(std::string name, const std::string& finding) {
  return showing(std::move(name), defect(finding));
}

using Writer = FolderTest;

TEST_F(Writer, OverwritesOnlyWhenAskedAndOnlyItsOwnFiles) {
  record(folder, {withFinding("A.B", "ours")});
  writeFile(folder / "notes.txt", "mine");
  writeFile(folder / "repro/mine.c", "mine");
  const std::string before = readFile(folder / kRecordFile);
  EXPECT_TRUE(has(errorOf([&] { ResultsWriter(folder, {}, {}, Existing::Refuse); }), "--overwrite"));
  EXPECT_EQ(readFile(folder / kRecordFile), before);

  const ResultsWriter writer(folder, {}, {}, Existing::Overwrite);
  EXPECT_FALSE(fs::exists(folder / "repro/ours.c"));
  EXPECT_FALSE(fs::exists(folder / kJunitFile));
  EXPECT_EQ(readFile(folder / "notes.txt") + readFile(folder / "repro/mine.c"), "minemine");
}

TEST_F(Writer, LeavesAnotherToolsFilesAlone) {
  writeFile(folder / kJunitFile, "theirs");
  for (const Existing existing : {Existing::Refuse, Existing::Resume}) {
    EXPECT_TRUE(has(errorOf([&] { ResultsWriter(folder, {}, {}, existing); }), "already holds junit.xml"));
  }
  EXPECT_TRUE(has(errorOf([&] { ResultsWriter(folder / kJunitFile / "x", {}, {}, Existing::Refuse); }),
                  "cannot create the folder"));
}

TEST_F(Writer, StoresAFindingOnce) {
  record(folder, {withFinding("A.C", "same"), withFinding("A.B", "same")});
  const std::string text = readFile(folder / kRecordFile);
  EXPECT_EQ(text.find("the source"), text.rfind("the source"));
  EXPECT_EQ(readFile(folder / "repro/same.c"), "the source");
  EXPECT_TRUE(printed("2 cases    A.B, A.C"));
}

TEST_F(Writer, LetsALaterMentionExtendAFinding) {
  Finding more = defect("same");
  more.patterns.emplace_back("another");
  more.otherForms = {{"Another form", {"other();"}}};
  more.erratic = true;
  record(folder, {showing("A.A", {{.name = "same"}}), withFinding("A.B", "same"), showing("A.C", more)});
  EXPECT_EQ(toJson(readRun(folder).findings.at("same")), toJson(more));
}

TEST_F(Writer, KeepsAnUntriagedResultUntilTheFinalOne) {
  const CaseResult raw{.name = "A.B", .status = Status::Timeout, .untriaged = true};
  {
    ResultsWriter writer(folder, headerFor({raw}), {}, Existing::Refuse);
    writer.add(raw);
    EXPECT_EQ(writer.finish(out), kExitNotTested);
    EXPECT_TRUE(has(readFile(folder / kResultsFile), "A.B,Timeout"));
  }
  ResultsWriter writer(folder, headerFor({raw}), {}, Existing::Resume);
  ASSERT_TRUE(writer.needs("A.B"));
  writer.add(raw);
  writer.add(withFinding("A.B", "same"));
  EXPECT_EQ(writer.finish(out), kExitUnexpected);
}

TEST_F(Writer, ExitsOneWhenItStopsAtNews) {
  const auto stopAfter = [&](const CaseResult& result, CutShort cause) {
    ResultsWriter writer(folder, headerFor({result, passing("A.Later")}), {}, Existing::Overwrite);
    writer.add(result);
    return writer.finish(out, "stopped", cause);
  };
  EXPECT_EQ(stopAfter(passing("A.B"), CutShort::ByFailFast), kExitNotTested);
  EXPECT_EQ(stopAfter(failing("A.B"), CutShort::ByAccident), kExitNotTested);
  EXPECT_EQ(stopAfter(failing("A.B"), CutShort::ByFailFast), kExitUnexpected);
  EXPECT_EQ(report(folder, out), kExitUnexpected);
}

TEST_F(Writer, OwnsItsFolderUntilItFinishes) {
  ResultsWriter writer(folder, {}, {}, Existing::Refuse);
  for (const Existing existing : {Existing::Overwrite, Existing::Resume}) {
    EXPECT_TRUE(
        has(errorOf([&] { ResultsWriter(folder, {}, {}, existing); }), "another run is writing to it"));
  }
  writer.add(passing("A.B"));
  EXPECT_EQ(writer.finish(out), kExitExpected);
  EXPECT_FALSE(fs::exists(folder / ".lock"));
}

TEST_F(Writer, RefusesAResultThatWouldSpoilTheRecord) {
  ResultsWriter writer(folder, {}, {}, Existing::Refuse);
  writer.add(passing("A.B"));
  EXPECT_TRUE(has(errorOf([&] { writer.add(passing("A.B")); }), "a second result"));
  EXPECT_TRUE(has(errorOf([&] { writer.add(failing("A.C", {"two words"})); }), "not a legal place"));
  EXPECT_EQ(writer.finish(out), kExitExpected);
}

TEST_F(Writer, ResumesWhereverTheRecordWasCut) {
  const std::vector results = {withFinding("A.B", "same"), passing("A.C"), withFinding("A.D", "same")};
  const Header header = headerFor(results);
  record(folder, results);
  const std::string whole = readFile(folder / kRecordFile);
  const std::string table = readFile(folder / kResultsFile);
  const std::size_t openingEnd = whole.find('\n');

  for (std::size_t length = 0; length + 1 < whole.size(); ++length) {
    if (length % 23 != 0 && whole[length] != '\n') continue;
    for (const std::string& tail : {std::string(), std::string(9, '\0')}) {
      const std::string kept = whole.substr(0, length);
      writeFile(folder / kRecordFile, kept + tail);
      if (length > openingEnd) {
        EXPECT_EQ(report(folder, out), kExitNotTested);
      }
      ResultsWriter writer(folder, header, {}, Existing::Resume);
      int recorded = 0;
      for (const CaseResult& result : results)
        writer.needs(result.name) ? void(writer.add(result)) : void(++recorded);
      EXPECT_GE(recorded, std::ranges::count(kept, '\n') - 1);
      EXPECT_EQ(writer.finish(out), kExitUnexpected);
      EXPECT_EQ(readFile(folder / kResultsFile), table);
      EXPECT_EQ(readFile(folder / "repro/same.c"), "the source");
    }
  }
}

TEST_F(Writer, TellsAnEndedSearchFromOneCutShort) {
  const Header header{.mode = "explore"};
  ResultsWriter writer(folder, header, {}, Existing::Refuse);
  writer.add(passing("Explore.Query/1/0"));
  EXPECT_EQ(report(folder, out), kExitNotTested);
  EXPECT_EQ(writer.finish(out, "interrupted"), kExitNotTested);
  EXPECT_TRUE(printed("cut short (interrupted)"));
  EXPECT_EQ(ResultsWriter(folder, header, {}, Existing::Resume).finish(out), kExitExpected);
}

TEST_F(Writer, ResumesOnlyTheSameRun) {
  const Header original = headerFor({passing("A.B")});
  record(folder, original, {});
  const auto resumeWith = [&](void (*change)(Header&), const Expectations& expectations = {}) {
    Header header = original;
    change(header);
    return errorOf([&] { ResultsWriter(folder, header, expectations, Existing::Resume); });
  };
  EXPECT_TRUE(has(resumeWith([](Header& h) { h.identity.renderer = "other"; }), "renderer differs"));
  EXPECT_TRUE(has(resumeWith([](Header& h) { h.identity.libraries[0].buildId = "02"; }), "build of the"));
  EXPECT_TRUE(has(resumeWith([](Header& h) { h.identity.variables["mesa_glthread"] = "1"; }), "variables"));
  EXPECT_TRUE(has(resumeWith([](Header& h) { h.seed = 9; }), "seed differs"));
  EXPECT_TRUE(has(resumeWith([](Header& h) { h.selection = "A.*"; }), "selection differs"));
  EXPECT_TRUE(has(resumeWith([](Header& h) { h.cases.clear(); }), "list of cases"));
  EXPECT_TRUE(has(resumeWith([](Header&) {}, {.skips = {"B"}}), "skips"));
  EXPECT_EQ(resumeWith([](Header& h) { h.identity.libraries[0].path = "/moved/driver.so"; }), "no error");
}

class Merge : public FolderTest {
 protected:
  fs::path shard(int number, const std::string& driver = "driver", bool whole = true) {
    const SyntheticOptions options{.shard = number, .shards = 3, .text = driver};
    std::vector<CaseResult> results = syntheticResults(options);
    if (!whole) results.pop_back();
    fs::path to = root / (driver + std::to_string(number));
    record(to, syntheticHeader(options), results);
    return to;
  }

  std::string refusal(const std::vector<fs::path>& shards) {
    return errorOf([&] { merge(shards, folder, false, out); });
  }
};

TEST_F(Merge, GivesTheResultsOfOneRun) {
  const SyntheticOptions options{.text = "driver"};
  const int status = record(root / "whole", syntheticHeader(options), syntheticResults(options));
  EXPECT_EQ(merge({shard(3), shard(1), shard(2)}, folder, false, out), status);
  EXPECT_TRUE(printed("Verdict: does not conform"));
  for (const char* file : {kResultsFile, kFailuresFile, "repro/finding-7.c"}) {
    EXPECT_EQ(readFile(folder / file), readFile(root / "whole" / file));
  }
  EXPECT_EQ(readRun(folder, Programs::Keep).results.at("Check00.Case/0").failures.at(0).history.size(), 1000);
}

TEST_F(Merge, RefusesWhatIsNotOneRun) {
  const fs::path first = shard(1);
  EXPECT_TRUE(has(refusal({first}), "2 shards missing: 2/3, 3/3"));
  EXPECT_TRUE(has(refusal({first, first}), "duplicate shard 1/3"));
  EXPECT_TRUE(has(refusal({first, shard(2, "other")}), "differs: \"driver\" and \"other\""));
  EXPECT_TRUE(has(refusal({first, root}), "is not a results folder"));
  EXPECT_TRUE(has(errorOf([&] { merge({first}, first, true, out); }), "one of the shards"));
  EXPECT_FALSE(fs::exists(folder));
}

TEST_F(Merge, TakesTwoBuildsOnlyUnderOneLabel) {
  const auto mergeLabelled = [&](const std::string& label) {
    for (const int number : {1, 2}) {
      const std::vector results = {passing("A.B/" + std::to_string(number))};
      Header header = headerFor(results);
      header.shard = number;
      header.shards = 2;
      header.identity.label = label;
      header.identity.libraries[0].buildId = std::to_string(number);
      record(root / std::to_string(number), header, results);
    }
    return refusal({root / "1", root / "2"});
  };
  EXPECT_TRUE(has(mergeLabelled(""), "give the shards the same --label"));
  EXPECT_EQ(mergeLabelled("1a2b3c"), "no error");
  EXPECT_TRUE(printed("taken as one driver"));
}

TEST_F(Merge, OfAnUnfinishedShardIsIncomplete) {
  EXPECT_EQ(merge({shard(1), shard(2, "driver", false), shard(3)}, folder, false, out), kExitNotTested);
  EXPECT_TRUE(printed("shard 2: there is no result for 1 of 333 cases"));
}

class Compare : public FolderTest {
 protected:
  int compareWith(const std::vector<CaseResult>& after, void (*change)(Header&) = [](Header&) {}) {
    record(root / "before", {withFinding("A.Known", "old"), passing("A.Fine")});
    Header header = headerFor(after);
    change(header);
    record(root / "after", header, after);
    out.str("");
    return compare({root / "before", root / "after"}, root / "page.html", out);
  }
};

TEST_F(Compare, PassesFixesAndNoChange) {
  EXPECT_EQ(compareWith({withFinding("A.Known", "old"), passing("A.Fine")}), kExitExpected);
  EXPECT_TRUE(printed("No change"));
  EXPECT_EQ(compareWith({passing("A.Known"), passing("A.Fine")}), kExitExpected);
  EXPECT_TRUE(printed("Fixed cases (1)\n  A.Known  Fail -> Pass\n"));
}

TEST_F(Compare, FailsEveryKindOfRegression) {
  const CaseResult known = failing("A.Known");
  EXPECT_EQ(compareWith({known, withFinding("A.Fine", "new")}), kExitUnexpected);
  EXPECT_TRUE(printed("New (1)\n  Title of new"));
  EXPECT_TRUE(printed("Regressions (1)\n  A.Fine  Pass -> Fail\n"));
  EXPECT_EQ(compareWith({failing("A.Known", {"b:query:1"}), passing("A.Fine")}), kExitUnexpected);
  EXPECT_TRUE(printed("Fail -> Fail: fails in 1 new way: b:query:1"));
  EXPECT_EQ(compareWith({known, {.name = "A.Fine", .status = Status::Skip, .reason = "why"}}),
            kExitUnexpected);
  EXPECT_TRUE(printed("Pass -> Skip: why"));
  EXPECT_EQ(compareWith({known}), kExitUnexpected);
  EXPECT_TRUE(printed("Pass -> Missing"));
  EXPECT_EQ(compareWith({known, passing("A.Fine"), failing("A.New")}), kExitUnexpected);
  EXPECT_EQ(compareWith({known, passing("A.Fine")}, [](Header& h) { h.identity.sets = 2; }), kExitUnexpected);
}

TEST_F(Compare, NeverPassesAnIncompleteRun) {
  EXPECT_EQ(
      compareWith({failing("A.Known"), passing("A.Fine")}, [](Header& h) { h.cases.push_back({"A.New"}); }),
      kExitNotTested);
}

}  // namespace
}  // namespace texcoord::reports
