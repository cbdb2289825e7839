// The words that cases are written in.
#pragma once

#include "harness/program/command.h"

namespace texcoord::commands {

template <typename Choice>
Command choose(Op op, Choice which, int set = 0) {
  return {.op = op, .set = set, .which = static_cast<int>(which)};
}

// Values past the setter's size lie beside the array, or in the unused fields of a packed word.
inline Command call(const Setter& setter, int set, const Vec4& values, int flags = 0) {
  return {.op = Op::Set, .set = set, .which = setter.index(), .mode = flags, .values = values};
}
inline Command set4(int set, const Vec4& values) { return call(plainSetter(4), set, values); }
inline Command set3(int set, const Vec4& values) { return call(plainSetter(3), set, values); }
inline Command set2(int set, const Vec4& values) { return call(plainSetter(2), set, values); }
inline Command set1(int set, const Vec4& values) { return call(plainSetter(1), set, values); }
inline Command badType(const Setter& setter, int set, GLenum type) {
  return {Op::BadType, set, setter.index(), 0, static_cast<int>(type), 0, {11, 12, 13, 1}};
}
inline Command badTarget(const Setter& setter, GLenum target) {
  return {Op::BadTarget, 0, setter.index(), 0, static_cast<int>(target), 0, {111, 112, 113, 1}};
}

inline Command query(int set, Getter getter = Getter::Float) { return choose(Op::Query, getter, set); }
inline Command queryRaster(int set, Getter getter = Getter::Float) {
  return {.op = Op::Query, .set = set, .which = static_cast<int>(getter), .mode = kRaster};
}
// A query whose answer is spelt out, so that the model is not its own judge.
inline Command expect(int set, const Vec4& literal) {
  return {.op = Op::Query, .set = set, .mode = kLiteral, .values = literal};
}
inline Command expectRaster(int set, const Vec4& literal) {
  return {.op = Op::Query, .set = set, .mode = kLiteral | kRaster, .values = literal};
}
inline Command queryAgain(int set) { return {.op = Op::Query, .set = set, .mode = kAgain}; }
inline Command checkError() { return {Op::CheckError}; }

inline Command begin(GLenum primitive) { return {.op = Op::Begin, .mode = static_cast<int>(primitive)}; }
inline Command vertexAt(const Vec4& position) { return {.op = Op::Vertex, .values = position}; }
inline Command vertex(int ringIndex) { return vertexAt(ringPosition(ringIndex)); }
inline Command end() { return {Op::End}; }
inline Command rect(const Vec4& corners) { return {.op = Op::Rect, .values = corners}; }
inline Command repeat(int times) { return {.op = Op::Repeat, .count = times}; }
inline Command endRepeat() { return {Op::EndRepeat}; }

inline Command newList(int name, bool execute = false) {
  return {.op = Op::NewList, .mode = execute, .count = name};
}
inline Command endList() { return {Op::EndList}; }
inline Command callList(int name) { return {.op = Op::CallList, .count = name}; }
inline Command callLists(int name) { return {.op = Op::CallList, .mode = 1, .count = name}; }

inline Command pushAttrib(Mask mask = Mask::Current) { return choose(Op::PushAttrib, mask); }
inline Command popAttrib() { return {Op::PopAttrib}; }
inline Command pushClientAttrib() { return {Op::PushClientAttrib}; }
inline Command popClientAttrib() { return {Op::PopClientAttrib}; }

inline Command pause(Pause kind) { return choose(Op::Pause, kind); }
// Makes a batching driver finish what it holds, so that one subcase cannot spoil the next.
inline Command settle() { return pause(Pause::Settle); }
inline Command activeTexture(int unit) { return {Op::ActiveTexture, unit}; }
inline Command clientActiveTexture(int unit) { return {Op::ClientActiveTexture, unit}; }
inline Command setState(State state, const Vec4& values, int set = 0) {
  return {.op = Op::SetState, .set = set, .which = static_cast<int>(state), .values = values};
}
inline Command queryState(State state, int set = 0) { return choose(Op::QueryState, state, set); }
inline Command misuse(Misuse kind, int set = 0) { return choose(Op::Misuse, kind, set); }

inline Command rasterPos(int ringIndex = 0) {
  return {.op = Op::RasterPos, .values = ringPosition(ringIndex)};
}
inline Command windowPos(int ringIndex = 0) {
  return {.op = Op::WindowPos, .values = ringPosition(ringIndex)};
}
inline Command bitmap() { return {Op::Image}; }
inline Command drawPixels() { return {.op = Op::Image, .mode = 1}; }

inline Command positions(bool enabled = true) { return {.op = Op::Positions, .mode = enabled}; }
inline Command array(int set, Type type, int size, const Vec4& first, Source source = Source::Pointer) {
  return {Op::Array, set, static_cast<int>(source), static_cast<int>(type), size, 0, first};
}
inline Command disableArray(int set) { return {Op::DisableArray, set}; }
inline Command draw(GLenum primitive, int vertices, DrawCall how = DrawCall::Arrays) {
  return {Op::Draw, 0, static_cast<int>(how), static_cast<int>(primitive), vertices};
}
inline Command arrayElement(int index) { return {.op = Op::ArrayElement, .count = index}; }
inline Command bindVertexArray(int object) { return {.op = Op::BindVertexArray, .count = object}; }

inline Command textureMatrix(int set, Matrix matrix) {
  return {.op = Op::TextureMatrix, .set = set, .count = static_cast<int>(matrix)};
}
inline Command texGen(int set, int components, bool eyeLinear = false) {
  return {.op = Op::TexGen, .set = set, .mode = eyeLinear, .count = components};
}
inline Command sprite(int set, Sprite mode) {
  return {.op = Op::Sprite, .set = set, .mode = static_cast<int>(mode)};
}

inline Command vertexMap(int dimensions) { return {.op = Op::Map, .mode = dimensions}; }
inline Command textureMap(int dimensions, int size) {
  return {.op = Op::Map, .mode = dimensions, .count = size};
}
inline Command disableMaps() { return {Op::DisableMaps}; }
inline Command evalCoord(int dimensions, double u, double v = 0) {
  return {.op = Op::EvalCoord, .mode = dimensions, .values = {u, v}};
}
inline Command evalMesh(int dimensions) { return {.op = Op::EvalMesh, .mode = dimensions}; }

inline Command newContext(Sharing sharing) {
  return {.op = Op::NewContext, .mode = static_cast<int>(sharing)};
}
inline Command useContext(int context) { return {.op = Op::UseContext, .count = context}; }
inline Command onThread(int context) { return {.op = Op::Thread, .count = context}; }
inline Command endThread() { return {Op::EndThread}; }

inline Command watch(Observer observer, int setBits, Stage stage = Stage::Fixed, int variant = 0) {
  return {Op::Watch, setBits, static_cast<int>(observer), static_cast<int>(stage), variant};
}
inline Command collect() { return {Op::Collect}; }

inline Program& operator+=(Program& program, const Program& more) {
  program.insert(program.end(), more.begin(), more.end());
  return program;
}
inline Program operator+(Program program, const Program& more) { return std::move(program += more); }

}  // namespace texcoord::commands
