// Which coordinates reach which pixels, wherever the specification leaves no doubt.
#pragma once

#include <limits>
#include <vector>

#include "harness/observe/surface.h"

namespace texcoord {

struct Fragment {
  Pixel pixel;
  int vertex;  // the last of its shape
  // The fragment's coordinates lie within the convex hull of these, each with its slack.
  std::vector<Coordinates> hull;

  Site site(Symptom symptom, int set) const {
    return {symptom, set, vertex, {pixel.x, pixel.y, pixel.across}};
  }
  // Says who wrote the values and how sure they are; the numbers are the observer's to fill in.
  Expectation expectation() const;
};

// Leaves out pixels near edges, pixels that another shape may cover, and a share of those in large shapes.
// `divisor`: a component that must be positive at each vertex of a shape (PIX-5), or -1.
// `mayApproximate`: the driver may interpolate without perspective correction (PIX-7).
std::vector<Fragment> rasterise(const Drawing& drawing, int set, int divisor, bool mayApproximate);

struct Interval {
  double low = std::numeric_limits<double>::infinity();
  double high = -low;

  void include(double value, double slack) {
    low = std::min(low, value - slack);
    high = std::max(high, value + slack);
  }
};

// Of all numbers a whole number of periods from `value`, the nearest to `near`.
inline double nearestCopy(double value, double period, double near) {
  return value + period * std::round((near - value) / period);
}

}  // namespace texcoord
