// Drivers that differ from Mesa in ways that the specifications allow.
#include <cfloat>
#include <cstdlib>
#include <regex>

#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

// Mesa reads this when it makes its first context.
void version(const char* number) { setenv("MESA_GL_VERSION_OVERRIDE", number, 1); }

void roundTies(double (*rounding)(double)) {
  for (const Type type : {Type::Int, Type::Int64})
    misconvert(type, [=](double v) { return v - std::floor(v) == 0.5 ? rounding(v) : v; });
}

void onInvalidTarget(const std::function<void(const Write&)>& treatment) {
  writes.wrap([=](auto& next, const Write& w) { w.set() < kRealSets ? next(w) : treatment(w); });
}

void limitUnits(int units) {
  limits[GL_MAX_TEXTURE_UNITS] = units;
  HOOK(glEnable).wrap([=](auto& next, GLenum name) {
    const bool texture = name == GL_TEXTURE_1D || name == GL_TEXTURE_2D || name == GL_TEXTURE_3D ||
                         name == GL_TEXTURE_CUBE_MAP || name == GL_TEXTURE_RECTANGLE;
    if (texture && context().active >= units) return raiseError(GL_INVALID_OPERATION);
    next(name);
  });
}

void twoSets() {
  limits[GL_MAX_TEXTURE_COORDS] = 2;
  limitUnits(2);
  rewriteShaders("gl_MaxTextureCoords", "2");
  // The size in a declaration is no index.
  rewriteShaders(R"((gl_TexCoord|texcoord)\[[2-9]\](?!;\nuniform))", "out_of_range");
  writes.wrap([](auto& next, const Write& w) { w.set() < 2 ? next(w) : raiseError(GL_INVALID_ENUM); });
  reads.wrap([](auto& next, const Query& q) -> std::optional<Vec4> {
    if (q.set < 2 || q.set >= kRealSets) return next(q);
    raiseError(GL_INVALID_OPERATION);
    return std::nullopt;
  });
  HOOK(glClientActiveTexture).wrap([](auto& next, GLenum unit) { next(unit - GL_TEXTURE0 < 2 ? unit : 0); });
}

// By translation into ARB programs.
void offerNvPrograms() {
  addedExtensions.insert("GL_NV_fragment_program");
  const auto arb = [](GLenum name) {
    return name == GL_FRAGMENT_PROGRAM_NV ? GL_FRAGMENT_PROGRAM_ARB : name;
  };
  HOOK(glEnable).wrap([=](auto& next, GLenum name) { next(arb(name)); });
  HOOK(glDisable).wrap([=](auto& next, GLenum name) { next(arb(name)); });
  HOOK(glGenProgramsNV).wrap([](auto&, auto... args) { HOOK(glGenProgramsARB)(args...); });
  HOOK(glBindProgramNV).wrap([=](auto&, GLenum target, GLuint name) {
    HOOK(glBindProgramARB)(arb(target), name);
  });
  HOOK(glLoadProgramNV).wrap([=](auto&, GLenum target, GLuint, GLsizei length, const GLubyte* source) {
    std::string text(source, source + length);
    for (const auto& [from, to] :
         {std::pair{"!!VP1.0",
                    "!!ARBvp1.0 MOV result.color, 0; MOV result.color.secondary, 0; MOV result.fogcoord, 0;"},
          {"!!FP1.0", "!!ARBfp1.0"},
          {R"(o\[HPOS\], v\[OPOS\])", "result.position, vertex.position"},
          {R"(o\[TEX(.)\], v\[TEX(.)\])", "result.texcoord[$1], vertex.texcoord[$2]"},
          {R"(o\[COLR\], f\[TEX(.)\], TEX0)", "result.color, fragment.texcoord[$1], texture[0]"}})
      text = std::regex_replace(text, std::regex(from), to);
    HOOK(glProgramStringARB)(arb(target), GL_PROGRAM_FORMAT_ASCII_ARB, text.size(), text.data());
  });
}

void nvAliasing(const Scope&) {
  addedExtensions.insert("GL_NV_vertex_program");
  HOOK(glVertexAttrib4fNV).wrap([](auto&, GLuint index, GLfloat x, GLfloat y, GLfloat z, GLfloat w) {
    index >= 8 ? store(index - 8, {x, y, z, w}) : REAL(glVertexAttrib4f)(index, x, y, z, w);
  });
  HOOK(glGetVertexAttribfvNV).wrap([](auto&, GLuint index, GLenum name, GLfloat* output) {
    if (index < 8) return REAL(glGetVertexAttribfv)(index, name, output);
    std::ranges::copy(context().current[index - 8], output);
  });
  offerNvPrograms();
}

void sixteenBitColour(const Scope&) {
  static constexpr std::array kBits{5, 6, 5, 0};
  static const PerContext<GLuint> framebuffer;
  const auto note = [](GLenum, GLuint name) { *framebuffer = name; };
  HOOK(glBindFramebuffer).after(note);
  HOOK(glBindFramebufferEXT).after(note);
  HOOK(glGetIntegerv).after([](GLenum name, GLint* output) {
    if (name >= GL_RED_BITS && name <= GL_ALPHA_BITS && !*framebuffer) *output = kBits[name - GL_RED_BITS];
  });
  HOOK(glReadPixels)
      .after([](GLint, GLint, GLsizei width, GLsizei height, GLenum format, GLenum type, void* data) {
        if (*framebuffer) return;
        if (format != GL_RGBA || type != GL_UNSIGNED_BYTE) refuse("16-bit-colour only reads RGBA bytes");
        auto* bytes = static_cast<GLubyte*>(data);
        for (int i = 0; i < width * height * 4; ++i) {
          const double levels = (1 << kBits[i % 4]) - 1;
          bytes[i] = levels == 0 ? 255 : std::lround(std::round(bytes[i] * levels / 255) * 255 / levels);
        }
      });
}

