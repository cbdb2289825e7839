// The part of the model that issues vertices.
#include <algorithm>
#include <cmath>

#include "harness/model/model.h"

namespace texcoord {
namespace {

Position toPosition(const Vec4& values) {
  Position position;
  std::ranges::copy(values, position.begin());
  return position;
}

// Whether a value is owed to nothing more particular than a setter.
bool isPlain(const Coordinates& coordinates) {
  switch (coordinates.rule) {
    case Rule::Dl2:
    case Rule::Att1:
    case Rule::Arr2:
    case Rule::Arr4:
    case Rule::Arr5:
    case Rule::Evl3: return false;
    default: return coordinates.certainty == Certainty::Required;
  }
}

}  // namespace

Vec4 mappedPosition(double u, double v) {
  Vec4 position = pixelPosition(kViewportSize / 4, kViewportSize / 4);
  position[0] += u;
  position[1] += v;
  return position;
}

Vec4 mappedCoordinates(int size, double u, double v) {
  return {10 * size + u, 10 * size + 1 + 2 * u + v, 10 * size + 2 - u, 10 * size + 3 + 4 * v};
}

bool Model::begin(GLenum primitive) {
  primitive_ = primitive;
  primitiveVertices_ = 0;
  if (watching_) {
    Batch& batch =
        drawing_.batches.emplace_back(Batch{primitive, static_cast<int>(drawing_.positions.size())});
    std::copy_n(context().transforms.begin(), kMostWatchedSets, batch.transforms.begin());
  }
  return true;
}

bool Model::vertex(const Vec4& position, Rule rule, const Coordinates* evaluated) {
  // No larger polygon on the ring is convex.
  if (!insideBegin() || (++primitiveVertices_ > kRingSize && primitive_ == GL_POLYGON)) return false;
  if (!watching_) return true;
  ++drawing_.batches.back().count;
  drawing_.positions.push_back(toPosition(position));
  const auto& values = primitive_ == kImagePrimitive ? context().raster : context().current;
  for (unsigned sets = drawing_.sets(); sets != 0; sets &= sets - 1) {
    const int set = std::countr_zero(sets);
    Coordinates& input =
        drawing_.inputs.emplace_back(set == 0 && evaluated != nullptr ? *evaluated : values[set]);
    if (set == 0 && evaluated != nullptr) continue;
    if (isPlain(input)) input.rule = listDepth_ > 0 && rule == Rule::Vtx1 ? Rule::Dl4 : rule;
  }
  return true;
}

bool Model::end() {
  // The texts leave open whether a loop of one vertex is closed by a segment to itself.
  if (watching_ && primitive_ == GL_LINE_LOOP && primitiveVertices_ == 1) return false;
  return std::exchange(primitive_, std::nullopt).has_value();
}

bool Model::rect(const Vec4& corners) {
  const auto corner = [&](int x, int y) { return vertex({corners[x], corners[y], 0, 1}, Rule::Vtx5); };
  return begin(GL_POLYGON) && corner(0, 1) && corner(2, 1) && corner(2, 3) && corner(0, 3) && end();
}

bool Model::arrayElement(int element, int index, bool emitsVertex) {
  const ArrayObject& arrays = context().arrays();
  for (unsigned sets = arrays.enabled; sets != 0; sets &= sets - 1) {
    const int set = std::countr_zero(sets);
    const Command& array = arrays.sources[set];
    Coordinates coordinates =
        stored(elementOf(array, element), array.count, static_cast<Type>(array.mode), *capabilities_);
    coordinates.writer = index;
    coordinates.rule = Rule::Arr5;
    write(set, coordinates);
  }
  return !emitsVertex || vertex(ringPosition(element), Rule::Arr1);
}

bool Model::draw(const Command& command, int index) {
  ContextState& now = state();
  if (!now.arrays().positions) return false;
  const unsigned enabled = now.arrays().enabled;
  const std::vector<Coordinates> before = enabled != 0 ? now.current : std::vector<Coordinates>();
  const std::size_t firstInput = drawing_.inputs.size();
  begin(command.mode);
  for (int element = 0; element < command.count; ++element) arrayElement(element, index, true);
  for (std::size_t i = firstInput; i < drawing_.inputs.size(); ++i) {
    if (drawing_.inputs[i].writer == index) drawing_.inputs[i].rule = Rule::Arr2;
  }
  for (unsigned sets = enabled; sets != 0; sets &= sets - 1) {
    Coordinates& value = now.current[std::countr_zero(sets)] = before[std::countr_zero(sets)];
    if (value.certainty == Certainty::Required) value.rule = Rule::Arr4;
    if (!capabilities_->has(Feature::Gl43) || compiling()) value.certainty = Certainty::Unknown;
  }
  return end();
}

bool Model::evaluate(int dimensions, double u, double v, int index) {
  const unsigned maps = context().maps[dimensions - 1];
  if ((maps & 1) == 0) return false;
  if (dimensions == 1) v = 0;
  const int size = std::bit_width(maps) - 1;
  if (size == 0) return vertex(mappedPosition(u, v), Rule::Evl2);
  // Two weights and two terms in each dimension.
  Coordinates evaluated =
      stored(mappedCoordinates(size, u, v), size, Type::Float, *capabilities_).after(4 * dimensions);
  touchedSets_ |= 1;
  if (isPlain(context().current[0])) state().current[0].rule = Rule::Evl3;
  evaluated.writer = index;
  evaluated.rule = Rule::Evl1;
  return vertex(mappedPosition(u, v), Rule::Evl2, &evaluated);
}

bool Model::evaluateMesh(int dimensions, int index) {
  begin(GL_POINTS);
  for (int v = 0; v < dimensions; ++v) {
    for (int u = 0; u < 2; ++u) {
      if (!evaluate(dimensions, u, v, index)) return false;
    }
  }
  return end();
}

bool Model::setRaster(const Command& command) {
  ContextState& now = state();
  const Position position = toPosition(command.values);
  touchedRaster_ = true;
  const bool windowPos = command.op == Op::WindowPos;
  const bool shaded = !windowPos && watching_ && drawing_.stage() != Stage::Fixed;
  const bool visible = std::abs(position[0]) < position[3] && std::abs(position[1]) < position[3];
  for (int set = 0; set < capabilities_->sets; ++set) {
    Coordinates& copy = now.raster[set] = now.current[set];
    if (isPlain(copy)) copy.rule = windowPos ? Rule::Ras3 : shaded ? Rule::Ras5 : Rule::Ras2;
    if (!windowPos) {
      const Rule rule = copy.rule;
      copy = shaded || now.transforms[set] == Transform{} ? copy.after(1)
                                                          : transformed(copy, now.transforms[set], position);
      copy.rule = rule;
    }
    if (!visible || (shaded && !drawing_.watches(set))) copy.certainty = Certainty::Unknown;
  }
  now.rasterPosition = visible ? std::optional(position) : std::nullopt;
  return true;
}

bool Model::image() {
  if (!context().rasterPosition) return false;
  const Position& at = *context().rasterPosition;
  return begin(kImagePrimitive) && vertex({at[0], at[1], at[2], at[3]}, Rule::Ras6) && end();
}

}  // namespace texcoord
