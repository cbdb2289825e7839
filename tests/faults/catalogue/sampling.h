// Tools for faults of fixed-function texturing.
#pragma once

#include "tests/faults/driver/fault.h"

namespace faulty {

// The units on which a capability is enabled.
inline PerContext<std::bitset<kMostSets>> trackEnabled(GLenum capability) {
  const PerContext<std::bitset<kMostSets>> enabled;
  const auto note = [=](bool on) {
    return [=](GLenum name) {
      if (name == capability && context().active < kRealSets) enabled->set(context().active, on);
    };
  };
  HOOK(glEnable).after(note(true));
  HOOK(glDisable).after(note(false));
  return enabled;
}

// Changes the coordinates of a unit on which the capability is enabled.
inline void whenSampling(const Scope& s, GLenum capability,
                         const std::function<void(Vec4&, int set)>& change) {
  const auto enabled = trackEnabled(capability);
  distort(s, Emit::Geometry, [=](Vec4& v, int set) {
    if (context().fixedFunctionPixels() && (*enabled)[set]) change(v, set);
  });
}

template <GLenum Target, int Size>
void keepComponents(const Scope& s) {
  whenSampling(s, Target, [](Vec4& v, int) { v = withDefaults(v, Size); });
}

}  // namespace faulty
