#include "harness/program/setters.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace texcoord {
namespace {

constexpr std::string_view kFamily = "glMultiTexCoord";

constexpr Setter kSetters[] = {
#define SETTER(function, type, size, form, feature) \
  {#function,  Type::type,       size,              \
   Form::form, Feature::feature, std::string_view(#function).starts_with(kFamily)},
#include "harness/program/setters.inc"
#undef SETTER
};

template <typename T>
constexpr Range kRangeOf = {std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max()};

int halfExponent(double value) { return value == 0 ? -14 : std::max(std::ilogb(value), -14); }

// The significand of a half as a whole number, its implicit bit included.
double halfSignificand(double value) { return std::ldexp(std::abs(value), 10 - halfExponent(value)); }

bool isWhole(double value) { return value == std::floor(value); }

}  // namespace

int Setter::index() const { return static_cast<int>(this - kSetters); }

bool Setter::isPlain() const { return this == &plainSetter(size); }

std::string_view Setter::shortName() const { return name.substr(hasTarget ? kFamily.size() : 2); }

Rule Setter::existenceRule() const {
  switch (feature) {
    case Feature::Gl13:
    case Feature::Setter4f: return Rule::Ep1;
    case Feature::Multitexture: return Rule::Ep2;
    case Feature::Packed: return Rule::Ep3;
    case Feature::Es: return Rule::Ep5;
    case Feature::Desktop: return Rule::Tgt4;
    default: return Rule::Ep4;
  }
}

std::span<const Setter> allSetters() { return kSetters; }

const Setter* findSetter(std::string_view name) {
  const auto* found = std::ranges::find(kSetters, name, &Setter::name);
  return found == std::end(kSetters) ? nullptr : found;
}

const Setter& plainSetter(int size) {
  static const Setter* const kPlain[] = {findSetter("glMultiTexCoord1f"), findSetter("glMultiTexCoord2f"),
                                         findSetter("glMultiTexCoord3f"), findSetter("glMultiTexCoord4f")};
  return *kPlain[size - 1];
}

Range rangeOf(Type type, int component) {
  switch (type) {
    case Type::Float: return kRangeOf<float>;
    case Type::Double: return kRangeOf<double>;
    case Type::Int: return kRangeOf<std::int32_t>;
    case Type::Short: return kRangeOf<std::int16_t>;
    case Type::Byte: return kRangeOf<std::int8_t>;
    case Type::Half: return {-65504, 65504};
    case Type::Fixed: return {-32768, 32768 - 0x1p-16};
    case Type::Packed: return component == 3 ? Range{-2, 1} : Range{-512, 511};
    case Type::UnsignedPacked: return component == 3 ? Range{0, 3} : Range{0, 1023};
  }
  return {};
}

bool expresses(Type type, int component, double value) {
  if (!std::isfinite(value)) return type == Type::Float || type == Type::Double || type == Type::Half;
  const Range range = rangeOf(type, component);
  if (value < range.lowest || value > range.highest) return false;
  if (type == Type::Float || type == Type::Double) return true;
  return isWhole(type == Type::Half ? halfSignificand(value) : encode(type, value));
}

double encode(Type type, double value) {
  if (type == Type::Fixed) return value * 65536;
  if (type != Type::Half) return value;
  if (std::isnan(value)) return 0x7E00;
  const double sign = std::signbit(value) ? 0x8000 : 0;
  if (std::isinf(value)) return sign + 0x7C00;
  return sign + (halfExponent(value) + 14) * 1024 + halfSignificand(value);
}

std::uint32_t pack(const Vec4& values) {
  std::uint32_t word = 0;
  for (int i = 0; i < 4; ++i) {
    word |= (static_cast<std::uint32_t>(static_cast<int>(values[i])) & 0x3FFU) << (10 * i);
  }
  return word;
}

}  // namespace texcoord
