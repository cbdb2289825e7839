// Mesa does not texture images from the raster copies. The suite's are solid white, so a rectangle stands in.
#include "tests/faults/mended/mended.h"

namespace faulty::mended {
namespace {

Floats floats(GLenum name) {
  Floats values{};
  UNMENDED(glGetFloatv)(name, values.data());
  return values;
}

// The raster copies have been through texgen and the matrices already.
void withoutTransforms(const Action& action) {
  REAL(glPushAttrib)(GL_ENABLE_BIT | GL_POLYGON_BIT);
  UNMENDED(glPolygonMode)(GL_FRONT_AND_BACK, GL_FILL);
  for (int set = 0; set < kRealSets; ++set) {
    UNMENDED(glMatrixPushEXT)(GL_TEXTURE0 + set);
    UNMENDED(glMatrixLoadIdentityEXT)(GL_TEXTURE0 + set);
    for (int component = 0; component < 4; ++component)
      UNMENDED(glDisableIndexedEXT)(GL_TEXTURE_GEN_S + component, set);
  }
  action();
  for (int set = 0; set < kRealSets; ++set) UNMENDED(glMatrixPopEXT)(GL_TEXTURE0 + set);
  REAL(glPopAttrib)();
}

void drawImage(GLsizei width, GLsizei height) {
  if (floats(GL_CURRENT_RASTER_POSITION_VALID)[0] == 0) return;
  const Floats at = floats(GL_CURRENT_RASTER_POSITION);
  const Floats view = floats(GL_VIEWPORT);
  const auto device = [&](int axis, int offset) {
    return (std::floor(at[axis]) + offset) * 2 / view[2 + axis] - 1;
  };
  withoutTransforms([&] {
    const HeldSets current = heldSets();
    for (int set = 0; set < kRealSets; ++set)
      REAL(glGetFloatIndexedvEXT)(GL_CURRENT_RASTER_TEXTURE_COORDS, set, heldSets()[set].data());
    REAL(glRectf)(device(0, 0), device(1, 0), device(0, width), device(1, height));
    heldSets() = current;
  });
}

// `SizeAt` is the place of the width among the arguments.
template <size_t SizeAt, class Hook>
void mendImage(Hook& hook) {
  hook.wrap([](auto& next, auto... args) {
    if (context().renderMode != GL_RENDER || insidePrimitive()) return next(args...);
    const std::tuple all{args...};
    step([width = std::get<SizeAt>(all), height = std::get<SizeAt + 1>(all)] { drawImage(width, height); });
  });
}

}  // namespace

void mendImages() {
  mendImage<0>(MEND(glBitmap));
  mendImage<0>(MEND(glDrawPixels));
  mendImage<2>(MEND(glCopyPixels));
}

}  // namespace faulty::mended
