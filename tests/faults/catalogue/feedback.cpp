// Feedback mode: FBK, and clipping as feedback shows it.
#include <span>

#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

struct FedVertex {
  GLfloat* position;
  std::span<GLfloat, 4> coordinates;
};

// Rewrites the vertices of each primitive in the buffer, when feedback mode ends.
void alterFeedback(const std::function<void(GLenum type, std::vector<FedVertex>&)>& change) {
  const PerContext<std::pair<GLenum, GLfloat*>> buffer;
  HOOK(glFeedbackBuffer).after([=](GLsizei, GLenum type, GLfloat* data) { *buffer = {type, data}; });
  HOOK(glRenderMode).wrap([=](auto& next, GLenum mode) {
    const GLint length = next(mode);
    const auto [type, data] = *buffer;
    if (type != GL_3D_COLOR_TEXTURE && type != GL_4D_COLOR_TEXTURE) return length;
    const int stride = type == GL_3D_COLOR_TEXTURE ? 11 : 12;
    for (GLfloat* at = data; at < data + length;) {
      const auto token = static_cast<GLenum>(*at++);
      int count = token == GL_LINE_TOKEN || token == GL_LINE_RESET_TOKEN ? 2 : 1;
      if (token == GL_POLYGON_TOKEN) count = *at++;
      if (token == GL_PASS_THROUGH_TOKEN) {
        ++at;
        continue;
      }
      std::vector<FedVertex> vertices;
      for (; count > 0; --count, at += stride)
        vertices.push_back({at, std::span<GLfloat, 4>(at + stride - 4, 4)});
      change(type, vertices);
    }
    return length;
  });
}

void whileFeedingBack(const Scope& s, const std::function<void(Vec4&)>& change) {
  distort(s, Emit::Geometry, [=](Vec4& v, int) {
    if (context().renderMode == GL_FEEDBACK) change(v);
  });
}

void clippedKeep(int component) {
  alterFeedback([=](GLenum, std::vector<FedVertex>& vertices) {
    std::array<GLfloat, 4> view{};
    REAL(glGetFloatv)(GL_VIEWPORT, view.data());
    const auto onEdge = [&](const FedVertex& v) {
      return std::ranges::any_of(std::array{v.position[0] - view[0], v.position[0] - view[0] - view[2],
                                            v.position[1] - view[1], v.position[1] - view[1] - view[3]},
                                 [](GLfloat distance) { return std::abs(distance) < 0.01; });
    };
    const auto inner = std::ranges::find_if_not(vertices, onEdge);
    for (const FedVertex& v : vertices)
      if (inner != vertices.end() && onEdge(v)) v.coordinates[component] = inner->coordinates[component];
  });
}

const Faults feedbackFaults{
    {"feedback-follows-active-unit:set=0", "FBK-1", "Feedback reports the active unit's set.",
     [](const Scope& s) {
       whileFeedingBack(s, [](Vec4& v) { v = context().current[context().active % kRealSets]; });
     }},
    {"feedback-3d-lacks-q", "FBK-1", "3D_COLOR_TEXTURE reports q as 1.",
     [](const Scope&) {
       alterFeedback([](GLenum type, std::vector<FedVertex>& vertices) {
         for (const FedVertex& v : vertices)
           if (type == GL_3D_COLOR_TEXTURE) v.coordinates[3] = 1;
       });
     }},
    {"feedback-divides:set=0", "FBK-2", "Feedback divides by q.",
     [](const Scope& s) { whileFeedingBack(s, [](Vec4& v) { v = dividedByQ(v); }); }},
    {"feedback-skips-matrix", "FBK-2", "Feedback leaves out the texture matrix.",
     [](const Scope&) {
       HOOK(glBegin).before([](GLenum) {
         if (context().idle() && context().renderMode == GL_FEEDBACK)
           REAL(glMatrixLoadIdentityEXT)(GL_TEXTURE0);
       });
     }},
    {"clipping-keeps-r", "PIX-9", "A vertex made by clipping copies r.",
     [](const Scope&) { clippedKeep(2); }},
    {"clipping-keeps-q", "PIX-9", "A vertex made by clipping copies q.",
     [](const Scope&) { clippedKeep(3); }},
};

}  // namespace
}  // namespace faulty
