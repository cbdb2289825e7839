// Which values of the axes go together.
#include "harness/search/path.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "harness/compile/compiler.h"

namespace texcoord {
namespace {

using axis::Neighbour;
using axis::Primitive;
using axis::Size;
using axis::Submission;
using axis::Supply;
using axis::Unit;

constexpr int kPrimitives = static_cast<int>(Primitive::TriangleStripAdjacency) + 1;
constexpr unsigned kImageBit = 1U << kPrimitives;

GLenum modeOf(Primitive primitive) { return static_cast<GLenum>(primitive); }
static_assert(kPrimitives == kTriangleStripAdjacency + 1);

std::vector<std::vector<Feature>> needsOfAxes() {
#define VALUE(name, feature) Feature::feature,
#define AXIS(name, values) {values},
  return {
#include "harness/search/axes.inc"
  };
#undef AXIS
#undef VALUE
}

bool suppliesFit(const Path& path) {
  const bool arrays = path.isFrom(Submission::DrawArrays);
  const bool noArrays = path.isBefore(Submission::DrawArrays);
  const bool noVertexCalls =
      arrays || path.is(Submission::EvalMesh, Submission::Rect, Submission::PixelRectangle);
  const bool misfits[] = {
      noArrays && path.isFrom(Supply::CurrentBesideBuffers),
      noVertexCalls && path.is(Supply::EachVertex, Supply::Midway),
      path.is(Supply::Map) && path.isNot(Submission::EvalCoord, Submission::EvalMesh),
      path.is(Supply::Map) && path.isNot(Unit::First),
      path.is(Supply::Interleaved) && path.isNot(Size::Two, Size::Four),
      path.is(Supply::CurrentAfterArray) && path.is(Submission::ListOfArrays, Submission::Locked),
      path.is(Submission::Indirect) && path.isNot(Supply::CurrentBesideBuffers, Supply::CurrentInObject,
                                                  Supply::BufferArray, Supply::ArrayInObject),
      // The model does not follow normals into lists.
      path.is(Neighbour::Normals) && path.isFrom(axis::Transform::SphereMap) &&
          path.is(Submission::List, Submission::ExecutedList, Submission::ListInPrimitive,
                  Submission::ListOfArrays)};
  return std::ranges::none_of(misfits, std::identity());
}

bool primitivesFit(const Path& path) {
  const bool misfits[] = {path.is(Submission::Rect) && path.isNot(Primitive::Polygon),
                          path.is(Submission::PixelRectangle) && path.isNot(Primitive::Points),
                          path.is(Submission::EvalMesh) &&
                              path.isNot(Primitive::Points, Primitive::LineStrip, Primitive::QuadStrip),
                          path.is(axis::State::PolygonLines, axis::State::PolygonPoints) &&
                              path.row()[axis::kPrimitive] != kUndecided &&
                              dimensionOf(path.primitive()) < 3};
  return std::ranges::none_of(misfits, std::identity());
}

// Numbers the keys in the order of their first appearance.
template <typename Key>
int levelOf(std::map<Key, int>& levels, const Key& key) {
  return levels.try_emplace(key, static_cast<int>(levels.size())).first->second;
}

}  // namespace

GLenum Path::primitive() const { return modeOf(get<Primitive>()); }

int Path::set(const Capabilities& capabilities) const {
  return is(Unit::Last) ? std::min(capabilities.units, kMostWatchedSets) - 1 : is(Unit::Second) ? 1 : 0;
}

PathSpace::PathSpace() : watches_(allWatches(0)), lacks_{std::vector<std::string_view>(watches_.size())} {
  for (const NamedWatch& watch : watches_) {
    unsigned& seen = primitives_.emplace_back(canWatch(watch.command, kImagePrimitive) ? kImageBit : 0);
    for (int primitive = 0; primitive < kPrimitives; ++primitive) {
      if (canWatch(watch.command, modeOf(static_cast<Primitive>(primitive)))) seen |= 1U << primitive;
    }
  }
  for (const std::vector<Feature>& needs : needsOfAxes()) lacks_.emplace_back(needs.size());
}

PathSpace::PathSpace(const Capabilities& capabilities) : PathSpace() {
  es_ = capabilities.has(Feature::Es);
  std::ranges::transform(watches_, lacks_[axis::kWatch].begin(),
                         [&](const NamedWatch& watch) { return lackOf(watch.command, capabilities); });
  auto column = lacks_.begin();
  for (const std::vector<Feature>& needs : needsOfAxes()) {
    std::ranges::transform(needs, (++column)->begin(), [&](Feature feature) {
      return capabilities.has(feature) ? "" : requirementOf(feature);
    });
  }
  const auto lack = [&](auto value, bool missing, std::string_view what) {
    if (missing) lacks_[axis::columnOf(value)][static_cast<int>(value)] = what;
  };
  lack(Unit::Second, capabilities.units < 2, "more texture units");
  lack(Unit::Last, capabilities.units < 3, "more texture units");
  for (const Neighbour other :
       {Neighbour::OtherSet, Neighbour::OtherSetFromArray, Neighbour::OtherSetTransformed})
    lack(other, capabilities.units < 2, "more texture units");
  lack(axis::State::Sprites, capabilities.units < 2, "more texture units");
  lack(Neighbour::GenericAttribute, capabilities.has(Feature::NvVertexProgram),
       "generic attributes that alias no set");
}

bool PathSpace::fits(const Row& row) const {
  for (int column = 0; column < axis::kColumns; ++column) {
    if (row[column] != kUndecided && !lacks_[column][row[column]].empty()) return false;
  }
  const Path path(row);
  // ES has only the setters of size 4.
  if (es_ && path.isBefore(Supply::ClientArray) && path.isNot(Size::Four)) return false;
  return suppliesFit(path) && primitivesFit(path) && (path.watch() == kUndecided || fitsWatch(path));
}

bool PathSpace::fitsWatch(const Path& path) const {
  const Command& watch = watches_[path.watch()].command;
  const StageInfo& stage = infoOf(watch[field::stage]);
  const unsigned seen = primitives_[path.watch()];
  const int primitive = path.row()[axis::kPrimitive];
  const bool fixed = watch[field::stage] == Stage::Fixed;
  const bool feedback = watch[field::observer] == Observer::Feedback;
  const bool misfits[] = {
      primitive != kUndecided && (seen >> primitive & 1) == 0,
      path.is(Submission::PixelRectangle) && ((seen & kImageBit) == 0 || !stage.allowsRasterPos()),
      fixed && feedback && path.isNot(Unit::First),
      path.is(Submission::PixelRectangle) && feedback && path.isNot(Unit::First),
      path.is(Submission::PixelRectangle) && !fixed && path.is(axis::State::ClipPlane),
      !stage.clips() && path.is(axis::State::ClipPlane)};
  return std::ranges::none_of(misfits, std::identity());
}

Covering PathSpace::covering(int strength) const {
  const auto consumerOf = [](const Command& watch) {
    return std::pair(watch[field::observer],
                     watch[field::observer] == Observer::Texels ? watch[field::variant] : 0);
  };
  std::map<std::pair<Observer, int>, int> consumers;
  for (const NamedWatch& watch : watches_) {
    if (watch.plain || strength > 2) levelOf(consumers, consumerOf(watch.command));
  }
  std::vector<Factor> factors(2, Factor{axis::kWatch});
  for (const NamedWatch& watch : watches_) {
    factors[0].levels.push_back(watch.command.get(field::stage));
    const auto consumer = consumers.find(consumerOf(watch.command));
    factors[1].levels.push_back(consumer == consumers.end() ? -1 : consumer->second);
  }
  std::vector<int> sizes;
  for (int column = 0; column < axis::kColumns; ++column) {
    sizes.push_back(static_cast<int>(lacks_[column].size()));
    if (column == axis::kWatch) continue;
    Factor& factor = factors.emplace_back(Factor{column, std::vector<int>(sizes.back())});
    std::iota(factor.levels.begin(), factor.levels.end(), 0);
  }
  return {sizes, factors, strength, [this](const Row& row) { return fits(row); }};
}

std::vector<std::string_view> PathSpace::lacks() const {
  std::map<std::string_view, int> values;
  for (int column = 0; column < axis::kColumns; ++column) {
    for (std::size_t value = 0; value < lacks_[column].size(); ++value) {
      // A rare consumer is in no pair.
      const bool rare = column == axis::kWatch && !watches_[value].plain &&
                        watches_[value].command[field::stage] == Stage::Fixed;
      if (!lacks_[column][value].empty() && !rare) ++values[lacks_[column][value]];
    }
  }
  std::vector<std::string_view> lacks;
  lacks.reserve(values.size());
  for (const auto& [lack, count] : values) lacks.push_back(lack);
  std::ranges::stable_sort(lacks, std::greater(), [&](std::string_view lack) { return values[lack]; });
  return lacks;
}

std::string labelOf(const Row& row) {
  constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
  std::string label = fmt::format("w{}-", row[axis::kWatch]);
  for (int column = axis::kWatch + 1; column < axis::kColumns; ++column) label += kDigits[row[column]];
  return label;
}

}  // namespace texcoord
