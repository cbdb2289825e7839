#include "harness/model/transforms.h"

#include <numeric>

namespace texcoord {
namespace {

// A value, and the sum of the magnitudes that went into it, which bounds its error.
struct Sum {
  double value = 0;
  double magnitude = 0;
};
using Sums = std::array<Sum, 4>;

Sums exact(const Position& values) {
  Sums sums;
  for (int i = 0; i < 4; ++i) sums[i] = {values[i], std::abs(values[i])};
  return sums;
}

Sum dot(const float* weights, int stride, const Sums& terms) {
  Sum sum;
  for (int i = 0; i < 4; ++i) {
    sum.value += weights[i * stride] * terms[i].value;
    sum.magnitude += std::abs(weights[i * stride]) * terms[i].magnitude;
  }
  return sum;
}

Sums times(const Columns& matrix, const Sums& column) {
  Sums result;
  for (int i = 0; i < 4; ++i) result[i] = dot(matrix.data() + i, 4, column);
  return result;
}

using Vector = std::array<double, 3>;
double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// False for a vector too short to have a sure direction.
bool normalise(Vector& vector) {
  constexpr double kShortest = 0.125;
  const double length = std::sqrt(dot(vector, vector));
  if (length < kShortest) return false;
  for (double& value : vector) value /= length;
  return true;
}

// GEN-2.
std::optional<Sum> fromNormal(TexGenMode mode, int component, const Sums& eye, const TexGenInput& vertex) {
  if (!vertex.normal) return {};
  const Normal& given = *vertex.normal;
  // A normal is a row, which the inverse of the modelview multiplies from the right.
  const Columns& inverse = vertex.tilted ? tiltedProjection() : columnsOf(Matrix::Identity);
  Vector normal;
  for (int i = 0; i < 3; ++i)
    normal[i] = dot(&inverse[4 * i], 1, exact({given[0], given[1], given[2], 0})).value;
  // GEN-3: rescaling may normalise instead, so its result is known only where the two agree.
  const Vector lastRow = {inverse[2], inverse[6], inverse[10]};
  if (vertex.rescale && !vertex.normalize && std::abs(dot(normal, normal) - dot(lastRow, lastRow)) > 1e-6)
    return {};
  if ((vertex.normalize || vertex.rescale) && !normalise(normal)) return {};
  const double size = 1 + 2 * dot(normal, normal);
  if (mode == TexGenMode::NormalMap) return Sum{normal[component], size};

  Vector reflection = {eye[0].value, eye[1].value, eye[2].value};
  if (!normalise(reflection)) return {};
  const double along = dot(normal, reflection);
  for (int i = 0; i < 3; ++i) reflection[i] -= 2 * normal[i] * along;
  if (mode == TexGenMode::ReflectionMap) return Sum{reflection[component], size};

  const Vector halfway = {reflection[0], reflection[1], reflection[2] + 1};
  const double m = 2 * std::sqrt(dot(halfway, halfway));
  // Near the sphere's rim any error is magnified.
  if (m < 0.5) return {};
  return Sum{reflection[component] / m + 0.5, 2 * size / m};
}

}  // namespace

const Columns& columnsOf(Matrix matrix) {
  static constexpr Columns kColumns[] = {
      {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
      {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1},
      {2, 0.5, -1, 0.25, 0.75, 3, 0.5, 0.5, -0.5, 1.25, 1.5, 0.125, 0.375, -0.25, 1, 2},
      {1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1},
      {64, 0, 0, 0, 0, 64, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
      {0, 64, 0, 0, 0, 0, 1, 0, 64, 0, 0, 0, 0, 0, 0, 1},
      {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.25, 0.375, 0.125, 1},
      {0.5, 0, 0, 0, 0, 0.75, 0, 0, 0, 0, 1.25, 0, 0, 0, 0, 1},
      {0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
      {0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 1},
      {0.5, 0, 0, 0, 0, 1, 0, 0, 0.5, 0, -2, -1, 0, 0, -3, 0}};
  return kColumns[static_cast<int>(matrix)];
}

const Columns& tiltedModelview() {
  static constexpr Columns kColumns = {2, 0.5, 0.25, 0, 0, 0.5, -0.5, 0, 0, 0, 1, 0, 0.25, -0.5, -2, 1};
  return kColumns;
}

const Columns& tiltedProjection() {
  static constexpr Columns kColumns = {0.5, -0.5, -0.375, 0, 0,      2,     1,       0,
                                       0,   0,    1,      0, -0.125, 1.125, 2.59375, 1};
  return kColumns;
}

Position texGenPlane(int set, int component, TexGenMode mode) {
  constexpr Position kPlanes[] = {
      {0.5, 0, 0.125, 2}, {0, 0.25, -0.125, 3}, {0.25, 0.25, 0.0625, 5}, {0.125, 0, 0.25, 7}};
  Position plane = kPlanes[component];
  plane[3] += static_cast<float>(set % 8) / 8 + (mode == TexGenMode::EyeLinear ? 1.0625F : 0);
  return plane;
}

Position equationOf(ClipPlane plane) {
  // No place on the ring is near the cut.
  return plane == ClipPlane::Cutting ? Position{-1, 0, 0, 0.46875} : Position{0.25, 0.125, 0, 128};
}

Coordinates generated(Coordinates coordinates, int set, unsigned components, const Generators& generators,
                      const TexGenInput& vertex) {
  const Sums object = exact(vertex.position);
  const Sums eye = vertex.tilted ? times(tiltedModelview(), object) : object;
  Rule rule = Rule::Pix3;
  for (int i = 0; i < 4; ++i) {
    if ((components >> i & 1) == 0) continue;
    const TexGenMode mode = generators.modes[i];
    std::optional<Sum> sum;
    double error = kDirectionError;
    if (mode > TexGenMode::EyeLinear) {
      sum = fromNormal(mode, i, eye, vertex);
      rule = Rule::Gen2;
    } else {
      const bool inEye = mode == TexGenMode::EyeLinear;
      const bool undone = inEye && generators.tilted[i];
      sum = dot(texGenPlane(set, i, mode).data(), 1,
                undone  ? times(tiltedProjection(), eye)
                : inEye ? eye
                        : object);
      // The modelview, its inverse and the plane.
      error = 3 * kOperationsPerTerm * kErrorPerOperation;
      if (inEye && (undone || vertex.tilted) && rule == Rule::Pix3) rule = Rule::Gen1;
    }
    if (!sum) return {.certainty = Certainty::Unknown};
    coordinates.value[i] = static_cast<float>(sum->value);
    coordinates.slack[i] = static_cast<float>(error * sum->magnitude + kFixedPointError);
  }
  coordinates.size = 4;
  if (coordinates.certainty == Certainty::Required) coordinates.rule = rule;
  return coordinates;
}

Coordinates multiplied(const Coordinates& coordinates, const MatrixProduct& matrix, double range) {
  // Even the identity may be multiplied in.
  if (matrix[0] == Matrix::Identity) return coordinates.after(1);
  Coordinates result = coordinates;
  Sums sums = exact(coordinates.value);
  for (auto factor = matrix.rbegin(); factor != matrix.rend(); ++factor) {
    if (*factor == Matrix::Identity) continue;
    // A sine or a cosine that should be 0 need not be.
    const bool rotates = *factor == Matrix::RotateAboutR || *factor == Matrix::RotateAboutDiagonal;
    const double stray = rotates ? sums[0].magnitude + sums[1].magnitude + sums[2].magnitude : 0;
    const Sums slacks = times(columnsOf(*factor), exact(result.slack));
    sums = times(columnsOf(*factor), sums);
    for (int i = 0; i < 4; ++i) {
      result.value[i] = static_cast<float>(sums[i].value);
      result.slack[i] = static_cast<float>(slacks[i].magnitude + kErrorPerOperation * kOperationsPerTerm *
                                                                     (sums[i].magnitude + 4 * stray));
      if (sums[i].magnitude > range) result.certainty = Certainty::Unknown;
    }
  }
  result.size = 4;
  const bool wasGenerated =
      result.rule == Rule::Pix3 || result.rule == Rule::Gen1 || result.rule == Rule::Gen2;
  if (!wasGenerated) result.rule = Rule::Pix2;
  return result;
}

}  // namespace texcoord
