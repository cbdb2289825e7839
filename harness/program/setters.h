#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "harness/program/capabilities.h"
#include "harness/program/rules.h"

namespace texcoord {

using Vec4 = std::array<double, 4>;

enum class Type { Float, Double, Int, Short, Byte, Half, Fixed, Packed, UnsignedPacked };
enum class Form { Scalar, Vector };

struct Setter {
  std::string_view name;
  Type type;
  int size;
  Form form;
  Feature feature;
  bool hasTarget;

  int index() const;
  bool isPlain() const;
  // "2fvARB" for glMultiTexCoord2fvARB, "TexCoord2f" for glTexCoord2f.
  std::string_view shortName() const;
  Rule existenceRule() const;
};

std::span<const Setter> allSetters();
const Setter* findSetter(std::string_view name);
// glMultiTexCoord1f to 4f.
const Setter& plainSetter(int size);

struct Range {
  double lowest;
  double highest;
};
// The finite values that a type can express in one component.
Range rangeOf(Type type, int component);
inline bool takesFractions(Type type) {
  return type == Type::Float || type == Type::Double || type == Type::Half || type == Type::Fixed;
}
// Whether the type can express it; floats may round.
bool expresses(Type type, int component, double value);
// The number that is passed for a value: the bits of a half, a fixed value times 65536.
double encode(Type type, double value);
std::uint32_t pack(const Vec4& values);

}  // namespace texcoord
