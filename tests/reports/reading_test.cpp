// Text, JSON, and the reading of results files.
#include <random>

#include "reports/codec.h"
#include "reports/commands.h"
#include "reports/recorded_run.h"
#include "reports/text.h"
#include "tests/reports/folder_test.h"
#include "tests/reports/parsers.h"

namespace texcoord::reports {
namespace {

RecordedRun read(const std::string& text) {
  std::istringstream in(text);
  return readRun(in, "file", Programs::Keep);
}

TEST(Text, SpellsOutWhatWouldSteerATerminal) {
  EXPECT_EQ(cleanText("a\x1B[2J\r\n\tb\r"), "a\\x1B[2J\n\tb\\x0D");
  EXPECT_EQ(cleanText(std::string("\0\x7F", 2) + "\u009B\uFFFF"), "\\x00\\x7F\\x9B\\uFFFF");
  EXPECT_EQ(cleanLine("a\n§"), "a\\x0A§");
}

TEST(Text, ReplacesInvalidUtf8) {
  EXPECT_EQ(cleanText("a\xFFz"), "a\uFFFDz");
  EXPECT_EQ(cleanText("cut \xF0\x9F"), "cut \uFFFD");
  EXPECT_EQ(excerpt("§§", 3), "§\uFFFD...");
}

TEST(Codec, WritesEveryFieldAsItWasRead) {
  // Keys are written in another order, so the lengths are compared.
  std::istringstream lines(sample("results/format-2.jsonl"));
  std::string line;
  std::getline(lines, line);
  const Opening opening = openingFromJson(line);
  EXPECT_EQ(toJson(opening).size(), line.size());
  EXPECT_EQ(expectationsFromJson(toJson(opening.expectations)), opening.expectations);
  while (std::getline(lines, line)) {
    EXPECT_EQ(std::visit([](const auto& record) { return toJson(record); }, recordFromJson(line)).size(),
              line.size());
  }
}

TEST(Codec, CleansTextAndKeepsWholeNumbers) {
  CaseResult result = failing("A.B", {"b", "a", "b"});
  result.checks = UINT64_MAX;
  result.output = "\xFF\x01";
  const CaseResult copy = caseResultFromJson(toJson(result));
  EXPECT_EQ(copy.checks, UINT64_MAX);
  EXPECT_EQ(copy.output, "\uFFFD\\x01");
  EXPECT_EQ(copy.signatures, failing("A.B", {"a", "b"}).signatures);
  EXPECT_EQ(identityFromJson(toJson(Identity{.sets = -7})).sets, -7);
}

TEST(Codec, RefusesNamesThatWouldEscapeTheirFile) {
  const auto error = [](const CaseResult& result) {
    return errorOf([&] { caseResultFromJson(toJson(result)); });
  };
  EXPECT_TRUE(has(error({.name = "=cmd,Pass"}), "not a legal case name"));
  EXPECT_TRUE(has(error({.name = "A.B", .findings = {{{.name = "../x"}}}}), "not a legal finding name"));
  EXPECT_TRUE(has(error(failing("A.B", {"a,b"})), "not a legal place"));
}

TEST(Reader, NamesTheLineAndTheDamage) {
  const std::string opening = toJson(Opening{}) + "\n";
  const std::string line = toJson(passing("A.B")) + "\n";
  const std::vector<std::pair<std::string, std::string>> damaged = {
      {"", "file is empty"},
      {"name,Pass\n", "file:1: not a JSON object"},
      {"{}\n", "file:1: expected the header"},
      {R"({"format":3,"seed":[]})", "format 3 by a newer texcoord-cts"},
      {R"({"format":1,"shard":3,"shards":2})", "a shard from 1"},
      {R"({"format":1,"expectations":{"skips":["("]}})", "not a regular expression"},
      {opening + "{\"case\n" + line, "file:2: not a JSON object"},
      {opening + line + line, "file:3: a second result for A.B"},
      {opening + R"({"case":"A.B","status":"Good"})" + "\n", "file:2: status: expected a status"},
      {opening + R"({"case":"A.B","status":"Pass","checks":-1})" + "\n", "checks: expected a count"},
      {opening + std::string(1 << 20, '[') + "\n", "nested more than 16 deep"},
      {opening + std::string(kLongestLine + 1, ' '), "longer than 64 MiB"}};
  for (const auto& entry : damaged) EXPECT_TRUE(has(errorOf([&] { read(entry.first); }), entry.second));
}

TEST(Reader, TakesAFileAsEditorsSaveIt) {
  std::string text = "\xEF\xBB\xBF";
  for (const char c : sample("results/results.jsonl")) text += c == '\n' ? " \r\n\r\n" : std::string(1, c);
  const auto run = read(text.substr(0, text.size() - 4));
  EXPECT_EQ(whyIncomplete(run), "");
  EXPECT_EQ(run.results.size(), 5);
}

TEST(Reader, TakesLinesOfAnyLength) {
  for (std::size_t length = 65'490; length < 65'510; ++length) {
    CaseResult result = passing("A.B");
    result.output.assign(length, 'x');
    const std::string text = toJson(Opening{}) + "\n" + toJson(result) + "\n";
    const auto run = read(text);
    EXPECT_EQ(run.results.at("A.B").output.size(), length);
    EXPECT_EQ(run.intactBytes, text.size());
  }
}

using FormatOne = FolderTest;

// The sample is never regenerated: results that users have kept must go on opening.
TEST_F(FormatOne, OpensForever) {
  writeFile(folder / kRecordFile, sample("results/results.jsonl"));
  EXPECT_EQ(report(folder, out), kExitUnexpected);
  EXPECT_EQ(readFile(folder / kResultsFile),
            "A.Fails/1f,ExpectedFail,0.000\nA.Passes,Pass,0.250\nB.Crashes,Crash,0.000\n"
            "B.Skips,Skip,0.000\nB.Warns,Warn,0.000\n");
  EXPECT_TRUE(has(readFile(folder / kFailuresFile),
                  "A.Fails/1f,Fail\nB.Crashes,Crash\n#: in A.Fails/1f [*] a:query:1\n"));
  EXPECT_EQ(readFile(folder / "repro/stale.c"), "int main(void) { return 1; }\n");
  EXPECT_TRUE(printed("Known (1)\n  glGetFloatv of set 1: expected (5, 0, 0, 1), observed (5, 8, 9, 10)"));
  EXPECT_TRUE(printed(
      "Crash B.Crashes: SIGSEGV\n    rerun      texcoord-cts --backend osmesa --gtest_filter=B.Crashes"));
  EXPECT_TRUE(printed("name no case: Gone.Case"));
  EXPECT_TRUE(printed("6 checks, 9 searched sequences, 1.5 s"));
  EXPECT_TRUE(printed("Verdict: does not conform. 2 of 4 tested cases failed."));
}

// These were written by the first release, on Mesa 22.3.6 with a crash added; only their paths were
// shortened.
TEST_F(FormatOne, OfTheFirstReleaseMeansWhatItMeant) {
  writeFile(folder / kRecordFile, sample("first-release/results.jsonl"));
  EXPECT_EQ(report(folder, out), kExitUnexpected);
  EXPECT_EQ(readFile(folder / kResultsFile), sample("first-release/results.csv"));

  const RecordedRun old = readRun(folder);
  std::vector<CaseResult> today;
  for (auto [name, result] : old.results) {
    const Finding finding = defect("d" + std::to_string(today.size()));
    result.findings.assign(result.signatures.empty() ? 0 : 1, finding);
    for (Signature& signature : result.signatures) signature = {signature.place, "stale", finding.name};
    if (result.status == Status::Warn) result.findings[0].warning = true;
    today.push_back(result);
  }
  std::vector<CaseResult> worse = today;
  worse[0].signatures.push_back({"elsewhere:Fragments:0", "stale", "d0"});
  const fs::path samples = fs::path(TEXCOORD_SAMPLES) / "first-release";
  for (const fs::path& baseline : {samples, samples / kFailuresFile, folder / kFailuresFile}) {
    const Expectations expected = loadExpectations({baseline}, old.header.cases);
    EXPECT_EQ(record(root / "worse", old.header, worse, expected), kExitUnexpected) << baseline;
    EXPECT_EQ(record(root / "today", old.header, today, expected), kExitExpected) << baseline;
  }
  EXPECT_EQ(compare({samples, root / "today"}, root / "page.html", out), kExitExpected);
  EXPECT_TRUE(printed("Defects: 0 new, 0 fixed, 4 known\n"));
}

void mutate(const char* name, bool (*exercise)(std::string_view)) {
  const std::string original = sample(name);
  ASSERT_TRUE(exercise(original));
  std::mt19937 random(1);
  int accepted = 0;
  constexpr int kRounds = 1000;
  for (int round = 0; round < kRounds; ++round) {
    std::string text = original;
    const std::size_t at = random() % text.size();
    const std::size_t length = 1 + random() % 12;
    switch (random() % 4) {
      case 0: text[at] = static_cast<char>(random()); break;
      case 1: text.erase(at, length); break;
      case 2: text.insert(at, original.substr(random() % original.size(), length)); break;
      default: text.resize(at);
    }
    ASSERT_NO_THROW(accepted += exercise(text)) << text;
  }
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, kRounds);
}

TEST(Mutations, OfResults) { mutate("results/results.jsonl", exerciseResults); }
TEST(Mutations, OfFormatTwo) { mutate("results/format-2.jsonl", exerciseResults); }
TEST(Mutations, OfDefects) { mutate("baseline/defects.csv", exerciseBaseline); }
TEST(Mutations, OfACase) { mutate("case/case.json", exerciseCase); }
TEST(Mutations, OfABaseline) { mutate("baseline/failures.csv", exerciseBaseline); }
TEST(Mutations, OfPatterns) { mutate("patterns/skips.txt", exercisePatterns); }

}  // namespace
}  // namespace texcoord::reports
