// Every Get command. Coordinates are read from the real driver as floats and converted here.
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "tests/faults/driver/funnels.h"

// ES 1.1's name, which the desktop headers lack.
void glGetFixedv(GLenum name, GLfixed* output);

namespace faulty {
namespace {

template <class Integer>
Integer nearest(double value) {
  using Range = std::numeric_limits<Integer>;
  if (value >= static_cast<double>(Range::max())) return Range::max();
  return value > static_cast<double>(Range::min()) ? std::llround(value) : Range::min();
}

std::optional<Vec4> readReal(Query query) {
  // A query that fails writes nothing, and asking GetError would take the error from the application.
  constexpr uint32_t kUnwritten = 0x7FC5A5A5;
  std::array<GLfloat, 4> v{std::bit_cast<GLfloat>(kUnwritten)};
  if (query.indexed)
    REAL(glGetFloatIndexedvEXT)(query.name, query.set, v.data());
  else
    REAL(glGetFloatv)(query.name, v.data());
  if (std::bit_cast<uint32_t>(v[0]) == kUnwritten) return std::nullopt;
  return Vec4{v[0], v[1], v[2], v[3]};
}

void answer(const Query& query) {
  if (const auto value = reads(query)) answers(query, *value);
}

auto plainGetter(Type type) {
  return [type](auto& next, GLenum name, auto* output) {
    const Query query{type, name, static_cast<GLuint>(context().active), false, output};
    if (isCoordinates(name)) return answer(query);
    if (limits.contains(name) && !context().primitive) return put(query, 0, limits.at(name));
    next(name, output);
  };
}

auto indexedGetter(Type type) {
  return [type](auto& next, GLenum name, GLuint set, auto* output) {
    isCoordinates(name) ? answer({type, name, set, true, output}) : next(name, set, output);
  };
}

}  // namespace

std::map<GLenum, double> limits;

Chain<std::optional<Vec4>(Query)> reads{&readReal};

Chain<void(Query, Vec4)> answers{[](Query query, Vec4 value) {
  for (int i = 0; i < 4; ++i) put(query, i, value[i]);
}};

void put(const Query& query, int index, double value) {
  switch (query.type) {
    case Type::Float: static_cast<GLfloat*>(query.output)[index] = value; break;
    case Type::Double: static_cast<GLdouble*>(query.output)[index] = value; break;
    case Type::Int64: static_cast<GLint64*>(query.output)[index] = nearest<GLint64>(value); break;
    case Type::Fixed: static_cast<GLfixed*>(query.output)[index] = nearest<GLfixed>(value * 65536); break;
    case Type::Boolean: static_cast<GLboolean*>(query.output)[index] = value != 0; break;
    default: static_cast<GLint*>(query.output)[index] = nearest<GLint>(value);
  }
}

void offerGetters() {
  HOOK(glGetFloatv).wrap(plainGetter(Type::Float));
  HOOK(glGetDoublev).wrap(plainGetter(Type::Double));
  HOOK(glGetIntegerv).wrap(plainGetter(Type::Int));
  HOOK(glGetInteger64v).wrap(plainGetter(Type::Int64));
  HOOK(glGetBooleanv).wrap(plainGetter(Type::Boolean));
  HOOK(glGetFixedv).wrap(plainGetter(Type::Fixed));
  // Desktop Mesa has no fixed-point getter to pass other names to.
  HOOK(glGetFixedvOES).wrap([](auto&, GLenum name, GLfixed* output) {
    std::array<GLfloat, 16> values;
    values.fill(NAN);
    REAL(glGetFloatv)(name, values.data());
    for (size_t i = 0; i < values.size() && !std::isnan(values[i]); ++i)
      put({Type::Fixed, name, 0, false, output}, i, values[i]);
  });
  HOOK(glGetFixedvOES).wrap(plainGetter(Type::Fixed));
  HOOK(glGetFloatIndexedvEXT).wrap(indexedGetter(Type::Float));
  HOOK(glGetFloati_vEXT).wrap(indexedGetter(Type::Float));
  HOOK(glGetDoubleIndexedvEXT).wrap(indexedGetter(Type::Double));
  HOOK(glGetDoublei_vEXT).wrap(indexedGetter(Type::Double));
  HOOK(glGetIntegerIndexedvEXT).wrap(indexedGetter(Type::Int));
  HOOK(glGetIntegeri_v).wrap(indexedGetter(Type::Int));
  HOOK(glGetBooleani_v).wrap(indexedGetter(Type::Boolean));
  HOOK(glGetBooleanIndexedvEXT).wrap(indexedGetter(Type::Boolean));
}

}  // namespace faulty
