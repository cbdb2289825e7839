#include "harness/program/program_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <stdexcept>

namespace texcoord {
namespace {

struct Field {
  std::string_view prefix;
  int Command::*member;
};
constexpr Field kFields[] = {{"set=", &Command::set}, {"mode=", &Command::mode}, {"n=", &Command::count}};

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
    const auto found = std::ranges::find_if(choices, [&](auto each) { return sameLetters(each, choice); });
    if (found == choices.end()) refuse(choice);
    command.which = static_cast<int>(found - choices.begin());
  }
  for (std::size_t values = 0; !rest.empty();) {
    const std::string_view part = takeUntil(rest, ",");
    const auto* field = std::ranges::find_if(kFields, [&](const Field& each) {
      return sameLetters(part.substr(0, each.prefix.size()), each.prefix);
    });
    const bool read = field != std::end(kFields)
                          ? parseNumber(part.substr(field->prefix.size()), command.*field->member)
                          : values < command.values.size() && parseNumber(part, command.values[values++]);
    if (!read) refuse(part);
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
    if (!choicesOf(command.op).empty()) (text += ',') += choiceOf(command);
    for (const Field& field : kFields) {
      if (command.*field.member != 0) fmt::format_to(out, ",{}{}", field.prefix, command.*field.member);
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
