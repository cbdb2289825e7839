// Transform feedback: every watched set, as a vertex shader received it.
#include <fmt/format.h>

#include <algorithm>

#include "harness/observe/pipeline.h"
#include "harness/observe/vertex_stream.h"
#include "harness/program/commands.h"

namespace texcoord {
namespace {

int verticesPerPrimitive(const Command& watch) { return watch.count % kCaptureBuiltIns + 1; }
int vertexLength(const Command& watch) { return 4 + 4 * std::popcount(static_cast<unsigned>(watch.set)); }

class TransformFeedback : public VertexObserver {
  std::string_view lacks(const Command&, const Capabilities& capabilities) const override {
    return capabilities.has(Feature::Gl30) ? "" : requirementOf(Feature::Gl30);
  }

  bool understands(const Command& watch) const override {
    return static_cast<Stage>(watch.mode) == Stage::Glsl && watch.count < 2 * kCaptureBuiltIns &&
           verticesPerPrimitive(watch) <= 3;
  }

  bool accepts(const Drawing& drawing) const override {
    const auto fits = [&](const Batch& batch) {
      return dimensionOf(batch.primitive) == verticesPerPrimitive(drawing.watch);
    };
    return std::ranges::all_of(drawing.batches, fits) && recognisable(drawing);
  }

  void open(Workbench& bench, const Command& watch) const override {
    Script& gl = bench.script;
    const bool builtIns = watch.count >= kCaptureBuiltIns;
    bindPipeline(bench, watch, {.userOutputs = !builtIns, .capture = true}, builtIns);
    const int buffer = bench.generated(GL(glGenBuffers), {-1});
    const int query = bench.generated(GL(glGenQueries));
    gl(GL(glBindBufferBase), ENUM(GL_TRANSFORM_FEEDBACK_BUFFER), 0, objectName(buffer));
    gl(GL(glBufferData), ENUM(GL_TRANSFORM_FEEDBACK_BUFFER), streamLength(sizeof(float)), nullPointer(),
       ENUM(GL_STREAM_READ));
    gl(GL(glEnable), ENUM(GL_RASTERIZER_DISCARD));
    gl(GL(glBeginQuery), ENUM(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN), objectName(query));
    const Argument primitives[] = {ENUM(GL_POINTS), ENUM(GL_LINES), ENUM(GL_TRIANGLES)};
    gl(GL(glBeginTransformFeedback), primitives[verticesPerPrimitive(watch) - 1]);
  }

  void close(Workbench& bench, const Drawing& drawing) const override {
    Script& gl = bench.script;
    // Room for a few vertices too many, so that they can be counted.
    constexpr int kSpareSlots = 24;
    const int length = vertexLength(drawing.watch);
    const int slots = slotsOf(drawing);
    gl.streamFloats = std::max<std::size_t>(gl.streamFloats, (slots + kSpareSlots) * length);
    gl(GL(glEndTransformFeedback));
    gl(GL(glEndQuery), ENUM(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN));
    gl(GL(glGetQueryObjectiv), objectName(bench.generated(GL(glGenQueries))), ENUM(GL_QUERY_RESULT),
       output(Storage::Integers));
    if (slots > 0) {
      const int size = slots * length * static_cast<int>(sizeof(float));
      gl(fillBytes(), place(Storage::Stream), kMarkerByte, size);
      gl(GL(glGetBufferSubData), ENUM(GL_TRANSFORM_FEEDBACK_BUFFER), 0, size, place(Storage::Stream));
    }
    gl(GL(glDisable), ENUM(GL_RASTERIZER_DISCARD));
    unbindPipeline(bench, drawing.watch);
  }

  void judge(Judge& judge, const Drawing& drawing) const override {
    const std::size_t length = vertexLength(drawing.watch);
    const std::size_t written =
        std::size_t{*judge.memory().as<GLuint>(Storage::Integers)} * verticesPerPrimitive(drawing.watch);
    static std::vector<StreamVertex> stream;
    stream.resize(std::min(written, judge.memory().streamLength() / length));
    const float* next = judge.memory().as<float>(Storage::Stream);
    for (StreamVertex& vertex : stream) {
      vertex = {toWindow(next[0], next[3]), toWindow(next[1], next[3]), next + 4};
      next += length;
    }
    judgeStream(judge, drawing, stream, false);
  }

  Reader reader(const Mismatch& mismatch) const override {
    return streamReader(mismatch, fmt::format("{} * integers[0]", verticesPerPrimitive(mismatch.through)),
                        fmt::format("const GLfloat *v = stream + {0} * i, x = (v[0] / v[3] + 1) * {1}, "
                                    "y = (v[1] / v[3] + 1) * {1}, *sets = v + 4;",
                                    vertexLength(mismatch.through), kViewportSize / 2));
  }

  std::vector<Command> controls() const override {
    return {commands::watch(Observer::TransformFeedback, 1, Stage::Glsl)};
  }
};

}  // namespace

const VertexObserver& transformFeedbackObserver() {
  static const TransformFeedback kObserver;
  return kObserver;
}

}  // namespace texcoord
