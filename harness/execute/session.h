// A fresh context and its model, which run programs one after another.
#pragma once

#include "harness/compile/compiler.h"
#include "harness/execute/executor.h"

namespace texcoord {

// The driver under test, as every session needs it.
struct Subject {
  Driver& driver;
  Capabilities capabilities;
  ExecutionHooks hooks;
};

class Session {
 public:
  explicit Session(const Subject& subject)
      : compiler_(subject.capabilities), executor_(subject.driver, subject.hooks) {}

  // The program must be legal after those before it. The outcome lasts until the next call.
  const Outcome& run(const Program& program);
  // Whether a reset can make the context behave like a fresh one.
  bool reusable();
  // The program that restores the initial values, which reset() then runs.
  const Program& planReset();
  void reset();

 private:
  void execute(const Program& program);
  void judge(Judge& judge, const Step& step);

  Compiler compiler_;
  Executor executor_;
  Outcome outcome_;
  Program reset_;
  bool ran_ = true;  // else the model no longer describes the context
};

}  // namespace texcoord
