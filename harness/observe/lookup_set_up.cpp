#include "harness/observe/lookup_set_up.h"

#include <fmt/format.h>

#include "harness/observe/pipeline.h"
#include "harness/observe/surface.h"
#include "harness/observe/vertex_sources.h"

namespace texcoord {
namespace {

struct TargetNames {
  Argument gl;
  std::string_view glsl;
  std::string_view arb;
};

const TargetNames& namesOf(Target target) {
  static const TargetNames kNames[] = {{ENUM(GL_TEXTURE_1D), "1D", "1D"},
                                       {ENUM(GL_TEXTURE_2D), "2D", "2D"},
                                       {ENUM(GL_TEXTURE_3D), "3D", "3D"},
                                       {ENUM(GL_TEXTURE_CUBE_MAP), "Cube", "CUBE"},
                                       {ENUM(GL_TEXTURE_2D), "2D", "2D"},
                                       {ENUM(GL_TEXTURE_RECTANGLE), "2DRect", "RECT"},
                                       {ENUM(GL_TEXTURE_1D_ARRAY), "1DArray", ""},
                                       {ENUM(GL_TEXTURE_2D_ARRAY), "2DArray", ""},
                                       {ENUM(GL_TEXTURE_CUBE_MAP_ARRAY), "CubeArray", ""}};
  return kNames[static_cast<int>(target)];
}

Argument depths(Script& gl, const Layout& layout, int firstSlice, int slices) {
  std::vector<int> values;
  for (int z = firstSlice; z < firstSlice + slices; ++z) {
    for (int y = 0; y < layout.axes[1].size; ++y) {
      for (int x = 0; x < layout.axes[0].size; ++x)
        values.push_back(static_cast<int>(depthAt(x, y, z) * 0xFFFF));
    }
  }
  return gl.data(Element::Ushort, values);
}

void setNearest(Script& gl, const Argument& target, bool mipmapped = false) {
  gl(GL(glTexParameteri), target, ENUM(GL_TEXTURE_MIN_FILTER),
     mipmapped ? ENUM(GL_NEAREST_MIPMAP_NEAREST) : ENUM(GL_NEAREST));
  gl(GL(glTexParameteri), target, ENUM(GL_TEXTURE_MAG_FILTER), ENUM(GL_NEAREST));
  if (mipmapped) gl(GL(glTexParameteri), target, ENUM(GL_TEXTURE_MAX_LEVEL), 0);
}

void upload(Workbench& bench, const LookupInfo& lookup, const Layout& layout) {
  Script& gl = bench.script;
  const Argument& target = namesOf(lookup.target).gl;
  const int width = layout.axes[0].size;
  const int height = layout.axes[1].size;
  const int depth = layout.axes[2].size;
  const Argument format = lookup.compares() ? ENUM(GL_DEPTH_COMPONENT) : ENUM(GL_RGBA);
  const Argument type = lookup.compares() ? ENUM(GL_UNSIGNED_SHORT) : ENUM(GL_UNSIGNED_BYTE);
  if (!lookup.compares()) makeCodeTexels(bench);
  const auto texels = [&](int firstSlice, int slices) {
    return lookup.compares() ? depths(gl, layout, firstSlice, slices)
                             : place(Storage::Texels, 4 * firstSlice * width * height);
  };
  if (lookup.target == Target::D1) {
    gl(GL(glTexImage1D), target, 0, format, width, 0, format, type, texels(0, 1));
  } else if (layout.rank == 3 && lookup.target != Target::Cube) {
    gl(GL(glTexImage3D), target, 0, format, width, height, depth, 0, format, type, texels(0, depth));
  } else {
    for (int face = 0; face < depth; ++face) {
      gl(GL(glTexImage2D), lookup.isCube() ? hexadecimal(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face) : target, 0,
         format, width, height, 0, format, type, texels(face, 1));
    }
  }
  setNearest(gl, target, lookup.setting == Setting::Mipmapped);
  if (lookup.compares())
    gl(GL(glTexParameteri), target, ENUM(GL_TEXTURE_COMPARE_MODE), ENUM(GL_COMPARE_R_TO_TEXTURE));
  if (lookup.setting != Setting::Clamped) return;
  gl(GL(glTexParameteri), target, ENUM(GL_TEXTURE_WRAP_S), ENUM(GL_CLAMP_TO_EDGE));
  gl(GL(glTexParameteri), target, ENUM(GL_TEXTURE_WRAP_T), ENUM(GL_CLAMP_TO_EDGE));
}

void bindCodes(Workbench& bench, const LookupInfo& lookup) {
  const bool special =
      lookup.compares() || lookup.setting == Setting::Mipmapped || lookup.setting == Setting::Clamped;
  const std::array key = {static_cast<int>(lookup.target), special ? static_cast<int>(lookup.setting) : 0, 0,
                          0};
  bench.script(GL(glBindTexture), namesOf(lookup.target).gl,
               objectName(bench.generated(GL(glGenTextures), key)));
  bench.object("texture", key,
               [&](int) { upload(bench, lookup, layoutOf(lookup, bench.capabilities.textureSize)); });
}

// A 2D texture of one grey texel.
void bindPlain(Workbench& bench, int level) {
  Script& gl = bench.script;
  const Argument target = ENUM(GL_TEXTURE_2D);
  const std::array key = {-1, level, 0, 0};
  gl(GL(glBindTexture), target, objectName(bench.generated(GL(glGenTextures), key)));
  bench.object("texture", key, [&](int) {
    gl(GL(glTexImage2D), target, 0, ENUM(GL_RGBA), 1, 1, 0, ENUM(GL_RGBA), ENUM(GL_UNSIGNED_BYTE),
       gl.data(Element::Ubyte, std::array{level, level, level, 255}));
    setNearest(gl, target);
  });
}

void environment(Script& gl, const Argument& name, const Argument& value) {
  gl(GL(glTexEnvi), ENUM(GL_TEXTURE_ENV), name, value);
}

void combine(Script& gl, const Argument& function, const Argument& first) {
  environment(gl, ENUM(GL_TEXTURE_ENV_MODE), ENUM(GL_COMBINE));
  environment(gl, ENUM(GL_COMBINE_RGB), function);
  environment(gl, ENUM(GL_SOURCE0_RGB), first);
}

// Whether a unit other than the lookup's own has its 2D target enabled.
bool joinsIn(Setting setting, int unit, int own) {
  switch (setting) {
    case Setting::AllUnits: return true;
    case Setting::Gaps: return (unit - own) % 2 == 0;
    case Setting::Incomplete: return unit < own;
    case Setting::Crossbar: return unit == (own == 0 ? 1 : 0);
    default: return false;
  }
}

// Calls `visit` with each unit that the lookup uses made active.
template <typename Visit>
void forEachUnit(Workbench& bench, const Command& watch, Visit visit) {
  const LookupInfo& lookup = lookupOf(watch);
  const int own = lookup.sampler == Sampler::Environment ? firstWatchedSet(watch) : 0;
  int active = bench.activeUnit;
  for (int unit = 0; unit < bench.capabilities.units; ++unit) {
    if (unit != own && !joinsIn(lookup.setting, unit, own)) continue;
    if (std::exchange(active, unit) != unit) bench.activeTexture(unit);
    visit(unit == own);
  }
  if (active != bench.activeUnit) bench.activeTexture(bench.activeUnit);
}

// The ATI shader, like fixed function, samples whichever target is enabled.
bool enablesTarget(const LookupInfo& lookup) {
  return lookup.sampler == Sampler::Environment || lookup.sampler == Sampler::AtiShader;
}

void enableOwnUnit(Workbench& bench, const LookupInfo& lookup) {
  Script& gl = bench.script;
  bindCodes(bench, lookup);
  if (enablesTarget(lookup)) gl(GL(glEnable), namesOf(lookup.target).gl);
  if (lookup.sampler != Sampler::Environment) return;
  if (lookup.setting == Setting::Over2d) {
    bindPlain(bench, 0);
    gl(GL(glEnable), ENUM(GL_TEXTURE_2D));
  }
  if (lookup.setting == Setting::Crossbar) return combine(gl, ENUM(GL_REPLACE), ENUM(GL_PREVIOUS));
  if (!lookup.compares()) return environment(gl, ENUM(GL_TEXTURE_ENV_MODE), ENUM(GL_REPLACE));
  combine(gl, ENUM(GL_MODULATE), ENUM(GL_TEXTURE));
  environment(gl, ENUM(GL_SOURCE1_RGB), ENUM(GL_CONSTANT));
  gl(GL(glTexEnvfv), ENUM(GL_TEXTURE_ENV), ENUM(GL_TEXTURE_ENV_COLOR),
     gl.data(Element::Float, std::array{1, 0, 1, 1}));
}

void enableOtherUnit(Workbench& bench, const Command& watch) {
  Script& gl = bench.script;
  const Setting setting = lookupOf(watch).setting;
  if (setting == Setting::Incomplete) {
    gl(GL(glBindTexture), ENUM(GL_TEXTURE_2D), 0);
  } else {
    bindPlain(bench, 255);
  }
  if (setting == Setting::Crossbar) {
    combine(gl, ENUM(GL_REPLACE), textureUnit(firstWatchedSet(watch)));
  } else {
    environment(gl, ENUM(GL_TEXTURE_ENV_MODE), ENUM(GL_MODULATE));
  }
  gl(GL(glEnable), ENUM(GL_TEXTURE_2D));
}

// PIX-1: whether or not these calls raise an error, the unit must not texture.
void switchUnitPastLimit(Workbench& bench, Function& enableOrDisable) {
  bench.activeTexture(bench.capabilities.units);
  bindPlain(bench, 128);
  bench.script(enableOrDisable, ENUM(GL_TEXTURE_2D));
  bench.activeTexture(bench.activeUnit);
  drainErrors(bench.script);
}

std::string fragmentProgram(const LookupInfo& lookup, int set) {
  std::string source =
      lookup.compares() ? "!!ARBfp1.0\nOPTION ARB_fragment_program_shadow;\n" : "!!ARBfp1.0\n";
  std::string input = fmt::format("fragment.texcoord[{}]", set);
  if (lookup.setting == Setting::Indirect) {
    source += fmt::format("TEMP turned;\nMOV turned, {}.wzyx;\n", std::exchange(input, "turned.wzyx"));
  }
  const std::string_view target = namesOf(lookup.target).arb;
  if (!lookup.compares())
    return source + fmt::format("{} result.color, {}, texture[0], {};\nEND\n", lookup.code, input, target);
  return source + fmt::format(
                      "TEMP passed;\n{} passed, {}, texture[0], SHADOW{};\n"
                      "MUL result.color, passed.x, {{1, 0, 1, 1}};\nEND\n",
                      lookup.code, input, target);
}

void defineAtiShader(Script& gl, const LookupInfo& lookup, int set) {
  const Argument swizzle = lookup.divisor == 'q'   ? ENUM(GL_SWIZZLE_STQ_DQ_ATI)
                           : lookup.divisor == 'r' ? ENUM(GL_SWIZZLE_STR_DR_ATI)
                           : lookup.reads == "stq" ? ENUM(GL_SWIZZLE_STQ_ATI)
                                                   : ENUM(GL_SWIZZLE_STR_ATI);
  const Argument none = ENUM(GL_NONE);
  const auto keep = [&](const Argument& reg) {
    gl(GL(glColorFragmentOp1ATI), ENUM(GL_MOV_ATI), reg, none, none, reg, none, none);
  };
  gl(GL(glBeginFragmentShaderATI));
  if (lookup.setting == Setting::Indirect) {
    gl(GL(glPassTexCoordATI), ENUM(GL_REG_1_ATI), textureUnit(set), swizzle);
    keep(ENUM(GL_REG_1_ATI));
    gl(GL(glSampleMapATI), ENUM(GL_REG_0_ATI), ENUM(GL_REG_1_ATI), ENUM(GL_SWIZZLE_STR_ATI));
  } else {
    gl(GL(glSampleMapATI), ENUM(GL_REG_0_ATI), textureUnit(set), swizzle);
  }
  keep(ENUM(GL_REG_0_ATI));
  gl(GL(glEndFragmentShaderATI));
}

}  // namespace

std::string lookupShader(const Command& watch) {
  const LookupInfo& lookup = lookupOf(watch);
  const bool indexed = lookup.setting == Setting::Indirect;
  // Written out in the call, since a compiler may treat a varying there apart from a temporary.
  std::string call(lookup.code);
  call.replace(call.find(", v") + 2, 1,
               fmt::format("gl_TexCoord[{}{}]", indexed ? "zero + " : "", firstWatchedSet(watch)));
  return fmt::format(
      "{}{}uniform sampler{}{} codes;\nvoid main() {{ gl_FragColor = {}{}; }}\n",
      lookup.target == Target::Rectangle ? "#extension GL_ARB_texture_rectangle : enable\n" : "",
      indexed ? sizedTexCoords(watch) + "uniform int zero;\n" : "", namesOf(lookup.target).glsl,
      lookup.compares() ? "Shadow" : "", call, lookup.compares() ? " * vec4(1.0, 0.0, 1.0, 1.0)" : "");
}

void enableLookup(Workbench& bench, const Command& watch) {
  Script& gl = bench.script;
  const LookupInfo& lookup = lookupOf(watch);
  const int set = firstWatchedSet(watch);
  const std::array key = {-1, watch[field::variant], set, 1};
  forEachUnit(bench, watch,
              [&](bool own) { own ? enableOwnUnit(bench, lookup) : enableOtherUnit(bench, watch); });
  if (lookup.setting == Setting::PastUnits) switchUnitPastLimit(bench, GL(glEnable));
  if (lookup.sampler == Sampler::ArbProgram) {
    const Argument target = ENUM(GL_FRAGMENT_PROGRAM_ARB);
    gl(GL(glBindProgramARB), target, objectName(bench.generated(GL(glGenProgramsARB), key)));
    bench.object("fragment program", key,
                 [&](int) { loadArbProgram(gl, target, fragmentProgram(lookup, set)); });
    gl(GL(glEnable), target);
  }
  if (lookup.sampler == Sampler::NvProgram) {
    enableNvProgram(bench, ENUM(GL_FRAGMENT_PROGRAM_NV), key,
                    fmt::format("!!FP1.0\n{} o[COLR], f[TEX{}], TEX0, {};\nEND\n", lookup.code, set,
                                namesOf(lookup.target).arb));
  }
  if (lookup.sampler == Sampler::AtiShader) {
    const int name = bench.object("ATI name", key, [&](int slot) {
      gl(GL(glGenFragmentShadersATI), 1);
      gl.keepResult(place(Storage::Names, slot));
    });
    gl(GL(glBindFragmentShaderATI), objectName(name));
    bench.object("ATI shader", key, [&](int) { defineAtiShader(gl, lookup, set); });
    gl(GL(glEnable), ENUM(GL_FRAGMENT_SHADER_ATI));
  }
}

void disableLookup(Workbench& bench, const Command& watch) {
  Script& gl = bench.script;
  const LookupInfo& lookup = lookupOf(watch);
  if (lookup.setting == Setting::PastUnits) switchUnitPastLimit(bench, GL(glDisable));
  if (lookup.sampler == Sampler::ArbProgram) gl(GL(glDisable), ENUM(GL_FRAGMENT_PROGRAM_ARB));
  if (lookup.sampler == Sampler::NvProgram) gl(GL(glDisable), ENUM(GL_FRAGMENT_PROGRAM_NV));
  if (lookup.sampler == Sampler::AtiShader) gl(GL(glDisable), ENUM(GL_FRAGMENT_SHADER_ATI));
  if (!enablesTarget(lookup)) return;
  forEachUnit(bench, watch, [&](bool own) {
    if (own) gl(GL(glDisable), namesOf(lookup.target).gl);
    if (!own || lookup.setting == Setting::Over2d) gl(GL(glDisable), ENUM(GL_TEXTURE_2D));
  });
}

}  // namespace texcoord
