// Triage, on fake drivers that give wrong values.
#include "harness/triage/triage.h"

#include <gtest/gtest.h>

#include <random>

#include "harness/compile/compiler.h"
#include "harness/program/commands.h"
#include "harness/program/program_text.h"
#include "harness/triage/minimise.h"
#include "reports/names.h"
#include "reports/text.h"
#include "tests/harness/contexts.h"

namespace texcoord {
namespace {

using namespace commands;

const Capabilities& capabilities() {
  static const Capabilities kContext = contextOf("4.6");
  return kContext;
}

// What a driver does when it is given a command. It sees the model's state before the command.
using Defect = std::function<Program(const Command&, const Model&)>;

// A second model plays the driver, and gets each command as its defects pass it on.
class FakeDriver : public Trials {
 public:
  FakeDriver(std::initializer_list<Defect> defects) : defects_(defects) {}

  Trial attempt(const Program& program, Freshness freshness) override {
    ++attempts;
    contexts += freshness == Freshness::Fresh ? 1 : 0;
    Trial trial;
    trial.ran = true;
    trial.judgedWriters = {1};
    Model right(capabilities());
    Model wrong(capabilities());
    for (int index = 0; index < std::ssize(program); ++index) {
      const Command& command = program[index];
      right.apply(command, index);
      Program done = {command};
      for (const Defect& defect : defects_) {
        for (const Command& each : std::exchange(done, {})) done += defect(each, wrong);
      }
      for (const Command& each : done) wrong.apply(each, index);
      if (command.op != Op::Query || command[field::raster]) continue;
      const Expectation expected = Expectation::of(right.context().current[command.set]);
      const Vec4 observed = Expectation::of(wrong.context().current[command.set]).value;
      if (expected.wrongIn(observed) != 0)
        trial.mismatches.push_back(
            {{Symptom::WrongValue, command.set}, expected, observed, index, 0, command});
    }
    return trial;
  }

  std::vector<Failure> failuresOf(const Program& program) {
    std::vector<Failure> failures;
    for (const Mismatch& mismatch : attempt(program, Freshness::Reset).mismatches)
      failures.push_back(classify(program, mismatch));
    return failures;
  }

  int attempts = 0;
  int contexts = 0;

 private:
  std::vector<Defect> defects_;
};

Program swaps3sv(Command command, const Model&) {
  if (command.op == Op::Set && command.setter().name == "glMultiTexCoord3sv")
    std::swap(command.values[0], command.values[1]);
  return {command};
}

Program popMissesSet1(const Command& command, const Model& model) {
  if (command.op != Op::PopAttrib) return {command};
  return {command, set4(1, Expectation::of(model.context().current[1]).value)};
}

Program set2GoesToSet5(Command command, const Model&) {
  if (command.op == Op::Set && command.set == 2) command.set = 5;
  return {command};
}

Program compileExecutes(const Command& command, const Model&) {
  return {command.op == Op::NewList ? command.with(field::executes, true) : command};
}

Program callDoesNothing(const Command& command, const Model&) {
  return command.op == Op::CallList ? Program{} : Program{command};
}

// Seeded programs of writes, pushes and lists, with every set queried at the end.
std::vector<Program> programs() {
  std::mt19937 random(1);
  const Setter* const setters[] = {&plainSetter(4), &plainSetter(2), findSetter("glMultiTexCoord3sv"),
                                   findSetter("glMultiTexCoord4dARB")};
  std::vector<Program> all(40);
  for (Program& program : all) {
    double next = 10;
    const auto write = [&] {
      const Setter& setter = *setters[random() % std::size(setters)];
      next += 10;
      return call(setter, static_cast<int>(random() % 4), {next, next + 1, next + 2, next + 3});
    };
    for (int phrase = 0; phrase < 4; ++phrase) {
      const Program phrases[] = {{write()},
                                 {pushAttrib(), write(), popAttrib()},
                                 {newList(1), write(), endList()},
                                 {newList(2), write(), endList(), write(), callList(2)}};
      program += phrases[random() % std::size(phrases)];
    }
    for (int set = 0; set < capabilities().sets; ++set) program.push_back(query(set));
  }
  return all;
}

std::vector<reports::Finding> findingsOf(FakeDriver& driver, Triage& triage) {
  for (const Program& program : programs()) {
    for (const Failure& failure : driver.failuresOf(program)) triage.attribute({failure}, driver, driver);
  }
  return triage.takeMentions();
}

std::vector<reports::Finding> findingsOf(FakeDriver driver) {
  Triage triage(capabilities(), {});
  return findingsOf(driver, triage);
}

bool has(const reports::Finding& finding, const std::string& subject, const std::string& shows) {
  return std::ranges::any_of(finding.conditions, [&](const reports::Condition& condition) {
    return condition.subject == subject && condition.shows == shows;
  });
}

FailureKind kindOfReading(const Program& program, const Vec4& observed) {
  Model model(capabilities());
  for (int index = 0; index < std::ssize(program); ++index) model.apply(program[index], index);
  const int set = program.back().set;
  return kindOf(program, {{Symptom::WrongValue, set},
                          Expectation::of(model.context().current[set]),
                          observed,
                          static_cast<int>(program.size()) - 1,
                          0,
                          program.back()});
}

TEST(FailureKind, SaysWhereTheValueCameFrom) {
  const Program program = {set4(0, {200, 300, 400, 500}), set4(1, {9, 8, 7, 6}),
                           set4(1, {201, 301, 401, 501}), query(1)};
  const double marker = markerOf(Element::Float);
  using enum FailureKind;
  EXPECT_EQ(kindOfReading(program, {200, 300, 400, 500}), OtherSet);
  EXPECT_EQ(kindOfReading(program, {9, 8, 7, 6}), Stale);
  EXPECT_EQ(kindOfReading(program, {0, 0, 0, 1}), Initial);
  EXPECT_EQ(kindOfReading(program, {201, 301, 7, 6}), KeptComponents);
  EXPECT_EQ(kindOfReading(program, {201, 301, 401, 1}), LostComponents);
  EXPECT_EQ(kindOfReading(program, {201.25, 301, 401, 501}), Imprecise);
  EXPECT_EQ(kindOfReading(program, {301, 201, 401, 501}), Foreign);
  EXPECT_EQ(kindOfReading(program, {marker, marker, marker, marker}), Unwritten);
  EXPECT_EQ(kindOfReading(program, {1e-40, 0, 3e30, 0}), Garbage);
}

TEST(Triage, OneEntryPointIsOneFinding) {
  const auto findings = findingsOf({swaps3sv});
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].program, "set,glMultiTexCoord3sv,1,2,3,4 query,GetFloatv");
  EXPECT_EQ(findings[0].title, "Wrong s and t for a set after glMultiTexCoord3sv");
  EXPECT_TRUE(has(findings[0], "Entry point", "glMultiTexCoord3sv"));
  EXPECT_TRUE(has(findings[0], "Set", "any"));
}

