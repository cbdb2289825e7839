// failures.csv, skips and flakes as files.
#include "reports/baseline_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "reports/braces.h"
#include "reports/patterns.h"
#include "reports/text.h"
#include "tests/reports/folder_test.h"

namespace texcoord::reports {
namespace {

using enum Status;
using Signatures = std::vector<Signature>;
using Words = std::vector<std::string>;

Expectations parsed(std::string_view text) { return parseBaseline(text, "file").expectations; }

std::string refusal(std::string_view text) {
  return errorOf([&] { parsed(text); });
}

TEST(BaselineRows, ReadAsPeopleSaveThem) {
  const Baseline clean = {{"A.B/1", {Fail, Signatures{{"a:q:0"}, {"a:q:1"}, {"b:p:2"}}}}, {"A.C", {Crash}}};
  for (const char* text : {
           "A.B/1,Fail,places=a:q:0|1 b:p:2\nA.C,Crash\n",
           "\xEF\xBB\xBF# note\r\n\r\n  A.B/1 , FAIL , places=b:p:2  a:q:1|0 \r\nA.C,crash # bug 7",
           "\"A.B/1\";\"Fail\";\"places=a:q:0|1 b:p:2\"\r;;\rA.C\tCrash\t\r",
           "A.B/1,Fail,0.25,places=a:q:0|1 b:p:2\nA.C,Crash,see:the/tracker\nA.C,Crash\n",
           "A.B/1,Fail,see #12,places=a:q:0|1 b:p:2\nA.C,Crash\n",
           "A.B/1,Fail,Places = a:q:0|1,places=b:p:2 # bug 7\nA.C,Crash\n",
           "sep=;\nTitle;;\n\nname;status\nA.B/1;Fail;places=a:q:0|1 b:p:2\nA.C;Crash\nTotal;2\n",
           "A.B/1,Fail,\"a note of\nA.D,Fail \"\"two\"\" lines\",places=a:q:0|1 b:p:2\nA.C,Crash,\"stray\n",
           "places=a:q:0|1 b:p:2,Fail,A.B/1\n,Crash,A.C\n",
           "status,name\n1,Fail,A.B/1,places=a:q:0|1 b:p:2\n2,Crash,A.C\n",
       }) {
    EXPECT_EQ(parsed(text).baseline, clean) << text;
  }
  EXPECT_TRUE(has(parsed("Title\nA.B,Fail\nA B\n").notices.at(0), "passed over: 1, 3."));
}

TEST(BaselineRows, MayBeAnotherSuites) {
  const Baseline baseline =
      parsed("spec@!opengl 1.1@copypixels-sync,Fail\nA.B,Fail\nspec@a, b,Crash\n").baseline;
  EXPECT_EQ(baseline.size(), 3);
  EXPECT_EQ(baseline.at("A.B").status, Fail);
}

TEST(BaselineRows, NameABadLine) {
  EXPECT_TRUE(has(refusal("# note\r\n\r\nA.A,Fail,\"two\nlines\"\nA.B,Fial\r\n"),
                  "file:5: \"Fial\" is not a status"));
  EXPECT_TRUE(has(refusal("A.B\n"), "file:1: \"\" is not a status"));
  EXPECT_TRUE(has(refusal("A.B,Fail\nA.B,Crash\n"), "file:2: an earlier line"));
  EXPECT_TRUE(has(refusal("A.B,Fail,places=a*\n"), "file:1: \"a*\" is not a legal place"));
  EXPECT_TRUE(has(refusal("<?xml?>\n<testsuites/>\n"), "file is not a baseline"));
  EXPECT_TRUE(has(refusal({"A\0.\0", 4}), "UTF-16"));
}

TEST(BaselineStatements, SayWhatTheManualSays) {
  const BaselineFile file = parseBaseline(sample("baseline/defects.csv"), "file");
  const Expectations& expected = file.expectations;
  EXPECT_EQ(expected.defects.at("stale-1a2b"),
            (Defect{"stale-1a2b",
                    "A shorter form keeps r and q, after a longer one",
                    "SET-2",
                    {"set,glMultiTexCoord4f,1,2,3,4 set,glMultiTexCoord1f,5 query,GetFloatv"}}));
  EXPECT_TRUE(expected.defects.at("crash-3c4d").erratic);
  EXPECT_EQ(knownSignature(expected, "A.Fails/2f", {"set7:GetFloatv:7", "stale"})->finding, "stale-1a2b");
  EXPECT_EQ(knownSignature(expected, "A.Fails/2f", {"set7:GetFloatv:6", "stale"}), nullptr);
  EXPECT_EQ(knownSignature(expected, "A.Fails/2f", {"set7:GetFloatv:7", "nothing-drawn"}), nullptr);
  EXPECT_EQ(expected.baseline.at("Search.Random"), (Expected{Fail, Signatures{}, {"stale-1a2b"}}));
  EXPECT_EQ(expected.baseline.at("B.Blocked"), (Expected{.status = Skip, .brokenObserver = "Feedback"}));
  EXPECT_EQ(expected.extensions, (std::set<std::string>{"GL_ARB_multitexture", "GL_EXT_multitexture"}));
  EXPECT_EQ(file.suiteSize, 8);
}

TEST(BaselineStatements, SurviveASpreadsheet) {
  const std::string original = sample("baseline/defects.csv");
  for (const char separator : {',', ';', '\t'}) {
    std::string saved = "\xEF\xBB\xBF";
    for (const std::string_view line : split(original, "\n")) {
      for (const std::string_view cell : split(line, ",")) saved += '"' + std::string(cell) + '"' + separator;
      saved += std::string(2, separator) + "\r\n";
    }
    EXPECT_EQ(parsed(saved), parsed(original)) << saved;
  }
}

TEST(BaselineStatements, AreRefusedWhenDamaged) {
  const std::string original = sample("baseline/defects.csv");
  std::vector<std::string_view> lines = split(original, "\n");
  std::ranges::sort(lines);
  std::string sorted;
  for (const std::string_view line : lines) sorted += std::string(line) + '\n';
  EXPECT_TRUE(has(refusal(sorted), "must keep their order"));
  EXPECT_TRUE(has(refusal("#: format 3\n"), "newer texcoord-cts"));
  EXPECT_TRUE(has(refusal("#: format 2\n#: in A.B [stale] a:q:{0..7\n"), "file:2: the braces"));
  EXPECT_TRUE(has(refusal("#: format 2\n#: Skip A.B/{0..999}/{0..999}\n"), "stands for more than"));
  EXPECT_TRUE(has(refusal("#: format 2\n#: pattern a\n"), "belongs under"));
  EXPECT_TRUE(has(refusal("#: format 2\n#: name ../a\n"), "is not the name of a defect"));
}

TEST(Braces, GroupWhatIsAlike) {
  EXPECT_EQ(withBraces({"a/1f", "a/1i", "a/2f", "a/2i", "a/3f", "a/3i", "b:7", "b:9", "b:10", "b:11"}),
            (Words{"a/{1..3}{f|i}", "b:{7|9..11}"}));
}

TEST(Braces, LoseAndInventNothing) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::multiset<std::string> expanded;
    std::set<std::string> words;
    for (int count = 0; count < round; ++count) {
      std::string word;
      for (std::size_t length = 1 + random() % 5; length > 0; --length) word += "ab01239.-:"[random() % 10];
      words.insert(word);
    }
    for (const std::string& group : withBraces(words)) {
      for (const std::string& word : expandBraces(group)) expanded.insert(word);
    }
    ASSERT_TRUE(std::ranges::equal(expanded, words)) << round;
  }
}

