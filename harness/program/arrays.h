// What the array commands mean, for the model and the compiler alike.
#pragma once

#include "harness/program/command.h"

namespace texcoord {

enum DrawTrait : unsigned {
  kIndexed = 1,
  kRanged = 2,
  kMulti = 4,
  kInstanced = 8,
  kBaseVertex = 16,
  kBaseInstance = 32,
  kIndirect = 64,
  kCountInBuffer = 128,
  kMultiMode = 256
};

constexpr unsigned traitsOf(DrawCall call) {
  constexpr unsigned kTraits[] = {
#define DRAW_CALL(name, function, feature, traits) traits,
#include "harness/program/draw_calls.inc"
#undef DRAW_CALL
  };
  return kTraits[static_cast<int>(call)];
}

// A Draw command, less the fields that its call has no use for.
class ArrayDraw {
 public:
  explicit ArrayDraw(const Command& draw) : draw_(draw), traits_(traitsOf(draw[field::drawCall])) {}

  // Positions in the list of elements, which are drawn as one Begin/End pair would draw them.
  struct Run {
    int start;
    int count;
  };

  bool is(unsigned anyTrait) const { return (traits_ & anyTrait) != 0; }
  bool canRestart() const { return is(kIndexed) && !is(kMulti); }
  Restart restart() const { return canRestart() ? draw_[field::restart] : Restart::None; }
  bool canSplit() const { return is(kMulti) || restart() != Restart::None; }
  int instances() const { return is(kInstanced) && draw_[field::twoInstances] ? 2 : 1; }
  int vertices() const { return draw_[field::vertices]; }
  int element(int index) const {
    return draw_[field::first] + (is(kIndexed) && draw_[field::reversed] ? vertices() - 1 - index : index);
  }
  int runs() const { return split() > 0 ? 2 : 1; }
  Run run(int index) const {
    return index == 0 && split() > 0 ? Run{0, split()} : Run{split(), vertices() - split()};
  }

 private:
  int split() const { return canSplit() && draw_[field::split] < vertices() ? draw_[field::split] : 0; }

  const Command& draw_;
  unsigned traits_;
};

// Element `index` of the array that an Array command describes.
Vec4 elementOf(const Command& array, int index);
// Element `index` of the vertex array. A zigzag keeps the quads of a strip convex.
inline const Vec4& arrayPosition(int index, bool zigzag) {
  return ringPosition(!zigzag ? index : index % 2 == 0 ? index / 2 : kRingSize - 1 - index / 2);
}

inline bool hasColours(Interleaving layout) {
  return layout != Interleaving::Positions && layout != Interleaving::Normals;
}
inline bool hasNormals(Interleaving layout) { return layout >= Interleaving::Normals; }
inline bool isInBuffer(Source source) {
  return source == Source::Buffer || source == Source::DirectToObject || source == Source::StridedBuffer;
}
inline bool isDirect(Source source) { return source == Source::Direct || source == Source::DirectToObject; }

}  // namespace texcoord
