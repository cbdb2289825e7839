// What a Watch chooses among: the observer, the vertex side before it, and the observer's variant.
#pragma once

#include <string_view>

namespace texcoord {

enum class Observer {
#define OBSERVER(name, ...) name,
#include "harness/program/observers.inc"
#undef OBSERVER
};
enum class Stage { Fixed, Glsl, ArbProgram };
inline constexpr std::string_view kStageNames[] = {"Fixed", "Glsl", "ArbProgram"};

// The variants of a Watch.
enum FeedbackVariant { kFeedback3d, kFeedback4d };
// Transform feedback takes one kind of primitive at a time; kCaptureBuiltIns may be added.
enum CaptureVariant { kCapturePoints, kCaptureLines, kCaptureTriangles, kCaptureBuiltIns = 4 };
enum Lookup {
  kLookup2d,
  kLookup1d,
  kLookup3d,
  kLookupCube,
  kLookupWide,       // up to 4096 by 1
  kLookupAllUnits,   // 2D, with every other unit enabled too
  kLookupPastUnits,  // 2D, with the first unit that may not texture enabled too
  kLookupGlsl,
  kLookupGlslProjective,
  kLookupTex,  // ARB_fragment_program, 3D
  kLookupTxp,
  kLookups
};

}  // namespace texcoord
