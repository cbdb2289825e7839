// Putting code between the application and the real library.
#pragma once

#include <GL/gl.h>
#include <GL/glext.h>

#include <algorithm>
#include <functional>
#include <string>

namespace faulty {

// A function in layers. Each layer gets the next one as its first argument; the last added runs first.
template <class Signature>
class Chain;

template <class Result, class... Args>
class Chain<Result(Args...)> {
 public:
  explicit Chain(std::function<Result(Args...)> innermost) : outermost_(std::move(innermost)) {}

  Result operator()(Args... args) const { return outermost_(args...); }

  template <class Layer>
  void wrap(const Layer& layer) {
    outermost_ = [layer, next = outermost_](Args... args) -> Result { return layer(next, args...); };
  }
  template <class Action>
  void before(const Action& action) {
    wrap([action](auto& next, Args... args) {
      action(args...);
      return next(args...);
    });
  }
  template <class Action>
  void after(const Action& action) {
    wrap([action](auto& next, Args... args) {
      next(args...);
      action(args...);
    });
  }

 private:
  std::function<Result(Args...)> outermost_;
};

using Address = void (*)();

// What the application gets for a name: an offered function, else the real library's.
extern Chain<Address(const std::string&)> lookups;
void offer(const std::string& name, Address address);
Address realFunction(const char* name);

// For the GetProcAddress functions. The first call installs what TEXCOORD_FAULT names.
Address lookUp(const char* name);
void start(Address (*realLookUp)(const char*));

// Ends the process with status 2.
[[noreturn]] void refuse(const std::string& reason);

// A symbol of the library that TEXCOORD_REAL_LIBRARY names, else of `usualLibrary`.
void* realSymbol(const char* usualLibrary, const char* name);

template <size_t Size>
struct Name {
  constexpr Name(const char (&literal)[Size]) { std::copy_n(literal, Size, text); }
  char text[Size]{};
};

template <Name FunctionName, class Signature>
struct Function;

template <Name FunctionName, class Result, class... Args>
struct Function<FunctionName, Result(Args...)> {
  static Result real(Args... args) { return beneath()(args...); }
  static Chain<Result(Args...)>& beneath() {
    static Chain<Result(Args...)> layers{&mesa};
    return layers;
  }
  static Result mesa(Args... args) {
    static const auto function = reinterpret_cast<Result (*)(Args...)>(realFunction(FunctionName.text));
    return function(args...);
  }
  static Chain<Result(Args...)>& hook() {
    [[maybe_unused]] static const bool once =
        (offer(FunctionName.text, reinterpret_cast<Address>(&entry)), true);
    return chain();
  }

 private:
  static Chain<Result(Args...)>& chain() {
    static Chain<Result(Args...)> layers{&real};
    return layers;
  }
  static Result entry(Args... args) { return chain()(args...); }
};

}  // namespace faulty

// HOOK(glEnd) is the chain that the application's glEnd runs. It ends in REAL(glEnd), which faults call too.
// BENEATH(glEnd) lies between that and the real library, for working around the library's own defects.
#define BENEATH(name) faulty::Function<#name, decltype(name)>::beneath()
#define UNMENDED(name) faulty::Function<#name, decltype(name)>::mesa
#define REAL(name) faulty::Function<#name, decltype(name)>::real
#define HOOK(name) faulty::Function<#name, decltype(name)>::hook()
