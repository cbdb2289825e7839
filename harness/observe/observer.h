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

// What an observer needs of the shaders, beside the Watch's vertex side.
struct Pipeline {
  // Vertex outputs are named like their inputs, except that the one watched set may also go to set 0.
  bool routeToSetZero = false;
  bool userOutputs = false;                                       // "set0" rather than gl_TexCoord[0]
  bool capture = false;                                           // gl_Position, then the watched sets
  std::string (*fragmentShader)(const Command& watch) = nullptr;  // without its #version
  int version = 110;                                              // of GLSL, at least
  int variant = 0;                                                // tells apart the pipelines of one observer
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

  virtual Pipeline pipelineOf(const Command& watch) const = 0;
  // The name of the Watch's variant where that needs a control of its own, else empty.
  virtual std::string_view variantName(const Command&) const { return {}; }
  // How failures word the variant, where the observer's own words would say too little.
  virtual std::string_view variantPhrase(const Command&) const { return {}; }

  void open(Workbench& bench, const Command& watch) const;
  void close(Workbench& bench, const Drawing& drawing) const;
  // A GLSL program that did not link gives Symptom::WrongState, and nothing else is judged.
  void judge(Judge& judge, const Drawing& drawing) const;
  Reader reader(const Mismatch& mismatch) const;

 private:
  // The pipeline is bound from before the first until after the second.
  virtual void start(Workbench& bench, const Command& watch) const = 0;
  virtual void finish(Workbench& bench, const Drawing& drawing) const = 0;
  virtual void judgeVertices(Judge& judge, const Drawing& drawing) const = 0;
  virtual Reader vertexReader(const Mismatch& mismatch) const = 0;
};

const VertexObserver& observerOf(const Command& watch);
// What the context lacks for a Watch, its stage included; empty if nothing.
std::string_view lackForWatch(const Command& watch, const Capabilities& capabilities);

// Whether the Watch's fields fit together.
inline bool understood(const Command& watch) { return observerOf(watch).understands(watch); }
// Whether the Watch's vertex side takes the drawing, and its observer can judge it.
bool canJudge(const Drawing& drawing);

// Reads more error flags than any implementation is known to have.
void drainErrors(Script& script);
// Selects `unit`, and leaves in Storage::Integers the texture bound there: a name up to kSelectorMark if it
// was the active unit already. Layers answer with a name of their own.
inline constexpr int kSelectorMark = 1001;
void probeSelector(Workbench& bench, int unit);

#define OBSERVER(name, function, ...) const VertexObserver& function();
#include "harness/program/observers.inc"
#undef OBSERVER

}  // namespace texcoord
