// The values of field::primitive, and what each is made of.
#pragma once

#include <glad/gl.h>

#include <iterator>

namespace texcoord {

// Released program text fixes the order of those past GL_POLYGON, which is not GL's.
inline constexpr GLenum kPatches = GL_POLYGON + 1;  // of three vertices
inline constexpr GLenum kLinesAdjacency = kPatches + 1;
inline constexpr GLenum kLineStripAdjacency = kPatches + 2;
inline constexpr GLenum kTrianglesAdjacency = kPatches + 3;
inline constexpr GLenum kTriangleStripAdjacency = kPatches + 4;
// What Bitmap, DrawPixels and CopyPixels draw. No command has it as its primitive.
inline constexpr GLenum kImagePrimitive = kPatches + 5;

struct PrimitiveInfo {
  int dimension;      // the corners of its shapes: 1, 2, or 3 for anything larger
  int leastVertices;  // with fewer it draws nothing
  GLenum plain;       // the same without adjacency
};

inline constexpr PrimitiveInfo kPrimitiveInfos[] = {
    {1, 1, GL_POINTS},     {2, 2, GL_LINES},          {2, 2, GL_LINE_LOOP},      {2, 2, GL_LINE_STRIP},
    {3, 3, GL_TRIANGLES},  {3, 3, GL_TRIANGLE_STRIP}, {3, 3, GL_TRIANGLE_FAN},   {3, 4, GL_QUADS},
    {3, 4, GL_QUAD_STRIP}, {3, 3, GL_POLYGON},        {3, 3, kPatches},          {2, 4, GL_LINES},
    {2, 4, GL_LINE_STRIP}, {3, 6, GL_TRIANGLES},      {3, 6, GL_TRIANGLE_STRIP}, {1, 1, kImagePrimitive}};
static_assert(std::size(kPrimitiveInfos) == kImagePrimitive + 1);

constexpr int dimensionOf(GLenum primitive) { return kPrimitiveInfos[primitive].dimension; }
constexpr int leastVertices(GLenum primitive) { return kPrimitiveInfos[primitive].leastVertices; }
constexpr GLenum withoutAdjacency(GLenum primitive) { return kPrimitiveInfos[primitive].plain; }
constexpr bool hasAdjacency(GLenum primitive) { return withoutAdjacency(primitive) != primitive; }

}  // namespace texcoord
