#include "harness/observe/rasteriser.h"

#include <algorithm>
#include <cmath>

namespace texcoord {
namespace {

// Every third pixel in each direction is enough to show a wrong gradient.
constexpr int kSpacing = 3;
constexpr double kEdgeMargin = 1;
// How far from a point or a line its fragments can lie.
constexpr double kThinReach = 2.25;
// How far along a line a fragment can be from where its column crosses the line.
constexpr double kLineError = 1.25;
// In a longer drawing the shapes before these are as good as painted over.
constexpr std::ptrdiff_t kMostShapes = 256;

struct Point {
  double x;
  double y;

  bool operator==(const Point&) const = default;
};

Point centreOf(int x, int y) { return {x + 0.5, y + 0.5}; }
double distance(Point a, Point b) { return std::sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y)); }
// Twice the signed area.
double area(Point a, Point b, Point c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }
int floorOf(double value) { return static_cast<int>(std::floor(std::clamp(value, -1e4, 1e4))); }

// Where a shape lies in the window.
class Outline {
 public:
  Outline(const Drawing& drawing, const Shape& shape) : shape(shape) {
    for (int i = 0; i < shape.size; ++i) {
      const Position& position = drawing.positions[shape.vertices[i]];
      corners_[i] = {toWindow(position[0], position[3]), toWindow(position[1], position[3])};
    }
    const auto [left, right] = std::ranges::minmax(corners(), {}, &Point::x);
    const auto [bottom, top] = std::ranges::minmax(corners(), {}, &Point::y);
    const double extent = isImage() ? 4 : 0;
    low_ = {left.x - kThinReach, bottom.y - kThinReach};
    high_ = {right.x + extent + kThinReach, top.y + extent + kThinReach};
    convex_ = shape.size > 2 && std::abs(area(corners_[0], corners_[1], corners_[2])) > 1 &&
              std::ranges::all_of(corners(), [&](Point corner) { return depthOf(corner) > -1e-6; });
  }

  bool convex() const { return convex_; }
  std::span<const Point> corners() const { return std::span(corners_).first(shape.size); }

  bool mayCover(Point point) const {
    if (point.x < low_.x || point.x > high_.x || point.y < low_.y || point.y > high_.y) return false;
    if (shape.size == 2) return std::abs(area(corners_[0], corners_[1], point)) <= kThinReach * length();
    return !convex_ || depthOf(point) > -kEdgeMargin;
  }

  // Visits some of the pixels that the shape must draw. They may lie outside the view.
  template <typename Visit>
  void forEachSample(Visit visit) const {
    if (shape.size == 1) return samplePoint(visit);
    if (shape.size == 2) return sampleLine(visit);
    if (convex_) samplePolygon(visit);
  }

  // How far along a line it crosses a pixel's row or column, from 0 to 1.
  double shareAt(Pixel pixel) const {
    const auto axis = pixel.across == 2 ? &Point::x : &Point::y;
    return (centreOf(pixel.x, pixel.y).*axis - corners_[0].*axis) / (corners_[1].*axis - corners_[0].*axis);
  }
  double length() const { return distance(corners_[0], corners_[1]); }

  Shape shape;

 private:
  bool isImage() const { return shape.batch->primitive == kImagePrimitive; }

  // How far inside a polygon a point lies, in pixels; negative outside.
  double depthOf(Point point) const {
    const double orientation = area(corners_[0], corners_[1], corners_[2]) < 0 ? -1 : 1;
    double depth = kViewportSize;
    for (int i = 0; i < shape.size; ++i) {
      const Point from = corners_[i];
      const Point to = corners_[(i + 1) % shape.size];
      depth = std::min(depth, orientation * area(from, to, point) / std::max(distance(from, to), 1e-9));
    }
    return depth;
  }

  template <typename Visit>
  void samplePoint(Visit visit) const {
    const int x = floorOf(corners_[0].x);
    const int y = floorOf(corners_[0].y);
    // An image is 4 pixels wide, and only its middle is sure to be drawn.
    for (int i = 0; isImage() && i < 4; ++i) visit(Pixel{x + 1 + i % 2, y + 1 + i / 2});
    // A point near the edge of a pixel may snap into the next.
    if (!isImage() && distance(corners_[0], centreOf(x, y)) < 0.5 - kSubpixelError) visit(Pixel{x, y});
  }

