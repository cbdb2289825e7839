// Plain GL calls held as data, so that the calls that are made and the calls that are printed are the same.
#pragma once

#include <glad/gl.h>

#include <array>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "harness/script/storage.h"

namespace texcoord {

union Word {
  double number;
  const void* pointer;
};

// glad's own loader is not used: it gives up on a driver that lacks one of the functions it asks about.
struct Function {
  const char* name;
  double (*invoke)(void* address, const Word* words);
  void* address = nullptr;       // looked up at its first use
  const char* source = nullptr;  // for a function that is not GL's: its definition in C
};

template <typename Pointer>
struct Invoker;

template <typename Result, typename... Parameters>
struct Invoker<Result(GLAD_API_PTR*)(Parameters...)> {
  template <typename T>
  static T convert(Word word) {
    if constexpr (std::is_pointer_v<T>) {
      return static_cast<T>(const_cast<void*>(word.pointer));
    } else {
      return static_cast<T>(word.number);
    }
  }

  static double invoke(void* address, const Word* words) {
    const auto function = reinterpret_cast<Result(GLAD_API_PTR*)(Parameters...)>(address);
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      if constexpr (std::is_arithmetic_v<Result>) {
        return static_cast<double>(function(convert<Parameters>(words[I])...));
      } else {
        function(convert<Parameters>(words[I])...);
        return 0.0;
      }
    }(std::index_sequence_for<Parameters...>());
  }
};

// The Function for a GL name. Each use has its own, so no table of functions needs keeping.
#define GL(function)                                                                    \
  ([]() -> Function& {                                                                  \
    static constinit Function instance{#function, Invoker<decltype(function)>::invoke}; \
    return instance;                                                                    \
  }())

// Functions of the C library, and our own, that scripts call.
Function& copyBytes();
Function& fillBytes();

struct Argument {
  enum class Kind : std::uint8_t {
    Integer,
    Hexadecimal,
    Real,
    Counted,  // a real, plus the round of the enclosing loop
    Enumerant,
    Unit,
    StreamLength,  // times the number
    Name,          // of a GL object: the number indexes Storage::Names
    // The kinds from here on are pointers.
    Null,    // plus the number: an offset in a buffer
    Place,   // in a storage; the number is an offset in elements
    Output,  // a storage, preset with markers
    Data,    // in the script's own memory
    Text,
    Texts,    // an array of pointers to text
    Pointers  // an array of Null or Data arguments
  };

  Kind kind = Kind::Integer;
  Element element = Element::Int;
  Storage storage = Storage::Floats;
  std::uint16_t length = 0;
  double number = 0;
  const char* text = nullptr;

  Argument() = default;
  Argument(int integer) : number(integer) {}  // NOLINT(google-explicit-constructor)
  Argument(Kind kind, double number, const char* text = nullptr) : kind(kind), number(number), text(text) {}
  Argument(Kind kind, Storage storage, int offset = 0) : kind(kind), storage(storage), number(offset) {}
};

#define ENUM(name) Argument(Argument::Kind::Enumerant, name, #name)
inline Argument real(double value) { return {Argument::Kind::Real, value}; }
inline Argument hexadecimal(std::uint32_t value) {
  return {Argument::Kind::Hexadecimal, static_cast<double>(value)};
}
inline Argument textureUnit(int unit) {
  return {Argument::Kind::Unit, static_cast<double>(GL_TEXTURE0 + unit)};
}
inline Argument objectName(int slot) { return {Argument::Kind::Name, static_cast<double>(slot)}; }
inline Argument streamLength(int times = 1) {
  return {Argument::Kind::StreamLength, static_cast<double>(times)};
}
inline Argument nullPointer() { return {Argument::Kind::Null, 0.0}; }
inline Argument bufferOffset(int bytes) { return {Argument::Kind::Null, static_cast<double>(bytes)}; }
inline Argument place(Storage storage, int offset = 0) { return {Argument::Kind::Place, storage, offset}; }
inline Argument output(Storage storage) { return {Argument::Kind::Output, storage}; }

struct Step {
  enum class Kind : std::uint8_t {
    Call,
    Check,  // operand: the check
    Loop,   // operand: rounds
    EndLoop,
    NewContext,  // operand: the context to share with, or one of the two values below
    UseContext,  // operand: context
    Thread,      // operand: context
    EndThread
  };
  static constexpr int kUnshared = -1;
  static constexpr int kForwardCompatible = -2;

  Kind kind = Kind::Call;
  bool setUp = false;      // an observer's, which a summary leaves out
  bool hasResult = false;  // the last argument is then the place that receives it
  std::uint8_t arguments = 0;
  int command = 0;
  int operand = 0;  // for a call: the index of its first argument
  Function* function = nullptr;
};

class Script {
 public:
  void clear();

  void call(Function& function, std::span<const Argument> arguments);
  template <typename... Arguments>
  void operator()(Function& function, const Arguments&... arguments) {
    addCall(function, sizeof...(arguments));
    (arguments_.emplace_back(arguments), ...);
  }
  // Stores what the last call returned.
  void keepResult(const Argument& place);
  Step& add(Step::Kind kind, int operand = 0) {
    Step& step = steps_.emplace_back();
    step.kind = kind;
    step.setUp = setUp;
    step.command = command;
    step.operand = operand;
    return step;
  }

  template <typename Numbers>
  Argument data(Element element, const Numbers& numbers) {
    Argument argument = reserve(Argument::Kind::Data, std::size(numbers) * sizeOf(element));
    argument.element = element;
    argument.length = static_cast<std::uint16_t>(std::size(numbers));
    int index = 0;
    for (const auto number : numbers) writeElement(element, bytesOf(argument), index++, number);
    return argument;
  }
  // Copies data into a storage, where it outlives the script.
  void store(const Argument& place, const Argument& data);
  Argument text(std::string_view text);
  // The texts are separated by '\0'.
  Argument texts(std::string_view joined);
  Argument pointers(std::span<const Argument> pointers);
  Argument pointerIn(const Argument& pointers, int index) const;

  std::span<const Step> steps() const { return steps_; }
  std::span<const Argument> argumentsOf(const Step& step) const {
    return {arguments_.data() + step.operand, step.arguments};
  }
  const Argument& resultOf(const Step& step) const { return arguments_[step.operand + step.arguments]; }
  const std::byte* bytesOf(const Argument& argument) const {
    return bytes_.data() + static_cast<std::size_t>(argument.number);
  }
  const char* textOf(const Argument& argument) const {
    return reinterpret_cast<const char*>(bytesOf(argument));
  }
  // The calls whose functions had no address when they were added.
  std::span<const int> unresolved() const { return unresolved_; }

  // Both are given to each step that is added.
  int command = 0;
  bool setUp = false;
  std::size_t streamFloats = 0;

 private:
  void addCall(Function& function, std::size_t arguments) {
    if (function.address == nullptr) unresolved_.push_back(static_cast<int>(steps_.size()));
    Step& step = add(Step::Kind::Call, static_cast<int>(arguments_.size()));
    step.arguments = static_cast<std::uint8_t>(arguments);
    step.function = &function;
  }
  Argument reserve(Argument::Kind kind, std::size_t size);
  std::byte* bytesOf(const Argument& argument) {
    return bytes_.data() + static_cast<std::size_t>(argument.number);
  }

  std::vector<Step> steps_;
  std::vector<Argument> arguments_;
  std::vector<std::byte> bytes_;
  std::vector<int> unresolved_;
};

}  // namespace texcoord
