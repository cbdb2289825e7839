// What a context promises, decided by its version, profile and extensions alone.
#pragma once

#include <bitset>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace texcoord {

// TEXTURE31 is the last target that has a name.
inline constexpr int kMostSets = 32;
// Shaders name only this many sets.
inline constexpr int kMostWatchedSets = 8;

enum class Feature {
#define FEATURE(name, ...) name,
#include "harness/program/features.inc"
#undef FEATURE
  Count
};

// "GL_NV_half_float", "OpenGL 2.0": what a context lacks when it lacks the feature.
std::string_view requirementOf(Feature feature);

struct Capabilities {
  int version = 0;  // 21 for 2.1
  std::bitset<static_cast<std::size_t>(Feature::Count)> features;
  std::vector<std::string> extensions;  // those that decided a feature
  int sets = 0;
  int reportedSets = 0;  // may exceed kMostSets
  bool limitsKnown =
      false;  // else the numbers here are the least allowed, and nothing is known to lie beyond them
  int units = 0;
  int imageUnits = 0;       // combined; 0 when the context does not say
  int selectableUnits = 0;  // what ActiveTexture accepts; 0 when the context does not say
  int textureSize = 0;
  int pointSize = 0;
  bool offscreen = false;     // pixels go to a framebuffer object
  bool multisampled = false;  // the window
  int colourBits = 0;         // of the narrowest channel where they go
  int alphaBits = 0;
  bool resolvesAnyName = false;
  bool canSettle = false;  // a half-built driver may lack the calls, and loses no case for it

  bool has(Feature feature) const { return features[static_cast<std::size_t>(feature)]; }
  // The largest magnitude that must survive (NUM-2).
  double range() const { return has(Feature::Gl20) ? 0x1p32 : 0x1p10; }
  int requiredSets() const;
};

// Fills in the version, features and extensions.
Capabilities capabilitiesOf(std::string_view versionString, bool es, bool coreProfile,
                            const std::function<bool(std::string_view)>& advertises);

}  // namespace texcoord