  template <typename Visit>
  void sampleLine(Visit visit) const {
    const auto [from, to] = std::pair(corners_[0], corners_[1]);
    if (length() < 2 * kSpacing) return;
    const bool xMajor = std::abs(to.x - from.x) >= std::abs(to.y - from.y);
    for (int i = 0; i < kViewportSize; i += kSpacing) {
      Pixel pixel{i, i, xMajor ? 2 : 1};
      const double share = shareAt(pixel);
      if (std::min(share, 1 - share) * length() < kSpacing) continue;
      (xMajor ? pixel.y : pixel.x) =
          floorOf(xMajor ? std::lerp(from.y, to.y, share) : std::lerp(from.x, to.x, share));
      visit(pixel);
    }
  }

  template <typename Visit>
  void samplePolygon(Visit visit) const {
    const auto offer = [&](int x, int y) {
      if (depthOf(centreOf(x, y)) > kEdgeMargin) visit(Pixel{x, y});
    };
    const auto first = [](double low) { return std::max(floorOf(low), 0) / kSpacing * kSpacing; };
    for (int y = first(low_.y); y < std::min<double>(high_.y, kViewportSize); y += kSpacing) {
      for (int x = first(low_.x); x < std::min<double>(high_.x, kViewportSize); x += kSpacing) offer(x, y);
    }
    // The grid may miss a small triangle.
    offer(floorOf((corners_[0].x + corners_[1].x + corners_[2].x) / 3),
          floorOf((corners_[0].y + corners_[1].y + corners_[2].y) / 3));
  }

  std::array<Point, kRingSize> corners_ = {};
  Point low_;
  Point high_;
  bool convex_;
};

// One set across one shape.
class Gradient {
 public:
  Gradient(const Drawing& drawing, const Outline& outline, int set) : outline_(outline) {
    for (const int vertex : std::span(outline.shape.vertices).first(outline.shape.size)) {
      ws_.push_back(drawing.positions[vertex][3]);
      // Interpolation, even of a constant, may multiply and divide by w.
      values_.push_back(drawing.output(*outline.shape.batch, vertex, set).after(2));
    }
  }

  bool defined(int divisor, bool mayApproximate) const {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const Coordinates& each = values_[i];
      const bool perspective = ws_[i] != ws_[0] || each.value[3] != values_[0].value[3];
      if (!each.known() || (divisor >= 0 && each.value[divisor] <= each.slack[divisor]) ||
          (mayApproximate && perspective))
        return false;
    }
    return true;
  }

  std::vector<Coordinates> hullAt(Pixel pixel) const {
    const bool constant =
        std::ranges::all_of(values_, [&](const Coordinates& each) { return each.value == values_[0].value; });
    // PIX-12: larger polygons may be split in any way.
    if (constant || values_.size() > 3) return values_;
    if (values_.size() == 2) {
      const double share = outline_.shareAt(pixel);
      const double error = kLineError / outline_.length();
      return {alongLine(share - error), alongLine(share + error)};
    }
    const auto [x, y] = centreOf(pixel.x, pixel.y);
    constexpr double kError = kSubpixelError;
    return {inTriangle({x - kError, y - kError}), inTriangle({x - kError, y + kError}),
            inTriangle({x + kError, y - kError}), inTriangle({x + kError, y + kError})};
  }

 private:
  Coordinates alongLine(double share) const {
    Coordinates result =
        interpolated(values_[0], values_[1], share / ws_[1] / ((1 - share) / ws_[0] + share / ws_[1]));
    result.rule = Rule::Lkp8;
    return result;
  }

  Coordinates inTriangle(Point point) const {
    const auto corners = outline_.corners();
    std::array<double, 3> weights;
    for (int i = 0; i < 3; ++i) weights[i] = area(corners[(i + 1) % 3], corners[(i + 2) % 3], point) / ws_[i];
    const Coordinates alongEdge =
        interpolated(values_[0], values_[1], weights[1] / (weights[0] + weights[1]));
    Coordinates result =
        interpolated(alongEdge, values_[2], weights[2] / (weights[0] + weights[1] + weights[2]));
    result.rule = Rule::Pix7;
    return result;
  }

  const Outline& outline_;
  std::vector<double> ws_;
  std::vector<Coordinates> values_;
};

