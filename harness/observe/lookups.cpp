#include "harness/observe/lookups.h"

#include <algorithm>
#include <bit>

namespace texcoord {
namespace {

using enum Sampler;
using enum Setting;
using enum Target;

// clang-format off
constexpr LookupInfo kLookups[] = {
    {"2D", Rule::Pix4, Environment, D2, "st", 'q'},
    {"1D", Rule::Pix4, Environment, D1, "s", 'q'},
    {"3D", Rule::Pix4, Environment, D3, "str", 'q'},
    {"Cube", Rule::Pix6, Environment, Cube, "str", 0},
    {"Wide", Rule::Num1, Environment, Wide, "s", 'q'},
    {"AllUnits", Rule::Pix1, Environment, D2, "st", 'q', AllUnits},
    {"PastUnits", Rule::Pix1, Environment, D2, "st", 'q', PastUnits},
    {"texture2D", Rule::Sh5, Glsl, D2, "st", 0, Plain, "texture2D(codes, v.st)"},
    {"texture2DProj", Rule::Sh5, Glsl, D2, "st", 'q', Plain, "texture2DProj(codes, v)"},
    {"TEX_3D", Rule::Arb3, ArbProgram, D3, "str", 0, Plain, "TEX"},
    {"TXP_3D", Rule::Arb3, ArbProgram, D3, "str", 'q', Plain, "TXP"},

    {"Rectangle", Rule::Lkp1, Environment, Rectangle, "st", 'q'},
    {"Shadow2D", Rule::Lkp2, Environment, D2, "str", 'q', Shadow},
    {"Shadow1D", Rule::Lkp2, Environment, D1, "sr", 'q', Shadow},
    {"ShadowRectangle", Rule::Lkp2, Environment, Rectangle, "str", 'q', Shadow},
    {"Crossbar", Rule::Lkp3, Environment, D2, "st", 'q', Crossbar},
    {"Gaps", Rule::Lkp4, Environment, D2, "st", 'q', Gaps},
    {"IncompleteBelow", Rule::Lkp4, Environment, D2, "st", 'q', Incomplete},
    {"Mipmapped", Rule::Lkp4, Environment, D2, "st", 'q', Mipmapped},
    {"Clamped", Rule::Lkp4, Environment, D2, "st", 'q', Clamped},
    {"CubeOver2D", Rule::Lkp4, Environment, Cube, "str", 0, Over2d},
    {"RectangleOver2D", Rule::Lkp4, Environment, Rectangle, "st", 'q', Over2d},

    {"texture2DProj_indexed", Rule::Stg3, Glsl, D2, "st", 'q', Indirect, "texture2DProj(codes, v)"},
    {"texture2DProj_vec3", Rule::Lkp5, Glsl, D2, "st", 'r', Plain, "texture2DProj(codes, v.stp)"},
    {"texture2DProj_bias", Rule::Lkp5, Glsl, D2, "st", 'q', Mipmapped, "texture2DProj(codes, v, 1.0)"},
    {"texture1DProj", Rule::Lkp5, Glsl, D1, "s", 'q', Plain, "texture1DProj(codes, v)"},
    {"texture1DProj_vec2", Rule::Lkp5, Glsl, D1, "s", 't', Plain, "texture1DProj(codes, v.st)"},
    {"texture3DProj", Rule::Lkp5, Glsl, D3, "str", 'q', Plain, "texture3DProj(codes, v)"},
    {"textureCube", Rule::Lkp5, Glsl, Cube, "str", 0, Plain, "textureCube(codes, v.stp)"},
    {"texture2DRectProj", Rule::Lkp5, Glsl, Rectangle, "st", 'q', Plain, "texture2DRectProj(codes, v)"},
    {"texture2DRect", Rule::Lkp5, Glsl, Rectangle, "st", 0, Plain, "texture2DRect(codes, v.st)"},
    {"shadow2DProj", Rule::Lkp5, Glsl, D2, "str", 'q', Shadow, "shadow2DProj(codes, v).r"},
    {"shadow2D", Rule::Lkp5, Glsl, D2, "str", 0, Shadow, "shadow2D(codes, v.stp).r"},
    {"shadow1DProj", Rule::Lkp5, Glsl, D1, "sr", 'q', Shadow, "shadow1DProj(codes, v).r"},
    {"shadow2DRectProj", Rule::Lkp5, Glsl, Rectangle, "str", 'q', Shadow, "shadow2DRectProj(codes, v).r"},
    {"textureProjLod", Rule::Lkp5, Glsl, D2, "st", 'q', Mipmapped, "textureProjLod(codes, v, 0.0)", 130},
    {"textureProjGrad", Rule::Lkp5, Glsl, D2, "st", 'q', Mipmapped, "textureProjGrad(codes, v, vec2(0.0), vec2(0.0))", 130},
    {"texture_2DArray", Rule::Lkp5, Glsl, Array2d, "str", 0, Plain, "texture(codes, v.stp)", 130},
    {"texture_1DArray", Rule::Lkp5, Glsl, Array1d, "st", 0, Plain, "texture(codes, v.st)", 130},
    {"texture_1DArrayShadow", Rule::Lkp5, Glsl, Array1d, "str", 0, Shadow, "texture(codes, v.stp)", 130},
    {"texture_2DArrayShadow", Rule::Lkp5, Glsl, Array2d, "strq", 0, Shadow, "texture(codes, v)", 130},
    {"texture_CubeShadow", Rule::Lkp5, Glsl, Cube, "strq", 0, Shadow, "texture(codes, v)", 130},
    {"texture_CubeArray", Rule::Lkp5, Glsl, CubeArray, "strq", 0, Plain, "texture(codes, v)", 400},

    {"TXP_2D", Rule::Lkp6, ArbProgram, D2, "st", 'q', Plain, "TXP"},
    {"TXP_1D", Rule::Lkp6, ArbProgram, D1, "s", 'q', Plain, "TXP"},
    {"TXP_CUBE", Rule::Lkp6, ArbProgram, Cube, "str", 'q', Plain, "TXP"},
    {"TXP_temporary", Rule::Lkp6, ArbProgram, D2, "st", 'q', Indirect, "TXP"},
    {"TXB_2D", Rule::Lkp6, ArbProgram, D2, "st", 0, Mipmapped, "TXB"},
    {"TXP_RECT", Rule::Lkp6, ArbProgram, Rectangle, "st", 'q', Plain, "TXP"},
    {"TEX_RECT", Rule::Lkp6, ArbProgram, Rectangle, "st", 0, Plain, "TEX"},
    {"TXP_SHADOW2D", Rule::Lkp6, ArbProgram, D2, "str", 'q', Shadow, "TXP"},
    {"TEX_SHADOW2D", Rule::Lkp6, ArbProgram, D2, "str", 0, Shadow, "TEX"},
    {"TXP_SHADOW1D", Rule::Lkp6, ArbProgram, D1, "sr", 'q', Shadow, "TXP"},
    {"TXP_SHADOWRECT", Rule::Lkp6, ArbProgram, Rectangle, "str", 'q', Shadow, "TXP"},

    {"SampleMap_STR", Rule::Lkp7, AtiShader, D3, "str", 0},
    {"SampleMap_STQ", Rule::Lkp7, AtiShader, D3, "stq", 0},
    {"SampleMap_STR_DR", Rule::Lkp7, AtiShader, D2, "st", 'r'},
    {"SampleMap_STQ_DQ", Rule::Lkp7, AtiShader, D2, "st", 'q'},
    {"PassTexCoord_STR", Rule::Lkp7, AtiShader, D3, "str", 0, Indirect},
    {"PassTexCoord_STQ", Rule::Lkp7, AtiShader, D3, "stq", 0, Indirect},
    {"PassTexCoord_STR_DR", Rule::Lkp7, AtiShader, D2, "st", 'r', Indirect},
    {"PassTexCoord_STQ_DQ", Rule::Lkp7, AtiShader, D2, "st", 'q', Indirect},

    {"NV_TEX_3D", Rule::Lkp9, NvProgram, D3, "str", 0, Plain, "TEX"},
    {"NV_TXP_3D", Rule::Lkp9, NvProgram, D3, "str", 'q', Plain, "TXP"},
};
// clang-format on

Feature featureOf(const LookupInfo& lookup) {
  switch (lookup.target) {
    case D1: return Feature::Desktop;
    case D3: return Feature::Gl13;
    case Cube: return Feature::CubeMaps;
    case Rectangle: return lookup.sampler == Glsl ? Feature::GlslRectangles : Feature::Rectangles;
    default: return Feature::Family;
  }
}

Feature featureOf(Setting setting, Sampler sampler) {
  switch (setting) {
    case Shadow: return sampler == ArbProgram ? Feature::ProgramShadow : Feature::Gl14;
    case Mipmapped: return Feature::Gl13;
    case Clamped: return Feature::Setter4f;
    case Crossbar: return Feature::Crossbar;
    default: return Feature::Family;
  }
}

}  // namespace

std::span<const LookupInfo> allLookups() { return kLookups; }

std::string_view lackFor(const LookupInfo& lookup, const Capabilities& capabilities) {
  constexpr Feature kOfSampler[] = {Feature::Family, Feature::Gl20, Feature::FragmentProgram,
                                    Feature::AtiShader, Feature::NvFragmentProgram};
  const Feature language = lookup.version >= 400   ? Feature::Gl40
                           : lookup.version >= 130 ? Feature::Gl30
                                                   : kOfSampler[static_cast<int>(lookup.sampler)];
  for (const Feature feature : {language, featureOf(lookup), featureOf(lookup.setting, lookup.sampler)}) {
    if (!capabilities.has(feature)) return requirementOf(feature);
  }
  if (lookup.setting == PastUnits && capabilities.selectableUnits <= capabilities.units)
    return "a unit past MAX_TEXTURE_UNITS";
  return lookup.setting == Crossbar && capabilities.units < 2 ? "more texture units" : "";
}

std::string_view controlNameOf(const LookupInfo& lookup) {
  const bool rectangle = lookup.target == Rectangle;
  switch (lookup.sampler) {
    case AtiShader: return "AtiShader";
    case NvProgram: return "NvFragmentProgram";
    case ArbProgram:
      return lookup.compares()     ? "ProgramShadow"
             : rectangle           ? "ProgramRectangle"
             : lookup.target == D3 ? "FragmentProgram"
                                   : "Program2D";
    case Glsl:
      return lookup.version >= 400   ? "GlslCubeArray"
             : lookup.version >= 130 ? "Glsl130"
             : lookup.compares()     ? "GlslShadow"
             : rectangle             ? "GlslRectangle"
             : lookup.target == D3   ? "Glsl3D"
                                     : "GlslSampler";
    case Environment: break;
  }
  if (lookup.compares()) return "Shadow";
  if (lookup.setting == Crossbar) return "Crossbar";
  return lookup.target == D1     ? "1D"
         : lookup.target == D3   ? "3D"
         : lookup.target == Cube ? "Cube"
         : rectangle             ? "Rectangle"
                                 : "";
}

// No size passes the least maximum that GL allows, save Wide's.
Layout layoutOf(const LookupInfo& lookup, int widestTexture) {
  using enum Axis::Kind;
  const auto side = [&](int size) {
    return Axis{lookup.compares() ? 8 : size,
                lookup.setting == Clamped || lookup.isCube() ? Clamps : Repeats};
  };
  const Axis layers{lookup.compares() ? 4 : 16, Layers};
  switch (lookup.target) {
    case D1: return {{side(64)}, 1};
    case D2: return {{side(64), side(64)}, 2};
    case D3: return {{side(16), side(16), side(16)}, 3};
    case Cube: return {{side(16), side(16), {6, Layers}}, 3};
    case CubeArray: return {{side(16), side(16), {12, Layers}}, 3};
    case Array1d: return {{side(64), layers}, 2};
    case Array2d: return {{side(16), side(16), layers}, 3};
    case Rectangle:
      return {{Axis{lookup.compares() ? 12 : 60, Texels}, Axis{lookup.compares() ? 6 : 40, Texels}}, 2};
    case Wide: break;
  }
  return {
      {side(static_cast<int>(std::bit_floor(static_cast<unsigned>(std::clamp(widestTexture, 64, 4096)))))},
      1};
}

}  // namespace texcoord
