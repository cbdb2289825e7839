// A way of seeing what vertices carry. Its set-up is part of the script, and so of any reproducer.
#pragma once

#include <map>
#include <string>

#include "harness/observe/judge.h"
#include "harness/script/script.h"

namespace texcoord {

// What set-up works with. GL objects are made once in each context.
class Workbench {
 public:
  Workbench(Script& script, const Capabilities& capabilities) : script(script), capabilities(capabilities) {}

  // The slot in Storage::Names of an object; `create` is called with it the first time.
  template <typename Create>
  int object(const char* kind, std::array<int, 4> key, Create create) {
    const auto [entry, isNew] = slots_.try_emplace({context, key, kind}, static_cast<int>(slots_.size()));
    if (isNew) create(entry->second);
    return entry->second;
  }
  // The same for the many objects that come from a glGen function.
  int generated(Function& generate, std::array<int, 4> key = {}) {
    return object(generate.name, key, [&](int slot) { script(generate, 1, place(Storage::Names, slot)); });
  }
  int objects() const { return static_cast<int>(slots_.size()); }
  void activeTexture(int unit);

  Script& script;
  const Capabilities& capabilities;
  int context = 0;
  int activeUnit = 0;  // set-up leaves this one active

 private:
  std::map<std::tuple<int, std::array<int, 4>, std::string_view>, int> slots_;
};

// How a reproducer repeats one reading: statements that fill `double seen[4]`, and functions they call.
struct Reader {
  std::string helpers;
  std::string statements;
};

class VertexObserver {
 public:
  virtual ~VertexObserver() = default;

  // What the context lacks for this Watch; empty if nothing.
  virtual std::string_view lacks(const Command& watch, const Capabilities& capabilities) const = 0;
  // Whether the Watch's fields mean something to this observer.
  virtual bool understands(const Command& watch) const = 0;
  // Whether it can judge this drawing without blaming a correct driver.
  virtual bool accepts(const Drawing& drawing) const = 0;

  virtual void open(Workbench& bench, const Command& watch) const = 0;
  virtual void close(Workbench& bench, const Drawing& drawing) const = 0;
  virtual void judge(Judge& judge, const Drawing& drawing) const = 0;
  virtual Reader reader(const Mismatch& mismatch) const = 0;

  // The name of the Watch's variant where that needs a control of its own, else empty.
  virtual std::string_view variantName(const Command&) const { return {}; }
  // A Watch for each combination of stage and variant that has a control.
  virtual std::vector<Command> controls() const = 0;
};

const VertexObserver& observerOf(const Command& watch);
// What the context lacks for a Watch, its stage included; empty if nothing.
std::string_view lackForWatch(const Command& watch, const Capabilities& capabilities);

#define OBSERVER(name, function, ...) const VertexObserver& function();
#include "harness/program/observers.inc"
#undef OBSERVER

// How many vertices a shape needs: 1, 2, or 3 for anything larger.
int dimensionOf(GLenum primitive);

}  // namespace texcoord
