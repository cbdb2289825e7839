// Works around Mesa's own defects. On top of this every case passes, so a failure is due to the injected
// fault.
#include <atomic>
#include <mutex>

#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

// Mesa loses and mixes up values in the primitives that it compiles, so it never sees one here. A list is cut
// into real lists at Begin, End and the other steps below, which are made again at each call.
struct List {
  std::vector<Action> steps;
  std::vector<GLuint> pieces;
};

struct Compilation {
  GLuint name = 0;
  bool executes = false;
  bool inPrimitive = false;
  size_t executed = 0;  // steps; those of a primitive wait for its End, as no list can be opened before
  List list;
};

const PerContext<std::optional<Compilation>> compilation;

std::mutex listsMutex;

List& listCalled(GLuint name) {
  // Keyed by the share group.
  static std::map<std::weak_ptr<void>, std::map<GLuint, List>, std::owner_less<>> groups;
  const std::lock_guard lock(listsMutex);
  std::erase_if(groups, [](const auto& group) { return group.first.expired(); });
  return groups[context().lists][name];
}

void openPiece(Compilation& c) {
  static std::atomic<GLuint> lastName = 1 << 20;
  c.list.pieces.push_back(++lastName);
  UNMENDED(glNewList)
  (c.list.pieces.back(), c.executes && !c.inPrimitive ? GL_COMPILE_AND_EXECUTE : GL_COMPILE);
}

void closePiece(Compilation& c) {
  UNMENDED(glEndList)();
  c.list.steps.emplace_back([piece = c.list.pieces.back()] { UNMENDED(glCallList)(piece); });
  if (!c.inPrimitive) c.executed = c.list.steps.size();
}

void step(const Action& action, std::optional<bool> inPrimitiveAfter = {}) {
  if (!*compilation) return action();
  Compilation& c = **compilation;
  closePiece(c);
  c.list.steps.push_back(action);
  c.inPrimitive = inPrimitiveAfter.value_or(c.inPrimitive);
  while (c.executes && !c.inPrimitive && c.executed < c.list.steps.size()) c.list.steps[c.executed++]();
  openPiece(c);
}

void mendLists() {
  BENEATH(glNewList).wrap([](auto&, GLuint name, GLenum mode) {
    openPiece(compilation->emplace(Compilation{name, mode == GL_COMPILE_AND_EXECUTE}));
  });
  BENEATH(glEndList).wrap([](auto&) {
    Compilation c = *std::exchange(*compilation, std::nullopt);
    closePiece(c);
    for (const GLuint piece : std::exchange(listCalled(c.name), c.list).pieces) REAL(glDeleteLists)(piece, 1);
  });
  BENEATH(glCallList).wrap([](auto&, GLuint name) {
    step([name] {
      for (const Action& action : listCalled(name).steps) action();
    });
  });
  BENEATH(glBegin).wrap([](auto& next, GLenum mode) { step([&next, mode] { next(mode); }, true); });
  BENEATH(glEnd).wrap([](auto& next) { step(next, false); });
}

// Mesa restores only what it believes to have changed, so change something that nothing else uses.
void mendAttributeStack() {
  BENEATH(glPopAttrib).wrap([](auto& next) {
    step([&next] {
      GLfloat index = 0;
      REAL(glGetFloatv)(GL_CURRENT_INDEX, &index);
      REAL(glIndexf)(index + 1);
      REAL(glGetFloatv)(GL_CURRENT_INDEX, &index);
      next();
    });
  });
}

// Mesa keeps old components when a set's size changes back and forth.
void mendSizes() {
  BENEATH(glMultiTexCoord1f).wrap([](auto&, auto... given) { REAL(glMultiTexCoord4f)(given..., 0, 0, 1); });
  BENEATH(glMultiTexCoord2f).wrap([](auto&, auto... given) { REAL(glMultiTexCoord4f)(given..., 0, 1); });
  BENEATH(glMultiTexCoord3f).wrap([](auto&, auto... given) { REAL(glMultiTexCoord4f)(given..., 1); });
}

const Faults oddities{{"mended", "legal", "Mesa without its own defects.", [](const Scope&) {
                         mendSizes();
                         mendLists();
                         mendAttributeStack();
                       }}};

}  // namespace
}  // namespace faulty
