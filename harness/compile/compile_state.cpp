// State around the sets: other attributes, sprites, clip planes and switches.
#include "harness/compile/compiler.h"

namespace texcoord {
namespace {

void emitColour(Script& gl, AttributeForm form, const Vec4& values) {
  const auto [x, y, z, w] = values;
  const auto byte = [](double value) { return static_cast<int>(255 * value); };
  switch (form) {
    case AttributeForm::Floats: return gl(GL(glColor4f), real(x), real(y), real(z), real(w));
    case AttributeForm::FewerFloats: return gl(GL(glColor3f), real(x), real(y), real(z));
    case AttributeForm::Integers: return gl(GL(glColor4ub), byte(x), byte(y), byte(z), byte(w));
    case AttributeForm::Doubles: return gl(GL(glColor4d), real(x), real(y), real(z), real(w));
  }
}

void emitGeneric(Script& gl, AttributeForm form, int index, const Vec4& values) {
  const auto [x, y, z, w] = values;
  switch (form) {
    case AttributeForm::Floats: return gl(GL(glVertexAttrib4f), index, real(x), real(y), real(z), real(w));
    case AttributeForm::FewerFloats: return gl(GL(glVertexAttrib1f), index, real(x));
    case AttributeForm::Integers: return gl(GL(glVertexAttribI1i), index, static_cast<int>(x));
    case AttributeForm::Doubles: return gl(GL(glVertexAttribL3d), index, real(x), real(y), real(z));
  }
}

}  // namespace

void Compiler::emitSetState(const Command& command) {
  const auto [x, y, z, w] = command.values;
  switch (command[field::state]) {
    case State::Colour: return emitColour(gl_, command[field::attributeForm], command.values);
    case State::Normal: return gl_(GL(glNormal3f), real(x), real(y), real(z));
    case State::SecondaryColour: return gl_(GL(glSecondaryColor3f), real(x), real(y), real(z));
    case State::FogCoord: return gl_(GL(glFogCoordf), real(x));
    case State::ColourIndex: return gl_(GL(glIndexf), real(x));
    case State::EdgeFlag: return gl_(GL(glEdgeFlag), ENUM(GL_TRUE));
    case State::Generic:
      return emitGeneric(gl_, command[field::attributeForm], 8 + command.set, command.values);
    default: gl_(GL(glVertexAttrib4fNV), 8 + command.set, real(x), real(y), real(z), real(w));
  }
}

void Compiler::emitEnable(const Argument& capability, bool enable) {
  gl_(enable ? GL(glEnable) : GL(glDisable), capability);
}

void Compiler::emitSprite(const Command& command) {
  selectUnit(command.set);
  const Argument sprites = ENUM(GL_POINT_SPRITE);
  gl_(GL(glTexEnvi), sprites, ENUM(GL_COORD_REPLACE), command[field::sprite] != Sprite::Off);
  emitEnable(sprites, command[field::sprite] == Sprite::Replace || drawsSprites(model_.context().transforms));
}

// Each leaves the colours that observers read as they are: textures replace a lit colour, the fog has no
// density, and the stipples keep their initial patterns.
void Compiler::emitSwitch(Switch which, bool enable) {
  switch (which) {
    case Switch::Lighting: emitEnable(ENUM(GL_LIGHT0), enable); return emitEnable(ENUM(GL_LIGHTING), enable);
    case Switch::TwoSidedLighting: return gl_(GL(glLightModelf), ENUM(GL_LIGHT_MODEL_TWO_SIDE), enable);
    case Switch::ColourMaterial: return emitEnable(ENUM(GL_COLOR_MATERIAL), enable);
    case Switch::Fog:
      if (enable) gl_(GL(glFogf), ENUM(GL_FOG_DENSITY), 0);
      return emitEnable(ENUM(GL_FOG), enable);
    case Switch::FogCoordinates:
      return gl_(GL(glFogi), ENUM(GL_FOG_COORD_SRC), enable ? ENUM(GL_FOG_COORD) : ENUM(GL_FRAGMENT_DEPTH));
    case Switch::Normalize: return emitEnable(ENUM(GL_NORMALIZE), enable);
    case Switch::PolygonOffset:
      if (enable) gl_(GL(glPolygonOffset), 1, 1);
      return emitEnable(ENUM(GL_POLYGON_OFFSET_FILL), enable);
    case Switch::LineStipple: return emitEnable(ENUM(GL_LINE_STIPPLE), enable);
    case Switch::PolygonStipple: return emitEnable(ENUM(GL_POLYGON_STIPPLE), enable);
    case Switch::RescaleNormal: return emitEnable(ENUM(GL_RESCALE_NORMAL), enable);
    case Switch::AutoNormal: return emitEnable(ENUM(GL_AUTO_NORMAL), enable);
    case Switch::Count: break;
  }
}

void Compiler::emitClipPlane(ClipPlane plane) {
  const bool es = has(Feature::Es);
  if (plane != ClipPlane::Off) {
    gl_(es ? GL(glClipPlanef) : GL(glClipPlane), ENUM(GL_CLIP_PLANE0),
        gl_.data(es ? Element::Float : Element::Double, equationOf(plane)));
  }
  emitEnable(ENUM(GL_CLIP_PLANE0), plane != ClipPlane::Off);
}

}  // namespace texcoord
