// Transform feedback: every watched set, as a vertex shader received it.
#include <fmt/format.h>

#include <algorithm>

#include "harness/observe/pipeline.h"
#include "harness/observe/vertex_stream.h"

namespace texcoord {
namespace {

int verticesPerPrimitive(const Command& watch) { return watch[field::variant] % kCaptureBuiltIns + 1; }
bool capturesBuiltIns(const Command& watch) { return watch[field::variant] >= kCaptureBuiltIns; }
int capturedLength(const Command& watch) { return 4 + 4 * std::popcount(static_cast<unsigned>(watch.set)); }

constexpr const char* kCounterSource =
    R"(/* The vertices that were written: up to the first that still holds the marker bytes. */
static int captured(int length) {
  int n = 0;
  while ((n + 1) * length <= (int)(sizeof stream / sizeof *stream) && memcmp(stream + n * length + 3, "ZZZZ", 4)) n++;
  return n;
}
)";
static_assert(kMarkerByte == 'Z');

class TransformFeedback : public VertexObserver {
  std::string_view lacks(const Command&, const Capabilities& capabilities) const override {
    return capabilities.has(Feature::Gl30) ? "" : requirementOf(Feature::Gl30);
  }

  bool understands(const Command& watch) const override {
    const StageInfo& stage = stageOf(watch);
    const int taken = std::min(static_cast<int>(stage.takes), 3);
    return stage.language == StageInfo::Language::Glsl && watch[field::variant] < 2 * kCaptureBuiltIns &&
           verticesPerPrimitive(watch) <= 3 && (taken == 0 || taken == verticesPerPrimitive(watch)) &&
           (watch[field::stage] != Stage::GlslIndexed || capturesBuiltIns(watch));
  }

  bool accepts(const Drawing& drawing) const override {
    const auto fits = [&](const Batch& batch) {
      // 4.6 table 13.1 allows adjacency only where a geometry shader takes it.
      return batch.primitive != kImagePrimitive && !hasAdjacency(batch.primitive) &&
             dimensionOf(batch.primitive) == verticesPerPrimitive(drawing.watch);
    };
    return std::ranges::all_of(drawing.batches, fits) && recognisable(drawing);
  }

  Pipeline pipelineOf(const Command& watch) const override {
    return {.userOutputs = !capturesBuiltIns(watch), .capture = true, .variant = capturesBuiltIns(watch)};
  }

  // A primitive counter may have no bits, so the buffer itself tells how much was written.
  void start(Workbench& bench, const Command& watch) const override {
    Script& gl = bench.script;
    const Argument target = ENUM(GL_TRANSFORM_FEEDBACK_BUFFER);
    const Argument buffer = objectName(bench.generated(GL(glGenBuffers), {-1}));
    markStream(gl);
    gl(GL(glBindBuffer), target, buffer);
    gl(GL(glBufferData), target, streamLength(sizeof(float)), place(Storage::Stream), ENUM(GL_STREAM_READ));
    // Before 4.2 this takes the size that the buffer has now.
    gl(GL(glBindBufferBase), target, 0, buffer);
    gl(GL(glEnable), ENUM(GL_RASTERIZER_DISCARD));
    const Argument primitives[] = {ENUM(GL_POINTS), ENUM(GL_LINES), ENUM(GL_TRIANGLES)};
    gl(GL(glBeginTransformFeedback), primitives[verticesPerPrimitive(watch) - 1]);
  }

  void finish(Workbench& bench, const Drawing& drawing) const override {
    Script& gl = bench.script;
    // Room for a few vertices too many, so that they can be counted.
    constexpr int kSpareSlots = 24;
    gl.streamFloats = std::max<std::size_t>(
        gl.streamFloats, (slotsOf(drawing, false) + kSpareSlots) * capturedLength(drawing.watch));
    gl(GL(glEndTransformFeedback));
    gl(GL(glGetBufferSubData), ENUM(GL_TRANSFORM_FEEDBACK_BUFFER), 0, streamLength(sizeof(float)),
       place(Storage::Stream));
    gl(GL(glDisable), ENUM(GL_RASTERIZER_DISCARD));
  }

  void judgeVertices(Judge& judge, const Drawing& drawing) const override {
    const int length = capturedLength(drawing.watch);
    const auto marker = static_cast<float>(markerOf(Element::Float));
    const float* next = judge.memory().as<float>(Storage::Stream);
    const float* const end = next + judge.memory().streamLength();
    static std::vector<StreamVertex> stream;
    stream.clear();
    for (; end - next >= length && next[3] != marker; next += length)
      stream.push_back({toWindow(next[0], next[3]), toWindow(next[1], next[3]), next + 4});
    judgeStream(judge, drawing, stream, false);
  }

  Reader vertexReader(const Mismatch& mismatch) const override {
    const int length = capturedLength(mismatch.through);
    Reader reader =
        streamReader(mismatch, fmt::format("captured({})", length),
                     fmt::format("const GLfloat *v = stream + {0} * i, x = (v[0] / v[3] + 1) * {1}, "
                                 "y = (v[1] / v[3] + 1) * {1}, *sets = v + 4;",
                                 length, kViewportSize / 2));
    reader.helpers = kCounterSource;
    return reader;
  }
};

}  // namespace

const VertexObserver& transformFeedbackObserver() {
  static const TransformFeedback kObserver;
  return kObserver;
}

}  // namespace texcoord
