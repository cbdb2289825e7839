// The commands that turn the current sets into vertices, in the forms that the suite calls.
#include "tests/faults/driver/funnels.h"

namespace faulty {
namespace {

template <class... Args>
void funnel(Chain<void(Args...)>& hook, Emit::Kind kind) {
  hook.wrap([kind](auto& next, Args... args) {
    Emit emit{kind, [&next, args...] { next(args...); }};
    if constexpr ((std::is_arithmetic_v<Args> && ...) && sizeof...(Args) <= 4)
      emit.position = withDefaults({static_cast<double>(args)...}, sizeof...(Args));
    emits(emit);
  });
}

}  // namespace

Chain<void(const Emit&)> emits{[](const Emit& emit) {
  emit.issue();
  ++context().vertices;
  if (emit.kind == Emit::Element)
    whenExecuted([arrays = context().arrays] { context().fromArray |= arrays; });
  if (emit.kind & (Emit::RasterPos | Emit::WindowPos))
    whenExecuted([] { context().raster = context().current; });
}};

void offerEmitters() {
  funnel(HOOK(glVertex2f), Emit::Vertex);
  funnel(HOOK(glVertex3f), Emit::Vertex);
  funnel(HOOK(glVertex4f), Emit::Vertex);
  HOOK(glVertex4dv).wrap([](auto&, const GLdouble* v) { HOOK(glVertex4f)(v[0], v[1], v[2], v[3]); });
  HOOK(glVertexAttrib4f).wrap([](auto& next, GLuint index, auto... v) {
    index == 0 ? HOOK(glVertex4f)(v...) : next(index, v...);
  });
  funnel(HOOK(glArrayElement), Emit::Element);
  funnel(HOOK(glEvalCoord1f), Emit::Evaluated);
  funnel(HOOK(glEvalCoord2f), Emit::Evaluated);
  funnel(HOOK(glEvalMesh2), Emit::Evaluated);
  funnel(HOOK(glEvalMesh1), Emit::Evaluated);
  funnel(HOOK(glEvalPoint1), Emit::Evaluated);
  funnel(HOOK(glEvalPoint2), Emit::Evaluated);
  funnel(HOOK(glRectf), Emit::Rect);
  funnel(HOOK(glDrawArrays), Emit::Arrays);
  funnel(HOOK(glMultiDrawArrays), Emit::Arrays);
  funnel(HOOK(glDrawElements), Emit::Elements);
  funnel(HOOK(glDrawRangeElements), Emit::Elements);
  funnel(HOOK(glDrawArraysInstanced), Emit::Arrays);
  funnel(HOOK(glDrawArraysInstancedBaseInstance), Emit::Arrays);
  funnel(HOOK(glDrawArraysIndirect), Emit::Arrays);
  funnel(HOOK(glMultiDrawArraysIndirect), Emit::Arrays);
  funnel(HOOK(glDrawTransformFeedback), Emit::Arrays);
  funnel(HOOK(glDrawTransformFeedbackStream), Emit::Arrays);
  funnel(HOOK(glDrawTransformFeedbackInstanced), Emit::Arrays);
  funnel(HOOK(glDrawTransformFeedbackStreamInstanced), Emit::Arrays);
  funnel(HOOK(glMultiDrawElements), Emit::Elements);
  funnel(HOOK(glDrawElementsBaseVertex), Emit::Elements);
  funnel(HOOK(glDrawRangeElementsBaseVertex), Emit::Elements);
  funnel(HOOK(glMultiDrawElementsBaseVertex), Emit::Elements);
  funnel(HOOK(glDrawElementsInstanced), Emit::Elements);
  funnel(HOOK(glDrawElementsInstancedBaseVertex), Emit::Elements);
  funnel(HOOK(glDrawElementsInstancedBaseInstance), Emit::Elements);
  funnel(HOOK(glDrawElementsInstancedBaseVertexBaseInstance), Emit::Elements);
  funnel(HOOK(glDrawElementsIndirect), Emit::Elements);
  funnel(HOOK(glMultiDrawElementsIndirect), Emit::Elements);
  funnel(HOOK(glMultiModeDrawArraysIBM), Emit::Arrays);
  funnel(HOOK(glMultiModeDrawElementsIBM), Emit::Elements);
  funnel(HOOK(glRasterPos2f), Emit::RasterPos);
  funnel(HOOK(glRasterPos4f), Emit::RasterPos);
  funnel(HOOK(glWindowPos2f), Emit::WindowPos);
}

}  // namespace faulty
