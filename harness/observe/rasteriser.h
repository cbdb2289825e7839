// Which coordinates reach which pixels, wherever the specification leaves no doubt.
#pragma once

#include <array>
#include <vector>

#include "harness/model/drawing.h"

namespace texcoord {

struct Fragment {
  int x;
  int y;
  int vertex;  // the last of its shape
  // The fragment's coordinates lie within the convex hull of these, each with its slack.
  std::vector<Coordinates> hull;
};

// Leaves out pixels near edges, pixels that a later shape may cover, and a share of those in large shapes.
// `needsPositiveQ`: a shape with q <= 0 at any vertex is undefined (PIX-5).
// `mayApproximate`: the driver may interpolate without perspective correction (PIX-7).
std::vector<Fragment> rasterise(const Drawing& drawing, int set, bool needsPositiveQ, bool mayApproximate);

}  // namespace texcoord
