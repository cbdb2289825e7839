// Setters and Begin/End. Vertices wait for End, while Mesa sits in an empty primitive and raises the errors.
#include "tests/faults/mended/mended.h"

namespace faulty::mended {
namespace {

struct Vertex {
  std::vector<Action> attributes;  // other than the sets, given since the vertex before
  HeldSets sets;
  Action issue;
};

struct State {
  State() { sets.fill({0, 0, 0, 1}); }

  HeldSets sets;
  std::optional<GLenum> mode;
  std::vector<Vertex> vertices;
  std::vector<Action> attributes;
};

const PerContext<State> state;

void send(const HeldSets& sets) {
  for (int set = 0; set < kRealSets; ++set) UNMENDED(glMultiTexCoord4fv)(GL_TEXTURE0 + set, sets[set].data());
}

void runAll(const std::vector<Action>& actions) {
  for (const Action& action : actions) action();
}

void write(GLenum target, const Floats& v) {
  step([=] {
    State& s = *state;
    s.sets[target % kRealSets] = v;  // as Mesa treats invalid targets
    // Always with four components: Mesa keeps old ones when a set's size changes back and forth.
    if (!s.mode) UNMENDED(glMultiTexCoord4f)(target, v[0], v[1], v[2], v[3]);
  });
}

void addVertex(Action issue) {
  State& s = *state;
  if (s.mode) s.vertices.push_back({std::exchange(s.attributes, {}), s.sets, std::move(issue)});
}

void begin(GLenum mode) {
  UNMENDED(glBegin)(mode);
  if (!state->mode) state->mode = mode;
}

// Gives an action that brings back the normal, which feeds texgen, and the colour.
Action keptAttributes() {
  Floats normal{};
  Floats colour{};
  UNMENDED(glGetFloatv)(GL_CURRENT_NORMAL, normal.data());
  UNMENDED(glGetFloatv)(GL_CURRENT_COLOR, colour.data());
  return [=] {
    UNMENDED(glNormal3fv)(normal.data());
    UNMENDED(glColor4fv)(colour.data());
  };
}

// Mesa cannot split a strip of triangles with adjacency at all.
std::vector<Vertex> mainVerticesOf(std::vector<Vertex> strip) {
  std::vector<Vertex> kept;
  for (size_t i = 0; i + 1 < strip.size(); i += 2) {
    Vertex& vertex = kept.emplace_back(strip[i]);
    if (i > 0)
      vertex.attributes.insert(vertex.attributes.begin(), strip[i - 1].attributes.begin(),
                               strip[i - 1].attributes.end());
  }
  return kept;
}

void draw(GLenum mode, std::vector<Vertex> vertices) {
  std::vector<Action> attributes;
  for (const Vertex& vertex : vertices)
    attributes.insert(attributes.end(), vertex.attributes.begin(), vertex.attributes.end());
  runAll(vertices.front().attributes);
  if (!attributes.empty()) vertices.front().attributes = {keptAttributes()};
  // Mesa loses lines of a loop that it has to split.
  if (mode == GL_LINE_LOOP && vertices.size() > 1) {
    vertices.push_back(vertices.front());
    mode = GL_LINE_STRIP;
  }
  if (mode == GL_TRIANGLE_STRIP_ADJACENCY) {
    vertices = mainVerticesOf(std::move(vertices));
    mode = GL_TRIANGLE_STRIP;
  }
  drawing(mode, [&](GLenum as) {
    UNMENDED(glBegin)(as);
    runAll(attributes);  // so that none joins the layout later
    for (const Vertex& vertex : vertices) {
      runAll(vertex.attributes);
      send(vertex.sets);
      vertex.issue();
    }
    UNMENDED(glEnd)();
    flush();
  });
  runAll(attributes);
}

void end() {
  UNMENDED(glEnd)();
  if (!state->mode) return;
  const GLenum mode = *std::exchange(state->mode, std::nullopt);
  if (!state->vertices.empty()) draw(mode, std::exchange(state->vertices, {}));
  runAll(std::exchange(state->attributes, {}));
  upload();
}

void vertex(const Floats& position) {
  addVertex([=] { UNMENDED(glVertex4fv)(position.data()); });
}

Floats padded(auto... given) {
  Floats v{static_cast<GLfloat>(given)...};
  if (sizeof...(given) < 4) v[3] = 1;
  return v;
}

void mendSetters(auto&... hooks) {
  (hooks.wrap([](auto&, GLenum target, auto... given) { write(target, padded(given...)); }), ...);
}

void mendVertices(auto&... hooks) {
  (asStep(hooks, [](auto&, auto... given) { vertex(padded(given...)); }), ...);
}

void mendEvaluatedVertices(auto&... hooks) {
  (asStep(hooks, [](auto& real, auto... args) { addVertex([=, &real] { real(args...); }); }), ...);
}

void setAttribute(const Action& set) {
  step([=] { state->mode ? state->attributes.push_back(set) : set(); });
}

void mendAttributes(auto&... hooks) {
  (hooks.wrap([](auto& real, auto... args) { setAttribute([=, &real] { real(args...); }); }), ...);
}

void mendMeshes(auto&... hooks) {
  const auto evaluate = [](auto& real, GLenum style, auto... range) {
    const GLenum mode = style == GL_POINT ? GL_POINTS : style == GL_LINE ? GL_LINES : GL_QUADS;
    if (insidePrimitive()) return real(style, range...);  // an error
    drawing(mode, [&](GLenum) { real(style, range...); });
    flush();
    upload();  // Mesa's evaluators spoil set 0
  };
  (asStep(hooks, evaluate), ...);
}

}  // namespace

HeldSets& heldSets() { return state->sets; }
void upload() { send(state->sets); }
bool insidePrimitive() { return state->mode.has_value(); }
void flush() { UNMENDED(glIsList)(0); }

void outsidePrimitive(const Action& action) {
  if (!state->mode) return action();
  UNMENDED(glEnd)();
  action();
  UNMENDED(glBegin)(*state->mode);
}

void mendPrimitives() {
  // The wrapper's setters all end in these.
  mendSetters(BENEATH(glMultiTexCoord1f), BENEATH(glMultiTexCoord2f), BENEATH(glMultiTexCoord3f),
              BENEATH(glMultiTexCoord4f));
  BENEATH(glMultiTexCoord4dv).wrap([](auto&, GLenum target, const GLdouble* v) {
    write(target, padded(v[0], v[1], v[2], v[3]));
  });
  asStep(MEND(glBegin), [](auto&, GLenum mode) { begin(mode); });
  asStep(MEND(glEnd), [](auto&) { end(); });
  mendVertices(MEND(glVertex2f), MEND(glVertex3f), MEND(glVertex4f));
  mendEvaluatedVertices(MEND(glEvalCoord1f), MEND(glEvalCoord2f), MEND(glEvalPoint1), MEND(glEvalPoint2));
  mendAttributes(MEND(glColor3f), MEND(glColor4f), MEND(glColor4ub), MEND(glColor4d), MEND(glNormal3f),
                 MEND(glSecondaryColor3f), MEND(glFogCoordf), MEND(glIndexf), MEND(glVertexAttrib1f),
                 MEND(glVertexAttrib4f), MEND(glVertexAttribI1i), MEND(glVertexAttribL3d));
  // Mesa's feedback takes every edge for hidden if the flag varies by vertex. The suite hides none.
  asStep(MEND(glEdgeFlag), [](auto& real, GLboolean flag) { real(flag); });
  MEND(glMaterialfv).wrap([](auto& real, GLenum face, GLenum name, const GLfloat* given) {
    Floats values{};
    std::copy_n(given, name == GL_SHININESS ? 1 : 4, values.begin());
    setAttribute([=, &real] { real(face, name, values.data()); });
  });
  asStep(MEND(glPrimitiveRestartNV), [](auto& real) {
    const std::optional<GLenum> mode = state->mode;
    if (!mode) return real();  // an error
    end();
    begin(*mode);
  });
  mendMeshes(MEND(glEvalMesh1), MEND(glEvalMesh2));
  // Mesa fills a mesh with triangles, whose diagonals show in the other polygon modes.
  MEND(glEvalMesh2).wrap([](auto& next, GLenum style, GLint left, GLint right, GLint bottom, GLint top) {
    if (style != GL_FILL || insidePrimitive()) return next(style, left, right, bottom, top);
    for (GLint row = bottom; row < top; ++row) {
      REAL(glBegin)(GL_QUAD_STRIP);
      for (GLint i = 2 * left; i < 2 * right + 2; ++i) REAL(glEvalPoint2)(i >> 1, row + (i & 1));
      REAL(glEnd)();
    }
  });
  asStep(MEND(glRectf), [](auto& real, GLfloat left, GLfloat bottom, GLfloat right, GLfloat top) {
    if (insidePrimitive()) return real(left, bottom, right, top);  // an error
    begin(GL_QUADS);
    for (const auto& [x, y] : {std::pair{left, bottom}, {right, bottom}, {right, top}, {left, top}})
      vertex({x, y, 0, 1});
    end();
  });
}

}  // namespace faulty::mended
