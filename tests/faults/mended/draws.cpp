// Array draws. In a list they become Begin, ArrayElement and End.
#include "tests/faults/mended/mended.h"

namespace faulty::mended {
namespace {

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

std::optional<GLuint> restartIndex(GLenum type) {
  if (type == 0) return std::nullopt;
  const std::set<GLenum>& enabled = context().enabled;
  if (enabled.contains(GL_PRIMITIVE_RESTART_FIXED_INDEX)) return ~0U >> (32 - 8 * bytesOfElement(type, 1));
  if (enabled.contains(GL_PRIMITIVE_RESTART)) return integer(GL_PRIMITIVE_RESTART_INDEX);
  if (enabled.contains(GL_PRIMITIVE_RESTART_NV)) return integer(GL_PRIMITIVE_RESTART_INDEX_NV);
  return std::nullopt;
}

void compile(GLenum mode, const Run& run) {
  const std::optional<GLuint> restart = restartIndex(run.type);
  std::vector<GLuint> indices(run.count);
  for (GLsizei i = 0; i < run.count; ++i) indices[i] = run.index(i);
  REAL(glBegin)(mode);
  for (const GLuint index : indices)
    index == restart ? REAL(glPrimitiveRestartNV)() : arrayElement(run.base + index);
  REAL(glEnd)();
}

// `runsOf` takes the arguments after the mode.
template <class Hook, class Runs>
void mendDraw(Hook& hook, Runs runsOf) {
  hook.wrap([=](auto& next, GLenum mode, auto... args) {
    if (insidePrimitive()) return next(mode, args...);  // an error
    if (!compiling()) return drawing(mode, [&](GLenum as) { next(as, args...); });
    for (const Run& run : runsOf(args...)) compile(mode, run);
  });
}

// No list can hold these.
void mendDirectDraws(auto&... hooks) {
  (hooks.wrap([](auto& next, GLenum mode, auto... args) {
    compiling() || insidePrimitive() ? next(mode, args...)
                                     : drawing(mode, [&](GLenum as) { next(as, args...); });
  }),
   ...);
}

std::vector<Run> elements(GLsizei count, GLenum type, const void* indices, GLint base) {
  return {{count, base, type, indices}};
}

std::vector<Run> manyElements(const GLsizei* counts, GLenum type, const void* const* indices, GLsizei runs,
                              const GLint* bases) {
  std::vector<Run> all(runs);
  for (GLsizei i = 0; i < runs; ++i) all[i] = {counts[i], bases ? bases[i] : 0, type, indices[i]};
  return all;
}

// Mesa's feedback ignores indirect draws, so they all become direct ones. Without a type there are no
// indices.
void drawIndirect(GLenum mode, GLenum type, const void* offset, GLsizei draws, GLsizei stride) {
  std::array<GLuint, 5> words{};
  const size_t size = sizeof(GLuint) * (type ? 5 : 4);
  for (GLsizei i = 0; i < draws; ++i) {
    copyFrom(integer(GL_DRAW_INDIRECT_BUFFER_BINDING), offset, i * (stride ? stride : size), size,
             words.data());
    const auto [count, instances, first, base, baseInstance] = words;
    const auto* indices =
        reinterpret_cast<const void*>(first * bytesOfElement(type, 1));  // NOLINT(performance-no-int-to-ptr)
    type ? REAL(glDrawElementsInstancedBaseVertexBaseInstance)(mode, count, type, indices, instances, base,
                                                               baseInstance)
         : REAL(glDrawArraysInstancedBaseInstance)(mode, first, count, instances, base);
  }
}

void mendIndirectDraws() {
  MEND(glDrawArraysIndirect).wrap([](auto&, GLenum mode, const void* at) {
    drawIndirect(mode, 0, at, 1, 0);
  });
  MEND(glDrawElementsIndirect).wrap([](auto&, auto... args) { drawIndirect(args..., 1, 0); });
  MEND(glMultiDrawArraysIndirect).wrap([](auto&, GLenum mode, auto... args) {
    drawIndirect(mode, 0, args...);
  });
  MEND(glMultiDrawElementsIndirect).wrap([](auto&, auto... args) { drawIndirect(args...); });
}

// llvmpipe divides the bytes that were captured by the stride of the first vertex array.
void mendCapturedDraws() {
  static const PerContext<std::map<GLuint, GLsizei>> counts;
  MEND(glEndTransformFeedback).before([] {
    (*counts)[integer(GL_TRANSFORM_FEEDBACK_BINDING)] = context().vertices;
  });
  const auto draw = [](GLenum mode, GLuint object, GLsizei instances) {
    REAL(glDrawArraysInstanced)(mode, 0, (*counts)[object], instances);
  };
  MEND(glDrawTransformFeedback).wrap([=](auto&, GLenum mode, GLuint object) { draw(mode, object, 1); });
  MEND(glDrawTransformFeedbackStream).wrap([=](auto&, GLenum mode, GLuint object, GLuint) {
    draw(mode, object, 1);
  });
  MEND(glDrawTransformFeedbackInstanced).wrap([=](auto&, auto... args) { draw(args...); });
  MEND(glDrawTransformFeedbackStreamInstanced)
      .wrap([=](auto&, GLenum mode, GLuint object, GLuint, GLsizei instances) {
        draw(mode, object, instances);
      });
}

void mendMultiModeDraws() {
  MEND(glMultiModeDrawArraysIBM)
      .wrap([](auto&, const GLenum* modes, const GLint* firsts, const GLsizei* counts, GLsizei runs,
               GLint stride) {
        for (GLsizei i = 0; i < runs; ++i)
          REAL(glDrawArrays)(modes[i * stride / sizeof(GLenum)], firsts[i], counts[i]);
      });
  MEND(glMultiModeDrawElementsIBM)
      .wrap([](auto&, const GLenum* modes, const GLsizei* counts, GLenum type, const void* const* indices,
               GLsizei runs, GLint stride) {
        for (GLsizei i = 0; i < runs; ++i)
          REAL(glDrawElements)(modes[i * stride / sizeof(GLenum)], counts[i], type, indices[i]);
      });
}

}  // namespace

void mendArrays() {
  MEND(glArrayElement).wrap([](auto&, GLint index) { arrayElement(index); });
  mendDraw(MEND(glDrawArrays), [](GLint first, GLsizei count) { return std::vector<Run>{{count, first}}; });
  mendDraw(MEND(glMultiDrawArrays), [](const GLint* firsts, const GLsizei* counts, GLsizei runs) {
    std::vector<Run> all(runs);
    for (GLsizei i = 0; i < runs; ++i) all[i] = {counts[i], firsts[i]};
    return all;
  });
  mendDraw(MEND(glDrawElements), [](auto... args) { return elements(args..., 0); });
  mendDraw(MEND(glDrawElementsBaseVertex), elements);
  mendDraw(MEND(glDrawRangeElements), [](GLuint, GLuint, auto... args) { return elements(args..., 0); });
  mendDraw(MEND(glDrawRangeElementsBaseVertex),
           [](GLuint, GLuint, auto... args) { return elements(args...); });
  mendDraw(MEND(glMultiDrawElements), [](auto... args) { return manyElements(args..., nullptr); });
  mendDraw(MEND(glMultiDrawElementsBaseVertex), manyElements);
  mendDirectDraws(MEND(glDrawArraysInstanced), MEND(glDrawElementsInstanced),
                  MEND(glDrawElementsInstancedBaseVertex), MEND(glDrawArraysInstancedBaseInstance),
                  MEND(glDrawElementsInstancedBaseInstance),
                  MEND(glDrawElementsInstancedBaseVertexBaseInstance));
  mendCapturedDraws();
  mendIndirectDraws();
  mendMultiModeDraws();
}

}  // namespace faulty::mended
