#include "harness/observe/vertex_sources.h"

#include <fmt/format.h>

#include "harness/observe/pipeline.h"

namespace texcoord {
namespace {

using Takes = StageInfo::Takes;

std::string builtIn(int set) { return fmt::format("gl_TexCoord[{}]", set); }

// Calls `visit` with each output set, and the input set that feeds it.
template <typename Visit>
void forEachOutput(const Command& watch, const Pipeline& pipeline, Visit visit) {
  if (pipeline.routeToSetZero && firstWatchedSet(watch) != 0) visit(0, firstWatchedSet(watch));
  forEachWatchedSet(watch, [&](int set) { visit(set, set); });
}

std::string userOutputs(const Command& watch, const Pipeline& pipeline, std::string_view qualifier) {
  std::string declarations;
  forEachWatchedSet(watch, [&](int set) {
    if (pipeline.userOutputs)
      declarations += fmt::format("{} vec4 {};\n", qualifier, outputOf(set, pipeline));
  });
  return declarations;
}

// Where fog or the colour sum is on, fixed function reads these, and they are undefined unless written.
bool needsColours(const Command& watch, const Pipeline& pipeline) {
  return watch[field::observer] == Observer::Texels && pipeline.fragmentShader == nullptr;
}

std::string coloursFor(const Command& watch, const Pipeline& pipeline) {
  if (!needsColours(watch, pipeline) || watch[field::stage] == Stage::GlslCrowded) return "";
  return "  gl_FrontColor = vec4(1.0);\n  gl_FrontSecondaryColor = vec4(0.0);\n  gl_FogFragCoord = 0.0;\n";
}

std::string vertexShader(const Command& watch, const Pipeline& pipeline) {
  const Stage stage = watch[field::stage];
  std::string declarations = userOutputs(watch, pipeline, "varying");
  std::string body =
      stage == Stage::GlslMatrix ? "  gl_Position = ftransform();\n" : "  gl_Position = gl_Vertex;\n";
  if (stage == Stage::GlslIndexed) declarations += sizedTexCoords(watch) + "uniform int zero;\n";
  if (stage == Stage::GlslCrowded) {
    declarations += "attribute vec4 generic;\n";
    body +=
        "  gl_FrontColor = gl_Color + generic;\n"
        "  gl_FrontSecondaryColor = vec4(0.0);\n"
        "  gl_FogFragCoord = gl_FogCoord;\n"
        "  gl_PointSize = 1.0 + gl_Normal.x;\n"
        "  gl_ClipVertex = gl_ModelViewMatrix * gl_Vertex;\n";
  }
  body += coloursFor(watch, pipeline);
  forEachOutput(watch, pipeline, [&](int output, int input) {
    body +=
        fmt::format("  {} = {}gl_MultiTexCoord{};\n",
                    stage == Stage::GlslIndexed ? fmt::format("gl_TexCoord[zero + {}]", output)
                                                : outputOf(output, pipeline),
                    stage == Stage::GlslMatrix ? fmt::format("gl_TextureMatrix[{}] * ", input) : "", input);
  });
  return fmt::format("{}void main() {{\n{}}}\n", declarations, body);
}

// A statement for the position and for each set. In `pattern`, {0} is the output and {1} the input.
std::string passOn(const Command& watch, const Pipeline& pipeline, std::string_view pattern) {
  std::string body = fmt::format(fmt::runtime(pattern), "gl_Position", "gl_Position");
  forEachOutput(watch, pipeline, [&](int set, int) {
    body += fmt::format(fmt::runtime(pattern), outputOf(set, pipeline), builtIn(set));
  });
  return body;
}

std::string geometryShader(const Command& watch, const Pipeline& pipeline) {
  const int vertices = static_cast<int>(stageOf(watch).takes);
  constexpr std::pair<const char*, const char*> kLayouts[] = {
      {"points", "points"}, {"lines", "line_strip"}, {"triangles", "triangle_strip"}};
  const auto [input, output] = kLayouts[vertices - 1];
  return fmt::format(
      "layout({0}) in;\nlayout({1}, max_vertices = {2}) out;\n{3}"
      "void main() {{\n  for (int i = 0; i < {2}; i++) {{\n{4}    EmitVertex();\n  }}\n}}\n",
      input, output, vertices, userOutputs(watch, pipeline, "out"),
      passOn(watch, pipeline, "    {0} = gl_in[i].{1};\n") + coloursFor(watch, pipeline));
}

// At the levels of 1, which are also the defaults, a patch becomes the triangle of its three vertices.
std::string controlShader(const Command& watch, const Pipeline& pipeline) {
  return fmt::format(
      "layout(vertices = 3) out;\nvoid main() {{\n{}"
      "  gl_TessLevelInner[0] = gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = gl_TessLevelOuter[2] = "
      "1.0;\n}}\n",
      passOn(watch, pipeline, "  gl_out[gl_InvocationID].{0} = gl_in[gl_InvocationID].{1};\n"));
}

std::string evaluationShader(const Command& watch, const Pipeline& pipeline) {
  return fmt::format(
      "layout(triangles) in;\n{}void main() {{\n  vec3 w = gl_TessCoord;\n{}}}\n",
      userOutputs(watch, pipeline, "out"),
      passOn(watch, pipeline, "  {0} = w.x * gl_in[0].{1} + w.y * gl_in[1].{1} + w.z * gl_in[2].{1};\n") +
          coloursFor(watch, pipeline));
}

}  // namespace

std::vector<ShaderSource> vertexSideShaders(const Command& watch, const Pipeline& pipeline) {
  const StageInfo& stage = stageOf(watch);
  if (stage.language != StageInfo::Language::Glsl) return {};
  if (stage.takes == Takes::Any) return {{ENUM(GL_VERTEX_SHADER), vertexShader(watch, pipeline)}};

  const Pipeline inner{.routeToSetZero = pipeline.routeToSetZero};
  std::vector<ShaderSource> shaders = {{ENUM(GL_VERTEX_SHADER), vertexShader(watch, inner)}};
  if (watch[field::stage] == Stage::TessellationControl)
    shaders.push_back({ENUM(GL_TESS_CONTROL_SHADER), controlShader(watch, inner)});
  if (stage.takes == Takes::Patches) {
    shaders.push_back({ENUM(GL_TESS_EVALUATION_SHADER), evaluationShader(watch, pipeline)});
  } else {
    shaders.push_back({ENUM(GL_GEOMETRY_SHADER), geometryShader(watch, pipeline)});
  }
  return shaders;
}

std::string vertexProgram(const Command& watch, const Pipeline& pipeline) {
  const bool matrix = watch[field::stage] == Stage::ArbMatrix;
  std::string source = matrix ? "!!ARBvp1.0\nOPTION ARB_position_invariant;\n"
                              : "!!ARBvp1.0\nMOV result.position, vertex.position;\n";
  if (needsColours(watch, pipeline))
    source += "MOV result.color, 1;\nMOV result.color.secondary, 0;\nMOV result.fogcoord, 0;\n";
  forEachOutput(watch, pipeline, [&](int output, int set) {
    // ARB-1: without an index it is set 0.
    const std::string input = set == 0 ? "vertex.texcoord" : fmt::format("vertex.texcoord[{}]", set);
    if (!matrix) source += fmt::format("MOV result.texcoord[{}], {};\n", output, input);
    for (int row = 0; matrix && row < 4; ++row) {
      source += fmt::format("DP4 result.texcoord[{}].{}, state.matrix.texture[{}].row[{}], {};\n", output,
                            "xyzw"[row], set, row, input);
    }
  });
  return source + "END\n";
}

// Its other results start as (0, 0, 0, 1), so no colour needs writing.
std::string nvVertexProgram(const Command& watch, const Pipeline& pipeline) {
  std::string source = "!!VP1.0\nMOV o[HPOS], v[OPOS];\n";
  forEachOutput(watch, pipeline, [&](int output, int set) {
    source += fmt::format("MOV o[TEX{}], v[TEX{}];\n", output, set);
  });
  return source + "END\n";
}

std::string outputOf(int set, const Pipeline& pipeline) {
  return pipeline.userOutputs ? fmt::format("set{}", set) : builtIn(set);
}

int glslVersionOf(const StageInfo& stage) {
  return stage.takes == Takes::Any ? 110 : stage.takes == Takes::Patches ? 400 : 150;
}

std::string sizedTexCoords(const Command& watch) {
  return fmt::format("varying vec4 gl_TexCoord[{}];\n", std::bit_width(static_cast<unsigned>(watch.set)));
}

}  // namespace texcoord
