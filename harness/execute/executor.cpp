#include "harness/execute/executor.h"

#include <cstdio>
#include <future>

#include "harness/execute/pulse.h"
#include "harness/script/c_source.h"

namespace texcoord {
namespace {

const Executor* inCharge = nullptr;

}  // namespace

Executor::Executor(Driver& driver, const ExecutionHooks& hooks) : driver_(driver), hooks_(hooks) {
  contexts_.push_back(driver_.createContext({}));
  inCharge = nullptr;
  resume();
  beat();
  if (hooks_.trace) std::puts("/* a fresh context */");
}

Executor::~Executor() {
  inCharge = nullptr;
  while (!contexts_.empty()) contexts_.pop_back();
}

void Executor::resume() {
  if (inCharge == this) return;
  contexts_[current_]->makeCurrent();
  inCharge = this;
}

const Step* Executor::resolve(const Script& script) {
  resume();
  for (const int index : script.unresolved()) {
    const Step& step = script.steps()[index];
    Function& function = *step.function;
    if (function.address == nullptr) function.address = driver_.lookup(function.name);
    if (function.address == nullptr) return &step;
  }
  return nullptr;
}

void Executor::run(const Script& script, const std::function<void(const Step&)>& judge) {
  memory_.reserveStream(script.streamFloats);
  runBlock({script, judge}, script.steps().data(), 0);
}

const Step* Executor::runBlock(const Job& job, const Step* step, int round) {
  const bool watched = hooks_.trace || hooks_.beforeCall;
  for (const Step* const end = std::to_address(job.script.steps().end()); step != end; ++step) {
    if (watched) {
      if (hooks_.beforeCall && round == 0 && step->kind != Step::Kind::Check) hooks_.beforeCall(*step);
      if (hooks_.trace && step->kind != Step::Kind::Check && step->kind != Step::Kind::Loop &&
          step->kind != Step::Kind::EndLoop) {
        std::puts(statementOf(job.script, *step, round).c_str());
        std::fflush(stdout);
      }
    }
    switch (step->kind) {
      case Step::Kind::Call: call(job.script, *step, round); break;
      case Step::Kind::Check: job.judge(*step); break;
      case Step::Kind::Loop: {
        const Step* const loop = step;
        for (int each = 0; each < loop->operand; ++each) step = runBlock(job, loop + 1, each);
        break;
      }
      case Step::Kind::NewContext:
        contexts_.push_back(
            driver_.createContext({step->operand >= 0 ? contexts_[step->operand].get() : nullptr,
                                   step->operand == Step::kForwardCompatible}));
        break;
      case Step::Kind::UseContext: contexts_[current_ = step->operand]->makeCurrent(); break;
      case Step::Kind::Thread: step = runOnThread(job, step); break;
      case Step::Kind::EndLoop:
      case Step::Kind::EndThread: return step;
    }
  }
  return step;
}

const Step* Executor::runOnThread(const Job& job, const Step* step) {
  Context& context = *contexts_[step->operand];
  const bool moves = step->operand == current_;
  if (moves) context.release();
  const auto work = [&] {
    context.makeCurrent();
    const Step* const end = runBlock(job, step + 1, 0);
    context.release();
    return end;
  };
  const Step* const end = std::async(std::launch::async, work).get();
  if (moves) context.makeCurrent();
  return end;
}

static const char* pointerOf(const Script& script, const Argument& argument) {
  if (argument.kind != Argument::Kind::Null) return script.textOf(argument);
  return std::bit_cast<const char*>(static_cast<std::uintptr_t>(argument.number));
}

void Executor::call(const Script& script, const Step& step, int round) {
  using Kind = Argument::Kind;
  constexpr int kMostArguments = 12;
  std::array<Word, kMostArguments> words;
  std::array<const char*, kMostArguments> texts;
  Word* word = words.data();
  for (const Argument& argument : script.argumentsOf(step)) {
    switch (argument.kind) {
      case Kind::Counted: word->number = argument.number + round; break;
      case Kind::StreamLength:
        word->number = argument.number * static_cast<double>(script.streamFloats);
        break;
      case Kind::Name:
        word->number = memory_.as<GLuint>(Storage::Names)[static_cast<int>(argument.number)];
        break;
      case Kind::Null: word->pointer = pointerOf(script, argument); break;
      case Kind::Pointers:
        for (int i = 0; i < argument.length; ++i)
          texts.at(i) = pointerOf(script, script.pointerIn(argument, i));
        word->pointer = texts.data();
        break;
      case Kind::Output:
        word->pointer =
            std::memset(memory_.at(argument.storage), kMarkerByte, kOutputLength * sizeof(double));
        break;
      case Kind::Place: {
        const auto offset = static_cast<std::ptrdiff_t>(argument.number);
        const auto stride =
            offset == 0 ? 0 : static_cast<std::ptrdiff_t>(sizeOf(elementOf(argument.storage)));
        word->pointer = memory_.at(argument.storage) + offset * stride;
        break;
      }
      case Kind::Data:
      case Kind::Text: word->pointer = script.bytesOf(argument); break;
      case Kind::Texts:
        texts[0] = script.textOf(argument);
        for (int i = 1; i < argument.length; ++i) texts.at(i) = texts[i - 1] + std::strlen(texts[i - 1]) + 1;
        word->pointer = texts.data();
        break;
      default: word->number = argument.number;
    }
    ++word;
  }
  const double result = step.function->invoke(step.function->address, words.data());
  beat();
  if (step.hasResult) {
    // Results are 32 bits wide, signed or not.
    const Argument& place = script.resultOf(step);
    memory_.as<GLuint>(place.storage)[static_cast<int>(place.number)] =
        static_cast<GLuint>(static_cast<std::int64_t>(result));
  }
}

}  // namespace texcoord
