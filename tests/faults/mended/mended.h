// A conforming driver made out of Mesa. It keeps the current sets, display lists and Begin/End itself, and
// hands Mesa only whole primitives in which every vertex has every set. It lies beneath all faults.
#pragma once

#include "tests/faults/driver/fault.h"

// The chain between the faults and Mesa, for a function that the application must then call through it.
#define MEND(name) (HOOK(name), BENEATH(name))

namespace faulty::mended {

// Names of objects that the application does not know about start here.
inline constexpr GLuint kFirstOwnName = 1 << 20;

using Floats = std::array<GLfloat, 4>;
using HeldSets = std::array<Floats, kRealSets>;

// Runs the action when a command issued now would run. Mesa is compiling no list by then.
void step(const Action& action);
bool compiling();
// Runs the action now, and keeps what it calls out of any list.
void outsideList(const Action& action);
// Makes a function with no pointer arguments a step: `action` gets Mesa's function and the arguments.
template <class Hook, class Handler>
void asStep(Hook& hook, Handler action) {
  hook.wrap([=](auto& next, auto... args) { step([=, &next] { action(next, args...); }); });
}

HeldSets& heldSets();
// Gives Mesa the held sets.
void upload();
bool insidePrimitive();
// Lets an action make queries, even between the application's Begin and End.
void outsidePrimitive(const Action& action);
// Every drawing command runs through this, with its kind of primitive, and is issued with the kind given
// then.
using Issue = std::function<void(GLenum mode)>;
extern Chain<void(GLenum mode, const Issue&)> drawing;
// Makes Mesa work out afresh what it derives from the current values and the texture state.
void refreshState();
// Makes Mesa draw what it has batched.
void flush();

GLint integer(GLenum name);
// `address` is an offset if there is a buffer.
void copyFrom(GLuint buffer, const void* address, size_t offset, size_t size, void* output);
void arrayElement(GLint index);

void mendLists();
void mendPrimitives();
void mendArrays();
void mendDrawing();
void mendState();
void mendRasterPos();
void mendImages();

}  // namespace faulty::mended
