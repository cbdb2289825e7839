#include "harness/observe/observer.h"

#include "harness/observe/pipeline.h"

namespace texcoord {
namespace {

bool takes(const StageInfo& stage, GLenum primitive) {
  using enum StageInfo::Takes;
  if (stage.takes == Patches || primitive == kPatches) return stage.takes == Patches && primitive == kPatches;
  if (primitive == kImagePrimitive) return stage.allowsRasterPos();
  // A geometry shader takes neither quads nor polygons.
  return stage.takes == Any ||
         (primitive <= GL_TRIANGLE_FAN && dimensionOf(primitive) == static_cast<int>(stage.takes));
}

}  // namespace

void Workbench::activeTexture(int unit) {
  const bool core = capabilities.has(Feature::Gl13) || capabilities.has(Feature::Es);
  script(core ? GL(glActiveTexture) : GL(glActiveTextureARB), textureUnit(unit));
}

void VertexObserver::open(Workbench& bench, const Command& watch) const {
  setViewport(bench);
  bindPipeline(bench, watch, pipelineOf(watch));
  start(bench, watch);
}

void VertexObserver::close(Workbench& bench, const Drawing& drawing) const {
  finish(bench, drawing);
  unbindPipeline(bench, drawing.watch, pipelineOf(drawing.watch));
}

void VertexObserver::judge(Judge& judge, const Drawing& drawing) const {
  if (usesGlsl(drawing.watch, pipelineOf(drawing.watch))) {
    const GLint* status = judge.memory().as<GLint>(Storage::Status);
    // A link that worked says nothing of coordinates, so it is not counted as a check.
    if (status[0] != GL_TRUE || status[1] != GL_TRUE) {
      judge.compare(Expectation::exactly(1, Rule::Pre4), {0}, {Symptom::WrongState});
      return;
    }
  }
  judgeVertices(judge, drawing);
}

Reader VertexObserver::reader(const Mismatch& mismatch) const {
  if (mismatch.site.symptom != Symptom::WrongState) return vertexReader(mismatch);
  return {"", "seen[0] = status[0] == GL_TRUE && status[1] == GL_TRUE;\n"};
}

const VertexObserver& observerOf(const Command& watch) {
  static const VertexObserver* const kObservers[] = {
#define OBSERVER(name, function, ...) &function(),
#include "harness/program/observers.inc"
#undef OBSERVER
  };
  return *kObservers[watch.get(field::observer)];
}

std::string_view lackForWatch(const Command& watch, const Capabilities& capabilities) {
  const StageInfo& stage = stageOf(watch);
  if (!capabilities.has(stage.needs)) return requirementOf(stage.needs);
  if (watch.set >> std::min(capabilities.sets, kMostWatchedSets) != 0) return "more sets";
  // ARB-2: a vertex program may be unable to name the rest.
  if (stage.isProgram() && watch.set >> std::min(capabilities.units, kMostWatchedSets) != 0)
    return "more texture units";
  return understood(watch) ? observerOf(watch).lacks(watch, capabilities) : "";
}

bool canJudge(const Drawing& drawing) {
  const StageInfo& stage = stageOf(drawing.watch);
  return std::ranges::all_of(drawing.batches,
                             [&](const Batch& batch) { return takes(stage, batch.primitive); }) &&
         observerOf(drawing.watch).accepts(drawing);
}

void drainErrors(Script& script) {
  constexpr int kMostFlags = 8;
  for (int flag = 0; flag < kMostFlags; ++flag) script(GL(glGetError));
}

void probeSelector(Workbench& bench, int unit) {
  Script& gl = bench.script;
  const Argument target = ENUM(GL_TEXTURE_2D);
  const int other = unit == 0 ? 1 : 0;
  gl(GL(glBindTexture), target, kSelectorMark);
  bench.activeTexture(other);
  gl(GL(glBindTexture), target, 0);
  bench.activeTexture(unit);
  gl(GL(glGetIntegerv), ENUM(GL_TEXTURE_BINDING_2D), output(Storage::Integers));
  gl(GL(glBindTexture), target, 0);
}

}  // namespace texcoord
