// What the model saw drawn between a Watch and its Collect.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "harness/model/transforms.h"
#include "harness/program/command.h"

namespace texcoord {

inline bool drawsSprites(std::span<const Transform> transforms) {
  return std::ranges::contains(transforms, Sprite::Replace, &Transform::sprite);
}

// One Begin/End pair, or its equal.
struct Batch {
  GLenum primitive = GL_POINTS;
  int first = 0;
  int count = 0;
  std::array<Transform, kMostWatchedSets> transforms;
  GLenum polygonMode = GL_FILL;
  std::optional<Position> clipPlane;  // one that may cut, in clip coordinates; inside is >= 0
  GLenum imageToken = GL_BITMAP_TOKEN;

  bool drawsPoints() const { return primitive == GL_POINTS || polygonMode == GL_POINT; }
};

// A point, line, triangle or polygon of a batch, by the indices of its vertices in the drawing.
struct Shape {
  const Batch* batch;
  int size;
  std::array<int, kRingSize> vertices;
};

struct Drawing {
  Command watch;
  std::vector<Batch> batches;
  std::vector<Position> positions;
  std::vector<Coordinates> inputs;  // for each vertex, each watched set, after any texgen
  double range = 0;                 // NUM-2

  Stage stage() const { return watch[field::stage]; }
  StageInfo::Transforms transforms() const { return infoOf(stage()).transforms; }
  unsigned sets() const { return static_cast<unsigned>(watch.set); }
  bool watches(int set) const { return set < kMostWatchedSets && (sets() >> set & 1) != 0; }
  int watchedSets() const { return std::popcount(sets()); }
  int slotOf(int set) const { return std::popcount(sets() & ((1U << set) - 1)); }

  // What leaves the vertex stage.
  Coordinates output(const Batch& batch, int vertex, int set) const {
    const Coordinates& input = inputs[vertex * watchedSets() + slotOf(set)];
    const bool matrix = transforms() != StageInfo::Transforms::None && batch.primitive != kImagePrimitive;
    Coordinates result = matrix ? multiplied(input, batch.transforms[set].matrix, range) : input.after(1);
    if (batch.transforms[set].sprite != Sprite::Off && batch.drawsPoints() && drawsSprites(batch.transforms))
      result.certainty = Certainty::Unknown;
    return result;
  }

  // Visits each complete shape in order; vertices left over draw nothing.
  template <typename Visit>
  void forEachShape(Visit visit) const {
    for (const Batch& batch : batches) {
      Shape shape{&batch, 0, {}};
      const auto emit = [&](std::initializer_list<int> offsets) {
        shape.size = 0;
        for (const int offset : offsets) shape.vertices[shape.size++] = batch.first + offset;
        visit(shape);
      };
      const int n = batch.count;
      // clang-format off
      switch (batch.primitive) {
        case GL_LINES: for (int i = 0; i + 1 < n; i += 2) emit({i, i + 1}); break;
        case GL_LINE_STRIP: for (int i = 0; i + 1 < n; ++i) emit({i, i + 1}); break;
        case GL_LINE_LOOP: for (int i = 0; n > 1 && i < n; ++i) emit({i, (i + 1) % n}); break;
        case kPatches:
        case GL_TRIANGLES: for (int i = 0; i + 2 < n; i += 3) emit({i, i + 1, i + 2}); break;
        case GL_TRIANGLE_STRIP: for (int i = 0; i + 2 < n; ++i) emit({i, i + 1, i + 2}); break;
        case GL_TRIANGLE_FAN: for (int i = 1; i + 1 < n; ++i) emit({0, i, i + 1}); break;
        case GL_QUADS: for (int i = 0; i + 3 < n; i += 4) emit({i, i + 1, i + 2, i + 3}); break;
        case GL_QUAD_STRIP: for (int i = 0; i + 3 < n; i += 2) emit({i, i + 1, i + 3, i + 2}); break;
        case kLinesAdjacency: for (int i = 0; i + 3 < n; i += 4) emit({i + 1, i + 2}); break;
        case kLineStripAdjacency: for (int i = 0; i + 3 < n; ++i) emit({i + 1, i + 2}); break;
        case kTrianglesAdjacency: for (int i = 0; i + 5 < n; i += 6) emit({i, i + 2, i + 4}); break;
        case kTriangleStripAdjacency: for (int i = 0; i + 5 < n; i += 2) emit({i, i + 2, i + 4}); break;
        case GL_POLYGON:
          for (; shape.size < n; ++shape.size) shape.vertices[shape.size] = batch.first + shape.size;
          if (n > 2) visit(shape);
          break;
        default: for (int i = 0; i < n; ++i) emit({i});
      }
      // clang-format on
    }
  }
};

}  // namespace texcoord
