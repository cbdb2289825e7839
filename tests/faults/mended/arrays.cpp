// ArrayElement becomes setters and a vertex.
#include <cstdint>
#include <cstring>

#include "tests/faults/mended/mended.h"

namespace faulty::mended {
namespace {

// The names by which an array is queried. The normal array has no size.
struct ArrayNames {
  GLenum enabled, size, type, stride, pointer, buffer;
};
#define NAMES_OF(array, size) \
  ArrayNames { array, size, array##_TYPE, array##_STRIDE, array##_POINTER, array##_BUFFER_BINDING }

std::optional<Vec4> fetch(const ArrayNames& names, GLint index) {
  if (!UNMENDED(glIsEnabled)(names.enabled)) return std::nullopt;
  const GLint size = names.size ? integer(names.size) : 3;
  const GLenum type = integer(names.type);
  const size_t bytes = bytesOfElement(type, size);
  const GLint stride = integer(names.stride);
  void* pointer = nullptr;
  UNMENDED(glGetPointerv)(names.pointer, &pointer);
  Vec4 element{};
  copyFrom(integer(names.buffer), pointer, index * (stride ? stride : bytes), bytes, element.data());
  return decodeElement(element.data(), type, size);
}

}  // namespace

GLint integer(GLenum name) {
  GLint value = 0;
  UNMENDED(glGetIntegerv)(name, &value);
  return value;
}

void copyFrom(GLuint buffer, const void* address, size_t offset, size_t size, void* output) {
  const uintptr_t start = reinterpret_cast<uintptr_t>(address) + offset;
  if (buffer == 0) return void(std::memcpy(output, static_cast<const char*>(address) + offset, size));
  const GLint bound = integer(GL_ARRAY_BUFFER_BINDING);
  UNMENDED(glBindBuffer)(GL_ARRAY_BUFFER, buffer);
  UNMENDED(glGetBufferSubData)(GL_ARRAY_BUFFER, start, size, output);
  UNMENDED(glBindBuffer)(GL_ARRAY_BUFFER, bound);
}

void arrayElement(GLint index) {
  std::array<std::optional<Vec4>, kRealSets> sets;
  std::optional<Vec4> normal;
  std::optional<Vec4> position;
  outsidePrimitive([&] {
    const GLint selected = integer(GL_CLIENT_ACTIVE_TEXTURE);
    for (int set = 0; set < kRealSets; ++set) {
      UNMENDED(glClientActiveTexture)(GL_TEXTURE0 + set);
      sets[set] = fetch(NAMES_OF(GL_TEXTURE_COORD_ARRAY, GL_TEXTURE_COORD_ARRAY_SIZE), index);
    }
    UNMENDED(glClientActiveTexture)(selected);
    normal = fetch(NAMES_OF(GL_NORMAL_ARRAY, 0), index);
    position = fetch(NAMES_OF(GL_VERTEX_ARRAY, GL_VERTEX_ARRAY_SIZE), index);
  });
  for (int set = 0; set < kRealSets; ++set)
    if (sets[set]) REAL(glMultiTexCoord4dv)(GL_TEXTURE0 + set, sets[set]->data());
  if (normal) std::apply([](auto x, auto y, auto z, auto) { REAL(glNormal3f)(x, y, z); }, *normal);
  if (position) std::apply(REAL(glVertex4f), *position);
}

}  // namespace faulty::mended
