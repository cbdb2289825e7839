// What stands between a set and a fixed-function vertex: texgen, then the texture matrix.
#pragma once

#include <optional>

#include "harness/model/coordinates.h"

namespace texcoord {

using Position = std::array<float, 4>;
using Normal = std::array<float, 3>;
using Columns = std::array<float, 16>;

const Columns& columnsOf(Matrix matrix);
// The modelview matrix that is not the identity. The projection undoes it, so object coordinates are always
// clip coordinates too.
const Columns& tiltedModelview();
const Columns& tiltedProjection();
// Each set has its own planes, and its eye planes differ from its object planes.
Position texGenPlane(int set, int component, TexGenMode mode);
Position equationOf(ClipPlane plane);

inline TexGenMode modeOfComponent(TexGenMode mode, int component) {
  constexpr TexGenMode kMixed[] = {TexGenMode::SphereMap, TexGenMode::EyeLinear, TexGenMode::NormalMap,
                                   TexGenMode::ObjectLinear};
  return mode == TexGenMode::Mixed ? kMixed[component] : mode;
}
inline bool multiplies(MatrixCall call) {
  return call == MatrixCall::Multiply || call == MatrixCall::Named || call == MatrixCall::MultiplyTranspose ||
         call == MatrixCall::DirectMultiply;
}
inline bool isDirect(MatrixCall call) { return call >= MatrixCall::DirectLoad; }

// The factors of a texture matrix, leftmost first. Those not in use are the identity.
using MatrixProduct = std::array<Matrix, 3>;

struct Transform {
  MatrixProduct matrix = {};
  std::uint8_t generated = 0;  // a bit for each component that texgen replaces
  Sprite sprite = Sprite::Off;

  bool operator==(const Transform&) const = default;
};

// How a set's components are generated, where they are.
struct Generators {
  std::array<TexGenMode, 4> modes = {};
  std::array<bool, 4> tilted = {};  // whether the modelview was when the plane was given

  bool operator==(const Generators&) const = default;
};

// What texgen knows of a vertex.
struct TexGenInput {
  Position position;
  std::optional<Normal> normal;  // empty while unknown
  bool tilted;
  bool normalize;
  bool rescale;
};

Coordinates generated(Coordinates coordinates, int set, unsigned components, const Generators& generators,
                      const TexGenInput& vertex);
// Unknown if a sum on the way may pass `range` (NUM-2).
Coordinates multiplied(const Coordinates& coordinates, const MatrixProduct& matrix, double range);

}  // namespace texcoord
