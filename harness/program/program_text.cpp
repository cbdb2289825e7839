#include "harness/program/program_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <stdexcept>

#include "harness/program/command_table.h"

namespace texcoord {
namespace {

// Released programs name a command's storage, not its fields.
constexpr std::pair<std::string_view, Slot> kSlots[] = {
    {"set", Slot::Set}, {"mode", Slot::Mode}, {"n", Slot::Count}};

std::string_view takeUntil(std::string_view& text, std::string_view separators) {
  const std::string_view taken = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

bool sameLetters(std::string_view left, std::string_view right) {
  return std::ranges::equal(
      left, right, [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); });
}

template <typename Number>
bool parseNumber(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

bool parseChoice(std::string_view text, std::span<const Choice> choices, int& value) {
  const auto found =
      std::ranges::find_if(choices, [&](const Choice& each) { return sameLetters(each.name, text); });
  value = static_cast<int>(found - choices.begin());
  return found != choices.end();
}

bool parseField(std::string_view text, Command& command) {
  const std::string_view key = takeUntil(text, "=");
  const auto put = [&](Bits bits, std::span<const Choice> choices) {
    int value = 0;
    if (!parseChoice(text, choices, value) && !parseNumber(text, value)) return false;
    command.put(bits, value);
    return command.get(bits) == value;
  };
  for (const FieldInfo& field : infoOf(command.op).fields) {
    if (sameLetters(key, field.key)) return put(field.bits, field.choices);
  }
  for (const auto& [name, slot] : kSlots) {
    if (sameLetters(key, name)) return put({slot}, {});
  }
  return false;
}

Command parseCommand(const std::string_view word) {
  const auto refuse = [&](std::string_view part) {
    throw std::invalid_argument(fmt::format("cannot read \"{:.40}\" in the command \"{:.80}\"", part, word));
  };
  std::string_view rest = word;
  const std::string_view name = takeUntil(rest, ",");
  Command command{.op = Op{}};
  while (!sameLetters(nameOf(command.op), name)) {
    command.op = static_cast<Op>(static_cast<int>(command.op) + 1);
    if (command.op == Op::Count) refuse(name);
  }
  if (const auto choices = choicesOf(command.op); !choices.empty()) {
    const std::string_view choice = takeUntil(rest, ",");
    int value = 0;
    if (!parseChoice(choice, choices, value)) refuse(choice);
    command.put({Slot::Which}, value);
  }
  for (std::size_t values = 0; !rest.empty();) {
    const std::string_view part = takeUntil(rest, ",");
    if (part.contains('=')) {
      if (!parseField(part, command)) refuse(part);
      continue;
    }
    if (values >= command.values.size() || !parseNumber(part, command.values[values])) refuse(part);
    ++values;
  }
  return command;
}

}  // namespace

std::string toText(const Program& program) {
  std::string text;
  const auto out = std::back_inserter(text);
  for (const Command& command : program) {
    if (!text.empty()) text += ' ';
    text += nameOf(command.op);
    for (const FieldInfo& field : infoOf(command.op).fields) {
      const int value = field.get(command);
      if (field.bits.slot == Slot::Which) {
        fmt::format_to(out, ",{}", field.nameOf(value));
      } else if (value != 0 && field.appliesTo(command)) {
        fmt::format_to(out, ",{}={}", field.key, field.nameOf(value));
      }
    }
    std::size_t count = command.values.size();
    while (count > 0 && command.values[count - 1] == 0 && !std::signbit(command.values[count - 1])) --count;
    for (std::size_t i = 0; i < count; ++i) fmt::format_to(out, ",{}", command.values[i]);
  }
  return text;
}

Program parseProgram(std::string_view text) {
  Program program;
  while (!text.empty()) {
    const std::string_view word = takeUntil(text, " \t\r\n");
    if (word.empty()) continue;
    if (program.size() == kLongestProgram) {
      throw std::invalid_argument(fmt::format("a program holds at most {} commands", kLongestProgram));
    }
    program.push_back(parseCommand(word));
  }
  return program;
}

}  // namespace texcoord
