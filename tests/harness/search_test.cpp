// The enumerator against brute force, and what random programs reach.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "harness/compile/compiler.h"
#include "harness/program/command_table.h"
#include "harness/program/commands.h"
#include "harness/program/program_text.h"
#include "harness/search/enumerator.h"
#include "harness/search/random_program.h"
#include "harness/suite/engine.h"
#include "harness/suite/explore.h"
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

TEST(Explore, TakesEveryKindOfCaseFromTheStart) {
  std::set<std::string> names;
  for (int index = 0; index < 60; ++index) {
    const std::string name = exploreCaseName(index, 0).value();
    EXPECT_TRUE(names.insert(name).second && exploreCase(name)) << name;
  }
  for (const char* name : {"Explore.Feedback/1", "Explore.Random/9", "Explore.Triples/3", "Explore.Long/1"})
    EXPECT_TRUE(names.contains(name)) << name;
}

TEST(RandomPrograms, AreLegalInEveryKindOfContext) {
  for (const char* version : {"1.3", "2.1", "4.6"}) {
    const Capabilities capabilities = contextOf(version);
    for (const Recipe& recipe : {Recipe{.contexts = true}, Recipe{watch(Observer::Feedback, 1), 30}}) {
      for (const Program& program : randomPrograms(1, 200, recipe, capabilities))
        ASSERT_TRUE(isLegal(program, capabilities)) << toText(program);
    }
  }
}

TEST(RandomPrograms, FollowFromTheSeedAlone) {
  const Capabilities capabilities = contextOf("4.6");
  EXPECT_EQ(randomPrograms(1, 20, {}, capabilities), randomPrograms(1, 20, {}, capabilities));
  EXPECT_NE(randomPrograms(1, 20, {}, capabilities), randomPrograms(2, 20, {}, capabilities));
}

TEST(RandomPrograms, UseEveryCommandAndNestThem) {
  const Capabilities capabilities = contextOf("4.6");
  std::set<Op> anywhere = {Op::BadTarget};  // which is left out on purpose
  std::set<Op> inLists;
  std::set<Op> inPrimitives;
  const std::optional<Command> watches[] = {{}, watch(Observer::Feedback, 1), watch(Observer::Texels, 1)};
  for (const std::optional<Command>& each : watches) {
    for (const Program& program : randomPrograms(1, 1000, {.watch = each, .contexts = true}, capabilities)) {
      Model model(capabilities);
      for (const Command& command : program) {
        anywhere.insert(command.op);
        if (model.compiling()) inLists.insert(command.op);
        if (model.insideBegin()) inPrimitives.insert(command.op);
        model.apply(command, 0);
      }
    }
  }
  for (const OpInfo& info : allOps()) EXPECT_TRUE(anywhere.contains(info.op)) << info.name;
  for (const Op op : {Op::CallList, Op::PushAttrib, Op::PopAttrib, Op::EvalCoord, Op::Draw, Op::RasterPos})
    EXPECT_TRUE(inLists.contains(op)) << nameOf(op);
  for (const Op op : {Op::CallList, Op::SetState, Op::ArrayElement, Op::EvalCoord})
    EXPECT_TRUE(inPrimitives.contains(op)) << nameOf(op);
}

}  // namespace
}  // namespace texcoord
