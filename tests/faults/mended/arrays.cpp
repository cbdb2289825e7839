// ArrayElement, and array draws in lists, become setters and vertices.
#include <cstdint>
#include <cstring>

#include "tests/faults/mended/mended.h"

namespace faulty::mended {
namespace {

GLint integer(GLenum name) {
  GLint value = 0;
  UNMENDED(glGetIntegerv)(name, &value);
  return value;
}

// `address` is an offset if there is a buffer.
void copyFrom(GLuint buffer, const void* address, size_t offset, size_t size, void* output) {
  const uintptr_t start = reinterpret_cast<uintptr_t>(address) + offset;
  if (buffer == 0) return void(std::memcpy(output, static_cast<const char*>(address) + offset, size));
  const GLint bound = integer(GL_ARRAY_BUFFER_BINDING);
  UNMENDED(glBindBuffer)(GL_ARRAY_BUFFER, buffer);
  UNMENDED(glGetBufferSubData)(GL_ARRAY_BUFFER, start, size, output);
  UNMENDED(glBindBuffer)(GL_ARRAY_BUFFER, bound);
}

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

// One primitive of an array draw. Without a type, its indices count up from `base`.
struct Run {
  GLsizei count;
  GLint base = 0;
  GLenum type = 0;
  const void* indices = nullptr;

  GLuint index(GLsizei i) const {
    if (type == 0) return i;
    const size_t size = bytesOfElement(type, 1);
    double element = 0;
    copyFrom(integer(GL_ELEMENT_ARRAY_BUFFER_BINDING), indices, i * size, size, &element);
    return decodeElement(&element, type, 1)[0];
  }
};

void compile(GLenum mode, const Run& run) {
  const bool restarts = run.type != 0 && context().restarts;
  REAL(glBegin)(mode);
  for (GLsizei i = 0; i < run.count; ++i) {
    std::optional<GLuint> index;
    outsidePrimitive([&] {
      index = run.index(i);
      if (restarts && std::cmp_equal(*index, integer(GL_PRIMITIVE_RESTART_INDEX))) index.reset();
    });
    if (index) {
      arrayElement(run.base + *index);
    } else {
      REAL(glEnd)();
      REAL(glBegin)(mode);
    }
  }
  REAL(glEnd)();
}

// `runsOf` takes the arguments after the mode.
template <class Hook, class Runs>
void mendDraw(Hook& hook, Runs runsOf) {
  hook.wrap([=](auto& next, GLenum mode, auto... args) {
    if (insidePrimitive()) return next(mode, args...);  // an error
    if (!compiling()) return drawing(mode, [&] { next(mode, args...); });
    for (const Run& run : runsOf(args...)) compile(mode, run);
  });
}

// No list can hold these.
void mendDirectDraws(auto&... hooks) {
  (hooks.wrap([](auto& next, GLenum mode, auto... args) {
    compiling() || insidePrimitive() ? next(mode, args...) : drawing(mode, [&] { next(mode, args...); });
  }),
   ...);
}

std::vector<Run> elements(GLsizei count, GLenum type, const void* indices, GLint base) {
  return {{count, base, type, indices}};
}

std::vector<Run> manyElements(const GLsizei* counts, GLenum type, const void* const* indices, GLsizei runs,
                              const GLint* bases) {
  std::vector<Run> all;
  for (GLsizei i = 0; i < runs; ++i) all.push_back({counts[i], bases ? bases[i] : 0, type, indices[i]});
  return all;
}

}  // namespace

void mendArrays() {
  MEND(glArrayElement).wrap([](auto&, GLint index) { arrayElement(index); });
  mendDraw(MEND(glDrawArrays), [](GLint first, GLsizei count) { return std::vector<Run>{{count, first}}; });
  mendDraw(MEND(glMultiDrawArrays), [](const GLint* firsts, const GLsizei* counts, GLsizei runs) {
    std::vector<Run> all;
    for (GLsizei i = 0; i < runs; ++i) all.push_back({counts[i], firsts[i]});
    return all;
  });
  mendDraw(MEND(glDrawElements), [](auto... args) { return elements(args..., 0); });
  mendDraw(MEND(glDrawElementsBaseVertex), elements);
  mendDraw(MEND(glDrawRangeElements), [](GLuint, GLuint, auto... args) { return elements(args..., 0); });
  mendDraw(MEND(glDrawRangeElementsBaseVertex),
           [](GLuint, GLuint, auto... args) { return elements(args...); });
  mendDraw(MEND(glMultiDrawElements), [](auto... args) { return manyElements(args..., nullptr); });
  mendDraw(MEND(glMultiDrawElementsBaseVertex), manyElements);
  mendDirectDraws(
      MEND(glDrawArraysInstanced), MEND(glDrawElementsInstanced), MEND(glDrawElementsInstancedBaseVertex),
      MEND(glDrawArraysInstancedBaseInstance), MEND(glDrawElementsInstancedBaseInstance),
      MEND(glDrawElementsInstancedBaseVertexBaseInstance), MEND(glDrawArraysIndirect),
      MEND(glDrawElementsIndirect), MEND(glMultiDrawArraysIndirect), MEND(glMultiDrawElementsIndirect));
}

}  // namespace faulty::mended
