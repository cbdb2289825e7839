// The textures, environments and fragment stages behind each lookup.
#pragma once

#include <string>

#include "harness/observe/lookups.h"
#include "harness/observe/observer.h"

namespace texcoord {

// A comparison that passes draws this code, and one that fails draws black.
inline constexpr int kPassedCode = 0xF0F;

std::string lookupShader(const Command& watch);
void enableLookup(Workbench& bench, const Command& watch);
void disableLookup(Workbench& bench, const Command& watch);

}  // namespace texcoord
