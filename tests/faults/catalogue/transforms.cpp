// Texture matrix commands and texgen: MAT, GEN, and their part in DL and ATT.
#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

PerContext<bool> watchTextureMode() {
  const PerContext<bool> textureMode;
  HOOK(glMatrixMode).after([=](GLenum mode) { *textureMode = mode == GL_TEXTURE; });
  return textureMode;
}

void ignoreEnable(GLenum ignored) {
  HOOK(glEnable).wrap([=](auto& next, GLenum name) {
    if (name != ignored) next(name);
  });
}

void generateInstead(GLint wanted, GLint given) {
  HOOK(glTexGeni).wrap([=](auto& next, GLenum component, GLenum name, GLint mode) {
    next(component, name, mode == wanted ? given : mode);
  });
}

const Faults transformsFaults{
    {"matrix-mode-latches-unit", "MAT-1",
     "Translate moves the matrix of the unit that was active at MatrixMode.",
     [](const Scope&) {
       const PerContext<int> latched;
       HOOK(glMatrixMode).after([=](GLenum) { *latched = context().active; });
       HOOK(glTranslatef).wrap([=](auto& next, auto... offset) {
         REAL(glActiveTexture)(GL_TEXTURE0 + *latched);
         next(offset...);
         REAL(glActiveTexture)(GL_TEXTURE0 + context().active);
       });
     }},
    {"multiply-loads", "MAT-1", "MultTransposeMatrixf replaces the matrix.",
     [](const Scope&) {
       HOOK(glMultTransposeMatrixf).wrap([](auto&, const GLfloat* rows) {
         REAL(glLoadTransposeMatrixf)(rows);
       });
     }},
    {"scale-spares-r", "PIX-2", "Scale leaves r as it is.",
     [](const Scope&) {
       HOOK(glScalef).wrap([](auto& next, GLfloat s, GLfloat t, GLfloat) { next(s, t, 1); });
     }},
    {"pop-matrix-forgets", "MAT-2", "PopMatrix leaves the identity as the texture matrix.",
     [](const Scope&) {
       HOOK(glPopMatrix).after([textureMode = watchTextureMode()] {
         if (*textureMode) REAL(glLoadIdentity)();
       });
     }},
    {"direct-matrix-follows-active", "MAT-3",
     "MatrixLoadfEXT reaches the active unit, not the one that it names.",
     [](const Scope&) {
       HOOK(glMatrixLoadfEXT).wrap([](auto& next, GLenum, const GLfloat* columns) {
         next(GL_TEXTURE, columns);
       });
     }},
    {"matrix-not-recorded", "DL-6", "MultMatrixf is missing from the compile table.",
     [](const Scope&) {
       HOOK(glMultMatrixf).wrap([](auto& next, const GLfloat* columns) {
         if (!context().listMode) next(columns);
       });
     }},
    {"pop-stops-texgen", "ATT-4", "A pop leaves texgen of s off on the last unit.",
     [](const Scope&) {
       HOOK(glPopAttrib).after([] {
         if (context().idle()) REAL(glDisableIndexedEXT)(GL_TEXTURE_GEN_S, kRealSets - 1);
       });
     }},
    {"pop-resets-matrix", "ATT-4", "A pop leaves the identity as the last unit's matrix.",
     [](const Scope&) {
       HOOK(glPopAttrib).after([] {
         if (context().idle()) REAL(glMatrixLoadIdentityEXT)(GL_TEXTURE0 + kRealSets - 1);
       });
     }},
    {"eye-plane-as-given", "GEN-1", "An eye plane is not multiplied by the inverse of the modelview matrix.",
     [](const Scope&) {
       HOOK(glTexGenfv).wrap([](auto& next, auto... arguments) {
         REAL(glMatrixPushEXT)(GL_MODELVIEW);
         REAL(glMatrixLoadIdentityEXT)(GL_MODELVIEW);
         next(arguments...);
         REAL(glMatrixPopEXT)(GL_MODELVIEW);
       });
     }},
    {"raster-skips-eye-linear", "GEN-1", "RasterPos leaves out EYE_LINEAR texgen of s.",
     [](const Scope&) {
       HOOK(glRasterPos2f).wrap([](auto& next, auto... position) {
         GLint mode = 0;
         if (context().idle()) REAL(glGetMultiTexGenivEXT)(GL_TEXTURE0, GL_S, GL_TEXTURE_GEN_MODE, &mode);
         mode == GL_EYE_LINEAR ? without(GL_TEXTURE_GEN_S, 0, [&] { next(position...); }) : next(position...);
       });
     }},
    {"pop-keeps-unit", "ATT-4", "PopAttrib leaves the active unit.",
     [](const Scope&) {
       HOOK(glPopAttrib).wrap([](auto& next) {
         if (context().listMode) return next();
         GLint unit = 0;
         REAL(glGetIntegerv)(GL_ACTIVE_TEXTURE, &unit);
         next();
         HOOK(glActiveTexture)(unit);
       });
     }},
    {"sphere-map-is-reflection", "GEN-2", "SPHERE_MAP gives the reflection vector itself.",
     [](const Scope&) { generateInstead(GL_SPHERE_MAP, GL_REFLECTION_MAP); }},
    {"reflection-is-normal", "GEN-2", "REFLECTION_MAP gives the normal.",
     [](const Scope&) { generateInstead(GL_REFLECTION_MAP, GL_NORMAL_MAP); }},
    {"texgen-never-normalises", "GEN-2", "Texgen takes the normal before NORMALIZE.",
     [](const Scope&) { ignoreEnable(GL_NORMALIZE); }},
    {"texgen-misses-auto-normal", "GEN-3", "Texgen takes the current normal in spite of AUTO_NORMAL.",
     [](const Scope&) { ignoreEnable(GL_AUTO_NORMAL); }},
    {"texgen-never-rescales", "GEN-3", "Texgen takes the normal before RESCALE_NORMAL.",
     [](const Scope&) { ignoreEnable(GL_RESCALE_NORMAL); }},
};

}  // namespace
}  // namespace faulty
