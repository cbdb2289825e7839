// Judges vertices that came back as a stream. GL may split polygons as it likes and reorder a primitive's
// vertices, so each is recognised by its position among those of its own shape.
#pragma once

#include "harness/observe/observer.h"

namespace texcoord {

struct StreamVertex {
  double x;  // in pixels
  double y;
  const float* sets;
};

// Overwrites what an earlier drawing left in Storage::Stream.
void markStream(Script& script);
// With filled polygons as fans of triangles.
// `clipped`: the stream has been through clipping, which may shorten lines, and through the polygon mode.
int slotsOf(const Drawing& drawing, bool clipped);
// Whether the vertices of each shape lie far enough apart to be recognised.
bool recognisable(const Drawing& drawing);
// Whether clipping does no more than to shorten lines at one end.
bool clippedPredictably(const Drawing& drawing);

void judgeStream(Judge& judge, const Drawing& drawing, std::span<const StreamVertex> stream, bool clipped);
// The observer's part of the C source: `count` gives the number of slots, and `slot` sets the variables
// x, y and sets for slot i.
Reader streamReader(const Mismatch& mismatch, const std::string& count, const std::string& slot);

}  // namespace texcoord
