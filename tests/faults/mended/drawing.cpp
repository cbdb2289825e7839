// What has to be put right around each drawing command.
#include "tests/faults/mended/mended.h"

namespace faulty::mended {
namespace {

using Draw = std::function<void(GLenum, const Issue&)>;

bool drawsPoints(GLenum mode) {
  std::array<GLint, 2> polygonMode{};
  const bool lines = mode < GL_TRIANGLES || mode == GL_LINES_ADJACENCY || mode == GL_LINE_STRIP_ADJACENCY;
  if (!lines && !context().es) UNMENDED(glGetIntegerv)(GL_POLYGON_MODE, polygonMode.data());
  return mode == GL_POINTS || polygonMode[0] == GL_POINT;
}

// Mesa takes the coordinates from lines and polygons too, where a sprite would replace them.
void keepCoordinatesFromSprites(const Draw& next, GLenum mode, const Issue& issue) {
  if (!UNMENDED(glIsEnabled)(GL_POINT_SPRITE) || drawsPoints(mode)) return next(mode, issue);
  UNMENDED(glDisable)(GL_POINT_SPRITE);
  next(mode, issue);
  UNMENDED(glEnable)(GL_POINT_SPRITE);
}

bool comparesIn1d(GLenum unit) {
  if (!UNMENDED(glIsEnabledIndexedEXT)(GL_TEXTURE_1D, unit - GL_TEXTURE0)) return false;
  GLint mode = GL_NONE;
  UNMENDED(glGetMultiTexParameterivEXT)(unit, GL_TEXTURE_1D, GL_TEXTURE_COMPARE_MODE, &mode);
  return mode != GL_NONE;
}

// In fixed function, Mesa compares a 1D depth texture with t. So the matrix puts r there.
void compareWithR(const Draw& next, GLenum mode, const Issue& issue) {
  std::vector<GLenum> units;
  for (GLenum unit = GL_TEXTURE0; unit < GL_TEXTURE0 + kRealSets; ++unit) {
    if (!comparesIn1d(unit)) continue;
    std::array<GLfloat, 16> matrix{};
    UNMENDED(glGetFloatIndexedvEXT)(GL_TEXTURE_MATRIX, unit - GL_TEXTURE0, matrix.data());
    for (int column = 0; column < 4; ++column) matrix[4 * column + 1] = matrix[4 * column + 2];
    UNMENDED(glMatrixPushEXT)(units.emplace_back(unit));
    UNMENDED(glMatrixLoadfEXT)(unit, matrix.data());
  }
  next(mode, issue);
  for (const GLenum unit : units) UNMENDED(glMatrixPopEXT)(unit);
}

// Under an ATI shader, Mesa transforms only the sets of units that have a texture. So every unit gets one.
void transformForAtiShader(const Draw& next, GLenum mode, const Issue& issue) {
  if (!context().enabled.contains(GL_FRAGMENT_SHADER_ATI)) return next(mode, issue);
  const GLubyte white = 255;
  UNMENDED(glTextureImage1DEXT)
  (kFirstOwnName, GL_TEXTURE_1D, 0, GL_LUMINANCE, 1, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE, &white);
  std::map<GLuint, GLint> bindings;
  for (GLuint unit = 0; unit < kRealSets; ++unit) {
    if (UNMENDED(glIsEnabledIndexedEXT)(GL_TEXTURE_1D, unit)) continue;
    UNMENDED(glGetIntegerIndexedvEXT)(GL_TEXTURE_BINDING_1D, unit, &bindings[unit]);
    UNMENDED(glBindMultiTextureEXT)(GL_TEXTURE0 + unit, GL_TEXTURE_1D, kFirstOwnName);
    UNMENDED(glEnableIndexedEXT)(GL_TEXTURE_1D, unit);
  }
  next(mode, issue);
  for (const auto& [unit, texture] : bindings) {
    UNMENDED(glDisableIndexedEXT)(GL_TEXTURE_1D, unit);
    UNMENDED(glBindMultiTextureEXT)(GL_TEXTURE0 + unit, GL_TEXTURE_1D, texture);
  }
}

GLuint vertexStageOf(GLuint program) {
  static const PerContext<std::map<GLuint, GLuint>> made;
  GLuint& stage = (*made)[program];
  if (stage != 0) return stage;
  stage = UNMENDED(glCreateProgram)();
  std::array<GLuint, 5> shaders{};
  GLsizei count = 0;
  UNMENDED(glGetAttachedShaders)(program, shaders.size(), &count, shaders.data());
  for (GLsizei i = 0; i < count; ++i) {
    GLint type = 0;
    UNMENDED(glGetShaderiv)(shaders[i], GL_SHADER_TYPE, &type);
    if (type == GL_VERTEX_SHADER) UNMENDED(glAttachShader)(stage, shaders[i]);
  }
  UNMENDED(glLinkProgram)(stage);
  return stage;
}

// Mesa's feedback does not tessellate. The suite's tessellation passes each triangle on as it is.
void feedPatchesBack(const Draw& next, GLenum mode, const Issue& issue) {
  if (mode != GL_PATCHES || context().renderMode != GL_FEEDBACK) return next(mode, issue);
  UNMENDED(glUseProgram)(vertexStageOf(context().program));
  next(GL_TRIANGLES, issue);
  UNMENDED(glUseProgram)(context().program);
}

}  // namespace

Chain<void(GLenum, const Issue&)> drawing{[](GLenum mode, const Issue& issue) {
  refreshState();
  issue(mode);
}};

void mendDrawing() {
  drawing.wrap(keepCoordinatesFromSprites);
  drawing.wrap(feedPatchesBack);
  drawing.wrap(transformForAtiShader);
  const PerContext<bool> compares;
  HOOK(glTexParameteri).after([=](GLenum target, GLenum name, GLint) {
    *compares |= target == GL_TEXTURE_1D && name == GL_TEXTURE_COMPARE_MODE;
  });
  drawing.wrap([=](auto& next, GLenum mode, const Issue& issue) {
    *compares&& context().fixedFunctionPixels() ? compareWithR(next, mode, issue) : next(mode, issue);
  });
}

}  // namespace faulty::mended
