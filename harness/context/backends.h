// The back ends, one file each. To add one, declare it here and give it a row in open.cpp.
#pragma once

#include "harness/context/open.h"

namespace texcoord {

// Each throws std::runtime_error with the reason, and writes what it chose into `options`.
std::unique_ptr<Driver> openEgl(DriverOptions& options);
std::unique_ptr<Driver> openGlfw(DriverOptions& options);
std::unique_ptr<Driver> openOsmesa(DriverOptions& options);

// GL_RENDERER of a new context. Throws ContextError if there is none, or it does not answer.
std::string probeRenderer(Driver& driver);

}  // namespace texcoord
