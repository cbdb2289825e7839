// 32 sets on a driver that has 8. The other 24 live in the wrapper's own state, where queries, lists, the
// attribute stack and the raster position reach them; no vertex carries them.
#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

bool emulated(GLuint set) { return set >= kRealSets && set < kMostSets; }

void moreSets(const Scope&) {
  limits[GL_MAX_TEXTURE_COORDS] = kMostSets;
  rewriteShaders("gl_MaxTextureCoords", std::to_string(kMostSets));
  reads.wrap([](auto& next, const Query& q) {
    if (!emulated(q.set) || context().primitive) return next(q);
    return std::optional((q.raster() ? context().raster : context().current)[q.set]);
  });
}

const Faults oddities{{"32-sets", "legal", "32 sets for 8 units.", moreSets}};

}  // namespace
}  // namespace faulty
