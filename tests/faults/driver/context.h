// The wrapper's copy of each context's state. Asking the real driver would flush it, and is illegal between
// Begin and End.
#pragma once

#include <any>
#include <array>
#include <bitset>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "tests/faults/driver/hooks.h"

namespace faulty {

inline constexpr int kRealSets = 8;
inline constexpr int kMostSets = 32;

using Vec4 = std::array<double, 4>;
using Sets = std::array<Vec4, kMostSets>;
using Action = std::function<void()>;

inline constexpr Vec4 kInitial{0, 0, 0, 1};
inline constexpr Sets kInitialSets = [] {
  Sets sets{};
  sets.fill(kInitial);
  return sets;
}();

struct Coordinates {
  Sets current = kInitialSets;
  Sets raster = kInitialSets;        // as copied from `current`, before any transformation
  std::bitset<kMostSets> fromArray;  // ArrayElement wrote these last, so `current` does not hold them
};

struct Pushed {
  GLbitfield mask;
  Coordinates coordinates;
  int active;
};

struct Context : Coordinates, std::enable_shared_from_this<Context> {
  bool es = false;
  bool used = false;  // has been current
  int selectableUnits = kRealSets;
  int active = 0;
  int clientActive = 0;
  std::bitset<kMostSets> arrays;
  std::vector<Pushed> stack;
  GLenum error = GL_NO_ERROR;

  std::optional<GLenum> primitive;          // being executed
  std::optional<GLenum> compiledPrimitive;  // being compiled
  int vertices = 0;                         // issued since the last Begin

  GLenum listMode = 0;
  GLuint listName = 0;
  std::vector<Action> recorded;
  std::shared_ptr<std::map<GLuint, std::vector<Action>>> lists;  // one for each share group
  int callDepth = 0;

  GLenum renderMode = GL_RENDER;
  GLuint program = 0;
  GLuint pipeline = 0;
  bool vertexProgram = false;
  bool fragmentProgram = false;
  bool capturing = false;
  std::set<GLenum> enabled;  // by Enable and EnableClientState, whether issued or compiled

  std::map<int, std::any> faultState;

  bool inPrimitive() const { return primitive || compiledPrimitive; }
  // Any command may be sent to the real driver now, and runs at once.
  bool idle() const { return !primitive && !listMode; }
  bool shaded() const { return program || pipeline || vertexProgram || fragmentProgram; }
  bool fixedFunctionPixels() const { return renderMode == GL_RENDER && !shaded(); }
};

// The calling thread's current context, or a spare one.
Context& context();

void addContext(void* handle, void* sharedHandle, bool es);
// Runs with each new context, before it is current.
extern Chain<void(Context&)> creations;
void removeContext(void* handle);
// Runs with the context to bind, or null, and the call that binds the real one. Returns whether that worked.
extern Chain<bool(Context*, const std::function<bool()>&)> bindings;
bool bindContext(void* handle, const std::function<bool()>& bindReal);

// Runs the action when a command issued now would run: at once, from the list being compiled, or both.
void whenExecuted(const Action& action);

void raiseError(GLenum error);

inline int nextStateId = 0;

// State of one fault, kept separately in each context.
template <class State>
class PerContext {
 public:
  State& operator*() const {
    std::any& slot = context().faultState[id_];
    return slot.has_value() ? std::any_cast<State&>(slot) : slot.emplace<State>();
  }
  State* operator->() const { return &**this; }

 private:
  int id_ = nextStateId++;
};

void trackState();

}  // namespace faulty
