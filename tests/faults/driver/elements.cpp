// The elements of vertex arrays.
#include "tests/faults/driver/funnels.h"

namespace faulty {
namespace {

bool isPacked(GLenum type) { return type == GL_INT_2_10_10_10_REV || type == GL_UNSIGNED_INT_2_10_10_10_REV; }

double component(const void* element, GLenum type, int index) {
  switch (type) {
    case GL_BYTE: return static_cast<const GLbyte*>(element)[index];
    case GL_UNSIGNED_BYTE: return static_cast<const GLubyte*>(element)[index];
    case GL_SHORT: return static_cast<const GLshort*>(element)[index];
    case GL_UNSIGNED_SHORT: return static_cast<const GLushort*>(element)[index];
    case GL_INT: return static_cast<const GLint*>(element)[index];
    case GL_UNSIGNED_INT: return static_cast<const GLuint*>(element)[index];
    case GL_DOUBLE: return static_cast<const GLdouble*>(element)[index];
    case GL_HALF_FLOAT: return fromHalf(static_cast<const GLhalfNV*>(element)[index]);
    case GL_FIXED: return static_cast<const GLfixed*>(element)[index] / 65536.0;
    default: return static_cast<const GLfloat*>(element)[index];
  }
}

}  // namespace

size_t bytesOfElement(GLenum type, int size) {
  switch (type) {
    case GL_BYTE:
    case GL_UNSIGNED_BYTE: return size;
    case GL_SHORT:
    case GL_UNSIGNED_SHORT:
    case GL_HALF_FLOAT: return 2 * size;
    case GL_DOUBLE: return 8 * size;
    default: return isPacked(type) ? 4 : 4 * size;
  }
}

Vec4 decodeElement(const void* element, GLenum type, int size) {
  if (isPacked(type)) return unpack(*static_cast<const GLuint*>(element), type, size);
  Vec4 value = kInitial;
  for (int i = 0; i < size; ++i) value[i] = component(element, type, i);
  return value;
}

}  // namespace faulty
