// Every way in which a texture lookup uses a set.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "harness/program/command.h"

namespace texcoord {

// What makes the lookup.
enum class Sampler : std::uint8_t { Environment, Glsl, ArbProgram, AtiShader, NvProgram };

enum class Target : std::uint8_t { D1, D2, D3, Cube, Wide, Rectangle, Array1d, Array2d, CubeArray };

// What else is special about a lookup.
enum class Setting : std::uint8_t {
  Plain,
  Shadow,      // the last component that it reads is a depth reference
  Mipmapped,   // so a level of detail is worked out
  Clamped,     // to the edge
  AllUnits,    // every other unit is enabled too
  Gaps,        // every second unit is
  Incomplete,  // the units below are enabled, with incomplete textures
  PastUnits,   // the first unit that may not texture is enabled
  Over2d,      // the unit's 2D target is enabled too
  Crossbar,    // another unit's combiner takes the texel
  Indirect     // by way of a uniform index, a temporary or a register
};

struct LookupInfo {
  std::string_view name;
  Rule rule;
  Sampler sampler;
  Target target;
  std::string_view reads;  // for each of the texture's coordinates, the component that it takes
  char divisor;            // the component that divides them, or 0
  Setting setting = Setting::Plain;
  // GLSL: the call, in which "v" is the set. ARB and NV: the instruction. ATI: nothing, as the swizzle
  // follows.
  std::string_view code = {};
  int version = 110;  // of GLSL

  bool compares() const { return setting == Setting::Shadow; }
  bool isCube() const { return target == Target::Cube || target == Target::CubeArray; }
};

// By a Watch's variant. Recorded programs hold these numbers, so new rows go last.
std::span<const LookupInfo> allLookups();
inline Lookup findLookup(std::string_view name) {
  return static_cast<Lookup>(std::ranges::find(allLookups(), name, &LookupInfo::name) - allLookups().begin());
}
inline const LookupInfo& lookupOf(const Command& watch) { return allLookups()[watch[field::variant]]; }
// 0 to 3 for 's', 't', 'r' and 'q'.
inline int componentOf(char letter) { return static_cast<int>(std::string_view("strq").find(letter)); }

// What the context lacks for a lookup; empty if nothing.
std::string_view lackFor(const LookupInfo& lookup, const Capabilities& capabilities);
// Lookups with the same name here rely on the same things, and share a control.
std::string_view controlNameOf(const LookupInfo& lookup);

struct Axis {
  enum class Kind : std::uint8_t {
    Repeats,
    Clamps,
    Texels,  // clamps, and is not scaled
    Layers   // the same, and rounds
  };
  int size = 1;
  Kind kind = Kind::Repeats;
};

// The texture of a lookup. A cube map's third axis counts faces.
struct Layout {
  std::array<Axis, 3> axes;
  int rank;

  int texels() const { return axes[0].size * axes[1].size * axes[2].size; }
};
Layout layoutOf(const LookupInfo& lookup, int widestTexture);

// The depth textures hold eight depths, so that a step along any axis meets another.
inline double depthAt(int x, int y, int z) { return ((5 * x + 3 * y + 7 * z) % 8 + 0.5) / 8; }

}  // namespace texcoord
