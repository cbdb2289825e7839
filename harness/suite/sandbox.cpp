#include "harness/suite/sandbox.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "harness/program/program_text.h"

namespace texcoord {
namespace {

static_assert(std::is_trivially_copyable_v<Mismatch>);

// Both ends are the same executable, so plain bytes do.
std::vector<Mismatch> decodeMismatches(std::string_view hex) {
  std::vector<Mismatch> mismatches(hex.size() / 2 / sizeof(Mismatch));
  auto* bytes = reinterpret_cast<unsigned char*>(mismatches.data());
  for (std::size_t i = 0; i < mismatches.size() * sizeof(Mismatch); ++i)
    std::from_chars(&hex[2 * i], &hex[2 * i] + 2, bytes[i], 16);
  return mismatches;
}

Rule ruleOfSurviving(const Program& program) {
  const auto any = [&](auto predicate) { return std::ranges::any_of(program, predicate); };
  if (any([](const Command& command) { return command.op == Op::BadTarget; })) return Rule::Tgt5;
  if (any([](const Command& command) {
        return command.op == Op::NewContext &&
               static_cast<Sharing>(command.mode) == Sharing::ForwardCompatible;
      }))
    return Rule::Ep9;
  if (any([](const Command& command) { return command.op == Op::Set && (command.mode & kGuarded) != 0; }))
    return Rule::Set3;
  const auto isFinite = [](double value) { return std::isfinite(value); };
  return any([&](const Command& command) { return !std::ranges::all_of(command.values, isFinite); })
             ? Rule::Num6
             : Rule::Err1;
}

}  // namespace

void tellParent(Tag tag, std::string_view text) {
  platform::sendToParent(static_cast<char>(tag) + std::string(text));
}

std::string encodeMismatches(const std::vector<Mismatch>& mismatches) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(mismatches.data());
  return fmt::format("{:02x}", fmt::join(bytes, bytes + mismatches.size() * sizeof(Mismatch), ""));
}

Mismatch endingMismatch(bool hung, const Program& program, int command) {
  const Rule rule = ruleOfSurviving(program);
  return {.site = {hung ? Symptom::Hang : Symptom::Crash},
          .expected = {.rule = rule, .disputed = rule == Rule::Tgt5 || rule == Rule::Ep9},
          .command = command,
          .through = program[command]};
}

void Sandbox::send(Tag tag, std::string_view text) {
  if (!child_) {
    child_ = std::make_unique<platform::Child>(settings_.sandboxArguments);
    if (settings_.trace) child_->echoOutput();
    if (!child_->receive(settings_.timeoutSeconds)) {
      const platform::Ending ending = std::exchange(child_, nullptr)->ending();
      throw ContextError(
          fmt::format("a disposable process did not start: {} {}", ending.cause, ending.output));
    }
  }
  child_->send(static_cast<char>(tag) + std::string(text));
}

std::optional<std::string> Sandbox::await(const std::function<void(Tag, std::string_view)>& listen) {
  for (;;) {
    settings_.onProgress();
    const std::optional<std::string> line = child_->receive(patience_);
    if (!line || line->empty()) break;
    const auto tag = static_cast<Tag>(line->front());
    if (tag == Tag::Done) return line->substr(1);
    if (tag == Tag::Refused) throw ContextError(line->substr(1));
    listen(tag, std::string_view(*line).substr(1));
  }
  ending_ = std::exchange(child_, nullptr)->ending();
  return {};
}

std::vector<Mismatch> Sandbox::trial(Tag tag, const Program& program) {
  send(tag, toText(program));
  int running = static_cast<int>(program.size()) - 1;
  const auto answer = await(
      [&](Tag, std::string_view text) { std::from_chars(text.data(), text.data() + text.size(), running); });
  return answer ? decodeMismatches(*answer) : std::vector{endingMismatch(ending_.timedOut, program, running)};
}

std::vector<Mismatch> Sandbox::attempt(const Program& program, Freshness freshness) {
  return trial(freshness == Freshness::Fresh ? Tag::TryFresh : Tag::TryReset, program);
}

std::vector<Mismatch> Sandbox::locate(const Program& program) { return trial(Tag::TryLocating, program); }

}  // namespace texcoord
