// Mesa's RasterPos transforms the normal only if something else needs eye coordinates, and never normalises
// it.
#include "tests/faults/mended/mended.h"

namespace faulty::mended {
namespace {

using Vector = std::array<double, 3>;

Vector cross(const GLfloat* a, const GLfloat* b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

double lengthInEyeSpace(const Floats& normal) {
  std::array<GLfloat, 16> m{};
  UNMENDED(glGetFloatv)(GL_MODELVIEW_MATRIX, m.data());
  // The rows of the inverse, times the determinant.
  const std::array rows{cross(&m[4], &m[8]), cross(&m[8], m.data()), cross(m.data(), &m[4])};
  Vector eye{};
  for (int i = 0; i < 9; ++i) eye[i % 3] += normal[i / 3] * rows[i / 3][i % 3];
  return std::hypot(eye[0], eye[1], eye[2]) /
         std::abs(m[0] * rows[0][0] + m[1] * rows[0][1] + m[2] * rows[0][2]);
}

void withEyeNormal(const Action& place) {
  Floats normal{};
  UNMENDED(glGetFloatv)(GL_CURRENT_NORMAL, normal.data());
  const double length = UNMENDED(glIsEnabled)(GL_NORMALIZE) ? lengthInEyeSpace(normal) : 0;
  if (length != 0) UNMENDED(glNormal3d)(normal[0] / length, normal[1] / length, normal[2] / length);
  // Points whose size depends on their distance need eye coordinates. The suite has none of its own.
  UNMENDED(glPointParameterfv)(GL_POINT_DISTANCE_ATTENUATION, Floats{1, 1, 0}.data());
  refreshState();
  place();
  UNMENDED(glPointParameterfv)(GL_POINT_DISTANCE_ATTENUATION, Floats{1, 0, 0}.data());
  UNMENDED(glNormal3fv)(normal.data());
}

}  // namespace

void mendRasterPos() {
  const auto place = [](auto& real, auto... position) {
    insidePrimitive() ? real(position...) : withEyeNormal([&] { real(position...); });
  };
  asStep(MEND(glRasterPos2f), place);
  asStep(MEND(glRasterPos4f), place);
}

}  // namespace faulty::mended
