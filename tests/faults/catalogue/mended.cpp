// Works around most of Mesa's own defects, so that the cases they fail can show an injected fault too.
#include <atomic>
#include <mutex>

#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

constexpr GLuint kFirstOwnName = 1 << 20;

// Mesa loses and mixes up values in the primitives that it compiles, so it never sees one here. A list is cut
// into real lists at Begin, End and the other steps below, which are made again at each call.
struct List {
  std::vector<Action> steps;
  std::vector<GLuint> pieces;
  std::optional<bool> endsInPrimitive;  // unset if it has neither Begin nor End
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
  static std::atomic<GLuint> lastName = kFirstOwnName;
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
  if (inPrimitiveAfter) c.list.endsInPrimitive = c.inPrimitive = *inPrimitiveAfter;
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
    step(
        [name] {
          for (const Action& action : listCalled(name).steps) action();
        },
        listCalled(name).endsInPrimitive);
  });
  BENEATH(glBegin).wrap([](auto& next, GLenum mode) { step([&next, mode] { next(mode); }, true); });
  BENEATH(glEnd).wrap([](auto& next) { step(next, false); });
  // Mesa raises a bad packed type's error while compiling, and records nothing.
  BENEATH(glMultiTexCoordP4ui).wrap([](auto& next, auto... args) {
    step([&next, args...] { next(args...); });
  });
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

// Mesa's indexed queries know neither the sets nor their raster copies.
void mendIndexedQueries() {
  BENEATH(glGetFloatIndexedvEXT).wrap([](auto& next, GLenum name, GLuint set, GLfloat* output) {
    if (!isCoordinates(name) || !context().idle()) return next(name, set, output);
    REAL(glActiveTexture)(GL_TEXTURE0 + set);
    REAL(glGetFloatv)(name, output);
    REAL(glActiveTexture)(GL_TEXTURE0 + context().active);
  });
}

// Mesa does not texture images from the raster copies. The suite's are solid white, so a rectangle stands in.
void drawImage(GLsizei width, GLsizei height) {
  std::array<GLfloat, 4> at{};
  std::array<GLfloat, 4> view{};
  REAL(glGetFloatv)(GL_CURRENT_RASTER_POSITION, at.data());
  REAL(glGetFloatv)(GL_VIEWPORT, view.data());
  REAL(glPushAttrib)(GL_CURRENT_BIT);
  for (int set = 0; set < kRealSets; ++set) {
    std::array<GLfloat, 4> raster{};
    REAL(glGetFloatIndexedvEXT)(GL_CURRENT_RASTER_TEXTURE_COORDS, set, raster.data());
    REAL(glMultiTexCoord4fv)(GL_TEXTURE0 + set, raster.data());
  }
  const auto device = [&](int axis, int offset) {
    return (std::floor(at[axis]) + offset) * 2 / view[2 + axis] - 1;
  };
  REAL(glRectf)(device(0, 0), device(1, 0), device(0, width), device(1, height));
  REAL(glPopAttrib)();
}

void mendImages() {
  HOOK(glBitmap).wrap([](auto&, GLsizei width, GLsizei height, auto...) { drawImage(width, height); });
  HOOK(glDrawPixels).wrap([](auto&, GLsizei width, GLsizei height, auto...) { drawImage(width, height); });
}

// Mesa's evaluators spoil set 0 for the rest of the primitive.
void mendEvaluators() {
  afterEmit(Emit::Evaluated, [] {
    if (!context().fromArray[0]) store(0, Vec4(context().current[0]));
  });
}

// Mesa applies texgen and the matrix only to sets that fragments use, and feedback does not count as a use.
void mendFeedback() {
  HOOK(glRenderMode).before([programLoaded = PerContext<bool>()](GLenum mode) {
    if (context().fragmentProgram) return;
    if (mode != GL_FEEDBACK) return REAL(glDisable)(GL_FRAGMENT_PROGRAM_ARB);
    static const std::string kUse = "!!ARBfp1.0 MOV result.color, fragment.texcoord[0]; END";
    REAL(glBindProgramARB)(GL_FRAGMENT_PROGRAM_ARB, kFirstOwnName);
    if (!std::exchange(*programLoaded, true)) REAL(glProgramStringARB)
    (GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, kUse.size(), kUse.data());
    REAL(glEnable)(GL_FRAGMENT_PROGRAM_ARB);
  });
}

// llvmpipe can drop a primitive that a set joins late, and Mesa forgets a change made under another program.
void holdNothingBack(const Scope&) {
  HOOK(glBegin).after([](GLenum) {
    for (int set = 0; set < kRealSets && !context().listMode; ++set) store(set, context().current[set]);
  });
  HOOK(glUseProgram).after([](GLuint) {
    GLfloat index = 0;
    REAL(glGetFloatv)(GL_CURRENT_INDEX, &index);
    for (int set = 0; set < kRealSets; ++set) {
      const Vec4 held = context().current[set];
      store(set, {held[0] + 1, 0, 0, 1});
      REAL(glGetFloatv)(GL_CURRENT_INDEX, &index);
      store(set, held);
    }
  });
}

const Faults oddities{
    {"eager", "legal", "Uploads every set at once, which mends two more defects, slowly.", holdNothingBack},
    {"mended", "legal", "Mesa without most of its own defects.", [](const Scope&) {
       mendSizes();
       mendLists();
       mendAttributeStack();
       mendIndexedQueries();
       mendImages();
       mendEvaluators();
       mendFeedback();
     }}};

}  // namespace
}  // namespace faulty
