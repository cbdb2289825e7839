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
  kMultiMode = 256,
  kCapturedCount = 512,  // from element 0, as many as transform feedback captured
  kStream = 1024
};

// Compiling these is an error, or the texts do not say what the list keeps.
inline constexpr unsigned kNotInLists = kInstanced | kIndirect | kMultiMode | kCapturedCount;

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
    return (is(kCapturedCount) ? 0 : draw_[field::first]) +
           (is(kIndexed) && draw_[field::reversed] ? vertices() - 1 - index : index);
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

// Element `index` of a normal array. It reads the x and y of the ring and then of the zigzag, three at a
// time.
inline std::array<float, 3> arrayNormal(int index) {
  const auto number = [](int at) {
    return static_cast<float>(arrayPosition(at / 2 % kRingSize, at / 2 >= kRingSize)[at % 2]);
  };
  return {number(3 * index), number(3 * index + 1), number(3 * index + 2)};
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
