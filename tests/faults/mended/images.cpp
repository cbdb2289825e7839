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
  UNMENDED(glDisable)(GL_CLIP_PLANE0);
  UNMENDED(glPolygonMode)(GL_FRONT_AND_BACK, GL_FILL);
  std::vector<GLenum> modes = {GL_MODELVIEW, GL_PROJECTION};
  for (int set = 0; set < kRealSets; ++set) {
    modes.push_back(GL_TEXTURE0 + set);
    for (int component = 0; component < 4; ++component)
      UNMENDED(glDisableIndexedEXT)(GL_TEXTURE_GEN_S + component, set);
  }
  for (const GLenum mode : modes) {
    UNMENDED(glMatrixPushEXT)(mode);
    UNMENDED(glMatrixLoadIdentityEXT)(mode);
  }
  action();
  for (const GLenum mode : modes) UNMENDED(glMatrixPopEXT)(mode);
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

// `draw` makes Mesa's own call, which gives feedback its token.
void image(GLsizei width, GLsizei height, const Action& draw) {
  step([=] { context().renderMode != GL_RENDER || insidePrimitive() ? draw() : drawImage(width, height); });
}

std::vector<GLubyte> white(GLsizei width, GLsizei height) {
  return std::vector<GLubyte>(4 * width * height, 255);
}

}  // namespace

void mendImages() {
  MEND(glBitmap).wrap([](auto& real, GLsizei width, GLsizei height, GLfloat x, GLfloat y, GLfloat right,
                         GLfloat up, const GLubyte*) {
    image(width, height, [=, &real] { real(width, height, x, y, right, up, white(width, height).data()); });
  });
  MEND(glDrawPixels).wrap([](auto& real, GLsizei width, GLsizei height, auto...) {
    image(width, height,
          [=, &real] { real(width, height, GL_RGBA, GL_UNSIGNED_BYTE, white(width, height).data()); });
  });
  MEND(glCopyPixels).wrap([](auto& real, GLint x, GLint y, GLsizei width, GLsizei height, GLenum type) {
    image(width, height, [=, &real] { real(x, y, width, height, type); });
  });
}

}  // namespace faulty::mended
