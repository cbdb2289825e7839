// The enumerator against brute force, and the shrinker against made-up defects.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "harness/program/commands.h"
#include "harness/program/program_text.h"
#include "harness/search/enumerator.h"
#include "harness/search/random_program.h"
#include "harness/suite/engine.h"
#include "harness/triage/shrinker.h"
#include "tests/harness/contexts.h"

namespace texcoord {
namespace {

using namespace commands;

void addLegalWords(const Space& space, const Capabilities& capabilities, const std::string& word,
                   std::set<std::string>& words) {
  if (std::ssize(word) < space.length) {
    for (const char letter : space.letters) addLegalWords(space, capabilities, word + letter, words);
    return;
  }
  Program program;
  appendPrologue(program, space.view, word);
  Speller speller(space.view);
  for (const char letter : word) {
    const std::optional<Command> command = speller.spell(letter);
    if (!command) return;
    program.push_back(*command);
  }
  appendEpilogue(program, space.view, word);
  if (isLegal(program, capabilities)) words.insert(word);
}

TEST(Enumerator, LeavesOutNoLegalSequence) {
  const Capabilities capabilities = contextOf("4.6");
  const View view = *findView("Shader");
  for (const Space& space : {Space{view, kAlphabet, 4}, Space{view, "4PveCXlc", 6}}) {
    std::set<std::string> expected;
    addLegalWords(space, capabilities, "", expected);
    std::set<std::string> visited;
    enumerate(space, capabilities,
              [&](std::string_view word, const Program&) { return visited.emplace(word).second; });
    EXPECT_GT(visited.size(), 500);
    EXPECT_EQ(visited, expected);
  }
}

TEST(Explore, NamesEachCaseOnce) {
  std::set<std::string> names;
  while (const std::optional<std::string> name = exploreCaseName(names.size(), 6))
    ASSERT_TRUE(names.insert(*name).second) << *name;
  EXPECT_TRUE(names.contains("Explore.Feedback/1"));
  EXPECT_TRUE(names.contains("Explore.Shader/6/P"));
}

// A driver that raises an error at the last of some operations, once it has seen them in that order.
class MadeUpDefect : public Trials {
 public:
  explicit MadeUpDefect(std::vector<Op> trigger) : trigger_(std::move(trigger)) {}

  std::vector<Mismatch> attempt(const Program& program, Freshness) override {
    ++attempts;
    auto next = trigger_.begin();
    for (const Command& command : program) next += next != trigger_.end() && command.op == *next ? 1 : 0;
    if (next != trigger_.end() || program.back().op != Op::CheckError) return {};
    return {{.site = {Symptom::WrongError},
             .expected = Expectation::exactly(GL_NO_ERROR, Rule::Err1),
             .observed = {GL_INVALID_ENUM},
             .command = static_cast<int>(program.size()) - 1,
             .through = program.back()}};
  }

  int attempts = 0;

 private:
  std::vector<Op> trigger_;
};

// Gives what each seeded program that shows the defect shrinks to.
std::multiset<std::string> shrinkRandomPrograms(MadeUpDefect& defect, int budget) {
  const Capabilities capabilities = contextOf("4.6");
  std::multiset<std::string> results;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const Program program =
        randomProgram(seed, 120, watch(Observer::Feedback, 1), capabilities) + Program{checkError()};
    const std::vector<Mismatch> mismatches = defect.attempt(program, Freshness::Fresh);
    if (mismatches.empty()) continue;
    defect.attempts = 0;
    Shrinker shrinker(capabilities, defect, Freshness::Fresh, {program, mismatches[0]}, budget);
    shrinker.isolate();
    shrinker.simplify();
    EXPECT_LE(defect.attempts, budget);
    EXPECT_TRUE(isLegal(shrinker.best().program, capabilities));
    EXPECT_FALSE(defect.attempt(shrinker.best().program, Freshness::Fresh).empty());
    results.insert(toText(shrinker.best().program));
  }
  return results;
}

TEST(Shrinker, BringsEveryFailureOfADefectToOneProgram) {
  MadeUpDefect defect({Op::Set, Op::PushAttrib, Op::PopAttrib});
  const std::multiset<std::string> results = shrinkRandomPrograms(defect, 5000);
  EXPECT_GE(results.size(), 10);
  EXPECT_EQ(std::set(results.begin(), results.end()),
            std::set{toText({set4(0, {1, 2, 3, 4}), pushAttrib(), popAttrib(), checkError()})});
}

TEST(Shrinker, StillFailsWhenItsBudgetRunsOut) {
  MadeUpDefect defect({Op::Begin, Op::Vertex, Op::Set});
  EXPECT_GE(shrinkRandomPrograms(defect, 10).size(), 10);
}

}  // namespace
}  // namespace texcoord
