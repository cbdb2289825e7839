// The back ends, one file each. To add one, declare it here and give it a row in open.cpp.
#pragma once

#include "harness/context/open.h"

namespace texcoord {

// Each throws std::runtime_error with the reason, and writes what it chose into `options`.
std::unique_ptr<Driver> openEgl(DriverOptions& options);
std::unique_ptr<Driver> openGlfw(DriverOptions& options);
std::unique_ptr<Driver> openGlx(DriverOptions& options);
std::unique_ptr<Driver> openOsmesa(DriverOptions& options);

// GL_RENDERER of a new context. Throws ContextError if there is none, or it does not answer.
// Likewise if it is not of the driver's API.
std::string probeRenderer(Driver& driver);
// Also finds a software renderer beneath a layer: "zink (llvmpipe ...)", "virgl (LLVMPIPE ...)".
bool namesSoftware(std::string renderer);
// `list` may be null.
bool hasExtension(const char* list, const char* name);

}  // namespace texcoord
