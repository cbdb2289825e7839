// Evaluator maps, and the calls that evaluate them.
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

void Compiler::emitEvaluation(const Command& command) {
  const bool curve = command[field::dimensions] == 1;
  if (command.op == Op::EvalCoord) {
    if (curve) return gl_(GL(glEvalCoord1f), real(command.values[0]));
    return gl_(GL(glEvalCoord2f), real(command.values[0]), real(command.values[1]));
  }
  if (command.op == Op::EvalPoint) {
    const int point = command[field::gridPoint];
    return curve ? gl_(GL(glEvalPoint1), point & 1) : gl_(GL(glEvalPoint2), point & 1, point >> 1);
  }
  const Argument modes[] = {ENUM(GL_POINT), ENUM(GL_LINE), ENUM(GL_FILL)};
  const Argument& mode = modes[command.get(field::meshMode)];
  return curve ? gl_(GL(glEvalMesh1), mode, 0, 1) : gl_(GL(glEvalMesh2), mode, 0, 1, 0, 1);
}

}  // namespace texcoord
