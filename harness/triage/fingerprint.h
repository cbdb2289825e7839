#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>

namespace texcoord {

// Eight hexadecimal digits of FNV-1a: names must be the same on every system.
inline std::string fingerprint(std::string_view text) {
  std::uint32_t hash = 2166136261U;
  for (const char each : text) hash = (hash ^ static_cast<unsigned char>(each)) * 16777619U;
  return fmt::format("{:08x}", hash);
}

}  // namespace texcoord