// The shapes that are rasterised: a polygon that is not filled gives its edges or its corners.
std::vector<Outline> outlinesOf(const Drawing& drawing) {
  std::vector<Outline> outlines;
  drawing.forEachShape([&](const Shape& shape) {
    const Outline whole(drawing, shape);
    if (shape.batch->polygonMode == GL_FILL || !whole.convex()) return outlines.push_back(whole);
    const int size = shape.batch->polygonMode == GL_LINE ? 2 : 1;
    for (int i = 0; i < shape.size; ++i)
      outlines.emplace_back(
          drawing, Shape{shape.batch, size, {shape.vertices[i], shape.vertices[(i + 1) % shape.size]}});
  });
  return outlines;
}

// Clipping makes new edges and corners, which polygons of any batch may draw.
bool clearOfClipping(const Drawing& drawing, const Batch& own, Pixel pixel) {
  const int margin = pixel.across == 0 && own.polygonMode == GL_FILL ? 0 : 3;
  if (std::min(pixel.x, pixel.y) < margin || std::max(pixel.x, pixel.y) >= kViewportSize - margin)
    return false;
  const Vec4 position = pixelPosition(pixel.x, pixel.y);
  return std::ranges::all_of(drawing.batches, [&](const Batch& batch) {
    if (!batch.clipPlane) return true;
    const auto [a, b, c, d] = *batch.clipPlane;
    const double inside = (a * position[0] + b * position[1] + d) / std::hypot(a, b) * kViewportSize / 2;
    return (&batch == &own ? inside : std::abs(inside)) > 2 * kThinReach;
  });
}

// Whether a pixel surely shows this shape. A line's is found among three, so no other shape may be near.
bool shows(std::span<const Outline> outlines, std::span<const Outline>::iterator own, Pixel pixel) {
  const auto disturbs = [&](const Outline& other) {
    const auto covers = [&](int step) {
      return other.mayCover(
          centreOf(pixel.x + (pixel.across == 1 ? step : 0), pixel.y + (pixel.across == 2 ? step : 0)));
    };
    return covers(0) || (pixel.across != 0 && (covers(-1) || covers(1)));
  };
  const auto showsThrough = [&](const Outline& earlier) {
    return disturbs(earlier) && !std::ranges::equal(earlier.corners(), own->corners());
  };
  return std::none_of(own + 1, outlines.end(), disturbs) &&
         (pixel.across == 0 || std::none_of(outlines.begin(), own, showsThrough));
}

}  // namespace

Expectation Fragment::expectation() const {
  Expectation expected = Expectation::of(hull.back());
  expected.disputed = std::ranges::contains(hull, Certainty::Disputed, &Coordinates::certainty);
  return expected;
}

std::vector<Fragment> rasterise(const Drawing& drawing, int set, int divisor, bool mayApproximate) {
  const std::vector<Outline> all = outlinesOf(drawing);
  const std::span<const Outline> outlines = all;
  std::vector<Fragment> fragments;
  for (auto own = outlines.end() - std::min(std::ssize(outlines), kMostShapes); own != outlines.end();
       ++own) {
    const Gradient gradient(drawing, *own, set);
    if (!gradient.defined(divisor, mayApproximate)) continue;
    own->forEachSample([&](Pixel pixel) {
      if (clearOfClipping(drawing, *own->shape.batch, pixel) && shows(outlines, own, pixel))
        fragments.push_back({pixel, own->shape.vertices[own->shape.size - 1], gradient.hullAt(pixel)});
    });
  }
  return fragments;
}

}  // namespace texcoord
