// The way from a setter to a reading, as one value on each of several axes.
#pragma once

#include <string>

#include "harness/observe/watches.h"
#include "harness/search/covering.h"

namespace texcoord {

namespace axis {
#define VALUE(name, feature) name,
#define AXIS(name, values) enum class name { values };
#include "harness/search/axes.inc"
#undef AXIS
#undef VALUE

// The columns of a Row. The Watch's values are those of allWatches(): a vertex side with a consumer.
enum Column {
  kWatch,
#define AXIS(name, values) k##name,
#include "harness/search/axes.inc"
#undef AXIS
  kColumns
};

#define AXIS(name, values) \
  constexpr Column columnOf(name) { return k##name; }
#include "harness/search/axes.inc"
#undef AXIS
}  // namespace axis

// A Row in the words of the axes. A question about an undecided axis is answered "no" both ways.
class Path {
 public:
  explicit Path(const Row& row) : row_(row) {}

  template <typename Value>
  Value get() const {
    return static_cast<Value>(row_[axis::columnOf(Value{})]);
  }
  template <typename Value, typename... More>
  bool is(Value value, More... more) const {
    return get<Value>() == value || ((get<Value>() == more) || ...);
  }
  template <typename Value, typename... More>
  bool isNot(Value value, More... more) const {
    return row_[axis::columnOf(value)] != kUndecided && !is(value, more...);
  }
  template <typename Value>
  bool isFrom(Value first) const {
    return get<Value>() >= first;
  }
  template <typename Value>
  bool isBefore(Value first) const {
    return row_[axis::columnOf(first)] != kUndecided && get<Value>() < first;
  }

  int watch() const { return row_[axis::kWatch]; }
  GLenum primitive() const;
  int set(const Capabilities& capabilities) const;
  const Row& row() const { return row_; }

 private:
  const Row& row_;
};

// The paths that one context has.
class PathSpace {
 public:
  // Those of a desktop context that lacks nothing.
  PathSpace();
  explicit PathSpace(const Capabilities& capabilities);

  // Of pairs of axes at strength 2, of triples at 3. The vertex side and the consumer count as two axes; the
  // rarer consumers take no part in pairs, though each Watch is used once. This object must outlive it.
  Covering covering(int strength) const;
  // What keeps pairs out of this context, the costliest first.
  std::vector<std::string_view> lacks() const;
  bool hasSamePaths(const PathSpace& other) const { return es_ == other.es_ && lacks_ == other.lacks_; }
  const Command& watchOf(const Row& row) const { return watches_[Path(row).watch()].command; }

 private:
  bool fits(const Row& row) const;
  bool fitsWatch(const Path& path) const;

  bool es_ = false;
  std::vector<NamedWatch> watches_;
  std::vector<std::vector<std::string_view>> lacks_;  // by column and value
  std::vector<unsigned> primitives_;                  // by Watch: a bit for each that it sees
};

// Spells out a path's values, so it means the same path on every driver.
std::string labelOf(const Row& row);
// Sets the path up, and draws through it twice.
Program programOf(const Row& row, const Capabilities& capabilities);

}  // namespace texcoord
