// Faults that only fixed-function pixels show: PIX.
#include <numeric>

#include "tests/faults/catalogue/sampling.h"

namespace faulty {
namespace {

// Runs before each primitive or array draw that goes to the framebuffer through fixed function.
void beforeDrawing(const Action& action) {
  const auto guarded = [=](const auto&...) {
    if (context().idle() && context().fixedFunctionPixels()) action();
  };
  HOOK(glBegin).before(guarded);
  HOOK(glDrawArrays).before(guarded);
}

void alterTextureMatrix(const Scope& s, void (*change)(std::array<GLfloat, 16>&)) {
  HOOK(glLoadMatrixf).wrap([=](auto& next, const GLfloat* given) {
    std::array<GLfloat, 16> matrix{};
    std::copy_n(given, matrix.size(), matrix.begin());
    GLint mode = 0;
    REAL(glGetIntegerv)(GL_MATRIX_MODE, &mode);
    if (mode == GL_TEXTURE && s.covers(context().active)) change(matrix);
    next(matrix.data());
  });
}

// Multiplying all four by clip w cancels the rasteriser's perspective correction.
void interpolateLinearly(const Scope& s) {
  const PerContext<Vec4> bottomRow;
  const PerContext<double> clipW;
  beforeDrawing([=] {
    std::array<GLfloat, 16> view{};
    std::array<GLfloat, 16> projection{};
    REAL(glGetFloatv)(GL_MODELVIEW_MATRIX, view.data());
    REAL(glGetFloatv)(GL_PROJECTION_MATRIX, projection.data());
    *bottomRow = {};
    for (int i = 0; i < 16; ++i) (*bottomRow)[i / 4] += projection[i % 4 * 4 + 3] * view[i];
  });
  whenSampling(s, GL_TEXTURE_2D, [=](Vec4& v, int) {
    for (double& component : v) component *= *clipW;
  });
  emits.before([=](const Emit& emit) {
    *clipW = emit.kind == Emit::Vertex
                 ? std::inner_product(emit.position.begin(), emit.position.end(), bottomRow->begin(), 0.0)
                 : 1;
  });
}

const Faults pixelsFaults{
    {"unit-samples-wrong-set:set=7", "PIX-1", "The highest unit samples with set 0.",
     [](const Scope& s) { whenSampling(s, GL_TEXTURE_2D, [](Vec4& v, int) { v = context().current[0]; }); }},
    {"units-packed-together:set=2", "PIX-1", "With several units enabled, unit 2 samples with set 1.",
     [](const Scope& s) {
       const PerContext<bool> several;
       beforeDrawing([=] { *several = REAL(glIsEnabledIndexedEXT)(GL_TEXTURE_2D, 1); });
       whenSampling(s, GL_TEXTURE_2D, [=](Vec4& v, int) { v = *several ? context().current[1] : v; });
     }},
    {"units-past-limit-texture", "PIX-1", "Four units are claimed, and eight texture.",
     [](const Scope&) { limits[GL_MAX_TEXTURE_UNITS] = 4; }},
    {"issued-without-texturing:set=1", "SET-7", "A value written while texturing was off does not texture.",
     [](const Scope& s) {
       const PerContext<Vec4> atEnable;
       HOOK(glEnable).after([=](GLenum name) {
         if (name == GL_TEXTURE_2D && s.covers(context().active)) *atEnable = context().current[*s.set];
       });
       whenSampling(s, GL_TEXTURE_2D, [=](Vec4& v, int) { v = v == *atEnable ? kInitial : v; });
     }},
    {"sampled-imprecise:set=3:n=8", "NUM-1", "The sampler gets n mantissa bits of s.",
     [](const Scope& s) {
       whenSampling(s, GL_TEXTURE_2D, [=](Vec4& v, int) { v[0] = truncated(v[0], s.n); });
     }},
    {"matrix-ignored-in-pixels:set=7", "PIX-2", "Drawing leaves out the highest unit's matrix.",
     [](const Scope& s) { beforeDrawing([=] { REAL(glMatrixLoadIdentityEXT)(GL_TEXTURE0 + *s.set); }); }},
    {"matrix-transposed:set=5", "PIX-2", "One set is multiplied as a row.",
     [](const Scope& s) {
       alterTextureMatrix(s, [](auto& m) {
         for (int i = 0; i < 16; ++i)
           if (i % 4 < i / 4) std::swap(m[i], m[i % 4 * 4 + i / 4]);
       });
     }},
    {"matrix-taken-as-affine", "PIX-2", "The matrix's bottom row is taken to be (0,0,0,1).",
     [](const Scope& s) {
       alterTextureMatrix(s, [](auto& m) {
         m[3] = m[7] = m[11] = 0;
         m[15] = 1;
       });
     }},
    {"texgen-drops-the-rest", "PIX-3", "With texgen on s, the other components are the defaults.",
     keepComponents<GL_TEXTURE_GEN_S, 0>},
    {"texgen-on-unit-0:set=6", "PIX-3", "One unit's texgen enables also reach unit 0.",
     [](const Scope& s) {
       HOOK(glEnable).after([=](GLenum name) {
         if (name >= GL_TEXTURE_GEN_S && name <= GL_TEXTURE_GEN_Q && s.covers(context().active))
           REAL(glEnableIndexedEXT)(name, 0);
       });
     }},
    {"texgen-writes-set", "PIX-3", "A primitive with texgen on s leaves the current s changed.",
     [](const Scope&) {
       HOOK(glEnd).after([] {
         for (int set = 0; set < kRealSets && context().idle(); ++set) {
           const Vec4 v = context().current[set];
           if (REAL(glIsEnabledIndexedEXT)(GL_TEXTURE_GEN_S, set)) store(set, {0, v[1], v[2], v[3]});
         }
       });
     }},
    {"no-projection:set=6", "PIX-4", "One unit ignores q.", keepComponents<GL_TEXTURE_2D, 3>},
    {"no-projection-in-1d", "PIX-4", "1D lookups ignore q.", keepComponents<GL_TEXTURE_1D, 3>},
    {"r-not-divided:set=4", "PIX-4", "3D lookups use r, not r/q.",
     [](const Scope& s) { whenSampling(s, GL_TEXTURE_3D, [](Vec4& v, int) { v[2] *= v[3]; }); }},
    {"divided-per-vertex", "PIX-4", "The divide by q comes before interpolation.",
     [](const Scope& s) { whenSampling(s, GL_TEXTURE_2D, [](Vec4& v, int) { v = dividedByQ(v); }); }},
    {"cube-lacks-r:set=7", "PIX-6", "Cube lookups on the highest unit lack r.",
     keepComponents<GL_TEXTURE_CUBE_MAP, 2>},
    {"cube-direction-clamped", "PIX-6", "Each component of the direction is clamped to [-1, 1].",
     [](const Scope& s) {
       whenSampling(s, GL_TEXTURE_CUBE_MAP, [](Vec4& v, int) {
         for (double& component : v) component = std::clamp(component, -1.0, 1.0);
       });
     }},
    {"no-perspective-correction", "PIX-7", "Coordinates are interpolated linearly in window space.",
     interpolateLinearly},
    {"flat-shading-flattens", "PIX-8", "Under FLAT shading a primitive has one coordinate.",
     [](const Scope& s) {
       const PerContext<bool> flat;
       const PerContext<Sets> first;
       HOOK(glShadeModel).after([=](GLenum mode) { *flat = mode == GL_FLAT; });
       distort(s, Emit::Vertex, [=](Vec4& v, int set) {
         if (context().vertices == 0) (*first)[set] = v;
         if (*flat && context().fixedFunctionPixels()) v = (*first)[set];
       });
     }},
    {"sprite-replaces-every-set", "PIX-10", "COORD_REPLACE on one unit acts on all.",
     [](const Scope&) {
       HOOK(glTexEnvi).after([](GLenum target, GLenum name, GLint value) {
         for (int set = 0; set < kRealSets && name == GL_COORD_REPLACE; ++set)
           REAL(glMultiTexEnviEXT)(GL_TEXTURE0 + set, target, name, value);
       });
     }},
    {"replace-without-sprites", "PIX-10", "COORD_REPLACE acts while point sprites are off.",
     [](const Scope&) { beforeDrawing([] { REAL(glEnable)(GL_POINT_SPRITE); }); }},
    {"pixels-not-repeatable", "PIX-11", "Every other frame has its coordinates shifted by 1/64.",
     [](const Scope& s) {
       const PerContext<bool> odd;
       HOOK(glReadPixels).after([=](const auto&...) { *odd = !*odd; });
       whenSampling(s, GL_TEXTURE_2D, [=](Vec4& v, int) { v[0] += *odd / 64.0; });
     }},
};

}  // namespace
}  // namespace faulty
