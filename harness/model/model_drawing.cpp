// The part of the model that issues vertices.
#include <algorithm>
#include <cmath>
#include <numeric>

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

bool Model::watch(const Command& command) {
  // A pop would undo the observer's set-up, or bring it back.
  if (selecting_ || pushed(Mask::Texture) || pushed(Mask::Enable)) return false;
  if (command.op == Op::Collect) return std::exchange(watching_, false);
  drawing_.watch = command;
  drawing_.range = capabilities_->range();
  drawing_.batches.clear();
  drawing_.positions.clear();
  drawing_.inputs.clear();
  return !std::exchange(watching_, true);
}

bool Model::begin(GLenum primitive) {
  primitive_ = primitive;
  primitiveVertices_ = 0;
  if (!watching_) return primitive != kPatches;
  const ContextState& now = context();
  Batch& batch = drawing_.batches.emplace_back(Batch{primitive, static_cast<int>(drawing_.positions.size())});
  std::copy_n(now.transforms.begin(), kMostWatchedSets, batch.transforms.begin());
  constexpr GLenum kPolygonModes[] = {GL_FILL, GL_LINE, GL_POINT};
  if (dimensionOf(primitive) == 3) batch.polygonMode = kPolygonModes[static_cast<int>(now.polygonMode)];
  if (!now.clipping || primitive == kImagePrimitive) return true;
  if (now.clipPlane == ClipPlane::Cutting) batch.clipPlane = equationOf(now.clipPlane);
  // CLP-1: a shader would have to say where the vertex is.
  return infoOf(drawing_.stage()).clips() && now.clipPlaneTilted == now.tilted;
}

Coordinates Model::afterTexGen(const Coordinates& coordinates, int set, const Position& position) const {
  const ContextState& now = context();
  if (now.transforms[set].generated == 0) return coordinates;
  return generated(
      coordinates, set, now.transforms[set].generated, now.generators[set],
      {position, now.normal, now.tilted, now.isOn(Switch::Normalize), now.isOn(Switch::RescaleNormal)});
}

