// A value that the specification allows, and every tolerance of the suite.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "harness/program/command.h"

namespace texcoord {

// NUM-1: the error allowed to each operation, as a share of its operands.
inline constexpr double kErrorPerOperation = 1e-5;
// NUM-1: the error allowed where values may be held in fixed point.
inline constexpr double kFixedPointError = 0x1p-15;
// No text promises that anything smaller survives.
inline constexpr double kNegligible = 0x1p-32;
// GEN-2: no text bounds the error of a square root; this is a share of the vectors' lengths.
inline constexpr double kDirectionError = 1e-3;
// PIX-12: vertices may snap by 1/16 of a pixel, so a fragment's centre is known only to about twice that.
inline constexpr double kSubpixelError = 1.0 / 8;
// Samplers address in fixed point; this is a share of one texel.
inline constexpr double kTexelAddressError = 1.0 / 32;

enum class Certainty : std::uint8_t {
  Required,
  Disputed,  // the texts conflict: a difference is a warning
  Unknown
};

struct Coordinates {
  std::array<float, 4> value = {0, 0, 0, 1};
  std::array<float, 4> slack = {};  // the absolute error allowed so far
  std::int32_t writer = -1;         // the command that gave the value
  std::uint8_t size = 4;            // how many components it gave; the rest are defaults
  Rule rule = Rule::Set1;           // why the value is expected
  Certainty certainty = Certainty::Required;

  bool known() const { return certainty != Certainty::Unknown; }
  // Allows the error of further operations on each component.
  Coordinates after(int operations) const {
    Coordinates result = *this;
    const auto share = static_cast<float>(operations * kErrorPerOperation);
    for (int i = 0; i < 4; ++i) result.slack[i] += share * std::abs(value[i]);
    return result;
  }
};

// NUM-1: the operations in one term of a dot product.
inline constexpr int kOperationsPerTerm = 2;

// What a set holds after being given the first `size` values.
Coordinates stored(const Vec4& values, int size, Type type, const Capabilities& capabilities);

// (1 - share) * from + share * to.
Coordinates interpolated(const Coordinates& from, const Coordinates& to, double share);

}  // namespace texcoord
