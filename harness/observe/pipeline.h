// The shaders and programs that observers put in the way of vertices.
#pragma once

#include <functional>
#include <string>

#include "harness/observe/observer.h"

namespace texcoord {

struct Pipeline {
  // Vertex outputs are named like their inputs, except that the one watched set may also go to set 0.
  bool routeToSetZero = false;
  bool userOutputs = false;  // "set0" rather than gl_TexCoord[0]
  bool capture = false;      // gl_Position, then the watched sets
  std::string (*fragmentShader)(const Command& watch) = nullptr;
};

// `variant` tells apart the pipelines of one observer.
void bindPipeline(Workbench& bench, const Command& watch, const Pipeline& pipeline, int variant = 0);
void unbindPipeline(Workbench& bench, const Command& watch, bool hasFragmentShader = false);

int compileShader(Workbench& bench, const Argument& stage, std::array<int, 4> key, const std::string& source);
// Loads the bound ARB program.
void loadArbProgram(Script& script, const Argument& target, const std::string& source);

template <typename Visit>
void forEachWatchedSet(const Command& watch, Visit visit) {
  for (auto sets = static_cast<unsigned>(watch.set); sets != 0; sets &= sets - 1)
    visit(std::countr_zero(sets));
}
inline int firstWatchedSet(const Command& watch) {
  return std::countr_zero(static_cast<unsigned>(watch.set));
}
inline bool watchesOneSet(const Command& watch) {
  return std::has_single_bit(static_cast<unsigned>(watch.set));
}

// The surface may be scaled by the window system, so its initial viewport is not relied on.
void setViewport(Workbench& bench);

}  // namespace texcoord
