#include "harness/cli/google_test.h"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <re2/re2.h>

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <set>
#include <stdexcept>

#include "harness/platform/process.h"
#include "reports/error.h"
#include "reports/text.h"

namespace texcoord {
namespace {

using reports::Status;

class FunctionTest : public testing::Test {
 public:
  explicit FunctionTest(std::function<void()> body) : body_(std::move(body)) {}
  void TestBody() override { body_(); }

 private:
  std::function<void()> body_;
};

void registerCase(const std::string& name, const std::function<void()>& body) {
  const std::size_t dot = name.find('.');
  testing::RegisterTest(name.substr(0, dot).c_str(), name.substr(dot + 1).c_str(), nullptr, nullptr, "cases",
                        1, [body] { return new FunctionTest(body); });
}

void startGoogleTest(const Options& options) {
  platform::setVariable("GTEST_SHARD_INDEX", std::to_string(options.shard - 1));
  platform::setVariable("GTEST_TOTAL_SHARDS", std::to_string(options.shards));
  std::vector<std::string> words = options.googleTestFlags;
  words.insert(words.begin(), "texcoord-cts");
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  int argc = static_cast<int>(words.size());
  testing::InitGoogleTest(&argc, argv.data());
  // After a flag that it does not know, GoogleTest would run nothing and pass.
  if (argc > 1) throw std::runtime_error(fmt::format("GoogleTest does not take {}", argv[1]));
}

std::runtime_error emptySelection(const Options& options) {
  const std::string shard = fmt::format(" in shard {}/{}", options.shard, options.shards);
  return std::runtime_error(fmt::format("no case{} matches the filter \"{}\"; `list` names the cases",
                                        options.shards > 1 ? shard : "", GTEST_FLAG_GET(filter)));
}

// deqp-runner takes a bracketed word before a space for one of GoogleTest's own lines.
std::string printable(const std::string& text) {
  std::string safe = reports::cleanText(text);
  RE2::GlobalReplace(&safe, R"(\] +)", "]");
  return safe;
}

std::string describeFailure(const reports::Failure& failure) {
  std::string text = fmt::format("Rule {}, subcase {}\n", failure.rule, failure.subcase);
  for (const std::string& call : failure.calls) text += fmt::format("    {}\n", call);
  text += fmt::format("{}\n  expected {}\n  observed {}\n", failure.what, failure.expected, failure.observed);
  return fmt::format("{}Rerun: {}", printable(text), reports::cleanLine(failure.rerun));
}

// Turns the engine's results into GoogleTest's.
class Session {
 public:
  explicit Session(const Options& options) : options_(options) {}

  void open() {
    opened_ = openDriver(options_.driver);
    const std::string objection = driverObjection(options_, opened_.renderer, opened_.software);
    if (!objection.empty()) throw std::runtime_error(objection);
    fmt::print("Testing {}\n",
               printable(driverSummary(opened_.options.backend, opened_.renderer, opened_.software)));
    EngineSettings settings = engineSettings(options_, opened_);
    settings.onFailure = [this](const reports::Failure& failure, bool warning) {
      complain(describeFailure(failure), warning);
    };
    engine_.emplace(*opened_.driver, settings);
  }

  void run(const std::string& name) {
    complained_ = false;
    try {
      conclude(options_.replay.empty() ? engine_->run(name) : engine_->replay(options_.replay));
    } catch (const std::exception& error) {
      trouble_ = error.what();
      complain(printable(trouble_), false);
    }
  }

  void requireSomethingTested() const {
    if (!trouble_.empty()) throw std::runtime_error(trouble_);
    // The first shard gets the first case, so it is the one to report a filter that matches nothing.
    if (testing::UnitTest::GetInstance()->test_to_run_count() == 0 && options_.shard == 1)
      throw emptySelection(options_);
    if (!tested_ && !isBatch()) throw std::runtime_error("nothing was tested: every case was skipped");
  }

 private:
  // A runner deals cases out by shard or by their whole names, and judges all of its batches together.
  bool isBatch() const {
    if (!options_.subcase.empty() || !options_.replay.empty()) return false;
    return options_.shards > 1 || GTEST_FLAG_GET(filter).find_first_of("*?-") == std::string::npos;
  }

  void complain(const std::string& text, bool warning) {
    complained_ = true;
    if (warning && !options_.strict) return fmt::print("Warning: {}\n", text);
    ADD_FAILURE_AT(nullptr, -1) << text;
  }

  void conclude(const reports::CaseResult& result) {
    if (result.status == Status::Skip) GTEST_SKIP() << printable(result.reason);
    tested_ = true;
    const bool warning = result.status == Status::Warn;
    const bool told = warning ? complained_ : testing::Test::HasFailure();
    if (result.status != Status::Pass && !told) complain(printable(result.reason), warning);
    // Alone, the case has no failing control beside it to show that it was half blind.
    if (result.status == Status::Pass && !result.brokenObserver.empty()) {
      complain(fmt::format("Not all was checked: the observer {} fails its control",
                           printable(result.brokenObserver)),
               false);
    }
  }

  const Options& options_;
  OpenDriver opened_;
  std::optional<Engine> engine_;
  std::string trouble_;
  bool complained_ = false;
  bool tested_ = false;
};

// While one of these lives, a driver that calls exit(0) cannot make the run look like a pass.
class ExitGuard {
 public:
  ExitGuard() {
    armed = true;
    std::atexit([] {
      if (!armed) return;
      std::fflush(stdout);
      std::fputs("texcoord-cts: the driver ended the process; `run` survives that\n", stderr);
      std::_Exit(reports::kExitNotTested);
    });
  }
  ~ExitGuard() { armed = false; }

 private:
  static inline bool armed = false;
};

}  // namespace

Selection selectCases(const Options& options, const std::vector<reports::CaseInfo>& catalogue) {
  Selection selection;
  for (const reports::CaseInfo& info : catalogue) {
    registerCase(info.name, [&] { selection.names.push_back(info.name); });
  }
  // GTEST_OUTPUT and the like may be in the environment, but these tests only write down their names.
  GTEST_FLAG_SET(output, "");
  GTEST_FLAG_SET(repeat, 1);
  startGoogleTest(options);
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  if (RUN_ALL_TESTS() != 0 || selection.names.empty()) throw emptySelection(options);
  if (GTEST_FLAG_GET(filter) != "*") selection.filter = GTEST_FLAG_GET(filter);
  const std::set<std::string_view> selected(selection.names.begin(), selection.names.end());
  for (const reports::CaseInfo& info : catalogue) {
    if (selected.contains(info.name)) selection.cases.push_back(info);
  }
  return selection;
}

int runInThisProcess(const Options& options) {
  Session session(options);
  std::vector<reports::CaseInfo> cases = {{"Replay.Program"}};
  if (options.replay.empty()) cases = caseCatalogue();
  for (const reports::CaseInfo& info : cases) registerCase(info.name, [&] { session.run(info.name); });
  startGoogleTest(options);
  if (GTEST_FLAG_GET(list_tests)) return RUN_ALL_TESTS();

  const ExitGuard guard;
  session.open();
  const bool passed = RUN_ALL_TESTS() == 0;
  session.requireSomethingTested();
  return passed ? reports::kExitExpected : reports::kExitUnexpected;
}

}  // namespace texcoord
