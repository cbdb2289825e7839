// State around the sets: other attributes, texture matrices, texgen, sprites and evaluator maps.
#include "harness/compile/compiler.h"

namespace texcoord {
namespace {

// Size 0 is the vertex map.
Argument mapName(int dimensions, int size) {
  const Argument names[2][5] = {
      {ENUM(GL_MAP1_VERTEX_3), ENUM(GL_MAP1_TEXTURE_COORD_1), ENUM(GL_MAP1_TEXTURE_COORD_2),
       ENUM(GL_MAP1_TEXTURE_COORD_3), ENUM(GL_MAP1_TEXTURE_COORD_4)},
      {ENUM(GL_MAP2_VERTEX_3), ENUM(GL_MAP2_TEXTURE_COORD_1), ENUM(GL_MAP2_TEXTURE_COORD_2),
       ENUM(GL_MAP2_TEXTURE_COORD_3), ENUM(GL_MAP2_TEXTURE_COORD_4)}};
  return names[dimensions - 1][size];
}

}  // namespace

void Compiler::emitSetState(const Command& command) {
  const auto [x, y, z, w] = command.values;
  switch (command.as<State>()) {
    case State::Colour: return gl_(GL(glColor4f), real(x), real(y), real(z), real(w));
    case State::Normal: return gl_(GL(glNormal3f), real(x), real(y), real(z));
    case State::SecondaryColour: return gl_(GL(glSecondaryColor3f), real(x), real(y), real(z));
    case State::FogCoord: return gl_(GL(glFogCoordf), real(x));
    case State::ColourIndex: return gl_(GL(glIndexf), real(x));
    case State::EdgeFlag: return gl_(GL(glEdgeFlag), ENUM(GL_TRUE));
    default:
      gl_(command.as<State>() == State::Generic ? GL(glVertexAttrib4f) : GL(glVertexAttrib4fNV),
          8 + command.set, real(x), real(y), real(z), real(w));
  }
}

void Compiler::emitTextureMatrix(const Command& command) {
  const auto matrix = static_cast<Matrix>(command.count);
  selectUnit(command.set);
  gl_(GL(glMatrixMode), ENUM(GL_TEXTURE));
  if (matrix == Matrix::Identity) {
    gl_(GL(glLoadIdentity));
  } else {
    gl_(GL(glLoadMatrixf), gl_.data(Element::Float, columnsOf(matrix)));
  }
  gl_(GL(glMatrixMode), ENUM(GL_MODELVIEW));
}

void Compiler::emitTexGen(const Command& command) {
  const Argument components[] = {ENUM(GL_S), ENUM(GL_T), ENUM(GL_R), ENUM(GL_Q)};
  const Argument switches[] = {ENUM(GL_TEXTURE_GEN_S), ENUM(GL_TEXTURE_GEN_T), ENUM(GL_TEXTURE_GEN_R),
                               ENUM(GL_TEXTURE_GEN_Q)};
  const bool eye = command.mode != 0;
  selectUnit(command.set);
  for (int i = 0; i < 4; ++i) {
    if ((command.count >> i & 1) != 0) {
      gl_(GL(glTexGeni), components[i], ENUM(GL_TEXTURE_GEN_MODE),
          eye ? ENUM(GL_EYE_LINEAR) : ENUM(GL_OBJECT_LINEAR));
      gl_(GL(glTexGenfv), components[i], eye ? ENUM(GL_EYE_PLANE) : ENUM(GL_OBJECT_PLANE),
          gl_.data(Element::Float, texGenPlane(i)));
      gl_(GL(glEnable), switches[i]);
    } else if ((before_.generated >> i & 1) != 0) {
      gl_(GL(glDisable), switches[i]);
    }
  }
}

void Compiler::emitSprite(const Command& command) {
  selectUnit(command.set);
  gl_(GL(glTexEnvi), ENUM(GL_POINT_SPRITE), ENUM(GL_COORD_REPLACE), command.mode != 0);
  const bool any = drawsSprites(model_.context().transforms);
  gl_(any ? GL(glEnable) : GL(glDisable), ENUM(GL_POINT_SPRITE));
}

void Compiler::emitMap(int dimensions, int size, bool enable) {
  const int stride = size == 0 ? 3 : size;
  std::vector<double> points;
  for (int corner = 0; corner < 2 * dimensions; ++corner) {
    const int u = corner % 2;
    const int v = corner / 2;
    const Vec4 point = size == 0 ? mappedPosition(u, v) : mappedCoordinates(size, u, v);
    points.insert(points.end(), point.begin(), point.begin() + stride);
  }
  const Argument name = mapName(dimensions, size);
  if (dimensions == 1) {
    gl_(GL(glMap1f), name, 0, 1, stride, 2, gl_.data(Element::Float, points));
  } else {
    gl_(GL(glMap2f), name, 0, 1, stride, 2, 0, 1, 2 * stride, 2, gl_.data(Element::Float, points));
  }
  // The same as the initial grid, on which Mesa does not evaluate.
  if (size == 0 && dimensions == 1) gl_(GL(glMapGrid1f), 1, 0, 1);
  if (size == 0 && dimensions == 2) gl_(GL(glMapGrid2f), 1, 0, 1, 1, 0, 1);
  if (enable) gl_(GL(glEnable), name);
}

void Compiler::emitDisableMaps() {
  for (int dimensions = 1; dimensions <= 2; ++dimensions) {
    for (int size = 0; size <= 4; ++size) {
      if ((before_.maps[dimensions - 1] >> size & 1) != 0) gl_(GL(glDisable), mapName(dimensions, size));
    }
  }
}

}  // namespace texcoord
