// The attribute stack, queries, and state that Mesa fails to bring up to date.
#include "tests/faults/mended/mended.h"

namespace faulty::mended {
namespace {

// Mesa looks again only at the groups of state that it believes to have changed.
void touchCurrentValues() {
  Floats normal{};
  Floats unused{};
  UNMENDED(glGetFloatv)(GL_CURRENT_NORMAL, normal.data());
  for (const GLfloat x : {normal[0] + 1, normal[0]}) {
    UNMENDED(glNormal3f)(x, normal[1], normal[2]);
    UNMENDED(glGetFloatv)(GL_CURRENT_NORMAL, unused.data());
  }
}

void touchTextureState() {
  GLint active = 0;
  GLint mode = 0;
  UNMENDED(glGetIntegerv)(GL_ACTIVE_TEXTURE, &active);
  UNMENDED(glActiveTexture)(GL_TEXTURE0);
  UNMENDED(glGetTexEnviv)(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, &mode);
  for (const GLint each : {mode == GL_DECAL ? GL_REPLACE : GL_DECAL, mode})
    UNMENDED(glTexEnvi)(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, each);
  UNMENDED(glActiveTexture)(active);
}

void touchMatrices() {
  for (const GLenum mode : {GL_TEXTURE0, GL_MODELVIEW}) {
    UNMENDED(glMatrixPushEXT)(mode);
    UNMENDED(glMatrixTranslatefEXT)(mode, 1, 0, 0);
    UNMENDED(glMatrixPopEXT)(mode);
  }
}

// One capability of each further group.
void touchEnables() {
  for (const GLenum name :
       {GL_AUTO_NORMAL, GL_NORMALIZE, GL_LIGHT7, GL_CULL_FACE, GL_POINT_SMOOTH, GL_LINE_SMOOTH, GL_FOG}) {
    const bool on = UNMENDED(glIsEnabled)(name);
    for (const bool each : {!on, on}) each ? UNMENDED(glEnable)(name) : UNMENDED(glDisable)(name);
  }
}

void mendAttributeStack() {
  constexpr size_t kDeepestStack = 16;
  const PerContext<std::vector<std::optional<HeldSets>>> stack;
  asStep(MEND(glPushAttrib), [=](auto& real, GLbitfield mask) {
    if (insidePrimitive() || stack->size() == kDeepestStack) return real(mask);  // an error
    touchCurrentValues();
    real(mask);
    stack->push_back(mask & GL_CURRENT_BIT ? std::optional(heldSets()) : std::nullopt);
  });
  asStep(MEND(glPopAttrib), [=](auto& real) {
    if (insidePrimitive() || stack->empty()) return real();  // an error
    refreshState();
    real();
    heldSets() = stack->back().value_or(heldSets());
    stack->pop_back();
    // Mesa may restore the active unit, and go on changing another unit's matrix.
    if (integer(GL_MATRIX_MODE) == GL_TEXTURE) UNMENDED(glMatrixMode)(GL_TEXTURE);
    // A pop makes Mesa forget what else has changed since the push before.
    if (!stack->empty()) touchEnables();
    upload();
  });
}

// Mesa's indexed queries know neither the sets nor their raster copies.
void mendIndexedQueries() {
  BENEATH(glGetFloatIndexedvEXT).wrap([](auto& next, GLenum name, GLuint set, GLfloat* output) {
    if (!isCoordinates(name) || insidePrimitive()) return next(name, set, output);
    outsideList([&] {
      GLint active = 0;
      UNMENDED(glGetIntegerv)(GL_ACTIVE_TEXTURE, &active);
      UNMENDED(glActiveTexture)(GL_TEXTURE0 + set);
      UNMENDED(glGetFloatv)(name, output);
      UNMENDED(glActiveTexture)(active);
    });
  });
}

// Mesa applies texgen and the matrix only to sets that fragments use, and feedback does not count as a use.
void mendFeedback() {
  HOOK(glRenderMode).before([programLoaded = PerContext<bool>()](GLenum mode) {
    if (context().fragmentProgram) return;
    if (mode != GL_FEEDBACK) return REAL(glDisable)(GL_FRAGMENT_PROGRAM_ARB);
    static const std::string kUse = "!!ARBfp1.0 MOV result.color, fragment.texcoord[0]; END";
    REAL(glBindProgramARB)(GL_FRAGMENT_PROGRAM_ARB, kFirstOwnName);
    if (!std::exchange(*programLoaded, true)) {
      const auto load = REAL(glProgramStringARB);
      load(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, kUse.size(), kUse.data());
    }
    REAL(glEnable)(GL_FRAGMENT_PROGRAM_ARB);
  });
}

// In ES, Mesa accepts as many units as shaders would have.
void mendUnitLimit() {
  MEND(glActiveTexture).wrap([](auto& next, GLenum unit) {
    next(context().es && unit - GL_TEXTURE0 >= kRealSets ? 0 : unit);
  });
}

}  // namespace

// Mesa misses what changed under another program, and the matrix of a unit without a texture.
void refreshState() {
  touchCurrentValues();
  touchTextureState();
  if (context().shaded()) touchMatrices();
}

void mendState() {
  mendAttributeStack();
  mendIndexedQueries();
  mendFeedback();
  mendUnitLimit();
  // In ES, Mesa sets the texgen mode of s alone, and nothing can set the others. A driver may lack this.
  droppedExtensions.insert("GL_OES_texture_cube_map");
}

}  // namespace faulty::mended
