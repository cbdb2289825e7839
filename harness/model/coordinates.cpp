#include "harness/model/coordinates.h"

#include <cmath>

namespace texcoord {
namespace {

// A multiplication and an addition for each term.
constexpr int kOperationsPerTerm = 2;

}  // namespace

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

const std::array<float, 16>& columnsOf(Matrix matrix) {
  static constexpr std::array<float, 16> kColumns[] = {
      {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
      {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1},
      {2, 0.5, -1, 0.25, 0.75, 3, 0.5, 0.5, -0.5, 1.25, 1.5, 0.125, 0.375, -0.25, 1, 2},
      {1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1},
      {64, 0, 0, 0, 0, 64, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
      {0, 64, 0, 0, 0, 0, 1, 0, 64, 0, 0, 0, 0, 0, 0, 1}};
  return kColumns[static_cast<int>(matrix)];
}

const std::array<float, 4>& texGenPlane(int component) {
  static constexpr std::array<float, 4> kPlanes[] = {
      {0.5, 0, 0, 2}, {0, 0.25, 0, 3}, {0.25, 0.25, 0, 5}, {0.125, 0, 0, 7}};
  return kPlanes[component];
}

Coordinates transformed(Coordinates coordinates, Transform transform, const std::array<float, 4>& position) {
  const auto dot = [](const float* weights, int stride, const Coordinates& input, Coordinates& output,
                      int i) {
    const Coordinates terms = input.after(kOperationsPerTerm);
    output.value[i] = output.slack[i] = 0;
    for (int term = 0; term < 4; ++term) {
      output.value[i] += weights[term * stride] * terms.value[term];
      output.slack[i] += std::abs(weights[term * stride]) * terms.slack[term];
    }
    output.size = 4;
  };
  for (int i = 0; transform.generated >> i != 0; ++i) {
    if ((transform.generated >> i & 1) == 0) continue;
    const float least = coordinates.slack[i];
    dot(texGenPlane(i).data(), 1, Coordinates{.value = position}.after(kOperationsPerTerm), coordinates, i);
    coordinates.slack[i] += least;
    coordinates.rule = Rule::Pix3;
  }
  // Even the identity may be multiplied in.
  if (transform.matrix == Matrix::Identity) return coordinates.after(1);
  Coordinates result = coordinates;
  for (int i = 0; i < 4; ++i) dot(columnsOf(transform.matrix).data() + i, 4, coordinates, result, i);
  if (transform.generated == 0) result.rule = Rule::Pix2;
  return result;
}

}  // namespace texcoord
