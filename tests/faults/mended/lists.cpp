// A list is a series of steps. Commands that are not mended go into real lists, the pieces, between them.
#include <atomic>
#include <mutex>

#include "tests/faults/mended/mended.h"

namespace faulty::mended {
namespace {

struct List {
  std::vector<Action> steps;
  std::vector<GLuint> pieces;
};

struct Compilation {
  GLuint name;
  GLenum mode;
  List list;
  bool pieceIsOpen = false;
};

// Empty while a step runs, so that what the step calls is not recorded again.
const PerContext<std::optional<Compilation>> compilation;

List& listCalled(GLuint name) {
  static std::mutex mutex;
  // Keyed by the share group.
  static std::map<std::weak_ptr<void>, std::map<GLuint, List>, std::owner_less<>> groups;
  const std::lock_guard lock(mutex);
  std::erase_if(groups, [](const auto& group) { return group.first.expired(); });
  return groups[context().lists][name];
}

void replace(GLuint name, List list) {
  for (const GLuint piece : std::exchange(listCalled(name), std::move(list)).pieces)
    UNMENDED(glDeleteLists)(piece, 1);
}

void openPiece(Compilation& c) {
  static std::atomic<GLuint> lastName = kFirstOwnName;
  if (c.pieceIsOpen || insidePrimitive()) return;
  UNMENDED(glNewList)(c.list.pieces.emplace_back(++lastName), c.mode);
  c.pieceIsOpen = true;
}

void closePiece(Compilation& c) {
  if (!std::exchange(c.pieceIsOpen, false)) return;
  UNMENDED(glEndList)();
  c.list.steps.emplace_back([piece = c.list.pieces.back()] { UNMENDED(glCallList)(piece); });
}

void call(GLuint name) {
  constexpr int kDeepestCall = 64;
  thread_local int depth = 0;
  if (depth == kDeepestCall) return;
  ++depth;
  for (const Action& action : listCalled(name).steps) action();
  --depth;
}

}  // namespace

bool compiling() { return compilation->has_value(); }

void outsideList(const Action& action) {
  std::optional<Compilation> suspended = std::exchange(*compilation, std::nullopt);
  if (suspended) closePiece(*suspended);
  action();
  if (suspended) openPiece(*suspended);
  *compilation = std::move(suspended);
}

void step(const Action& action) {
  std::optional<Compilation>& c = *compilation;
  if (!c) return action();
  // Only attributes can lie between the vertices of a primitive, so a long one needs no more pieces.
  if (c->mode != GL_COMPILE || !context().compiledPrimitive || context().vertices == 0) closePiece(*c);
  c->list.steps.push_back(action);
  c->mode == GL_COMPILE ? openPiece(*c) : outsideList(action);
}

void mendLists() {
  MEND(glNewList).wrap([](auto& next, GLuint name, GLenum mode) {
    if (compiling() || insidePrimitive()) return next(name, mode);  // an error
    openPiece(compilation->emplace(Compilation{name, mode}));
  });
  MEND(glEndList).wrap([](auto& next) {
    if (!compiling() || insidePrimitive()) return next();  // an error
    Compilation c = *std::exchange(*compilation, std::nullopt);
    closePiece(c);
    replace(c.name, std::move(c.list));
  });
  MEND(glDeleteLists).before([](GLuint first, GLsizei count) {
    for (GLsizei i = 0; i < count; ++i) replace(first + i, {});
  });
  asStep(MEND(glCallList), [](auto&, GLuint name) { call(name); });
  // Mesa raises a bad packed type's error while compiling, and records nothing.
  asStep(BENEATH(glMultiTexCoordP4ui), [](auto& real, auto... args) { real(args...); });
}

}  // namespace faulty::mended