const Faults oddities{
    {"version-1.3", "legal", "OpenGL 1.3.", [](const Scope&) { version("1.3"); }},
    {"version-1.5", "legal", "OpenGL 1.5.", [](const Scope&) { version("1.5"); }},
    {"version-2.1", "legal", "OpenGL 2.1.", [](const Scope&) { version("2.1"); }},
    {"least-precision", "legal", "17 mantissa bits, truncated: an error of up to 0.8e-5.",
     [](const Scope& s) { alterComponents(s, [](double v) { return truncated(v, 17); }); }},
    {"least-range", "legal", "Magnitudes stop at 2^32.",
     [](const Scope& s) { alterComponents(s, [](double v) { return std::clamp(v, -0x1p32, 0x1p32); }); }},
    {"least-old-range:on=version-1.5", "legal", "In 1.5, magnitudes stop at 2^10.",
     [](const Scope& s) { alterComponents(s, [](double v) { return std::clamp(v, -1024.0, 1024.0); }); }},
    {"es-fixed-point-storage:api=gles1", "legal", "ES keeps 15 fraction bits and magnitudes up to 2^10.",
     [](const Scope& s) {
       alterComponents(s,
                       [](double v) { return std::round(std::clamp(v, -1024.0, 1024.0) * 0x1p15) / 0x1p15; });
     }},
    {"flushes-specials", "legal", "Denormals, negative zero, NaNs and infinities become zero.",
     [](const Scope& s) {
       alter(s, [](Write& w) {
         const double least = w.type == Type::Half ? 0x1p-14 : FLT_MIN;
         for (double& v : w.value) v = std::isfinite(v) && std::abs(v) >= least ? v : 0;
       });
     }},
    {"ties-down", "legal", "Halves round down.", [](const Scope&) { roundTies(std::floor); }},
    {"ties-up", "legal", "Halves round up.", [](const Scope&) { roundTies(std::ceil); }},
    {"4-units", "legal", "Four fixed-function units for eight sets.", [](const Scope&) { limitUnits(4); }},
    {"2-sets:on=version-2.1", "legal", "Two sets, as 2.1 allows.", [](const Scope&) { twoSets(); }},
    {"2-sets-in-4.5", "warn", "Two sets, which only the prose of 3.0 and later allows.",
     [](const Scope&) { twoSets(); }},
    {"upper-sets-not-restored:on=4-units", "warn", "PopAttrib stops at the last fixed-function unit.",
     [](const Scope&) {
       HOOK(glPopAttrib).wrap([](auto& next) {
         const Coordinates before = context();
         next();
         for (int set = 4; set < kRealSets && context().idle(); ++set)
           if (!before.fromArray[set]) store(set, before.current[set]);
       });
     }},
    {"invalid-target-rejected", "legal", "An invalid target raises INVALID_ENUM.",
     [](const Scope&) { onInvalidTarget([](const Write&) { raiseError(GL_INVALID_ENUM); }); }},
    {"invalid-target-ignored", "legal", "An invalid target does nothing.",
     [](const Scope&) { onInvalidTarget([](const Write&) {}); }},
    {"invalid-target-clamped", "legal", "An invalid target writes the highest set.",
     [](const Scope&) { onInvalidTarget([](const Write& w) { store(kRealSets - 1, w.value); }); }},
    {"garbage-after-array-draw:on=version-2.1", "legal",
     "Before 4.3, a draw spoils the sets that had arrays.",
     [](const Scope&) {
       afterEmit(Emit::Draws, [] {
         for (int set = 0; set < kRealSets; ++set)
           if (context().arrays[set]) store(set, {-77, 913, 0.3, -5});
       });
     }},
    {"garbage-raster-when-clipped", "legal", "An invalid raster position has garbage coordinates.",
     [](const Scope& s) {
       misread(s, GL_CURRENT_RASTER_TEXTURE_COORDS, [](Vec4& v, const Query&) {
         GLboolean valid = GL_TRUE;
         REAL(glGetBooleanv)(GL_CURRENT_RASTER_POSITION_VALID, &valid);
         if (!valid) v = {-77, 913, 0.3, -5};
       });
     }},
    {"forward-compatible-refuses", "legal", "Setters raise an error in a forward-compatible context.",
     [](const Scope& s) {
       const PerContext<GLint> flags;
       afterBinding([=](Context&) { REAL(glGetIntegerv)(GL_CONTEXT_FLAGS, &*flags); });
       dropIf(s, [=](const Write&) {
         const bool refused = *flags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT;
         if (refused) raiseError(GL_INVALID_OPERATION);
         return refused;
       });
     }},
    {"nv-aliasing", "legal", "The NV programs, with which attribute 8 + i is set i.", nvAliasing},
    {"16-bit-colour", "legal", "The surface is RGB565.", sixteenBitColour},
};

}  // namespace
}  // namespace faulty