TEST(PatternFile, ReadsAsPeopleSaveIt) {
  EXPECT_EQ(parsePatterns("\xEF\xBB\xBF# note\r\n\r\n ^A\\. \r\nB{1,2}  # slow\nC\t# note\nD,\n\"E\"\nF,Fail",
                          "file"),
            (Words{"^A\\.", "B{1,2}", "C", "D", "E", "F"}));
  EXPECT_TRUE(has(errorOf([] { parsePatterns("fine\n(\n", "file"); }), "file:2: \"(\" is not a regular"));
}

using WrittenBaseline = FolderTest;

TEST_F(WrittenBaseline, SaysInShortLinesWhatTheFolderSays) {
  Finding wordy = defect("wordy");
  for (int i = 0; i < 20; ++i) wordy.title += ", MultiTexCoord";
  wordy.patterns = {"a,1", std::string(90, 'b') + " " + std::string(90, 'c')};
  CaseResult many = showing("A.Many", wordy);
  for (int i = 0; i < 400; ++i) {
    many.signatures.push_back({fmt::format("size{0}-set{1}:Get:{1}", i / 8, i % 8), "stale", "wordy"});
  }
  many.signatures.push_back({"other:Get:0", "initial", "second"});
  many.findings.push_back(defect("second"));
  CaseResult warns = showing("B.Warns", defect("allowed"));
  warns.status = Warn;
  warns.findings[0].warning = true;
  const std::vector<CaseResult> results = {
      many,
      warns,
      failing("A.Unexplained"),
      {.name = "B.Crashes", .status = Crash},
      passing("B.Passes"),
      {.name = "B.Less", .status = Pass, .leftOut = 2, .brokenObserver = "Feedback"},
      {.name = "B.Skips", .status = Skip}};
  Header header = headerFor(results);
  header.identity.extensions = {"GL_ARB_multitexture"};
  for (const char* selection : {"", "A.*:B.*"}) {
    header.selection = selection;
    record(folder, header, results);
    Expectations whole = loadExpectations({folder}, header.cases);
    whole.baseline.at("B.Skips").leftOut = 0;
    EXPECT_EQ(toJson(loadExpectations({folder / kFailuresFile}, header.cases)), toJson(whole));
  }
  const std::string text = readFile(folder / kFailuresFile);
  EXPECT_TRUE(
      has(text, "#: defect Title of second\n#: name second rule=SET-2\n#: pattern second\nA.Many,Fail\n"));
  EXPECT_TRUE(has(text, "size{0..49}-set$:Get:{0..7}"));
  EXPECT_EQ(text.find("A.Many,"), text.rfind("A.Many,"));
  for (const std::string_view line : split(text, "\n")) EXPECT_LE(line.size(), 110) << line;
}

