#pragma once

#include <string>
#include <string_view>

namespace texcoord::platform {

// A C literal for any bytes, in ASCII. It continues on a new line after each newline.
std::string cString(std::string_view text);

}  // namespace texcoord::platform
