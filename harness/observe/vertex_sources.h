// The text of each vertex side. All of them pass the position on as it came.
#pragma once

#include <string>
#include <vector>

#include "harness/observe/observer.h"

namespace texcoord {

struct ShaderSource {
  Argument stage;
  std::string text;  // without its #version
};

std::vector<ShaderSource> vertexSideShaders(const Command& watch, const Pipeline& pipeline);
std::string vertexProgram(const Command& watch, const Pipeline& pipeline);
std::string nvVertexProgram(const Command& watch, const Pipeline& pipeline);
// What the last of the shaders calls a set.
std::string outputOf(int set, const Pipeline& pipeline);
// The least version of GLSL that has the stage.
int glslVersionOf(const StageInfo& stage);
// Gives gl_TexCoord the size that an index other than a constant needs.
std::string sizedTexCoords(const Command& watch);

}  // namespace texcoord
