// The raster position: RAS.
#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

constexpr GLenum kRaster = GL_CURRENT_RASTER_TEXTURE_COORDS;

void aroundRasterPos(const std::function<void(const Action& issue)>& wrapper) {
  emits.wrap([=](auto& next, const Emit& emit) {
    emit.kind == Emit::RasterPos&& context().idle() ? wrapper([&] { next(emit); }) : next(emit);
  });
}

// The image is textured from other coordinates than the raster copies.
template <class Hook>
void imageUses(Hook& hook, const std::function<Sets()>& coordinates) {
  hook.wrap([=](auto& next, auto... args) {
    if (!context().idle()) return next(args...);
    std::array<GLfloat, 4> position{};
    REAL(glGetFloatv)(GL_CURRENT_RASTER_POSITION, position.data());
    const Sets sets = coordinates();
    REAL(glPushAttrib)(GL_CURRENT_BIT);
    for (int set = 0; set < kRealSets; ++set) REAL(glMultiTexCoord4dv)(GL_TEXTURE0 + set, sets[set].data());
    REAL(glWindowPos3fv)(position.data());
    next(args...);
    REAL(glPopAttrib)();
  });
}

Sets currentSets() { return context().current; }

Sets rasterWithoutQ() {
  Sets sets = kInitialSets;
  for (int set = 0; set < kRealSets; ++set) {
    sets[set] = withDefaults(context().raster[set], 3);
  }
  return sets;
}

const Faults rasterFaults{
    {"raster-initial-q-zero:set=7", "RAS-1", "A raster copy starts as (0,0,0,0).",
     [](const Scope& s) {
       const PerContext<bool> placed;
       emits.after([=](const Emit& emit) { *placed |= emit.kind >= Emit::RasterPos; });
       misread(s, kRaster, [=](Vec4& v, const Query&) { v[3] *= *placed; });
     }},
    {"setter-changes-raster:entry=glMultiTexCoord2sv", "RAS-1", "One setter also writes the raster copy.",
     [](const Scope& s) {
       const PerContext<std::map<GLuint, Vec4>> written;
       afterWrite(s, [=](const Write& w) { (*written)[w.set()] = w.value; });
       afterEmit(Emit::RasterPos | Emit::WindowPos, [=] { written->clear(); });
       misread(s, kRaster,
               [=](Vec4& v, const Query& q) { v = written->contains(q.set) ? written->at(q.set) : v; });
     }},
    {"raster-misses-set:set=7", "RAS-2", "RasterPos does not carry the highest set.",
     [](const Scope& s) { distort(s, Emit::RasterPos, [](Vec4& v, int) { v = kInitial; }); }},
    {"raster-divides:set=4", "RAS-2", "RasterPos divides by q.",
     [](const Scope& s) { distort(s, Emit::RasterPos, [](Vec4& v, int) { v = dividedByQ(v); }); }},
    {"raster-skips-matrix:set=7", "RAS-2", "RasterPos leaves out one texture matrix.",
     [](const Scope& s) { aroundRasterPos([=](const Action& issue) { withoutMatrix(*s.set, issue); }); }},
    {"raster-skips-texgen:set=1", "RAS-2", "RasterPos leaves out texgen for s.",
     [](const Scope& s) {
       aroundRasterPos([=](const Action& issue) { without(GL_TEXTURE_GEN_S, *s.set, issue); });
     }},
    {"raster-transforms-in-place:set=2", "RAS-2", "RasterPos leaves the current set transformed.",
     [](const Scope& s) {
       afterEmit(Emit::RasterPos, [=] { store(*s.set, transformed(context().current[*s.set], *s.set)); });
     }},
    {"window-pos-misses-set:set=7", "RAS-3", "WindowPos does not carry the highest set.",
     [](const Scope& s) { distort(s, Emit::WindowPos, [](Vec4& v, int) { v = kInitial; }); }},
    {"window-pos-transforms:set=1", "RAS-3", "WindowPos applies the texture matrix.",
     [](const Scope& s) { distort(s, Emit::WindowPos, [](Vec4& v, int set) { v = transformed(v, set); }); }},
    {"raster-bypasses-shader", "RAS-5", "RasterPos ignores the GLSL program.",
     [](const Scope&) {
       aroundRasterPos([](const Action& issue) {
         if (context().capturing) return issue();
         REAL(glUseProgram)(0);
         issue();
         REAL(glUseProgram)(context().program);
       });
     }},
    {"raster-bypasses-program", "RAS-5", "RasterPos ignores the ARB vertex program.",
     [](const Scope&) {
       aroundRasterPos([](const Action& issue) {
         REAL(glDisable)(GL_VERTEX_PROGRAM_ARB);
         issue();
         if (context().vertexProgram) REAL(glEnable)(GL_VERTEX_PROGRAM_ARB);
       });
     }},
    {"bitmap-uses-current", "RAS-6", "Bitmap is textured from the current sets.",
     [](const Scope&) { imageUses(HOOK(glBitmap), currentSets); }},
    {"draw-pixels-uses-current", "RAS-6", "DrawPixels is textured from the current sets.",
     [](const Scope&) { imageUses(HOOK(glDrawPixels), currentSets); }},
    {"bitmap-does-not-divide", "RAS-6", "Bitmap ignores q.",
     [](const Scope&) { imageUses(HOOK(glBitmap), rasterWithoutQ); }},
};

}  // namespace
}  // namespace faulty
