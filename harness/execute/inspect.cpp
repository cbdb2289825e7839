#include "harness/execute/inspect.h"

#include <fmt/format.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>

#include "harness/execute/executor.h"
#include "harness/observe/surface.h"

namespace texcoord {
namespace {

class Questions {
 public:
  explicit Questions(Driver& driver)
      : getString_(reinterpret_cast<PFNGLGETSTRINGPROC>(driver.lookup("glGetString"))),
        getInteger_(reinterpret_cast<PFNGLGETINTEGERVPROC>(driver.lookup("glGetIntegerv"))) {}

  std::string string(GLenum name) const {
    const GLubyte* text = getString_ != nullptr ? getString_(name) : nullptr;
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
  }

  int integer(GLenum name, int index = 0) const {
    std::array<GLint, 16> values = {};
    if (getInteger_ != nullptr) getInteger_(name, values.data());
    return values[index];
  }

  // 0 for an answer that cannot be meant.
  int limit(GLenum name, int index = 0) const {
    constexpr int kLargestBelieved = 1 << 16;
    const int value = integer(name, index);
    return value > 0 && value <= kLargestBelieved ? value : 0;
  }

 private:
  PFNGLGETSTRINGPROC getString_;
  PFNGLGETINTEGERVPROC getInteger_;
};

void readLimits(const Questions& ask, const std::function<bool(std::string_view)>& advertises,
                Capabilities& result) {
  const int units = ask.limit(GL_MAX_TEXTURE_UNITS);
  const int sets = result.has(Feature::SetLimit) ? ask.limit(GL_MAX_TEXTURE_COORDS) : units;
  const int fewest = std::min(result.requiredSets(), 2);
  result.reportedSets = sets > 0 ? sets : fewest;
  result.sets = std::min(result.reportedSets, kMostSets);
  result.units = std::min(units > 0 ? units : fewest, result.sets);
  result.limitsKnown = sets > 0;

  // ERR-5.
  const bool combined = result.has(Feature::Gl20) || advertises("GL_ARB_vertex_shader");
  if (result.has(Feature::SetLimit)) {
    result.imageUnits =
        ask.limit(combined ? GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS : GL_MAX_TEXTURE_IMAGE_UNITS);
  }
  if (sets > 0 && (result.imageUnits > 0 || !result.has(Feature::SetLimit))) {
    result.selectableUnits = std::max(sets, result.imageUnits);
  }
  result.textureSize = ask.limit(GL_MAX_TEXTURE_SIZE);
  result.pointSize = ask.limit(GL_ALIASED_POINT_SIZE_RANGE, 1);
}

// A driver whose framebuffer objects do not work may still draw into its window.
void chooseSurface(Driver& driver, Executor& executor, Capabilities& result) {
  const Questions ask(driver);
  const auto readBits = [&] {
    return std::pair(std::min({ask.limit(GL_RED_BITS), ask.limit(GL_GREEN_BITS), ask.limit(GL_BLUE_BITS)}),
                     ask.limit(GL_ALPHA_BITS));
  };
  std::tie(result.colourBits, result.alphaBits) = readBits();
  result.multisampled = result.has(Feature::Setter4f) && ask.limit(GL_SAMPLE_BUFFERS) > 0;
  if (!result.has(Feature::Framebuffers) && !result.has(Feature::ExtFramebuffers) &&
      !result.has(Feature::OesFramebuffers))
    return;
  Script script;
  Workbench bench(script, result);
  bindFramebuffer(bench);
  if (executor.resolve(script) != nullptr) return;
  executor.run(script, nullptr);
  result.offscreen = *executor.memory().as<GLenum>(Storage::Status) == GL_FRAMEBUFFER_COMPLETE;
  if (const auto bits = readBits(); result.offscreen && bits.first > 0)
    std::tie(result.colourBits, result.alphaBits) = bits;
}

}  // namespace

Capabilities inspect(Driver& driver, reports::Identity& identity) {
  const ExecutionHooks hooks;
  Executor executor(driver, hooks);
  const Questions ask(driver);
  const bool es = driver.api() == Api::Gles1;
  const std::string extensions = ' ' + ask.string(GL_EXTENSIONS) + ' ';
  const auto advertises = [&](std::string_view name) {
    return extensions.contains(fmt::format(" {} ", name));
  };

  identity.vendor = ask.string(GL_VENDOR);
  identity.renderer = ask.string(GL_RENDERER);
  identity.version = ask.string(GL_VERSION);
  Capabilities result = capabilitiesOf(identity.version, es, false, advertises);
  if (result.version < 10) {
    throw ContextError(fmt::format("the driver's GL_VERSION, \"{:.60}\", holds no version number such as 2.1",
                                   identity.version));
  }
  if (result.has(Feature::Gl32) &&
      (ask.integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) != 0) {
    result = capabilitiesOf(identity.version, es, true, advertises);
  }
  if (result.has(Feature::Family)) readLimits(ask, advertises, result);
  result.resolvesAnyName = driver.lookup("glMultiTexCoord5q") != nullptr;
  result.canSettle = std::ranges::all_of(std::array{"glGetFloatv", "glShadeModel"},
                                         [&](const char* name) { return driver.lookup(name) != nullptr; });

  if (result.has(Feature::Gl20)) identity.shadingLanguage = ask.string(GL_SHADING_LANGUAGE_VERSION);
  identity.sets = result.sets;
  identity.units = result.units;
  identity.extensions = result.extensions;
  identity.framebuffer = fmt::format("R{} G{} B{} A{}", ask.integer(GL_RED_BITS), ask.integer(GL_GREEN_BITS),
                                     ask.integer(GL_BLUE_BITS), ask.integer(GL_ALPHA_BITS));
  chooseSurface(driver, executor, result);
  return result;
}

}  // namespace texcoord