TEST(Triage, NamesTheSetThatAPopMisses) {
  const auto findings = findingsOf({popMissesSet1});
  ASSERT_EQ(findings.size(), 1);
  EXPECT_TRUE(findings[0].title.starts_with("PopAttrib does not restore set 1")) << findings[0].title;
  EXPECT_EQ(findings[0].rule, "ATT-1");
  EXPECT_TRUE(has(findings[0], "Set", "1"));
  EXPECT_TRUE(has(findings[0], "Entry point", "any"));
}

TEST(Triage, AWriteThatIsLostAndThenFoundElsewhereIsOneFinding) {
  EXPECT_EQ(findingsOf({set2GoesToSet5}).size(), 1);
}

TEST(Triage, UnrelatedDefectsStayApart) { EXPECT_EQ(findingsOf({swaps3sv, popMissesSet1}).size(), 2); }

TEST(Triage, MinimisingLosesNoDefect) {
  std::set<std::string> rules;
  for (const reports::Finding& finding : findingsOf({compileExecutes, callDoesNothing})) {
    rules.insert(finding.rule);
    EXPECT_EQ(finding.program.contains("call-list"), finding.rule == "DL-2") << finding.title;
  }
  EXPECT_EQ(rules, (std::set<std::string>{"DL-1", "DL-2"}));
}

TEST(Triage, ADefectThatNeedsTwoFeaturesDoesNotJoinTheirOwn) {
  Triage triage(capabilities(), {});
  FakeDriver driver{callDoesNothing, popMissesSet1};
  const Command first = set4(1, {1, 2, 3, 4});
  const Command second = set4(1, {5, 6, 7, 8});
  const auto nameOf = [&](const Program& program) {
    return triage.attribute({driver.failuresOf(program).at(0)}, driver, driver);
  };
  const std::string ofLists = nameOf({newList(1), first, endList(), callList(1), query(1)});
  const Pattern both = exactPattern(driver
                                        .failuresOf({newList(1).with(field::executes, true), pushAttrib(),
                                                     second, endList(), popAttrib(), query(1)})
                                        .at(0));
  reports::Finding joined = triage.takeMentions().at(0);
  joined.patterns.push_back(toText(both));
  triage.learn(joined);
  EXPECT_NE(nameOf({pushAttrib(), second, popAttrib(), query(1)}), ofLists);
}

