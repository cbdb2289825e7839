#include "harness/observe/pipeline.h"

#include <fmt/format.h>

#include "harness/context/driver.h"

namespace texcoord {
namespace {

static_assert(kViewportSize == kSurfaceSize);

using Language = StageInfo::Language;

std::array<int, 4> keyOf(const Command& watch, const Pipeline& pipeline) {
  return {watch.get(field::observer), watch.get(field::stage), watch.set, pipeline.variant};
}

// Shaders of different versions need not link, so all get the highest that any needs.
std::string versionLine(const Command& watch, const Pipeline& pipeline) {
  const int version = std::max(pipeline.version, glslVersionOf(stageOf(watch)));
  return version == 110 ? ""
                        : fmt::format("#version {}{}\n", version, version >= 150 ? " compatibility" : "");
}

enum Sides { kVertexSide = 1, kFragmentSide = 2, kBothSides = 3 };

int linkedProgram(Workbench& bench, const Command& watch, const Pipeline& pipeline, Sides sides) {
  const std::array key = keyOf(watch, pipeline);
  return bench.object(sides == kFragmentSide ? "fragment side" : "program", key, [&](int slot) {
    ProgramSource source{.version = versionLine(watch, pipeline), .separable = sides != kBothSides};
    if (sides != kFragmentSide) source.shaders = vertexSideShaders(watch, pipeline);
    if (sides != kVertexSide && pipeline.fragmentShader != nullptr)
      source.shaders.push_back({ENUM(GL_FRAGMENT_SHADER), pipeline.fragmentShader(watch)});
    if (pipeline.capture) {
      source.captured = "gl_Position";
      forEachWatchedSet(watch, [&](int set) { (source.captured += '\0') += outputOf(set, pipeline); });
    }
    linkProgram(bench, slot, key, source);
  });
}

// The programs of the vertex side and of the fragment side, which may be one and the same.
std::array<int, 2> programsOf(Workbench& bench, const Command& watch, const Pipeline& pipeline) {
  const StageInfo& stage = stageOf(watch);
  const Sides first = !stage.separable                   ? kBothSides
                      : stage.language == Language::Glsl ? kVertexSide
                                                         : kFragmentSide;
  const int program = linkedProgram(bench, watch, pipeline, first);
  const bool two = first == kVertexSide && pipeline.fragmentShader != nullptr;
  return {program, two ? linkedProgram(bench, watch, pipeline, kFragmentSide) : program};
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

void linkProgram(Workbench& bench, int slot, std::array<int, 4> key, const ProgramSource& source) {
  Script& gl = bench.script;
  gl(GL(glCreateProgram));
  gl.keepResult(place(Storage::Names, slot));
  for (const ShaderSource& each : source.shaders) {
    const int shader = compileShader(bench, each.stage, key, source.version + each.text);
    gl(GL(glAttachShader), objectName(slot), objectName(shader));
  }
  if (!source.captured.empty()) {
    const Argument texts = gl.texts(source.captured);
    gl(GL(glTransformFeedbackVaryings), objectName(slot), texts.length, texts, ENUM(GL_INTERLEAVED_ATTRIBS));
  }
  if (source.separable)
    gl(GL(glProgramParameteri), objectName(slot), ENUM(GL_PROGRAM_SEPARABLE), ENUM(GL_TRUE));
  gl(GL(glLinkProgram), objectName(slot));
}

void loadArbProgram(Script& script, const Argument& target, const std::string& source) {
  script(GL(glProgramStringARB), target, ENUM(GL_PROGRAM_FORMAT_ASCII_ARB), static_cast<int>(source.size()),
         script.text(source));
}

void enableNvProgram(Workbench& bench, const Argument& target, std::array<int, 4> key,
                     const std::string& source) {
  Script& gl = bench.script;
  const Argument name = objectName(bench.generated(GL(glGenProgramsNV), key));
  gl(GL(glBindProgramNV), target, name);
  bench.object("NV program", key, [&](int) {
    gl(GL(glLoadProgramNV), target, name, static_cast<int>(source.size()), gl.text(source));
  });
  gl(GL(glEnable), target);
}

void bindPipeline(Workbench& bench, const Command& watch, const Pipeline& pipeline) {
  Script& gl = bench.script;
  const StageInfo& stage = stageOf(watch);
  const std::array key = keyOf(watch, pipeline);
  if (stage.language == Language::Arb) {
    gl(GL(glBindProgramARB), ENUM(GL_VERTEX_PROGRAM_ARB),
       objectName(bench.generated(GL(glGenProgramsARB), key)));
    bench.object("vertex program", key, [&](int) {
      loadArbProgram(gl, ENUM(GL_VERTEX_PROGRAM_ARB), vertexProgram(watch, pipeline));
    });
    gl(GL(glEnable), ENUM(GL_VERTEX_PROGRAM_ARB));
  }
  if (stage.language == Language::Nv)
    enableNvProgram(bench, ENUM(GL_VERTEX_PROGRAM_NV), key, nvVertexProgram(watch, pipeline));
  if (!usesGlsl(watch, pipeline)) return;
  const auto [vertexSide, fragmentSide] = programsOf(bench, watch, pipeline);
  if (!stage.separable) return gl(GL(glUseProgram), objectName(vertexSide));
  const Argument name = objectName(bench.generated(GL(glGenProgramPipelines), key));
  gl(GL(glBindProgramPipeline), name);
  if (stage.language == Language::Glsl)
    gl(GL(glUseProgramStages), name, ENUM(GL_VERTEX_SHADER_BIT), objectName(vertexSide));
  if (pipeline.fragmentShader != nullptr)
    gl(GL(glUseProgramStages), name, ENUM(GL_FRAGMENT_SHADER_BIT), objectName(fragmentSide));
}

void unbindPipeline(Workbench& bench, const Command& watch, const Pipeline& pipeline) {
  Script& gl = bench.script;
  const StageInfo& stage = stageOf(watch);
  if (stage.language == Language::Arb) gl(GL(glDisable), ENUM(GL_VERTEX_PROGRAM_ARB));
  if (stage.language == Language::Nv) gl(GL(glDisable), ENUM(GL_VERTEX_PROGRAM_NV));
  if (!usesGlsl(watch, pipeline)) return;
  gl(stage.separable ? GL(glBindProgramPipeline) : GL(glUseProgram), 0);
  const auto [vertexSide, fragmentSide] = programsOf(bench, watch, pipeline);
  gl(GL(glGetProgramiv), objectName(vertexSide), ENUM(GL_LINK_STATUS), output(Storage::Status));
  gl(GL(glGetProgramiv), objectName(fragmentSide), ENUM(GL_LINK_STATUS), place(Storage::Status, 1));
}

void setViewport(Workbench& bench) {
  bench.object("viewport", {},
               [&](int) { bench.script(GL(glViewport), 0, 0, kViewportSize, kViewportSize); });
}

}  // namespace texcoord
