// GLSL, ARB programs, aliasing and transform feedback: SH, ARB, ALI and XFB.
#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

bool underGlsl() { return context().program; }
bool underVertexProgram() { return context().vertexProgram; }
bool capturing() { return context().capturing; }

template <bool (*Condition)(), int Kinds = Emit::Geometry>
void loseQ(const Scope& s) {
  distort(s, Kinds, [](Vec4& v, int) { v[3] = Condition() ? 1 : v[3]; });
}

// Begin and End leave no room for a query, so this is noted when the program is bound.
void loseQWithoutVertexShader(const Scope& s) {
  const PerContext<bool> fragmentOnly;
  HOOK(glUseProgram).after([=](GLuint program) {
    GLsizei count = 0;
    std::array<GLuint, 2> shaders{};
    GLint type = 0;
    if (program) REAL(glGetAttachedShaders)(program, shaders.size(), &count, shaders.data());
    if (count == 1) REAL(glGetShaderiv)(shaders[0], GL_SHADER_TYPE, &type);
    *fragmentOnly = type == GL_FRAGMENT_SHADER;
  });
  distort(s, Emit::Geometry, [=](Vec4& v, int) { v[3] = *fragmentOnly ? 1 : v[3]; });
}

const Faults shadersFaults{
    {"shader-input-lacks-q:set=7", "SH-1", "Under GLSL the highest set's q is 1.", loseQ<underGlsl>},
    {"shader-input-wrong-set", "SH-1", "gl_MultiTexCoord6 is bound to set 7.",
     [](const Scope&) { rewriteShaders("gl_MultiTexCoord6", "gl_MultiTexCoord7"); }},
    {"shader-input-transformed", "SH-1", "gl_MultiTexCoord1 has been through its matrix.",
     [](const Scope&) { rewriteShaders("gl_MultiTexCoord1", "(gl_TextureMatrix[1] * $&)"); }},
    {"shader-input-imprecise:set=3", "SH-1", "Under GLSL one set has 13 mantissa bits.",
     [](const Scope& s) {
       distort(s, Emit::Geometry, [](Vec4& v, int) { v[2] = underGlsl() ? truncated(v[2], 13) : v[2]; });
     }},
    {"shader-misses-list", "SH-1", "Under GLSL, the vertex after a list misses what the list wrote.",
     [](const Scope& s) {
       const PerContext<std::optional<Sets>> stale;
       HOOK(glCallList).before([=](GLuint) { *stale = context().current; });
       distort(s, Emit::Vertex, [=](Vec4& v, int set) { v = *stale && underGlsl() ? (**stale)[set] : v; });
       const auto refresh = [=](const auto&...) { stale->reset(); };
       writes.after(refresh);
       emits.after(refresh);
       HOOK(glPopAttrib).after(refresh);
     }},
    {"shader-misses-earlier-write", "SH-1", "A set written before UseProgram does not reach the shader.",
     [](const Scope& s) {
       const PerContext<Sets> atBinding;
       HOOK(glUseProgram).after([=](GLuint) { *atBinding = context().current; });
       distort(s, Emit::Geometry,
               [=](Vec4& v, int set) { v = underGlsl() && v == (*atBinding)[set] ? kInitial : v; });
     }},
    {"fragment-input-divided", "SH-2", "gl_TexCoord reaches the fragment shader divided by q.",
     [](const Scope&) { rewriteShaders(R"(gl_TexCoord\[\w+\](?![.\w]*\s*=[^=]))", "($& / $&.q)"); }},
    {"fixed-function-into-shader-lacks-q:set=5", "SH-2",
     "Without a vertex shader, a fragment shader gets q = 1.", loseQWithoutVertexShader},
    {"shader-limit-differs", "SH-3", "gl_MaxTextureCoords is 16.",
     [](const Scope&) { rewriteShaders("gl_MaxTextureCoords", "16"); }},
    {"projective-lookup-divides-by-r", "SH-5", "texture2DProj on a vec4 divides by r.",
     [](const Scope&) { rewriteShaders(R"((texture2DProj\([^,]+,)([^()]+)\))", "$1($2).stp)"); }},
    {"plain-lookup-divides", "SH-5", "texture2D divides by q.",
     [](const Scope&) { rewriteShaders(R"(texture2D(\([^,]+,[^().]+)\.(st|xy)\))", "texture2DProj$1)"); }},

    {"program-input-lacks-q:set=7", "ARB-1", "Under a vertex program the highest set's q is 1.",
     loseQ<underVertexProgram>},
    {"program-default-input", "ARB-1", "vertex.texcoord without an index is set 1.",
     [](const Scope&) { rewriteShaders(R"(vertex\.texcoord(?!\[))", "$&[1]"); }},
    {"fragment-program-wrong-set", "ARB-3", "fragment.texcoord[7] is set 6.",
     [](const Scope&) { rewriteShaders(R"(fragment\.texcoord\[7\])", "fragment.texcoord[6]"); }},
    {"txp-does-not-divide", "ARB-3", "TXP is TEX.",
     [](const Scope&) { rewriteShaders(R"(\bTXP\b)", "TEX"); }},
    {"tex-divides", "ARB-3", "TEX is TXP.", [](const Scope&) { rewriteShaders(R"(\bTEX\b)", "TXP"); }},

    {"attribute-writes-set", "ALI-1", "Generic attribute 15 writes set 7.",
     [](const Scope&) {
       HOOK(glVertexAttrib4f).after([](GLuint index, GLfloat x, GLfloat y, GLfloat z, GLfloat w) {
         if (index == 15) store(7, {x, y, z, w});
       });
     }},
    {"set-writes-attribute:set=2", "ALI-1", "A set writes generic attribute 8 + i.",
     [](const Scope& s) {
       afterWrite(s, [](const Write& w) { REAL(glVertexAttrib4dv)(8 + w.set(), w.value.data()); });
     }},
    {"nv-program-wrong-set:on=nv-aliasing", "STG-9", "v[TEX7] is set 6.",
     [](const Scope&) { rewriteShaders(R"((!!ARBvp1.0 [^]*vertex\.texcoord)\[7\])", "$1[6]"); }},
    {"nv-program-misses-q:on=nv-aliasing", "LKP-9", "TXP is TEX in an NV fragment program.",
     [](const Scope&) {
       HOOK(glLoadProgramNV)
           .wrap([](auto& next, GLenum target, GLuint name, GLsizei length, const GLubyte* source) {
             std::vector<GLubyte> text(source, source + length);
             const auto found = std::ranges::search(text, std::string_view("TXP"));
             if (!found.empty()) std::ranges::copy(std::string_view("TEX"), found.begin());
             next(target, name, length, text.data());
           });
     }},
    {"nv-attribute-misses-set:on=nv-aliasing", "ALI-3", "NV attribute 15 does not write set 7.",
     [](const Scope&) {
       HOOK(glVertexAttrib4fNV).wrap([](auto& next, GLuint index, auto... value) {
         if (index != 15) next(index, value...);
       });
     }},
    {"nv-attribute-reads-generic:on=nv-aliasing", "ALI-3", "A set does not show through its NV attribute.",
     [](const Scope&) {
       HOOK(glGetVertexAttribfvNV).wrap([](auto&, auto... args) { REAL(glGetVertexAttribfv)(args...); });
     }},
    {"program-may-bind-both", "ALI-5", "A program with a set and its generic twin loads.",
     [](const Scope&) { rewriteShaders(R"(vertex\.attrib\[(8|9|1[0-5])\])", "vertex.attrib[7]"); }},

    {"captured-q-lost:set=6", "XFB-1", "Transform feedback captures q as 1.", loseQ<capturing>},
    {"captured-constant-q-lost:set=4", "ARR-1", "In array draws, transform feedback captures q as 1.",
     loseQ<capturing, Emit::Draws>},
    {"capture-without-program", "XFB-2", "BeginTransformFeedback without a program raises no error.",
     [](const Scope&) {
       HOOK(glBeginTransformFeedback).wrap([](auto& next, GLenum mode) {
         if (underGlsl() || context().pipeline) next(mode);
       });
     }},
};

}  // namespace
}  // namespace faulty
