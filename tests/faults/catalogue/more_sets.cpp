// 32 sets on a driver that has 8. The other 24 live in the wrapper, where queries, lists, the attribute
// stack, ArrayElement and the raster position reach them. No vertex carries them.
#include <numeric>

#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

struct Unit {
  std::optional<std::array<GLfloat, 16>> matrix;
  std::bitset<4> generated;
  std::array<Vec4, 4>
      planes{};  // object and eye planes alike, as the modelview matrix is taken to be the identity
  GLint size = 4;
  GLenum type = GL_FLOAT;
  GLsizei stride = 0;
  const void* array = nullptr;  // in client memory
};

bool emulated(GLuint set) { return set >= kRealSets && set < kMostSets; }

Unit& unit(int set) {
  static const PerContext<std::array<Unit, kMostSets>> units;
  return (*units)[set];
}

// While the selector names an emulated set, a command that `handle` takes does not reach the real driver.
template <class Hook, class Handler>
void intercept(Hook& hook, int Context::* selector, Handler handle) {
  hook.wrap([=](auto& next, auto... args) {
    const int set = context().*selector;
    if (!emulated(set) || !handle(unit(set), args...)) next(args...);
  });
}

void emulateTransforms() {
  const PerContext<bool> textureMode;
  HOOK(glMatrixMode).after([=](GLenum mode) { *textureMode = mode == GL_TEXTURE; });
  intercept(HOOK(glLoadIdentity), &Context::active, [=](Unit& u) {
    if (*textureMode) u.matrix.reset();
    return *textureMode;
  });
  intercept(HOOK(glLoadMatrixf), &Context::active, [=](Unit& u, const GLfloat* matrix) {
    if (*textureMode) std::copy_n(matrix, 16, u.matrix.emplace().begin());
    return *textureMode;
  });
  intercept(HOOK(glTexGeni), &Context::active, [](auto&&...) { return true; });
  intercept(HOOK(glTexGenfv), &Context::active, [](Unit& u, GLenum component, GLenum, const GLfloat* plane) {
    std::copy_n(plane, 4, u.planes.at(component - GL_S).begin());
    return true;
  });
  for (const bool on : {true, false}) {
    intercept(on ? HOOK(glEnable) : HOOK(glDisable), &Context::active, [on](Unit& u, GLenum name) {
      const GLuint component = name - GL_TEXTURE_GEN_S;
      if (component < 4) u.generated[component] = on;
      return component < 4;
    });
  }
  emits.after([](const Emit& emit) {
    if (emit.kind != Emit::RasterPos) return;
    whenExecuted([at = emit.position] {
      for (int set = kRealSets; set < kMostSets; ++set) {
        const Unit& u = unit(set);
        Vec4& v = context().raster[set];
        for (int i = 0; i < 4; ++i)
          if (u.generated[i]) v[i] = std::inner_product(at.begin(), at.end(), u.planes[i].begin(), 0.0);
        if (u.matrix) v = product(*u.matrix, v);
      }
    });
  });
}

Vec4 element(const Unit& u, int index) {
  const size_t stride = u.stride != 0 ? u.stride : bytesOfElement(u.type, u.size);
  return decodeElement(static_cast<const char*>(u.array) + stride * index, u.type, u.size);
}

void emulateArrays() {
  HOOK(glClientActiveTexture).wrap([](auto& next, GLenum name) {
    if (!emulated(name - GL_TEXTURE0)) return next(name);
    context().clientActive = name - GL_TEXTURE0;
  });
  HOOK(glGetIntegerv).after([](GLenum name, GLint* output) {
    if (name == GL_CLIENT_ACTIVE_TEXTURE && emulated(context().clientActive))
      *output = GL_TEXTURE0 + context().clientActive;
  });
  intercept(HOOK(glTexCoordPointer), &Context::clientActive,
            [](Unit& u, GLint size, GLenum type, GLsizei stride, const void* array) {
              std::tie(u.size, u.type, u.stride, u.array) = std::tie(size, type, stride, array);
              return true;
            });
  for (const bool on : {true, false}) {
    intercept(on ? HOOK(glEnableClientState) : HOOK(glDisableClientState), &Context::clientActive,
              [on](Unit&, GLenum name) {
                if (name == GL_TEXTURE_COORD_ARRAY) context().arrays[context().clientActive] = on;
                return name == GL_TEXTURE_COORD_ARRAY;
              });
  }
  HOOK(glArrayElement).before([](GLint index) {
    for (int set = kRealSets; set < kMostSets; ++set)
      if (context().arrays[set]) store(set, element(unit(set), index));
  });
}

void moreSets(const Scope&) {
  limits[GL_MAX_TEXTURE_COORDS] = kMostSets;
  rewriteShaders("gl_MaxTextureCoords", std::to_string(kMostSets));
  reads.wrap([](auto& next, const Query& q) {
    if (!emulated(q.set) || context().primitive) return next(q);
    return std::optional((q.raster() ? context().raster : context().current)[q.set]);
  });
  emulateTransforms();
  emulateArrays();
}

const Faults moreSetsOddities{{"32-sets", "legal", "32 sets for 8 units.", moreSets}};

}  // namespace
}  // namespace faulty
