#include "harness/observe/observer.h"

namespace texcoord {

void Workbench::activeTexture(int unit) {
  const bool core = capabilities.has(Feature::Gl13) || capabilities.has(Feature::Es);
  script(core ? GL(glActiveTexture) : GL(glActiveTextureARB), textureUnit(unit));
}

const VertexObserver& observerOf(const Command& watch) {
  static const VertexObserver* const kObservers[] = {
#define OBSERVER(name, function, ...) &function(),
#include "harness/model/observers.inc"
#undef OBSERVER
  };
  return *kObservers[watch.which];
}

int dimensionOf(GLenum primitive) {
  if (primitive == GL_POINTS || primitive == kImagePrimitive) return 1;
  return primitive <= GL_LINE_STRIP ? 2 : 3;
}

}  // namespace texcoord
