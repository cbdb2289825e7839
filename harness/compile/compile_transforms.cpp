// Matrices and texgen.
#include "harness/compile/compiler.h"

namespace texcoord {
namespace {

Columns transposed(const Columns& columns) {
  Columns rows;
  for (int i = 0; i < 16; ++i) rows[i] = columns[i % 4 * 4 + i / 4];
  return rows;
}

void emitNamed(Script& gl, Matrix matrix, bool es) {
  const Columns& m = columnsOf(matrix);
  switch (matrix) {
    case Matrix::Scale: return gl(GL(glScalef), real(m[0]), real(m[5]), real(m[10]));
    case Matrix::RotateAboutR: return gl(GL(glRotatef), 90, 0, 0, 1);
    case Matrix::RotateAboutDiagonal: return gl(GL(glRotatef), 120, 1, 1, 1);
    case Matrix::Frustum: return gl(es ? GL(glFrustumf) : GL(glFrustum), -1, 3, -1, 1, 1, 3);
    default: return gl(GL(glTranslatef), real(m[12]), real(m[13]), real(m[14]));
  }
}

}  // namespace

void Compiler::emitMatrix(const Command& command) {
  const bool direct =
      command.op == Op::TextureMatrix ? isDirect(command[field::matrixCall]) : command[field::direct];
  const bool switchesMode = !direct && (!before_.textureMode || model_.compiling());
  if (!direct) selectUnit(command.set);
  if (switchesMode) gl_(GL(glMatrixMode), ENUM(GL_TEXTURE));
  const bool pushes = command.op == Op::PushMatrix;
  if (command.op == Op::TextureMatrix) {
    emitMatrixChange(command);
  } else if (direct) {
    gl_(pushes ? GL(glMatrixPushEXT) : GL(glMatrixPopEXT), textureUnit(command.set));
  } else {
    gl_(pushes ? GL(glPushMatrix) : GL(glPopMatrix));
  }
  if (switchesMode) gl_(GL(glMatrixMode), ENUM(GL_MODELVIEW));
}

void Compiler::emitMatrixChange(const Command& command) {
  const Matrix matrix = command[field::matrix];
  const Columns& columns = columnsOf(matrix);
  const auto floats = [&](const Columns& numbers) { return gl_.data(Element::Float, numbers); };
  const Argument unit = textureUnit(command.set);
  switch (command[field::matrixCall]) {
    case MatrixCall::Load:
      return matrix == Matrix::Identity ? gl_(GL(glLoadIdentity)) : gl_(GL(glLoadMatrixf), floats(columns));
    case MatrixCall::Multiply: return gl_(GL(glMultMatrixf), floats(columns));
    case MatrixCall::Named: return emitNamed(gl_, matrix, has(Feature::Es));
    case MatrixCall::LoadDoubles: return gl_(GL(glLoadMatrixd), gl_.data(Element::Double, columns));
    case MatrixCall::LoadTranspose: return gl_(GL(glLoadTransposeMatrixf), floats(transposed(columns)));
    case MatrixCall::MultiplyTranspose: return gl_(GL(glMultTransposeMatrixf), floats(transposed(columns)));
    case MatrixCall::LoadFixed: {
      std::array<double, 16> fixed;
      for (int i = 0; i < 16; ++i) fixed[i] = encode(Type::Fixed, columns[i]);
      return gl_(GL(glLoadMatrixx), gl_.data(Element::Int, fixed));
    }
    case MatrixCall::DirectLoad:
      if (matrix == Matrix::Identity) return gl_(GL(glMatrixLoadIdentityEXT), unit);
      return gl_(GL(glMatrixLoadfEXT), unit, floats(columns));
    case MatrixCall::DirectMultiply: return gl_(GL(glMatrixMultfEXT), unit, floats(columns));
  }
}

void Compiler::emitModelview(bool tilted) {
  const auto load = [&](const Argument& mode, const Columns& columns) {
    gl_(GL(glMatrixMode), mode);
    tilted ? gl_(GL(glLoadMatrixf), gl_.data(Element::Float, columns)) : gl_(GL(glLoadIdentity));
  };
  load(ENUM(GL_PROJECTION), tiltedProjection());
  load(ENUM(GL_MODELVIEW), tiltedModelview());
}

void Compiler::emitTexGen(const Command& command) {
  const Argument components[] = {ENUM(GL_S), ENUM(GL_T), ENUM(GL_R), ENUM(GL_Q)};
  const Argument switches[] = {ENUM(GL_TEXTURE_GEN_S), ENUM(GL_TEXTURE_GEN_T), ENUM(GL_TEXTURE_GEN_R),
                               ENUM(GL_TEXTURE_GEN_Q)};
  const Argument modes[] = {ENUM(GL_OBJECT_LINEAR), ENUM(GL_EYE_LINEAR), ENUM(GL_SPHERE_MAP),
                            ENUM(GL_NORMAL_MAP), ENUM(GL_REFLECTION_MAP)};
  const Argument modeName = ENUM(GL_TEXTURE_GEN_MODE);
  const Argument unit = textureUnit(command.set);
  const TexGenCall call = command[field::texGenCall];
  const bool direct = call == TexGenCall::Direct;
  const bool doubles = call == TexGenCall::Doubles;
  const int enabled = command[field::components];
  if (!direct) selectUnit(command.set);
  if (has(Feature::Es)) {
    const Argument all = ENUM(GL_TEXTURE_GEN_STR_OES);
    const bool normals = command[field::texGenMode] == TexGenMode::NormalMap;
    if (enabled != 0) {
      gl_(GL(glTexGeniOES), all, ENUM(GL_TEXTURE_GEN_MODE_OES),
          normals ? ENUM(GL_NORMAL_MAP_OES) : ENUM(GL_REFLECTION_MAP_OES));
    }
    return emitEnable(all, enabled != 0);
  }
  for (int i = 0; i < 4; ++i) {
    const bool enable = (enabled >> i & 1) != 0;
    const TexGenMode mode = modeOfComponent(command[field::texGenMode], i);
    if (enable) {
      const Argument& value = modes[static_cast<int>(mode)];
      direct ? gl_(GL(glMultiTexGeniEXT), unit, components[i], modeName, value)
             : gl_(doubles ? GL(glTexGend) : GL(glTexGeni), components[i], modeName, value);
    }
    if (enable && mode <= TexGenMode::EyeLinear) {
      const Argument name = mode == TexGenMode::EyeLinear ? ENUM(GL_EYE_PLANE) : ENUM(GL_OBJECT_PLANE);
      const Argument plane =
          gl_.data(doubles ? Element::Double : Element::Float, texGenPlane(command.set, i, mode));
      direct ? gl_(GL(glMultiTexGenfvEXT), unit, components[i], name, plane)
             : gl_(doubles ? GL(glTexGendv) : GL(glTexGenfv), components[i], name, plane);
    }
    if (!enable && (before_.generated >> i & 1) == 0 && !model_.compiling()) continue;
    direct ? gl_(enable ? GL(glEnableIndexedEXT) : GL(glDisableIndexedEXT), switches[i], command.set)
           : emitEnable(switches[i], enable);
  }
}

}  // namespace texcoord
