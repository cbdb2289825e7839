// Vertex sides and lookups beyond the plainest: STG, LKP and FBK-3.
#include "tests/faults/catalogue/sampling.h"

namespace faulty {
namespace {

// Changes the coordinates of each unit whose enabled texture compares depths.
void whenComparing(const Scope& s, GLenum target, const std::function<void(Vec4&)>& change) {
  const PerContext<std::set<GLuint>> comparing;
  const PerContext<GLuint> bound;
  HOOK(glBindTexture).after([=](GLenum, GLuint name) { *bound = name; });
  HOOK(glTexParameteri).after([=](GLenum, GLenum name, GLint) {
    if (name == GL_TEXTURE_COMPARE_MODE) comparing->insert(*bound);
  });
  whenSampling(s, target, [=](Vec4& v, int) {
    if (comparing->contains(*bound)) change(v);
  });
}

template <GLenum From, GLenum To>
void mistakeSwizzle(const Scope&) {
  const auto layer = [](auto& next, GLuint to, GLuint from, GLenum swizzle) {
    next(to, from, swizzle == From ? To : swizzle);
  };
  HOOK(glSampleMapATI).wrap(layer);
  HOOK(glPassTexCoordATI).wrap(layer);
}

void loseQInPipeline(const Scope& s) {
  distort(s, Emit::Geometry, [](Vec4& v, int) { v[3] = context().pipeline ? 1 : v[3]; });
}

// The shader keeps the matrices that stood when it was bound.
void staleMatrix(const Scope&) {
  HOOK(glLoadMatrixf).wrap([](auto& next, const GLfloat* matrix) {
    if (!context().program && !context().vertexProgram) next(matrix);
  });
}

void imageTakesCurrent(const Scope&) {
  HOOK(glBitmap).before([](const auto&...) {
    if (!context().idle() || context().renderMode != GL_FEEDBACK) return;
    std::array<GLfloat, 4> position{};
    REAL(glGetFloatv)(GL_CURRENT_RASTER_POSITION, position.data());
    REAL(glWindowPos2f)(position[0], position[1]);
  });
}

const Faults stagesFaults{
    {"shader-matrix-of-unit-0", "STG-1", "Every gl_TextureMatrix is unit 0's.",
     [](const Scope&) { rewriteShaders(R"(gl_TextureMatrix\[\d\])", "gl_TextureMatrix[0]"); }},
    {"shader-matrix-stale", "STG-1", "A matrix loaded under a shader or a program is lost.", staleMatrix},
    {"program-matrix-transposed", "STG-2", "state.matrix.texture gives columns for rows.",
     [](const Scope&) { rewriteShaders(R"((state\.matrix\.texture\[\d\]))", "$1.transpose"); }},
    {"index-ignores-offset", "STG-3", "gl_TexCoord[i + n] is gl_TexCoord[i].",
     [](const Scope&) { rewriteShaders(R"(\[zero \+ \d\])", "[zero]"); }},
    {"sized-array-refused", "STG-3", "A shader that gives gl_TexCoord a size does not compile.",
     [](const Scope&) { rewriteShaders(R"(varying vec4 gl_TexCoord\[)", "varying mat4 gl_TexCoord["); }},
    {"sets-packed-over-gaps", "STG-4", "A fragment shader that skips sets 2 and 3 finds set 2 as set 4.",
     [](const Scope&) { rewriteShaders(R"((v = gl_TexCoord\[1\];\n[^\n]*v = gl_TexCoord)\[4\])", "$1[2]"); }},
    {"generic-displaces-set", "STG-4", "In a shader with a generic attribute, that arrives as set 7.",
     [](const Scope&) { rewriteShaders(R"((attribute vec4 (\w+);[\s\S]*)gl_MultiTexCoord7)", "$1$2"); }},
    {"geometry-input-of-first-vertex", "STG-5", "gl_in[i].gl_TexCoord is always the first vertex's.",
     [](const Scope&) { rewriteShaders(R"(gl_in\[i\]\.gl_TexCoord)", "gl_in[0].gl_TexCoord"); }},
    {"geometry-loses-sets", "STG-5", "A geometry shader reads zeros from gl_TexCoord.",
     [](const Scope&) { rewriteShaders(R"(gl_in\[i\]\.gl_TexCoord\[\d\])", "vec4(0.0)"); }},
    {"evaluation-input-misordered", "STG-6", "An evaluation shader finds vertex 1's sets at vertex 2.",
     [](const Scope&) { rewriteShaders(R"(gl_in\[2\]\.gl_TexCoord)", "gl_in[1].gl_TexCoord"); }},
    {"control-output-swizzled", "STG-6", "A control shader passes r for q.",
     [](const Scope&) { rewriteShaders(R"(gl_in\[gl_InvocationID\]\.gl_TexCoord\[\d\])", "$&.stpp"); }},
    {"pipeline-loses-q", "STG-7", "In a program pipeline q is 1.", loseQInPipeline},
    {"shader-into-fixed-function-undivided", "STG-8",
     "Behind a vertex shader, fixed function does not divide.",
     [](const Scope& s) {
       const PerContext<std::bitset<kMostSets>> enabled = trackEnabled(GL_TEXTURE_2D);
       distort(s, Emit::Geometry,
               [=](Vec4& v, int set) { v[3] = context().program && (*enabled)[set] ? 1 : v[3]; });
     }},

    {"rectangle-undivided", "LKP-1", "Rectangle lookups ignore q.", keepComponents<GL_TEXTURE_RECTANGLE, 3>},
    {"reference-undivided", "LKP-2", "A 2D comparison takes r, not r/q.",
     [](const Scope& s) { whenComparing(s, GL_TEXTURE_2D, [](Vec4& v) { v[2] *= v[3]; }); }},
    {"reference-is-t-in-1d", "LKP-2", "A 1D comparison takes t.",
     [](const Scope& s) { whenComparing(s, GL_TEXTURE_1D, [](Vec4& v) { v[2] = v[1]; }); }},
    {"reference-lost-in-rectangle", "LKP-2", "A rectangle's comparison lacks r.",
     [](const Scope& s) { whenComparing(s, GL_TEXTURE_RECTANGLE, [](Vec4& v) { v[2] = 0; }); }},
    {"crossbar-takes-own-set", "LKP-3", "TEXTUREn is sampled with the set of the unit that names it.",
     [](const Scope& s) {
       const PerContext<std::optional<int>> namer;
       HOOK(glTexEnvi).after([=](GLenum, GLenum name, GLint value) {
         if (name == GL_SOURCE0_RGB && value >= GL_TEXTURE0 && value <= GL_TEXTURE31)
           *namer = context().active;
       });
       whenSampling(s, GL_TEXTURE_2D, [=](Vec4& v, int) { v = *namer ? context().current[**namer] : v; });
     }},
    {"units-packed-over-gaps", "LKP-4", "With unit 0 off and unit 1 on, unit 7 samples with set 3.",
     [](const Scope& s) {
       const PerContext<std::bitset<kMostSets>> enabled = trackEnabled(GL_TEXTURE_2D);
       whenSampling(s, GL_TEXTURE_2D, [=](Vec4& v, int set) {
         if (set == 7 && (*enabled)[1] && !(*enabled)[0]) v = context().current[3];
       });
     }},
    {"lower-target-decides", "LKP-4", "With the 2D target enabled too, a cube lookup lacks r.",
     [](const Scope& s) {
       const PerContext<std::bitset<kMostSets>> flat = trackEnabled(GL_TEXTURE_2D);
       whenSampling(s, GL_TEXTURE_CUBE_MAP, [=](Vec4& v, int set) { v[2] = (*flat)[set] ? 0 : v[2]; });
     }},
    {"rectangle-proj-undivided", "LKP-5", "texture2DRectProj does not divide.",
     [](const Scope&) { rewriteShaders(R"(texture2DRectProj\(([^()]+)\))", "texture2DRect($1.st)"); }},
    {"shadow-proj-keeps-reference", "LKP-5", "shadow2DProj leaves the reference undivided.",
     [](const Scope&) {
       rewriteShaders(R"(shadow2DProj\(codes, ([^()]+)\))", "shadow2D(codes, vec3($1.st / $1.q, $1.p))");
     }},
    {"layer-truncated", "LKP-5", "A 2D array's layer is one too low.",
     [](const Scope&) { rewriteShaders(R"((sampler2DArray codes[\s\S]*\.stp))", "$1 - vec3(0, 0, 1)"); }},
    {"txb-divides", "LKP-6", "TXB is TXP.", [](const Scope&) { rewriteShaders(R"(\bTXB\b)", "TXP"); }},
    {"txp-undivided-in-shadow", "LKP-6", "TXP on a shadow target is TEX.",
     [](const Scope&) { rewriteShaders(R"(TXP([^;]*SHADOW))", "TEX$1"); }},
    {"ati-stq-is-str", "LKP-7", "STQ takes r.", mistakeSwizzle<GL_SWIZZLE_STQ_ATI, GL_SWIZZLE_STR_ATI>},
    {"ati-dr-is-dq", "LKP-7", "STR_DR divides by q.",
     mistakeSwizzle<GL_SWIZZLE_STR_DR_ATI, GL_SWIZZLE_STQ_DQ_ATI>},
    {"ati-dq-undivided", "LKP-7", "STQ_DQ does not divide.",
     mistakeSwizzle<GL_SWIZZLE_STQ_DQ_ATI, GL_SWIZZLE_STQ_ATI>},
    {"lines-undivided", "LKP-8", "Lookups along a line ignore q.",
     [](const Scope& s) {
       whenSampling(s, GL_TEXTURE_2D,
                    [](Vec4& v, int) { v[3] = context().primitive == GLenum{GL_LINES} ? 1 : v[3]; });
     }},
    {"bitmap-token-takes-current", "FBK-3", "A Bitmap token carries the current set.", imageTakesCurrent},
};

}  // namespace
}  // namespace faulty