TEST(Triage, AWrongInitialValueExplainsNoWrittenOne) {
  const auto startsAtZero = [](const Command& command, const Model& model) {
    const bool unwritten = command.op == Op::Query && model.context().current[command.set].writer < 0;
    return unwritten ? Program{set4(command.set, {0, 0, 0, 0}), command} : Program{command};
  };
  const auto lostQ = [](Command command, const Model&) {
    if (command.op == Op::Set && command.setter().size == 4 && command.values[3] != 0)
      command.values[3] += 50;
    return Program{command};
  };
  EXPECT_EQ(findingsOf({startsAtZero, lostQ}).size(), 2);
}

TEST(Triage, ABaselinesDefectKeepsItsNameAndHidesNoOther) {
  const reports::Finding known = findingsOf({popMissesSet1}).at(0);
  Triage triage(capabilities(), {});
  triage.expect({"renamed", known.title, known.rule, {reports::upperCase(known.patterns[0])}});
  FakeDriver driver{popMissesSet1, swaps3sv};
  const auto findings = findingsOf(driver, triage);
  ASSERT_EQ(findings.size(), 2);
  EXPECT_TRUE(findings[0].title.ends_with("glMultiTexCoord3sv"));
  EXPECT_EQ(findings[1].name, "renamed");
  EXPECT_EQ(findings[1].calls, known.calls);
}

TEST(Triage, NovelProgramsOfAKnownDefectCostNoContext) {
  Triage triage(capabilities(), {});
  triage.expect(findingsOf({popMissesSet1}).at(0));
  FakeDriver driver{popMissesSet1};
  for (const Program& program : programs()) {
    for (const Failure& failure : driver.failuresOf(program))
      EXPECT_TRUE(triage.attribute({.failure = failure, .novel = true}, driver, driver).starts_with("ATT-1"));
  }
  EXPECT_EQ(triage.takeMentions().size(), 1);
  EXPECT_EQ(driver.contexts, 0);
}

TEST(Triage, FixedMeansThatItsOwnProgramPasses) {
  const reports::Finding known = findingsOf({popMissesSet1}).at(0);
  Triage triage(capabilities(), {});
  triage.expect(known);
  FakeDriver broken{popMissesSet1};
  FakeDriver mended{swaps3sv};
  EXPECT_EQ(triage.recheck(known.name, broken).result, reports::Recheck::Result::StillFails);
  EXPECT_EQ(triage.recheck(known.name, mended).result, reports::Recheck::Result::Passes);
}

TEST(Triage, KeepsAFailureThatDoesNotRepeat) {
  Triage triage(capabilities(), {});
  FakeDriver sound{};
  for (const Program& program : programs()) {
    for (const Failure& failure : FakeDriver{swaps3sv}.failuresOf(program))
      triage.attribute({failure}, sound, sound);
  }
  const auto findings = triage.takeMentions();
  ASSERT_EQ(findings.size(), 1);
  EXPECT_FALSE(findings[0].caveat.empty());
  EXPECT_TRUE(findings[0].erratic);
}

TEST(Minimise, StillFailsWhenItsBudgetRunsOut) {
  FakeDriver driver{popMissesSet1};
  int tried = 0;
  for (const Program& program : programs()) {
    for (const Failure& failure : driver.failuresOf(program)) {
      constexpr int kBudget = 6;
      Experiments experiments(capabilities(), driver, Freshness::Reset, kBudget);
      driver.attempts = 0;
      const Failure best = minimise(failure, experiments);
      EXPECT_LE(driver.attempts, kBudget + 1);
      EXPECT_TRUE(isLegal(best.program, capabilities()));
      EXPECT_FALSE(driver.failuresOf(best.program).empty());
      ++tried;
    }
  }
  EXPECT_GE(tried, 5);
}

TEST(Pattern, SurvivesItsText) {
  for (const Defect& defect : {Defect(swaps3sv), Defect(popMissesSet1), Defect(callDoesNothing)}) {
    const std::string text = findingsOf({defect}).at(0).patterns.at(0);
    EXPECT_TRUE(reports::isPattern(text)) << text;
    EXPECT_EQ(toText(parsePattern(text)), text);
  }
}

TEST(Pattern, RefusesDamage) {
  for (const char* text :
       {"query,GetFloatv", "query,GetFloatv @stale:1:-1:0", "query,GetFloatv @odd:0:-1:0",
        "collect @stale:0:-1:0", "query,GetFloatv @stale:0:-1:0 @only:0.colour=red",
        "query,GetFloatv @stale:0:-1:0 @only:9.set=1", "query,GetFloatv,set=-1 @stale:0:-1:0"})
    EXPECT_THROW(parsePattern(text), std::invalid_argument) << text;
}

}  // namespace
}  // namespace texcoord
