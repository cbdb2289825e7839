// Feedback mode: set 0 in fixed function, or any one set that a vertex program sends there.
#include <fmt/format.h>

#include "harness/observe/pipeline.h"
#include "harness/observe/vertex_stream.h"

namespace texcoord {
namespace {

// A position, a colour and the coordinates.
int vertexLength(const Command& watch) { return (watch[field::variant] == kFeedback4d ? 4 : 3) + 4 + 4; }

constexpr const char* kSlotFinder =
    R"(/* Vertex `slot` of the feedback, taking polygons as fans of triangles; NULL past the last. */
static const GLfloat *feedback_vertex(int slot, int length) {
  for (const GLfloat *p = stream; p < stream + integers[0];) {
    GLenum token = *p++;
    int n = token == GL_POLYGON_TOKEN ? *p++ : token == GL_LINE_TOKEN || token == GL_LINE_RESET_TOKEN ? 2 : 1;
    int slots = token == GL_POLYGON_TOKEN ? 3 * (n - 2) : n;
    if (slot < slots) return p + length * (slot % 3 ? slot / 3 + slot % 3 : 0);
    slot -= slots, p += length * n;
  }
  return NULL;
}
)";

constexpr const char* kSlotCounter = R"(static int feedback_vertices(int length) {
  int low = 0, high = integers[0] * 3;
  while (low < high)
    if (feedback_vertex((low + high) / 2, length)) low = (low + high) / 2 + 1;
    else high = (low + high) / 2;
  return low;
}
)";

class Feedback : public VertexObserver {
  std::string_view lacks(const Command&, const Capabilities& capabilities) const override {
    return capabilities.has(Feature::Desktop) ? "" : requirementOf(Feature::Desktop);
  }

  bool understands(const Command& watch) const override {
    const StageInfo& stage = stageOf(watch);
    return watch[field::variant] <= kFeedback4d &&
           (stage.language == StageInfo::Language::Fixed ? watch.set == 1 && !stage.separable
                                                         : watchesOneSet(watch));
  }

  bool accepts(const Drawing& drawing) const override {
    // The raster position's set 0 may date from before the vertex side sent another set there.
    const bool routesImage =
        drawing.watch.set != 1 && std::ranges::contains(drawing.batches, kImagePrimitive, &Batch::primitive);
    return !routesImage && clippedPredictably(drawing) && recognisable(drawing);
  }

  Pipeline pipelineOf(const Command&) const override { return {.routeToSetZero = true}; }

  void start(Workbench& bench, const Command& watch) const override {
    Script& gl = bench.script;
    markStream(gl);
    gl(GL(glFeedbackBuffer), streamLength(),
       watch[field::variant] == kFeedback4d ? ENUM(GL_4D_COLOR_TEXTURE) : ENUM(GL_3D_COLOR_TEXTURE),
       place(Storage::Stream));
    gl(GL(glRenderMode), ENUM(GL_FEEDBACK));
  }

  void finish(Workbench& bench, const Drawing& drawing) const override {
    Script& gl = bench.script;
    // Room for a few vertices too many, so that they can be counted.
    constexpr int kSpareSlots = 24;
    gl.streamFloats = std::max<std::size_t>(
        gl.streamFloats, (slotsOf(drawing, true) + kSpareSlots) * (vertexLength(drawing.watch) + 1));
    gl(GL(glRenderMode), ENUM(GL_RENDER));
    gl.keepResult(place(Storage::Integers));
  }

  void judgeVertices(Judge& judge, const Drawing& drawing) const override {
    const int length = vertexLength(drawing.watch);
    const float* next = judge.memory().as<float>(Storage::Stream);
    const auto written = static_cast<std::size_t>(*judge.memory().as<GLint>(Storage::Integers));
    const float* const end = next + (written <= judge.memory().streamLength() ? written : 0);
    static std::vector<StreamVertex> stream;
    stream.clear();
    const auto add = [&](int index) {
      const float* vertex = next + index * length;
      stream.push_back({vertex[0], vertex[1], vertex + length - 4});
    };
    while (end - next > 1) {
      const float token = *next++;
      const float count = token == GL_POLYGON_TOKEN                                ? *next++
                          : token == GL_LINE_TOKEN || token == GL_LINE_RESET_TOKEN ? 2
                                                                                   : 1;
      if (!(count >= 1 && count * length <= static_cast<float>(end - next))) break;
      const int vertices = static_cast<int>(count);
      if (token != GL_POLYGON_TOKEN) {
        for (int i = 0; i < vertices; ++i) add(i);
      }
      for (int i = 2; i < vertices; ++i) {
        for (const int corner : {0, i - 1, i}) add(corner);
      }
      next += vertices * length;
    }
    judgeStream(judge, drawing, stream, true);
  }

  Reader vertexReader(const Mismatch& mismatch) const override {
    const int length = vertexLength(mismatch.through);
    const bool counts = mismatch.site.symptom == Symptom::WrongCount;
    Reader reader = streamReader(
        mismatch,
        counts ? fmt::format("feedback_vertices({})", length)
               : fmt::format("(feedback_vertex(i, {}) ? i + 1 : 0)", length),
        fmt::format("const GLfloat *v = feedback_vertex(i, {}), x = v[0], y = v[1], *sets = v + {};", length,
                    length - 4));
    reader.helpers = std::string(kSlotFinder) + (counts ? kSlotCounter : "");
    return reader;
  }
};

}  // namespace

const VertexObserver& feedbackObserver() {
  static const Feedback kObserver;
  return kObserver;
}

}  // namespace texcoord
