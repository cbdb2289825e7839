// Makes the calls of scripts, in contexts of its own.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "harness/context/driver.h"
#include "harness/program/command.h"
#include "harness/script/script.h"

namespace texcoord {

enum class Phase : char { FirstProgram = 'F', NextProgram = 'N', Reset = 'R' };

// The last two let a disposable process say where it is, in case it ends there.
struct ExecutionHooks {
  bool trace = false;
  std::function<void(Phase, const Program&)> beforeProgram;
  std::function<void(const Step&)> beforeCall;  // in a loop, only in the first round
};

class Executor {
 public:
  // Makes a fresh context current.
  Executor(Driver& driver, const ExecutionHooks& hooks);
  ~Executor();

  // Gives the first call whose function the driver lacks, or null; only then may the script run.
  const Step* resolve(const Script& script);
  void run(const Script& script, const std::function<void(const Step& check)>& judge);
  Memory& memory() { return memory_; }

 private:
  struct Job {
    const Script& script;
    const std::function<void(const Step&)>& judge;
  };
  // Runs up to the end of the enclosing loop or thread, and returns that step.
  const Step* runBlock(const Job& job, const Step* step, int round);
  const Step* runOnThread(const Job& job, const Step* step);
  // Another executor's context may have been current since the last call.
  void resume();
  void call(const Script& script, const Step& step, int round);

  Driver& driver_;
  const ExecutionHooks& hooks_;
  Memory memory_;
  std::vector<std::unique_ptr<Context>> contexts_;
  int current_ = 0;
};

}  // namespace texcoord
