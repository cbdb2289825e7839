// What the model knows of one context.
#pragma once

#include <optional>
#include <vector>

#include "harness/model/transforms.h"

namespace texcoord {

struct PendingError {
  GLenum code = GL_NO_ERROR;
  Rule rule = Rule::Err1;
  Certainty certainty = Certainty::Required;
};

struct ArrayObject {
  bool positions = false;
  bool positionsInBuffer = false;
  bool zigzag = false;
  bool normalsInterleaved = false;  // and so all (0, 0, 1)
  std::uint32_t enabled = 0;        // a bit for each set
  std::uint16_t attributes = 0;     // the other arrays, by bitOf()
  std::uint16_t attributesInBuffers = 0;
  std::vector<Command> sources;  // by set: the Array command in force

  static int bitOf(ArrayAttribute attribute, int set = 0) {
    return 1 << (static_cast<int>(attribute) + (attribute == ArrayAttribute::Generic ? set : 0));
  }
  bool feedsNormals() const { return (attributes & bitOf(ArrayAttribute::Normal)) != 0; }
};

// The state around the sets that PushAttrib can save. The matrices in `transforms` are not part of it.
struct Attributes {
  std::array<Transform, kMostSets> transforms;
  std::array<Generators, kMostSets> generators;
  std::optional<Position> rasterPosition;  // empty while unknown
  int activeUnit = 0;
  bool textureMode = false;  // the matrix mode, which is otherwise MODELVIEW
  bool flatShading = false;
  std::uint16_t switches = 0;             // a bit for each Switch
  std::array<std::uint8_t, 2> maps = {};  // by dimensions: bit 0 for the vertex map, then one for each size
  bool clipping = false;
  ClipPlane clipPlane = ClipPlane::Off;  // the last one given
  bool clipPlaneTilted = false;
  PolygonMode polygonMode = PolygonMode::Fill;

  bool isOn(Switch which) const { return (switches >> static_cast<int>(which) & 1) != 0; }
};

struct SavedAttributes : Attributes {
  Mask mask;
};

struct SavedArrays {
  ArrayObject arrays;
  int clientUnit;
};

inline constexpr Normal kInitialNormal = {0, 0, 1};

struct ContextState : Attributes {
  std::vector<Coordinates> current;
  std::vector<Coordinates> raster;
  std::vector<Coordinates> others;                // by State, then the generic attributes
  std::optional<Normal> normal = kInitialNormal;  // empty while unknown
  bool tilted = false;                            // the modelview
  std::uint32_t pushedMatrices = 0;               // a bit for each set; GL promises room for one push
  std::array<MatrixProduct, kMostSets> savedMatrices = {};
  std::vector<SavedAttributes> pushes;
  std::vector<Coordinates> pushedSets;  // current then raster, for each push that saved them
  int clientUnit = 0;
  std::vector<SavedArrays> clientPushes;
  std::array<ArrayObject, 2> arrayObjects;
  int boundArrayObject = 0;
  bool locked = false;
  PendingError error;
  int listOwner = 0;  // the context whose lists it sees
  bool forwardCompatible = false;

  const ArrayObject& arrays() const { return arrayObjects[boundArrayObject]; }
  ArrayObject& arrays() { return arrayObjects[boundArrayObject]; }
};

}  // namespace texcoord
