#include "harness/program/capabilities.h"

#include <algorithm>

namespace texcoord {

std::string_view requirementOf(Feature feature) {
  constexpr std::string_view kRequirements[] = {
#define FEATURE(name, requirement, ...) requirement,
#include "harness/program/features.inc"
#undef FEATURE
  };
  return kRequirements[static_cast<int>(feature)];
}

int Capabilities::requiredSets() const {
  if (has(Feature::Gl30)) return 8;
  return has(Feature::Setter4f) || has(Feature::SetLimit) ? 2 : 1;
}

Capabilities capabilitiesOf(std::string_view versionString, bool es, bool coreProfile,
                            const std::function<bool(std::string_view)>& advertises) {
  Capabilities result;
  constexpr std::string_view kDigits = "0123456789";
  const std::string_view number =
      versionString.substr(std::min(versionString.find_first_of(kDigits), versionString.size()), 3);
  if (number.size() == 3 && number[1] == '.' && kDigits.find(number[2]) != kDigits.npos)
    result.version = 10 * (number[0] - '0') + (number[2] - '0');

  const auto either = [&](std::string_view name) {
    if (!advertises(name)) return false;
    if (!std::ranges::contains(result.extensions, name)) result.extensions.emplace_back(name);
    return true;
  };
  const auto desktop = [&](std::string_view name) { return !es && either(name); };
  const auto embedded = [&](std::string_view name) { return es && either(name); };
  const auto from = [&](int version) { return !es && result.version >= version; };

  const bool deprecatedRemoved = coreProfile || (result.version == 31 && !either("GL_ARB_compatibility"));
  const bool commonLite = versionString.starts_with("OpenGL ES-CL");
  const bool multitexture = desktop("GL_ARB_multitexture") || from(13) || (es && result.version >= 11);
  if (deprecatedRemoved || commonLite || !multitexture) return result;
#define FEATURE(name, requirement, promised) \
  result.features[static_cast<std::size_t>(Feature::name)] = promised;
#include "harness/program/features.inc"
#undef FEATURE
  return result;
}

}  // namespace texcoord
