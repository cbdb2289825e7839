#include "harness/platform/c_string.h"

#include <fmt/format.h>

namespace texcoord::platform {

std::string cString(std::string_view text) {
  std::string quoted = "\"";
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (byte == '\n') {
      quoted += i + 1 < text.size() ? "\\n\"\n      \"" : "\\n";
    } else if (byte == '"' || byte == '\\' || (byte == '?' && quoted.back() == '?')) {
      (quoted += '\\') += text[i];
    } else {
      quoted += byte < ' ' || byte > '~' ? fmt::format("\\{:03o}", byte) : std::string(1, text[i]);
    }
  }
  return quoted + '"';
}

}  // namespace texcoord::platform
