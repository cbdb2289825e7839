#include "harness/program/command.h"

#include <cmath>
#include <numbers>

#include "harness/program/arrays.h"

namespace texcoord {

Vec4 elementOf(const Command& array, int index) {
  Vec4 values = array.values;
  // Fine steps stay within a texture, at one q. A packed q has only two bits.
  const bool fine = array[field::fineSteps] && array[field::type] <= Type::Double;
  const int varying = fine || array[field::type] >= Type::Packed ? 3 : 4;
  for (int i = 0; i < varying; ++i) values[i] += fine ? index / 32.0 : index;
  return values;
}

Vec4 pixelPosition(int x, int y) {
  return {(2.0 * x + 1) / kViewportSize - 1, (2.0 * y + 1) / kViewportSize - 1, 0, 1};
}

const Vec4& ringPosition(int index) {
  static const auto kRing = [] {
    constexpr double kRadius = 54;
    std::array<Vec4, kRingSize> ring;
    for (int i = 0; i < kRingSize; ++i) {
      const double angle = 2 * std::numbers::pi * i / kRingSize;
      ring[i] = pixelPosition(kViewportSize / 2 + static_cast<int>(std::lround(kRadius * std::cos(angle))),
                              kViewportSize / 2 + static_cast<int>(std::lround(kRadius * std::sin(angle))));
    }
    return ring;
  }();
  return kRing[index % kRingSize];
}

}  // namespace texcoord
