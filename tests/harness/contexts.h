// Made-up contexts, for tests that call no GL.
#pragma once

#include "harness/program/capabilities.h"

namespace texcoord {

inline Capabilities contextOf(std::string_view version, bool extensions = true) {
  Capabilities capabilities = capabilitiesOf(version, version.starts_with("OpenGL ES"), false,
                                             [&](std::string_view) { return extensions; });
  capabilities.sets = capabilities.reportedSets = capabilities.units = capabilities.selectableUnits = 8;
  capabilities.pointSize = capabilities.textureSize = 64;
  capabilities.colourBits = capabilities.alphaBits = 8;
  capabilities.limitsKnown = true;
  return capabilities;
}

}  // namespace texcoord