TEST_F(WrittenBaseline, ExpectsAPassOnceARowIsDeleted) {
  const std::vector results = {showing("A.B", defect("old"))};
  record(folder, results);
  std::string text = readFile(folder / kFailuresFile);
  writeFile(root / "edited", text.erase(text.find("A.B,Fail\n"), 9));
  EXPECT_EQ(record(folder, results, loadExpectations({root / "edited"}, {{"A.B"}})), kExitUnexpected);
}

TEST_F(WrittenBaseline, OfAnotherSuiteSaysWhatItCannotNotice) {
  record(root / "old", {passing("A.B")});
  const std::vector<CaseResult> results = {passing("A.B"), {.name = "A.New", .status = Skip}};
  EXPECT_EQ(
      record(folder, results, loadExpectations({root / "old" / kFailuresFile}, headerFor(results).cases)),
      kExitExpected);
  EXPECT_TRUE(printed("is of a suite with 1 case, and this one has 2"));
}

TEST_F(WrittenBaseline, NamesWhatMatchesNoCase) {
  writeFile(root / "baseline", "a.b,Fail\nA.FilteredOut,Fail\nA.Gone,Fail\n");
  writeFile(root / "skips", "Filtered\nTypo\n");
  const Expectations expected =
      loadExpectations({root / "baseline", root / "skips"}, {{"A.B"}, {"A.FilteredOut"}});
  EXPECT_EQ(record(folder, {failing("A.B")}, expected), kExitExpected);
  EXPECT_TRUE(printed("name no case: A.Gone\n"));
  EXPECT_TRUE(printed("match no case of `run`: Typo\n"));
}

}  // namespace
}  // namespace texcoord::reports