bool Model::vertex(const Vec4& position, Rule rule, const Coordinates* evaluated) {
  // No larger polygon on the ring is convex.
  if (!insideBegin() || (++primitiveVertices_ > kRingSize && primitive_ == GL_POLYGON)) return false;
  if (!watching_) return true;
  ++drawing_.batches.back().count;
  drawing_.positions.push_back(toPosition(position));
  const ContextState& now = context();
  const bool image = primitive_ == kImagePrimitive;
  for (unsigned sets = drawing_.sets(); sets != 0; sets &= sets - 1) {
    const int set = std::countr_zero(sets);
    const bool mapped = set == 0 && evaluated != nullptr;
    Coordinates& input = drawing_.inputs.emplace_back(mapped  ? *evaluated
                                                      : image ? now.raster[set]
                                                              : now.current[set]);
    if (!mapped && isPlain(input)) input.rule = listDepth_ > 0 && rule == Rule::Vtx1 ? Rule::Dl4 : rule;
    if (now.transforms[set].generated != 0 && !image && drawing_.transforms() == StageInfo::Transforms::All)
      input = afterTexGen(input, set, drawing_.positions.back());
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

bool Model::evaluate(int dimensions, double u, double v, int index) {
  const unsigned maps = context().maps[dimensions - 1];
  if ((maps & 1) == 0) return false;
  if (dimensions == 1) v = 0;
  const auto issue = [&](const Coordinates* evaluated) {
    // GEN-3: the surface is a plane that faces +z, and its normal does not become the current one.
    const std::optional<Normal> current = context().normal;
    if (dimensions == 2 && context().isOn(Switch::AutoNormal)) state().normal = {0, 0, 1};
    const bool legal = vertex(mappedPosition(u, v), Rule::Evl2, evaluated);
    state().normal = current;
    return legal;
  };
  const int size = std::bit_width(maps) - 1;
  if (size == 0) return issue(nullptr);
  // Two weights and two terms in each dimension.
  Coordinates evaluated =
      stored(mappedCoordinates(size, u, v), size, Type::Float, *capabilities_).after(4 * dimensions);
  written_.sets |= 1;
  if (isPlain(context().current[0])) state().current[0].rule = Rule::Evl3;
  evaluated.writer = index;
  evaluated.rule = Rule::Evl1;
  return issue(&evaluated);
}

// EVL-5, on a grid of one step each way.
bool Model::evaluateMesh(const Command& command, int index) {
  const int dimensions = command[field::dimensions];
  // Bit 0 of a corner is u, and bit 1 is v.
  const auto send = [&](GLenum primitive, std::initializer_list<int> corners) {
    const auto at = [&](int corner) { return evaluate(dimensions, corner & 1, corner >> 1, index); };
    return begin(primitive) && std::ranges::all_of(corners, at) && end();
  };
  const MeshMode mode = command[field::meshMode];
  if (dimensions == 1) return send(mode == MeshMode::Point ? GL_POINTS : GL_LINE_STRIP, {0, 1});
  if (mode == MeshMode::Point) return send(GL_POINTS, {0, 1, 2, 3});
  if (mode == MeshMode::Fill) return send(GL_QUAD_STRIP, {0, 2, 1, 3});
  return send(GL_LINE_STRIP, {0, 1}) && send(GL_LINE_STRIP, {2, 3}) && send(GL_LINE_STRIP, {0, 2}) &&
         send(GL_LINE_STRIP, {1, 3});
}

bool Model::setRaster(const Command& command) {
  ContextState& now = state();
  const Position position = toPosition(command.values);
  written_.raster = true;
  const bool windowPos = command.op == Op::WindowPos;
  const bool shaded = !windowPos && watching_ && drawing_.stage() != Stage::Fixed;
  if (shaded && !infoOf(drawing_.stage()).allowsRasterPos()) return false;
  const Position plane = equationOf(now.clipPlane);
  const bool mayBeClipped =
      now.clipping && !windowPos &&
      (shaded || now.clipPlaneTilted != now.tilted ||
       std::inner_product(plane.begin(), plane.end(), position.begin(), 0.0) < 1.0 / 64);
  const bool visible =
      std::abs(position[0]) < position[3] && std::abs(position[1]) < position[3] && !mayBeClipped;
  for (int set = 0; set < capabilities_->sets; ++set) {
    Coordinates& copy = now.raster[set] = now.current[set];
    if (isPlain(copy)) copy.rule = windowPos ? Rule::Ras3 : shaded ? Rule::Ras5 : Rule::Ras2;
    if (!windowPos) {
      const Rule rule = copy.rule;
      if (!shaded) copy = afterTexGen(copy, set, position);
      copy = shaded && drawing_.transforms() == StageInfo::Transforms::None
                 ? copy.after(1)
                 : multiplied(copy, now.transforms[set].matrix, capabilities_->range());
      copy.rule = rule;
    }
    if (!visible || (shaded && !drawing_.watches(set))) copy.certainty = Certainty::Unknown;
  }
  now.rasterPosition = visible ? std::optional(position) : std::nullopt;
  return true;
}

bool Model::image(Image image) {
  if (!context().rasterPosition || !begin(kImagePrimitive)) return false;
  constexpr GLenum kTokens[] = {GL_BITMAP_TOKEN, GL_DRAW_PIXEL_TOKEN, GL_COPY_PIXEL_TOKEN};
  if (watching_) drawing_.batches.back().imageToken = kTokens[static_cast<int>(image)];
  const Position& at = *context().rasterPosition;
  return vertex({at[0], at[1], at[2], at[3]}, image == Image::CopyPixels ? Rule::Ras7 : Rule::Ras6) && end();
}

}  // namespace texcoord
