#include "harness/script/c_source.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "harness/platform/c_string.h"
#include "harness/platform/guard_page.h"

namespace texcoord {
namespace {

using Kind = Argument::Kind;

std::string dataOf(const Script& script, const Argument& argument) {
  std::vector<std::string> numbers;
  for (int i = 0; i < argument.length; ++i) {
    const double value = readElement(argument.element, script.bytesOf(argument), i);
    const bool bits = argument.element == Element::Uint || argument.element == Element::Ushort;
    numbers.push_back(bits ? fmt::format("0x{:X}", static_cast<std::uint32_t>(value)) : cNumber(value));
  }
  return fmt::format("(const {}[]){{{}}}", cTypeOf(argument.element), fmt::join(numbers, ", "));
}

std::string textsOf(const Script& script, const Argument& argument) {
  std::vector<std::string> texts;
  for (const char* text = script.textOf(argument); texts.size() < argument.length;
       text += std::strlen(text) + 1) {
    texts.push_back(platform::cString(text));
  }
  return fmt::format("(const char *[]){{{}}}", fmt::join(texts, ", "));
}

std::string expressionOf(const Script& script, const Argument& argument, std::optional<int> round) {
  const auto whole = static_cast<std::int64_t>(argument.kind == Kind::Real ? 0 : argument.number);
  switch (argument.kind) {
    case Kind::Integer:
    case Kind::Real: return cNumber(argument.number);
    case Kind::Hexadecimal: return fmt::format("0x{:X}", whole);
    case Kind::Counted: return round ? cNumber(argument.number + *round) : cNumber(argument.number) + " + i";
    case Kind::Enumerant: return argument.text;
    case Kind::Unit:
      return fmt::format(fmt::runtime(whole < GL_TEXTURE0 + kMostSets ? "GL_TEXTURE{}" : "GL_TEXTURE0 + {}"),
                         whole - GL_TEXTURE0);
    case Kind::StreamLength: return std::to_string(whole * script.streamFloats);
    case Kind::Name: return fmt::format("names[{}]", whole);
    case Kind::Null: return whole == 0 ? "NULL" : fmt::format("(void *){}", whole);
    case Kind::Place:
      if (argument.storage == Storage::Guard) return fmt::format("(void *)(guard - {})", -whole);
      [[fallthrough]];
    case Kind::Output: return infoOf(argument.storage).name + (whole == 0 ? "" : fmt::format(" + {}", whole));
    case Kind::Data: return dataOf(script, argument);
    case Kind::Text: return platform::cString(script.textOf(argument));
    case Kind::Texts: return textsOf(script, argument);
    case Kind::Pointers: {
      std::vector<std::string> pointers(argument.length);
      for (int i = 0; i < argument.length; ++i)
        pointers[i] = expressionOf(script, script.pointerIn(argument, i), round);
      return fmt::format("(const void *[]){{{}}}", fmt::join(pointers, ", "));
    }
  }
  return {};
}

std::string callOf(const Script& script, const Step& step, std::optional<int> round) {
  std::vector<std::string> arguments;
  for (const Argument& argument : script.argumentsOf(step))
    arguments.push_back(expressionOf(script, argument, round));
  std::string call = fmt::format("{}({});", step.function->name, fmt::join(arguments, ", "));
  if (!step.hasResult) return call;
  const Argument& result = script.resultOf(step);
  return fmt::format("{}[{}] = {}", infoOf(result.storage).name, result.number, call);
}

}  // namespace

std::string cNumber(double value) {
  if (std::isnan(value)) return "NAN";
  if (std::isinf(value)) return value < 0 ? "-INFINITY" : "INFINITY";
  if (value == 0 && std::signbit(value)) return "-0.0";
  return fmt::format("{}", value);
}

std::string statementOf(const Script& script, const Step& step, std::optional<int> round) {
  switch (step.kind) {
    case Step::Kind::Call: return callOf(script, step, round);
    case Step::Kind::Check: return {};
    case Step::Kind::Loop: return fmt::format("for (int i = 0; i < {}; i++) {{", step.operand);
    case Step::Kind::EndLoop: return "}";
    case Step::Kind::NewContext:
      if (step.operand == Step::kForwardCompatible)
        return "add_context(create_forward_compatible_context());";
      if (step.operand == Step::kUnshared) return "add_context(create_context(NULL));";
      return fmt::format("add_context(create_context(contexts[{}]));", step.operand);
    case Step::Kind::UseContext: return fmt::format("make_current(contexts[{}]);", step.operand);
    case Step::Kind::Thread:
      return fmt::format("/* on a second thread, with contexts[{}] current: */", step.operand);
    case Step::Kind::EndThread: return "/* back on the first thread */";
  }
  return {};
}

std::string declarationsOf(const Script& script, std::span<const Step> steps) {
  std::set<Storage> storages;
  std::set<std::string_view> helpers;
  for (const Step& step : steps) {
    if (step.kind != Step::Kind::Call) continue;
    if (step.function->source != nullptr) helpers.insert(step.function->source);
    if (step.hasResult) storages.insert(script.resultOf(step).storage);
    for (const Argument& argument : script.argumentsOf(step)) {
      if (argument.kind == Kind::Place || argument.kind == Kind::Output) storages.insert(argument.storage);
    }
  }
  std::string source;
  for (const Storage storage : storages) {
    const StorageInfo info = infoOf(storage, script.streamFloats);
    if (storage == Storage::Guard) {
      source += fmt::format("{}static char *guard;\n", platform::guardPageSource());
    } else {
      // Arrays may hold doubles.
      source += fmt::format("static {}{} {}[{}];\n", storage >= Storage::FirstArray ? "_Alignas(8) " : "",
                            cTypeOf(info.element), info.name, info.length);
    }
  }
  return fmt::format("{}{}", source, fmt::join(helpers, ""));
}

std::string oesAliasesOf(const Script& script, std::span<const Step> steps) {
  constexpr std::string_view kSuffixed[] = {
      "GL_COLOR_ATTACHMENT0", "GL_COORD_REPLACE", "GL_FRAMEBUFFER", "GL_POINT_SPRITE",
      "GL_RENDERBUFFER",      "GL_RGB565",        "GL_RGBA8",       "GL_TEXTURE_CUBE_MAP"};
  std::string aliases;
  for (const std::string_view name : kSuffixed) {
    const auto isIt = [&](const Argument& each) {
      return each.kind == Argument::Kind::Enumerant && each.text == name;
    };
    const auto uses = [&](const Step& step) {
      return step.kind == Step::Kind::Call && std::ranges::any_of(script.argumentsOf(step), isIt);
    };
    if (std::ranges::any_of(steps, uses)) aliases += fmt::format("#define {0} {0}_OES\n", name);
  }
  return aliases;
}

std::string loadsOf(std::span<const Step> steps) {
  std::set<std::string_view> names;
  for (const Step& step : steps) {
    if (step.kind == Step::Kind::Call && step.function->source == nullptr) names.insert(step.function->name);
  }
  constexpr std::size_t kLineLength = 100;
  std::string source;
  std::string line = " ";
  for (const std::string_view name : names) {
    if (line.size() + name.size() > kLineLength) source += std::exchange(line, " ") + '\n';
    line += fmt::format(" USE({})", name);
  }
  return source + line + '\n';
}

}  // namespace texcoord
