// The words that cases are written in.
#pragma once

#include "harness/program/command.h"

namespace texcoord::commands {

// A command that holds only a set and values; with() gives it the rest.
inline Command make(Op op, int set = 0, const Vec4& values = {}) {
  return {.op = op, .set = set, .values = values};
}

// Values past the setter's size lie beside the array, or in the unused fields of a packed word.
inline Command call(const Setter& setter, int set, const Vec4& values, bool isUnsigned = false) {
  return make(Op::Set, set, values).with(field::setter, setter.index()).with(field::isUnsigned, isUnsigned);
}
inline Command set4(int set, const Vec4& values) { return call(plainSetter(4), set, values); }
inline Command set3(int set, const Vec4& values) { return call(plainSetter(3), set, values); }
inline Command set2(int set, const Vec4& values) { return call(plainSetter(2), set, values); }
inline Command set1(int set, const Vec4& values) { return call(plainSetter(1), set, values); }
inline Command badType(const Setter& setter, int set, GLenum type) {
  return make(Op::BadType, set, {11, 12, 13, 1})
      .with(field::setter, setter.index())
      .with(field::argument, type);
}
inline Command badTarget(const Setter& setter, GLenum target) {
  return make(Op::BadTarget, 0, {111, 112, 113, 1})
      .with(field::setter, setter.index())
      .with(field::argument, target);
}

inline Command query(int set, Getter getter = Getter::Float) {
  return make(Op::Query, set).with(field::getter, getter);
}
inline Command queryRaster(int set, Getter getter = Getter::Float) {
  return query(set, getter).with(field::raster, true);
}
// A query whose answer is spelt out, so that the model is not its own judge.
inline Command expect(int set, const Vec4& literal) {
  return make(Op::Query, set, literal).with(field::literal, true);
}
inline Command expectRaster(int set, const Vec4& literal) {
  return expect(set, literal).with(field::raster, true);
}
inline Command queryAgain(int set) { return query(set).with(field::again, true); }
inline Command checkError() { return make(Op::CheckError); }

inline Command begin(GLenum primitive) { return make(Op::Begin).with(field::primitive, primitive); }
inline Command vertexAt(const Vec4& position) { return make(Op::Vertex, 0, position); }
inline Command vertex(int ringIndex) { return vertexAt(ringPosition(ringIndex)); }
inline Command restart() { return make(Op::Restart); }
inline Command end() { return make(Op::End); }
inline Command rect(const Vec4& corners) { return make(Op::Rect, 0, corners); }
inline Command repeat(int times) { return make(Op::Repeat).with(field::times, times); }
inline Command endRepeat() { return make(Op::EndRepeat); }

inline Command newList(int name, bool execute = false) {
  return make(Op::NewList).with(field::list, name).with(field::executes, execute);
}
inline Command endList() { return make(Op::EndList); }
inline Command callList(int name) { return make(Op::CallList).with(field::list, name); }
inline Command callLists(int name) { return callList(name).with(field::throughCallLists, true); }

inline Command pushAttrib(Mask mask = Mask::Current) { return make(Op::PushAttrib).with(field::mask, mask); }
inline Command popAttrib() { return make(Op::PopAttrib); }
inline Command pushClientAttrib() { return make(Op::PushClientAttrib); }
inline Command popClientAttrib() { return make(Op::PopClientAttrib); }

inline Command pause(Pause kind) { return make(Op::Pause).with(field::pause, kind); }
// Makes a batching driver finish what it holds, so that one subcase cannot spoil the next.
inline Command settle() { return pause(Pause::Settle); }
inline Command activeTexture(int unit) { return make(Op::ActiveTexture, unit); }
inline Command clientActiveTexture(int unit) { return make(Op::ClientActiveTexture, unit); }
inline Command setState(State state, const Vec4& values, int set = 0) {
  return make(Op::SetState, set, values).with(field::state, state);
}
inline Command material() { return make(Op::Material); }
inline Command queryState(State state, int set = 0) {
  return make(Op::QueryState, set).with(field::state, state);
}
inline Command misuse(Misuse kind, int set = 0) { return make(Op::Misuse, set).with(field::misuse, kind); }

inline Command rasterPos(int ringIndex = 0) { return make(Op::RasterPos, 0, ringPosition(ringIndex)); }
inline Command windowPos(int ringIndex = 0) { return make(Op::WindowPos, 0, ringPosition(ringIndex)); }
inline Command bitmap() { return make(Op::Image); }
inline Command drawPixels() { return make(Op::Image).with(field::image, Image::DrawPixels); }
inline Command copyPixels() { return make(Op::Image).with(field::image, Image::CopyPixels); }

inline Command positions(bool enabled = true) { return make(Op::Positions).with(field::enabled, enabled); }
// Element i holds `first` plus i.
inline Command array(int set, Type type, int size, const Vec4& first, Source source = Source::Pointer) {
  return make(Op::Array, set, first)
      .with(field::source, source)
      .with(field::type, type)
      .with(field::size, size);
}
inline Command disableArray(int set) { return make(Op::DisableArray, set); }
// The generic attribute is 8 + set.
inline Command attributeArray(ArrayAttribute attribute, int set = 0) {
  return make(Op::AttributeArray, set).with(field::attribute, attribute).with(field::enabled, true);
}
inline Command draw(GLenum primitive, int vertices, DrawCall how = DrawCall::Arrays) {
  return make(Op::Draw)
      .with(field::drawCall, how)
      .with(field::primitive, primitive)
      .with(field::vertices, vertices);
}
inline Command arrayElement(int index) { return make(Op::ArrayElement).with(field::element, index); }
inline Command bindVertexArray(int object) {
  return make(Op::BindVertexArray).with(field::arrayObject, object);
}
inline Command lockArrays() { return make(Op::LockArrays); }
inline Command unlockArrays() { return make(Op::UnlockArrays); }

// Selects the set's unit; and the TEXTURE mode for the time of the call, unless matrixMode() has.
inline Command textureMatrix(int set, Matrix matrix, MatrixCall how = MatrixCall::Load) {
  return make(Op::TextureMatrix, set).with(field::matrix, matrix).with(field::matrixCall, how);
}
inline Command matrixMode(bool texture) { return make(Op::MatrixMode).with(field::enabled, texture); }
inline Command pushMatrix(int set) { return make(Op::PushMatrix, set); }
inline Command popMatrix(int set) { return make(Op::PopMatrix, set); }
inline Command modelview(bool tilted = true) { return make(Op::Modelview).with(field::enabled, tilted); }
// Disables the components that it does not name.
inline Command texGen(int set, int components, TexGenMode mode = TexGenMode::ObjectLinear) {
  return make(Op::TexGen, set).with(field::components, components).with(field::texGenMode, mode);
}
inline Command sprite(int set, Sprite mode) { return make(Op::Sprite, set).with(field::sprite, mode); }
inline Command disable(Switch which) { return make(Op::Switch).with(field::switched, which); }
inline Command enable(Switch which) { return disable(which).with(field::enabled, true); }
inline Command clipPlane(ClipPlane plane) { return make(Op::ClipPlane).with(field::clipPlane, plane); }
inline Command polygonMode(PolygonMode mode) { return make(Op::PolygonMode).with(field::polygonMode, mode); }

inline Command vertexMap(int dimensions) { return make(Op::Map).with(field::dimensions, dimensions); }
inline Command textureMap(int dimensions, int size) { return vertexMap(dimensions).with(field::size, size); }
inline Command disableMaps() { return make(Op::DisableMaps); }
inline Command evalCoord(int dimensions, double u, double v = 0) {
  return make(Op::EvalCoord, 0, {u, v}).with(field::dimensions, dimensions);
}
inline Command evalPoint(int dimensions, int u, int v = 0) {
  return make(Op::EvalPoint).with(field::dimensions, dimensions).with(field::gridPoint, u + 2 * v);
}
inline Command evalMesh(int dimensions, MeshMode mode = MeshMode::Point) {
  return make(Op::EvalMesh).with(field::dimensions, dimensions).with(field::meshMode, mode);
}

inline Command newContext(Sharing sharing) { return make(Op::NewContext).with(field::sharing, sharing); }
inline Command useContext(int context) { return make(Op::UseContext).with(field::context, context); }
inline Command onThread(int context) { return make(Op::Thread).with(field::context, context); }
inline Command endThread() { return make(Op::EndThread); }

inline Command watch(Observer observer, int setBits, Stage stage = Stage::Fixed, int variant = 0) {
  return make(Op::Watch, setBits)
      .with(field::observer, observer)
      .with(field::stage, stage)
      .with(field::variant, variant);
}
inline Command collect() { return make(Op::Collect); }

inline Program& operator+=(Program& program, const Program& more) {
  program.insert(program.end(), more.begin(), more.end());
  return program;
}
inline Program operator+(Program program, const Program& more) { return std::move(program += more); }

}  // namespace texcoord::commands
