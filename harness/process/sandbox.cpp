#include "harness/process/sandbox.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "harness/execute/pulse.h"
#include "harness/process/worker.h"
#include "harness/program/program_text.h"
#include "harness/triage/failure.h"

namespace texcoord {

void Sandbox::send(Tag tag, std::string_view text) {
  if (!child_) {
    auto child = std::make_unique<platform::Child>(settings_.arguments);
    if (settings_.echo) child->echoOutput();
    try {
      awaitReady(*child, settings_.timeoutSeconds);
    } catch (const std::runtime_error& error) {
      throw ContextError(fmt::format("in a disposable process, {}", error.what()));
    }
    child_ = std::move(child);
  }
  child_->takeOutput();
  child_->send(Message{tag, std::string(text)}.line());
}

std::optional<std::string> Sandbox::await(const std::function<void(const Message&)>& listen) {
  // Waiting is progress: the patience here is shorter than that of whoever watches this process.
  beat();
  while (const std::optional<std::string> line = child_->receive(patience_)) {
    beat();
    Message message = Message::parse(*line);
    if (message.tag == Tag::Done) return std::move(message.text);
    if (message.tag == Tag::Refused) throw ContextError(message.text);
    if (message.tag != Tag::Heartbeat) listen(message);
  }
  beat();
  ending_ = std::exchange(child_, nullptr)->ending();
  beat();
  return {};
}

Trial Sandbox::attempt(const Program& program, Freshness freshness) {
  const bool used = child_ != nullptr;
  send(freshness == Freshness::Fresh ? Tag::TryFresh : Tag::TryReset, toText(program));
  std::string calling;
  const std::optional<std::string> answer = await([&](const Message& message) { calling = message.text; });
  Trial trial;
  trial.ran = true;
  if (answer) {
    const std::size_t space = answer->find(' ');
    trial.mismatches = mismatchesFromHex(std::string_view(*answer).substr(0, space));
    for (const char judged : answer->substr(space + 1)) trial.judgedWriters.push_back(judged - '0');
    return trial;
  }
  // A program that spoils the heap may leave it to a later, harmless one to end the process.
  if (used && freshness == Freshness::Fresh && !ending_.timedOut) return attempt(program, freshness);
  int command = static_cast<int>(program.size()) - 1;
  const char* const function = std::from_chars(calling.data(), calling.data() + calling.size(), command).ptr;
  trial.mismatches = {
      endingMismatch(ending_.timedOut, program, command, function + (*function == ' ' ? 1 : 0))};
  trial.ending = ending_.name;
  trial.output = ending_.output;
  return trial;
}

void answerTrial(const Message& request, Subject& subject, ReusedContext& context) {
  ExecutionHooks& hooks = subject.hooks;
  // The calls of a reset have no place in the program.
  hooks.beforeProgram = [&hooks](Phase phase, const Program&) {
    hooks.beforeCall = nullptr;
    if (phase == Phase::Reset) return;
    hooks.beforeCall = [](const Step& step) {
      tellParent(Tag::Calling,
                 fmt::format("{} {}", step.command, step.function != nullptr ? step.function->name : ""));
    };
  };
  const Trial trial = context.attempt(parseProgram(request.text),
                                      request.tag == Tag::TryReset ? Freshness::Reset : Freshness::Fresh);
  std::string answer = toHex(trial.mismatches) + ' ';
  for (const std::uint8_t judged : trial.judgedWriters) answer += static_cast<char>('0' + judged);
  tellParent(Tag::Done, answer);
}

}  // namespace texcoord
