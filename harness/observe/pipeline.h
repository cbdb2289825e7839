// Binds the shaders and programs that observers put in the way of vertices.
#pragma once

#include <string>

#include "harness/observe/observer.h"
#include "harness/observe/vertex_sources.h"

namespace texcoord {

inline const StageInfo& stageOf(const Command& watch) { return infoOf(watch[field::stage]); }
inline bool usesGlsl(const Command& watch, const Pipeline& pipeline) {
  return stageOf(watch).language == StageInfo::Language::Glsl || pipeline.fragmentShader != nullptr;
}

void bindPipeline(Workbench& bench, const Command& watch, const Pipeline& pipeline);
// Where GLSL was used, leaves the link status of the vertex side and of the fragment side in Storage::Status.
void unbindPipeline(Workbench& bench, const Command& watch, const Pipeline& pipeline);

int compileShader(Workbench& bench, const Argument& stage, std::array<int, 4> key, const std::string& source);

struct ProgramSource {
  std::vector<ShaderSource> shaders;
  std::string version;   // the line that goes before each
  std::string captured;  // the names for transform feedback, with a NUL between each two
  bool separable = false;
};
// Creates the program in that slot of the names. Programs with one key share their shaders.
void linkProgram(Workbench& bench, int slot, std::array<int, 4> key, const ProgramSource& source);

// Loads the bound ARB program.
void loadArbProgram(Script& script, const Argument& target, const std::string& source);
void enableNvProgram(Workbench& bench, const Argument& target, std::array<int, 4> key,
                     const std::string& source);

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
