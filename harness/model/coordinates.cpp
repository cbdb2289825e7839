#include "harness/model/coordinates.h"

#include <cmath>

namespace texcoord {

Coordinates stored(const Vec4& values, int size, Type type, const Capabilities& capabilities) {
  const bool fixedPoint = type == Type::Fixed || capabilities.has(Feature::Es);
  const double range = fixedPoint ? 0x1p10 : capabilities.range();
  Coordinates result{.size = static_cast<std::uint8_t>(size), .rule = Rule::Set2};
  result.slack.fill(fixedPoint ? kFixedPointError : kNegligible);
  for (int i = 0; i < size; ++i) {
    if (std::abs(values[i]) <= range) {
      result.value[i] = static_cast<float>(values[i]);
    } else {
      result.certainty = Certainty::Unknown;
    }
    // HLF-2: a denormal half may be flushed.
    if (type == Type::Half && std::abs(values[i]) < 0x1p-14) result.slack[i] += std::abs(result.value[i]);
  }
  return result.after(1);
}

Coordinates interpolated(const Coordinates& from, const Coordinates& to, double share) {
  Coordinates result = to;
  result.certainty = std::max(from.certainty, to.certainty);
  result.size = 4;
  // The share is itself computed, so its error scales with the whole of both ends.
  const Coordinates start = from.after(2 * kOperationsPerTerm);
  const Coordinates end = to.after(2 * kOperationsPerTerm);
  for (int i = 0; i < 4; ++i) {
    result.value[i] = static_cast<float>(std::lerp(from.value[i], to.value[i], share));
    result.slack[i] = start.slack[i] + end.slack[i];
  }
  return result;
}

}  // namespace texcoord
