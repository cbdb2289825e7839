#include "harness/script/script.h"

#include <algorithm>

namespace texcoord {
namespace {

void GLAD_API_PTR copy(void* to, const void* from, int size) { std::memcpy(to, from, size); }
void GLAD_API_PTR fill(void* to, int byte, int size) { std::memset(to, byte, size); }

}  // namespace

Function& copyBytes() {
  static Function function{"memcpy", Invoker<decltype(&copy)>::invoke, reinterpret_cast<void*>(copy), ""};
  return function;
}

Function& fillBytes() {
  static Function function{"memset", Invoker<decltype(&fill)>::invoke, reinterpret_cast<void*>(fill), ""};
  return function;
}

void Script::clear() {
  steps_.clear();
  arguments_.clear();
  bytes_.clear();
  unresolved_.clear();
  streamFloats = 0;
}

void Script::call(Function& function, std::span<const Argument> arguments) {
  addCall(function, arguments.size());
  for (const Argument& argument : arguments) arguments_.push_back(argument);
}

void Script::keepResult(const Argument& place) {
  steps_.back().hasResult = true;
  arguments_.push_back(place);
}

void Script::store(const Argument& place, const Argument& data) {
  (*this)(copyBytes(), place, data, static_cast<int>(data.length * sizeOf(data.element)));
}

Argument Script::reserve(Argument::Kind kind, std::size_t size) {
  const std::size_t start = bytes_.size();
  bytes_.resize(start + (size + sizeof(double) - 1) / sizeof(double) * sizeof(double));
  return {kind, static_cast<double>(start)};
}

Argument Script::text(std::string_view text) {
  const Argument argument = reserve(Argument::Kind::Text, text.size() + 1);
  std::memcpy(bytesOf(argument), text.data(), text.size());
  return argument;
}

Argument Script::texts(std::string_view joined) {
  Argument argument = text(joined);
  argument.kind = Argument::Kind::Texts;
  argument.length = static_cast<std::uint16_t>(std::ranges::count(joined, '\0') + 1);
  return argument;
}

Argument Script::pointers(std::span<const Argument> pointers) {
  Argument argument = reserve(Argument::Kind::Pointers, pointers.size_bytes());
  argument.length = static_cast<std::uint16_t>(pointers.size());
  std::memcpy(bytesOf(argument), pointers.data(), pointers.size_bytes());
  return argument;
}

Argument Script::pointerIn(const Argument& pointers, int index) const {
  Argument pointer;
  std::memcpy(&pointer, bytesOf(pointers) + index * sizeof pointer, sizeof pointer);
  return pointer;
}

}  // namespace texcoord
