// What a Watch chooses among: the observer, the vertex side before it, and the observer's variant.
#pragma once

#include <cstdint>
#include <string_view>

#include "harness/program/capabilities.h"
#include "harness/program/rules.h"

namespace texcoord {

enum class Observer {
#define OBSERVER(name, ...) name,
#include "harness/program/observers.inc"
#undef OBSERVER
};
enum class Stage {
#define STAGE(name, ...) name,
#include "harness/program/stages.inc"
#undef STAGE
};

struct StageInfo {
  enum class Language : std::uint8_t { Fixed, Glsl, Arb, Nv };
  enum class Transforms : std::uint8_t { None, Matrix, All };  // All: texgen as well
  enum class Takes : std::uint8_t { Any, Points, Lines, Triangles, Patches };

  std::string_view name;
  std::string_view control;
  Language language;
  Transforms transforms;
  Takes takes;
  bool separable;
  Feature needs;
  Rule rule;
  std::string_view phrase;

  constexpr bool isProgram() const { return language == Language::Arb || language == Language::Nv; }
  // Whether user clip planes act: a shader must write gl_ClipVertex, and a program be position invariant.
  constexpr bool clips() const {
    return language == Language::Fixed || name == "GlslCrowded" || name == "ArbMatrix";
  }
  // The texts leave open what the later stages and program pipelines do to the raster position.
  constexpr bool allowsRasterPos() const { return takes == Takes::Any && !separable; }
};

inline constexpr StageInfo kStages[] = {
#define STAGE(name, control, language, transforms, takes, separable, needs, rule, phrase) \
  {#name,                                                                                 \
   control,                                                                               \
   StageInfo::Language::language,                                                         \
   StageInfo::Transforms::transforms,                                                     \
   StageInfo::Takes::takes,                                                               \
   separable,                                                                             \
   Feature::needs,                                                                        \
   Rule::rule,                                                                            \
   phrase},
#include "harness/program/stages.inc"
#undef STAGE
};
inline constexpr std::string_view kStageNames[] = {
#define STAGE(name, ...) #name,
#include "harness/program/stages.inc"
#undef STAGE
};
constexpr const StageInfo& infoOf(Stage stage) { return kStages[static_cast<int>(stage)]; }

// The variants of a Watch.
enum FeedbackVariant { kFeedback3d, kFeedback4d };
// Transform feedback takes one kind of primitive at a time; kCaptureBuiltIns may be added.
enum CaptureVariant { kCapturePoints, kCaptureLines, kCaptureTriangles, kCaptureBuiltIns = 4 };
// The first rows of harness/observe/lookups.cpp, which has many more.
enum Lookup : int {
  kLookup2d,
  kLookup1d,
  kLookup3d,
  kLookupCube,
  kLookupWide,
  kLookupAllUnits,
  kLookupPastUnits,
  kLookupGlsl,
  kLookupGlslProjective,
  kLookupTex,
  kLookupTxp
};

}  // namespace texcoord
