// Images as the results file and the report hold them.
#pragma once

#include <string>

#include "reports/result.h"

namespace texcoord::reports {

// Empty for an image without pixels.
std::string base64Png(const Image& image);

}  // namespace texcoord::reports
