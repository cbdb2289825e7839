// Makes the GL calls of the `explore` cases named on standard input, checks nothing, and prints the seconds
// that the calls took. Working out which calls to make is left off the clock.
#include <chrono>
#include <iostream>

#include "harness/compile/reset.h"
#include "harness/context/open.h"
#include "harness/execute/inspect.h"
#include "harness/execute/session.h"
#include "harness/suite/explore.h"

namespace texcoord {
namespace {

using Clock = std::chrono::steady_clock;

class BareLoop {
 public:
  BareLoop(const Subject& subject, Clock::duration& spent)
      : planner_(subject.capabilities),
        compiler_(subject.capabilities),
        executor_(subject.driver, subject.hooks),
        spent_(spent) {}

  void add(const Program& program) {
    const std::size_t first = batch_.size();
    batch_.insert(batch_.end(), program.begin(), program.end());
    planner_.beginProgram();
    for (const Command& command : program) planner_.apply(command, 0);
    appendReset(planner_, batch_);
    for (const Command& command : std::span(batch_).subspan(first + program.size()))
      planner_.apply(command, 0);
    planner_.markReset();
    constexpr std::size_t kFitsInCache = 2000;
    if (batch_.size() > kFitsInCache) flush();
  }

  void flush() {
    compiler_.compile(batch_);
    batch_.clear();
    if (executor_.resolve(compiler_.script()) != nullptr)
      throw std::runtime_error("a GL function is missing");
    const auto start = Clock::now();
    executor_.run(compiler_.script(), [](const Step&) {});
    spent_ += Clock::now() - start;
  }

 private:
  Model planner_;
  Compiler compiler_;
  Executor executor_;
  Program batch_;
  Clock::duration& spent_;
};

void runBare(const Subject& subject, const CaseDefinition& definition, Clock::duration& spent) {
  Case planned(subject.capabilities, 1);
  definition.body(planned);
  BareLoop loop(subject, spent);
  for (const Subcase& subcase : planned.subcases) {
    if (subcase.kind != Subcase::Kind::Search) {
      loop.add(subcase.program);
      continue;
    }
    enumerate(subcase.space, subject.capabilities, [&](std::string_view, const Program& program) {
      loop.add(program);
      return true;
    });
  }
  loop.flush();
}

}  // namespace
}  // namespace texcoord

int main() try {
  using namespace texcoord;
  const OpenDriver opened = openDriver({.backend = "osmesa"});
  reports::Identity identity;
  const Subject subject{*opened.driver, inspect(*opened.driver, identity)};
  Clock::duration spent{};
  for (std::string name; std::cin >> name;) runBare(subject, exploreCase(name).value(), spent);
  std::cout << std::chrono::duration<double>(spent).count() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
