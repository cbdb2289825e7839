// Drivers that lack a piece which concerns no coordinate. The suite must see past each.
#include "tests/faults/catalogue/sampling.h"

namespace faulty {
namespace {

// Runs `before` and `after` around each draw of points that is executed at once.
void aroundPoints(const Action& before, const Action& after) {
  const PerContext<bool> open;
  HOOK(glBegin).before([=](GLenum primitive) {
    if (primitive != GL_POINTS || !context().idle()) return;
    *open = true;
    before();
  });
  // A list may hold the End.
  const auto close = [=](const auto&...) {
    if (context().idle() && std::exchange(*open, false)) after();
  };
  HOOK(glEnd).after(close);
  HOOK(glCallList).after(close);
  HOOK(glEndList).after(close);
  HOOK(glDrawArrays).wrap([=](auto& next, GLenum primitive, GLint first, GLsizei count) {
    const bool points = primitive == GL_POINTS && context().idle();
    if (points) before();
    next(primitive, first, count);
    if (points) after();
  });
}

void forEachRealUnit(const std::function<void(int)>& action) {
  for (int unit = 0; unit < kRealSets; ++unit) {
    REAL(glActiveTexture)(GL_TEXTURE0 + unit);
    action(unit);
  }
  REAL(glActiveTexture)(GL_TEXTURE0 + context().active);
}

void untexturedPoints(const Scope&) {
  const auto enabled = trackEnabled(GL_TEXTURE_2D);
  const auto apply = [=](void (*change)(GLenum)) {
    return [=] {
      if (enabled->none()) return;
      forEachRealUnit([=](int unit) {
        if ((*enabled)[unit]) change(GL_TEXTURE_2D);
      });
    };
  };
  aroundPoints(apply(REAL(glDisable)), apply(REAL(glEnable)));
}

void pointsAreSprites(const Scope&) {
  const auto apply = [](bool on) {
    return [=] {
      if (context().renderMode != GL_RENDER || context().capturing) return;
      forEachRealUnit([=](int) { REAL(glTexEnvi)(GL_POINT_SPRITE, GL_COORD_REPLACE, on); });
      (on ? REAL(glEnable) : REAL(glDisable))(GL_POINT_SPRITE);
    };
  };
  aroundPoints(apply(true), apply(false));
}

const Faults gaps{
    {"units-stop-at-sets", "broken", "ActiveTexture refuses the image units past the last set.",
     [](const Scope&) {
       HOOK(glActiveTexture).wrap([](auto& next, GLenum unit) {
         next(unit - GL_TEXTURE0 < kRealSets ? unit : 0);
       });
     }},
    {"points-untextured", "broken", "Points ignore 2D textures.", untexturedPoints},
    {"points-are-sprites", "broken", "Every point is a sprite, on every set.", pointsAreSprites},
    {"point-size-ignored", "broken", "Under a shader, points are one pixel wide.",
     [](const Scope&) {
       HOOK(glPointSize).wrap([](auto& next, GLfloat size) { next(context().shaded() ? 1 : size); });
     }},
    {"framebuffers-incomplete", "broken", "No renderbuffer gets storage.",
     [](const Scope&) { HOOK(glRenderbufferStorage).wrap([](auto&, auto...) {}); }},
    {"draws-nothing", "broken", "Every fragment is discarded.",
     [](const Scope&) {
       HOOK(glClear).after([](GLbitfield) {
         REAL(glEnable)(GL_ALPHA_TEST);
         REAL(glAlphaFunc)(GL_NEVER, 0);
       });
     }},
    {"version-is-no-number", "broken", "GL_VERSION is a word.",
     [](const Scope&) {
       HOOK(glGetString).wrap([](auto& next, GLenum name) {
         return name == GL_VERSION ? reinterpret_cast<const GLubyte*>("banana") : next(name);
       });
     }},
};

}  // namespace
}  // namespace faulty
