#include "tests/faults/driver/context.h"

#include <mutex>
#include <span>
#include <utility>

namespace faulty {
namespace {

constexpr int kDeepestCall = 64;
constexpr size_t kDeepestStack = 16;

std::mutex contextsMutex;
std::map<void*, std::shared_ptr<Context>> contexts;
thread_local std::shared_ptr<Context> bound;

std::shared_ptr<Context> find(void* handle) {
  const std::lock_guard lock(contextsMutex);
  const auto found = contexts.find(handle);
  return found == contexts.end() ? nullptr : found->second;
}

void replay(GLuint list) {
  Context& c = context();
  const auto found = c.lists->find(list);
  if (found == c.lists->end() || c.callDepth == kDeepestCall) return;
  ++c.callDepth;
  for (const Action& action : found->second) action();
  --c.callDepth;
}

// For commands that are errors between Begin and End.
void whenExecutedOutside(const std::function<void(Context&)>& action) {
  whenExecuted([action] {
    if (!context().primitive) action(context());
  });
}

void trackPrimitives() {
  HOOK(glBegin).after([](GLenum mode) {
    context().vertices = 0;
    if (context().listMode) context().compiledPrimitive = mode;
    whenExecutedOutside([mode](Context& c) { c.primitive = mode; });
  });
  HOOK(glEnd).after([] {
    context().compiledPrimitive.reset();
    whenExecuted([] { context().primitive.reset(); });
  });
}

void trackLists() {
  HOOK(glNewList).after([](GLuint name, GLenum mode) {
    if (!context().idle()) return;
    context().listName = name;
    context().listMode = mode;
  });
  HOOK(glEndList).after([] {
    Context& c = context();
    if (!c.listMode || c.primitive) return;
    (*c.lists)[c.listName] = std::exchange(c.recorded, {});
    c.listMode = 0;
    c.compiledPrimitive.reset();
  });
  HOOK(glDeleteLists).after([](GLuint first, GLsizei count) {
    auto& lists = *context().lists;
    lists.erase(lists.lower_bound(first), lists.lower_bound(first + count));
  });
  HOOK(glCallList).after([](GLuint list) { whenExecuted([list] { replay(list); }); });
  HOOK(glCallLists).wrap([](auto&, GLsizei count, GLenum type, const void* lists) {
    if (type != GL_INT && type != GL_UNSIGNED_INT) refuse("CallLists takes only ints here");
    for (const GLuint list : std::span(static_cast<const GLuint*>(lists), count)) HOOK(glCallList)(list);
  });
}

void trackAttributeStack() {
  HOOK(glPushAttrib).after([](GLbitfield mask) {
    whenExecutedOutside([mask](Context& c) {
      if (c.stack.size() < kDeepestStack) c.stack.push_back({mask, c, c.active});
    });
  });
  HOOK(glPopAttrib).after([] {
    whenExecutedOutside([](Context& c) {
      if (c.stack.empty()) return;
      if (c.stack.back().mask & GL_CURRENT_BIT) static_cast<Coordinates&>(c) = c.stack.back().coordinates;
      if (c.stack.back().mask & GL_TEXTURE_BIT) c.active = c.stack.back().active;
      c.stack.pop_back();
    });
  });
}

void trackSelectors() {
  HOOK(glActiveTexture).after([](GLenum unit) {
    whenExecutedOutside([index = unit - GL_TEXTURE0](Context& c) {
      if (std::cmp_less(index, c.selectableUnits)) c.active = index;
    });
  });
  HOOK(glClientActiveTexture).after([](GLenum unit) {
    if (unit - GL_TEXTURE0 < kRealSets) context().clientActive = unit - GL_TEXTURE0;
  });
  HOOK(glActiveTextureARB).wrap([](auto&, GLenum unit) { HOOK(glActiveTexture)(unit); });
  HOOK(glClientActiveTextureARB).wrap([](auto&, GLenum unit) { HOOK(glClientActiveTexture)(unit); });
}

// For the rarer commands that change which arrays are enabled.
template <class... Hooks>
void askForArraysAfter(Hooks&... hooks) {
  const auto ask = [](const auto&...) {
    GLint selected = GL_TEXTURE0;
    REAL(glGetIntegerv)(GL_CLIENT_ACTIVE_TEXTURE, &selected);
    for (int set = 0; set < kRealSets; ++set) {
      REAL(glClientActiveTexture)(GL_TEXTURE0 + set);
      context().arrays[set] = REAL(glIsEnabled)(GL_TEXTURE_COORD_ARRAY);
    }
    REAL(glClientActiveTexture)(selected);
  };
  (hooks.after(ask), ...);
}

void noteEnabled(GLenum name, bool on) {
  if (on) {
    context().enabled.insert(name);
  } else {
    context().enabled.erase(name);
  }
}

void trackEnables() {
  const auto array = [](bool on) {
    return [on](GLenum name) {
      noteEnabled(name, on);
      if (name == GL_TEXTURE_COORD_ARRAY) context().arrays[context().clientActive] = on;
    };
  };
  HOOK(glEnableClientState).after(array(true));
  HOOK(glDisableClientState).after(array(false));
  askForArraysAfter(HOOK(glBindVertexArray), HOOK(glInterleavedArrays), HOOK(glEnableClientStateIndexedEXT),
                    HOOK(glDisableClientStateIndexedEXT), HOOK(glEnableVertexArrayEXT),
                    HOOK(glDisableVertexArrayEXT), HOOK(glPopClientAttrib));
  const auto capability = [](bool on) {
    return [on](GLenum name) {
      noteEnabled(name, on);
      if (name == GL_VERTEX_PROGRAM_ARB) context().vertexProgram = on;
      if (name == GL_FRAGMENT_PROGRAM_ARB) context().fragmentProgram = on;
    };
  };
  HOOK(glEnable).after(capability(true));
  HOOK(glDisable).after(capability(false));
  HOOK(glUseProgram).after([](GLuint name) { context().program = name; });
  HOOK(glBindProgramPipeline).after([](GLuint name) { context().pipeline = name; });
  HOOK(glRenderMode).before([](GLenum mode) { context().renderMode = mode; });
  HOOK(glBeginTransformFeedback).after([](GLenum) { context().capturing = true; });
  HOOK(glEndTransformFeedback).after([] { context().capturing = false; });
}

}  // namespace

Context& context() {
  thread_local Context spare;
  return bound ? *bound : spare;
}

Chain<void(Context&)> creations{[](Context&) {}};

void addContext(void* handle, void* sharedHandle, bool es) {
  if (!handle) return;
  const auto shared = find(sharedHandle);
  const auto added = std::make_shared<Context>();
  added->es = es;
  added->lists = shared ? shared->lists : std::make_shared<std::map<GLuint, std::vector<Action>>>();
  creations(*added);
  const std::lock_guard lock(contextsMutex);
  contexts[handle] = added;
}

void removeContext(void* handle) {
  const std::lock_guard lock(contextsMutex);
  contexts.erase(handle);
}

Chain<bool(Context*, const std::function<bool()>&)> bindings{
    [](Context*, const std::function<bool()>& bind) { return bind(); }};

bool bindContext(void* handle, const std::function<bool()>& bindReal) {
  const auto next = find(handle);
  const bool worked = bindings(next.get(), [&] {
    if (!bindReal()) return false;
    bound = next;
    if (next && !next->used && !next->es) {
      REAL(glGetIntegerv)(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, &next->selectableUnits);
      REAL(glGetError)();  // old versions lack that query
    }
    return true;
  });
  if (worked && next) next->used = true;
  return worked;
}

void whenExecuted(const Action& action) {
  Context& c = context();
  if (c.listMode) c.recorded.push_back(action);
  if (c.listMode != GL_COMPILE) action();
}

void raiseError(GLenum error) {
  if (context().error == GL_NO_ERROR) context().error = error;
}

void trackState() {
  trackPrimitives();
  trackLists();
  trackAttributeStack();
  trackSelectors();
  trackEnables();
  HOOK(glGetError).wrap([](auto& next) {
    const GLenum real = next();
    if (context().primitive) return real;
    const GLenum ours = std::exchange(context().error, GL_NO_ERROR);
    return real != GL_NO_ERROR ? real : ours;
  });
}

}  // namespace faulty
