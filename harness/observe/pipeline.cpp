#include "harness/observe/pipeline.h"

#include <fmt/format.h>

#include "harness/context/driver.h"

namespace texcoord {
namespace {

static_assert(kViewportSize == kSurfaceSize);

std::string outputOf(int set, const Pipeline& pipeline) {
  return pipeline.userOutputs ? fmt::format("set{}", set) : fmt::format("gl_TexCoord[{}]", set);
}

std::string vertexShader(const Command& watch, const Pipeline& pipeline) {
  std::string declarations;
  std::string body;
  forEachWatchedSet(watch, [&](int set) {
    if (pipeline.userOutputs) declarations += fmt::format("varying vec4 set{};\n", set);
    body += fmt::format("  {} = gl_MultiTexCoord{};\n", outputOf(set, pipeline), set);
    if (pipeline.routeToSetZero && set != 0)
      body += fmt::format("  gl_TexCoord[0] = gl_MultiTexCoord{};\n", set);
  });
  return fmt::format("{}void main() {{\n  gl_Position = gl_Vertex;\n{}}}\n", declarations, body);
}

std::string vertexProgram(const Command& watch, const Pipeline& pipeline) {
  std::string source = "!!ARBvp1.0\nMOV result.position, vertex.position;\n";
  forEachWatchedSet(watch, [&](int set) {
    // ARB-1: without an index it is set 0.
    const std::string input = set == 0 ? "vertex.texcoord" : fmt::format("vertex.texcoord[{}]", set);
    source += fmt::format("MOV result.texcoord[{}], {};\n", set, input);
    if (pipeline.routeToSetZero && set != 0) source += fmt::format("MOV result.texcoord[0], {};\n", input);
  });
  return source + "END\n";
}

void linkProgram(Workbench& bench, const Command& watch, const Pipeline& pipeline, std::array<int, 4> key,
                 int slot) {
  Script& gl = bench.script;
  gl(GL(glCreateProgram));
  gl.keepResult(place(Storage::Names, slot));
  const auto attach = [&](const Argument& stage, const std::string& source) {
    const int shader = compileShader(bench, stage, key, source);
    gl(GL(glAttachShader), objectName(slot), objectName(shader));
  };
  if (static_cast<Stage>(watch.mode) == Stage::Glsl)
    attach(ENUM(GL_VERTEX_SHADER), vertexShader(watch, pipeline));
  if (pipeline.fragmentShader != nullptr) attach(ENUM(GL_FRAGMENT_SHADER), pipeline.fragmentShader(watch));
  if (pipeline.capture) {
    std::string names = "gl_Position";
    forEachWatchedSet(watch, [&](int set) { (names += '\0') += outputOf(set, pipeline); });
    const Argument texts = gl.texts(names);
    gl(GL(glTransformFeedbackVaryings), objectName(slot), texts.length, texts, ENUM(GL_INTERLEAVED_ATTRIBS));
  }
  gl(GL(glLinkProgram), objectName(slot));
}

}  // namespace

int compileShader(Workbench& bench, const Argument& stage, std::array<int, 4> key,
                  const std::string& source) {
  Script& gl = bench.script;
  return bench.object(stage.text, key, [&](int slot) {
    gl(GL(glCreateShader), stage);
    gl.keepResult(place(Storage::Names, slot));
    gl(GL(glShaderSource), objectName(slot), 1, gl.texts(source), nullPointer());
    gl(GL(glCompileShader), objectName(slot));
  });
}

void loadArbProgram(Script& script, const Argument& target, const std::string& source) {
  script(GL(glProgramStringARB), target, ENUM(GL_PROGRAM_FORMAT_ASCII_ARB), static_cast<int>(source.size()),
         script.text(source));
}

void bindPipeline(Workbench& bench, const Command& watch, const Pipeline& pipeline, int variant) {
  Script& gl = bench.script;
  const auto stage = static_cast<Stage>(watch.mode);
  const std::array key = {watch.which, watch.mode, watch.set, variant};
  if (stage == Stage::ArbProgram) {
    gl(GL(glBindProgramARB), ENUM(GL_VERTEX_PROGRAM_ARB),
       objectName(bench.generated(GL(glGenProgramsARB), key)));
    bench.object("vertex program", key, [&](int) {
      loadArbProgram(gl, ENUM(GL_VERTEX_PROGRAM_ARB), vertexProgram(watch, pipeline));
    });
    gl(GL(glEnable), ENUM(GL_VERTEX_PROGRAM_ARB));
  }
  if (stage == Stage::Glsl || pipeline.fragmentShader != nullptr) {
    const int program =
        bench.object("program", key, [&](int slot) { linkProgram(bench, watch, pipeline, key, slot); });
    gl(GL(glUseProgram), objectName(program));
  }
}

void unbindPipeline(Workbench& bench, const Command& watch, bool hasFragmentShader) {
  const auto stage = static_cast<Stage>(watch.mode);
  if (stage == Stage::ArbProgram) bench.script(GL(glDisable), ENUM(GL_VERTEX_PROGRAM_ARB));
  if (stage == Stage::Glsl || hasFragmentShader) bench.script(GL(glUseProgram), 0);
}

void setViewport(Workbench& bench) {
  bench.object("viewport", {},
               [&](int) { bench.script(GL(glViewport), 0, 0, kViewportSize, kViewportSize); });
}

}  // namespace texcoord
