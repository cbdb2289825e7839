#include "harness/observe/rasteriser.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace texcoord {
namespace {

// Every third pixel in each direction is enough to show a wrong gradient.
constexpr int kSpacing = 3;
constexpr double kEdgeMargin = 1;

struct Point {
  double x;
  double y;
};

// Twice the signed area.
double area(Point a, Point b, Point c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

struct Polygon {
  std::vector<Point> corners;
  std::vector<double> ws;
  std::vector<Coordinates> values;

  // How far inside a point lies, in pixels; negative outside.
  double depthOf(Point point) const {
    const double orientation = area(corners[0], corners[1], corners[2]) < 0 ? -1 : 1;
    double depth = kViewportSize;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Point from = corners[i];
      const Point to = corners[(i + 1) % corners.size()];
      const double length = std::sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
      depth = std::min(depth, orientation * area(from, to, point) / std::max(length, 1e-9));
    }
    return depth;
  }

  bool convex() const {
    return std::abs(area(corners[0], corners[1], corners[2])) > 1 &&
           std::ranges::all_of(corners, [&](Point corner) { return depthOf(corner) > -1e-6; });
  }

  // PIX-7, for a triangle.
  Coordinates at(Point point) const {
    std::array<double, 3> weights;
    for (int i = 0; i < 3; ++i) weights[i] = area(corners[(i + 1) % 3], corners[(i + 2) % 3], point) / ws[i];
    const Coordinates alongEdge = interpolated(values[0], values[1], weights[1] / (weights[0] + weights[1]));
    return interpolated(alongEdge, values[2], weights[2] / (weights[0] + weights[1] + weights[2]));
  }

  std::vector<Coordinates> hullAt(Point point) const {
    const bool constant =
        std::ranges::all_of(values, [&](const Coordinates& each) { return each.value == values[0].value; });
    // PIX-12: larger polygons may be split in any way.
    if (constant || corners.size() > 3) return values;
    std::vector<Coordinates> hull;
    hull.reserve(4);
    for (const double dx : {-kSubpixelError, kSubpixelError}) {
      for (const double dy : {-kSubpixelError, kSubpixelError}) {
        hull.push_back(at({point.x + dx, point.y + dy}));
        hull.back().rule = Rule::Pix7;
      }
    }
    return hull;
  }
};

class Canvas {
 public:
  void put(Fragment fragment) {
    if (std::min(fragment.x, fragment.y) < 0 || std::max(fragment.x, fragment.y) >= kViewportSize) return;
    erase(fragment.x, fragment.y);
    owners_[fragment.y * kViewportSize + fragment.x] = static_cast<int>(fragments_.size());
    fragments_.push_back(std::move(fragment));
  }

  // Calls `visit` for each pixel within a box, which may reach past the view.
  template <typename Visit>
  static void forEachPixel(Point low, Point high, Visit visit) {
    const auto clamped = [](double value) {
      return static_cast<int>(std::clamp<double>(value, 0, kViewportSize - 1));
    };
    for (int y = clamped(low.y); y <= clamped(high.y); ++y) {
      for (int x = clamped(low.x); x <= clamped(high.x); ++x) visit(x, y);
    }
  }

  bool holds(int x, int y) const { return owners_[y * kViewportSize + x] >= 0; }

  void erase(int x, int y) {
    const int owner = std::exchange(owners_[y * kViewportSize + x], -1);
    if (owner >= 0) fragments_[owner].hull.clear();
  }

  std::vector<Fragment> finish() {
    std::erase_if(fragments_, [](const Fragment& fragment) { return fragment.hull.empty(); });
    return std::move(fragments_);
  }

 private:
  std::vector<int> owners_ = std::vector<int>(kViewportSize * kViewportSize, -1);
  std::vector<Fragment> fragments_;
};

// An image is 4 pixels wide, and only its middle is sure to be drawn.
void drawPoint(Canvas& canvas, const Polygon& point, bool image, bool defined, int vertex) {
  const Point centre = {point.corners[0].x + (image ? 1 : 0), point.corners[0].y + (image ? 1 : 0)};
  Canvas::forEachPixel({centre.x - 2, centre.y - 2}, {centre.x + 3, centre.y + 3},
                       [&](int x, int y) { canvas.erase(x, y); });
  if (!defined || centre.x < 0 || centre.y < 0) return;
  for (int i = 0; i < (image ? 4 : 1); ++i) {
    canvas.put(
        {static_cast<int>(centre.x) + i % 2, static_cast<int>(centre.y) + i / 2, vertex, point.values});
  }
}

void drawPolygon(Canvas& canvas, const Polygon& polygon, bool defined, int vertex) {
  const auto [left, right] = std::ranges::minmax(polygon.corners, {}, &Point::x);
  const auto [bottom, top] = std::ranges::minmax(polygon.corners, {}, &Point::y);
  const bool convex = polygon.convex();
  Canvas::forEachPixel({left.x - 1, bottom.y - 1}, {right.x + 1, top.y + 1}, [&](int x, int y) {
    const Point centre{x + 0.5, y + 0.5};
    const bool sampled = x % kSpacing == 0 && y % kSpacing == 0;
    if (!sampled && !canvas.holds(x, y)) return;
    const double depth = polygon.depthOf(centre);
    if (!convex || depth > -kEdgeMargin) canvas.erase(x, y);
    if (sampled && convex && defined && depth > kEdgeMargin)
      canvas.put({x, y, vertex, polygon.hullAt(centre)});
  });
}

}  // namespace

std::vector<Fragment> rasterise(const Drawing& drawing, int set, bool needsPositiveQ, bool mayApproximate) {
  Canvas canvas;
  drawing.forEachShape([&](const Shape& shape) {
    Polygon polygon;
    bool defined = true;
    for (const int vertex : std::span(shape.vertices).first(shape.size)) {
      const Position& position = drawing.positions[vertex];
      polygon.corners.push_back({toWindow(position[0], position[3]), toWindow(position[1], position[3])});
      polygon.ws.push_back(position[3]);
      // Interpolation, even of a constant, may multiply and divide by w.
      const Coordinates& value =
          polygon.values.emplace_back(drawing.output(*shape.batch, vertex, set).after(2));
      const bool perspective = position[3] != polygon.ws[0] || value.value[3] != polygon.values[0].value[3];
      defined = defined && value.known() && !(needsPositiveQ && value.value[3] <= value.slack[3]) &&
                !(mayApproximate && perspective);
    }
    const int last = shape.vertices[shape.size - 1];
    if (shape.size == 1) {
      drawPoint(canvas, polygon, shape.batch->primitive == kImagePrimitive, defined, last);
    } else {
      drawPolygon(canvas, polygon, defined, last);
    }
  });
  return canvas.finish();
}

}  // namespace texcoord
