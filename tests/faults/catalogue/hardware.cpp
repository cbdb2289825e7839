// Legal ways in which hardware and older compilers differ from Mesa, around the observers.
#include <regex>

#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

void unownedWindow(const Scope&) {
  const PerContext<GLuint> framebuffer;
  const auto note = [=](GLenum, GLuint name) { *framebuffer = name; };
  HOOK(glBindFramebuffer).after(note);
  HOOK(glBindFramebufferEXT).after(note);
  // Mesa's desktop headers do not declare the OES name.
  Function<"glBindFramebufferOES", void(GLenum, GLuint)>::hook().after(note);
  HOOK(glReadPixels).after([=](GLint, GLint, GLsizei width, GLsizei height, GLenum, GLenum, void* data) {
    if (!*framebuffer) std::fill_n(static_cast<GLubyte*>(data), 4 * width * height, 0x3C);
  });
}

// As 3.0 to 4.1 define it. An empty buffer gives a range that holds no vertex.
void bindingTakesSize(const Scope&) {
  HOOK(glBindBufferBase).wrap([](auto& next, GLenum target, GLuint index, GLuint buffer) {
    next(target, index, buffer);
    GLint size = 0;
    if (buffer) REAL(glGetBufferParameteriv)(target, GL_BUFFER_SIZE, &size);
    if (buffer) REAL(glBindBufferRange)(target, index, buffer, 0, std::max(size, 4));
  });
}

void errorFlags(const Scope& s) {
  const PerContext<std::vector<GLenum>> flags;
  HOOK(glGetError).wrap([=](auto& next) -> GLenum {
    if (context().primitive) return next();
    if (const GLenum error = next()) flags->assign(static_cast<size_t>(s.n), error);
    if (flags->empty()) return GL_NO_ERROR;
    const GLenum error = flags->back();
    flags->pop_back();
    return error;
  });
}

void counterWithoutBits(const Scope&) {
  HOOK(glGetQueryiv).after([](GLenum, GLenum name, GLint* output) {
    if (name == GL_QUERY_COUNTER_BITS) *output = 0;
  });
  HOOK(glGetQueryObjectiv).after([](GLuint, GLenum name, GLint* output) {
    if (name == GL_QUERY_RESULT) *output = 0;
  });
}

void noCaptureBySubscript(const Scope&) {
  HOOK(glTransformFeedbackVaryings)
      .wrap([](auto& next, GLuint program, GLsizei count, const GLchar* const* names, GLenum mode) {
        std::vector<const GLchar*> known(names, names + count);
        std::ranges::replace_if(
            known, [](std::string_view name) { return name.ends_with(']'); }, "no_such_output");
        next(program, count, known.data(), mode);
      });
}

// gl_FragCoord takes an interpolator too. A function that is never defined compiles, and does not link.
void eightInterpolators(const Scope&) {
  HOOK(glShaderSource).wrap([](auto& next, GLuint shader, GLsizei count, auto parts, const GLint* lengths) {
    std::string text = parts[0];
    bool tooMany = text.contains("gl_FragCoord");
    for (int set = 0; set < kRealSets; ++set)
      tooMany = tooMany && text.find("gl_TexCoord[" + std::to_string(set)) != std::string::npos;
    if (!tooMany) return next(shader, count, parts, lengths);
    text = std::regex_replace(text, std::regex(R"(void main\(\) \{)"), "void no_room();\n$& no_room();");
    const char* source = text.c_str();
    next(shader, 1, &source, nullptr);
  });
}

// The rule for lines allows each fragment to be one pixel from its ideal place.
void shiftedLines(const Scope&) {
  const PerContext<bool> shifted;
  const auto shift = [](int pixels) {
    std::array<GLint, 4> view{};
    REAL(glGetIntegerv)(GL_VIEWPORT, view.data());
    REAL(glViewport)(view[0], view[1] + pixels, view[2], view[3]);
  };
  HOOK(glBegin).before([=](GLenum primitive) {
    *shifted = primitive >= GL_LINES && primitive <= GL_LINE_STRIP && context().idle() &&
               context().renderMode == GL_RENDER;
    if (*shifted) shift(1);
  });
  HOOK(glEnd).after([=] {
    if (std::exchange(*shifted, false)) shift(-1);
  });
}

const Faults hardwareOddities{
    {"window-owns-no-pixels", "legal", "Only a framebuffer object can be read back.", unownedWindow},
    {"only-ext-framebuffers:on=version-2.1", "legal",
     "Framebuffer objects come from the EXT extension alone.",
     [](const Scope&) { droppedExtensions.insert("GL_ARB_framebuffer_object"); }},
    {"no-framebuffers", "legal", "No extension offers framebuffer objects.",
     [](const Scope&) {
       droppedExtensions.insert(
           {"GL_ARB_framebuffer_object", "GL_EXT_framebuffer_object", "GL_OES_framebuffer_object"});
     }},
    {"binding-takes-size", "legal", "BindBufferBase takes the buffer's size at the call.", bindingTakesSize},
    {"several-error-flags:n=3", "legal", "Each error is reported n times.", errorFlags},
    {"counter-without-bits", "legal", "Primitive counters have no bits.", counterWithoutBits},
    {"no-capture-by-subscript", "legal", "An element of an array cannot be captured, as 3.0 allows.",
     noCaptureBySubscript},
    {"eight-interpolators", "legal", "A fragment shader with nine inputs does not link.", eightInterpolators},
    {"no-selection-in-array-size", "legal", "An array's size may not hold ?:.",
     [](const Scope&) { rewriteShaders(R"(\[[^\]]*\?[^\]]*\])", "[-1]"); }},
    {"transforms-stop-at-range:on=version-1.5", "legal", "In 1.5, transformed coordinates stop at 2^10.",
     [](const Scope& s) {
       misread(s, GL_CURRENT_RASTER_TEXTURE_COORDS, [](Vec4& v, const Query&) {
         for (double& each : v) each = std::clamp(each, -1024.0, 1024.0);
       });
     }},
    {"lines-one-pixel-off", "legal", "Lines are drawn one pixel too high.", shiftedLines},
    {"four-bit-textures", "legal", "A texture with no sized format gets four bits a channel.",
     [](const Scope&) {
       HOOK(glTexImage2D).wrap([](auto& next, GLenum target, GLint level, GLint format, auto... rest) {
         next(target, level, format == GL_RGBA ? GL_RGBA4 : format, rest...);
       });
     }},
};

}  // namespace
}  // namespace faulty
