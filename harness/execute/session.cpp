#include "harness/execute/session.h"

#include "harness/compile/reset.h"

namespace texcoord {
namespace {

Vec4 read(Memory& memory, Storage storage, int first, int length) {
  if (storage == Storage::Floats && length == 4) {
    const float* values = memory.as<float>(storage) + first;
    return {values[0], values[1], values[2], values[3]};
  }
  const Element element = elementOf(storage);
  const std::byte* data = memory.at(storage);
  Vec4 values = {};
  for (int i = 0; i < length; ++i) values[i] = readElement(element, data, first + i);
  return values;
}

}  // namespace

const Outcome& Session::run(const Program& program) {
  execute(program);
  if (!outcome_.mismatches.empty()) compiler_.model().forget();
  return outcome_;
}

// Its one check only clears the error flag.
void Session::reset() {
  execute(reset_);
  compiler_.model().markReset();
}

void Session::execute(const Program& program) {
  compiler_.compile(program);
  outcome_.checks = 0;
  outcome_.mismatches.clear();
  outcome_.images.reset();
  outcome_.judgedWriters.assign(program.size(), 0);
  const Script& script = compiler_.script();
  Judge judge(outcome_, executor_.memory(), compiler_.model().capabilities());

  if (const Step* missing = executor_.resolve(script)) {
    const Command& command = program[missing->command];
    const bool setter = command.callsSetter();
    Expectation exists = Expectation::exactly(
        1, setter ? command.setter().existenceRule()
           : command.op == Op::Array && command[field::source] >= Source::Direct ? Rule::Ep6
                                                                                 : Rule::Ep7);
    if (setter) exists.writer = missing->command;
    judge.at(missing->command, static_cast<int>(missing - script.steps().data()), command);
    judge.compare(exists, {0}, {Symptom::MissingFunction});
    auto& name = outcome_.mismatches.back().function;
    std::string_view(missing->function->name).copy(name.data(), name.size() - 1);
    ran_ = false;
    return;
  }
  executor_.run(script, [this, &judge](const Step& step) { this->judge(judge, step); });
}

void Session::judge(Judge& judge, const Step& step) {
  const Check& check = compiler_.check(step);
  judge.at(step.command, static_cast<int>(&step - compiler_.script().steps().data()), check.through);
  if (check.drawing >= 0) return observerOf(check.through).judge(judge, compiler_.drawing(check));

  Memory& memory = executor_.memory();
  Vec4 observed = read(memory, check.storage, 0, check.expected.length);
  for (int i = 0; check.lessPrevious && i < 4; ++i) observed[i] -= memory.as<float>(Storage::Previous)[i];
  if (check.valuesKnown) judge.compare(check.expected, observed, check.site);
  if (!check.guardsRest) return;
  outcome_.lastQueried = observed;
  const double marker = markerOf(elementOf(check.storage));
  judge.compare({.value = {marker, marker, marker, marker}, .rule = Rule::Get1},
                read(memory, check.storage, 4, 4), {Symptom::StrayWrite, check.site.set, -1, {4}});
}

bool Session::reusable() {
  return ran_ && compiler_.model().contextCount() == 1 && compiler_.objects() < kMostNames / 2;
}

const Program& Session::planReset() {
  reset_.clear();
  appendReset(compiler_.model(), reset_);
  return reset_;
}

}  // namespace texcoord
