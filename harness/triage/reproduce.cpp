#include "harness/triage/reproduce.h"

#include "harness/program/commands.h"

namespace texcoord {

Program withoutLiterals(Program program) {
  for (Command& command : program) {
    if (command.op != Op::Query) continue;
    command = command.with(field::literal, false);
    command.values = {};
  }
  return program;
}

std::optional<Failure> reproduceFreshly(const Failure& failure, const Programs& history,
                                        Experiments& inNewContexts) {
  using commands::operator+;
  for (std::size_t count = 0;; count = std::max<std::size_t>(4 * count, 1)) {
    auto again =
        inNewContexts.ask(failure, withoutLiterals(joined(history, count)) + failure.program).failure;
    if (again || count >= history.size()) return again;
  }
}

}  // namespace texcoord
