// Takes the place of glfw.cpp in a build without GLFW.
#include "harness/context/backends.h"

namespace texcoord {

std::unique_ptr<Driver> openGlfw(DriverOptions&) { throw ContextError("this build has no GLFW"); }

}  // namespace texcoord
