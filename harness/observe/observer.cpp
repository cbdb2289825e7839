#include "harness/observe/observer.h"

namespace texcoord {

void Workbench::activeTexture(int unit) {
  const bool core = capabilities.has(Feature::Gl13) || capabilities.has(Feature::Es);
  script(core ? GL(glActiveTexture) : GL(glActiveTextureARB), textureUnit(unit));
}

const VertexObserver& observerOf(const Command& watch) {
  static const VertexObserver* const kObservers[] = {
#define OBSERVER(name, function, ...) &function(),
#include "harness/program/observers.inc"
#undef OBSERVER
  };
  return *kObservers[watch.which];
}

std::string_view lackForWatch(const Command& watch, const Capabilities& capabilities) {
  constexpr Feature kOfStage[] = {Feature::Family, Feature::Gl20, Feature::VertexProgram};
  if (!capabilities.has(kOfStage[watch.mode])) return requirementOf(kOfStage[watch.mode]);
  if (watch.set >> std::min(capabilities.sets, kMostWatchedSets) != 0) return "more sets";
  // ARB-2: a vertex program may be unable to name the rest.
  if (static_cast<Stage>(watch.mode) == Stage::ArbProgram &&
      watch.set >> std::min(capabilities.units, kMostWatchedSets) != 0)
    return "more texture units";
  return observerOf(watch).lacks(watch, capabilities);
}

int dimensionOf(GLenum primitive) {
  if (primitive == GL_POINTS || primitive == kImagePrimitive) return 1;
  return primitive <= GL_LINE_STRIP ? 2 : 3;
}

}  // namespace texcoord
