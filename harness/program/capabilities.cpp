#include "harness/program/capabilities.h"

#include <algorithm>
#include <cstdio>

namespace texcoord {

std::string_view requirementOf(Feature feature) {
  switch (feature) {
    case Feature::Desktop: return "desktop OpenGL";
    case Feature::Es: return "OpenGL ES 1.1";
    case Feature::Gl13: return "OpenGL 1.3";
    case Feature::Gl14: return "OpenGL 1.4";
    case Feature::Gl20: return "OpenGL 2.0";
    case Feature::Gl30: return "OpenGL 3.0";
    case Feature::Gl31: return "OpenGL 3.1";
    case Feature::Gl32: return "OpenGL 3.2";
    case Feature::Gl40: return "OpenGL 4.0";
    case Feature::Gl42: return "OpenGL 4.2";
    case Feature::Gl43: return "OpenGL 4.3";
    case Feature::Setter4f: return "OpenGL 1.3 or the Common profile of ES 1.1";
    case Feature::Multitexture: return "GL_ARB_multitexture";
    case Feature::Packed: return "OpenGL 3.3 or GL_ARB_vertex_type_2_10_10_10_rev";
    case Feature::Half: return "GL_NV_half_float";
    case Feature::Byte: return "GL_OES_byte_coordinates on desktop OpenGL";
    case Feature::FixedPoint: return "GL_OES_fixed_point";
    case Feature::DesktopFixedPoint: return "GL_OES_fixed_point on desktop OpenGL";
    case Feature::SetLimit: return "GL_MAX_TEXTURE_COORDS";
    case Feature::Buffers: return "OpenGL 1.5 or ES 1.1";
    case Feature::Sprites: return "point sprites";
    case Feature::DirectStateAccess: return "GL_EXT_direct_state_access";
    case Feature::VertexProgram: return "GL_ARB_vertex_program";
    case Feature::FragmentProgram: return "GL_ARB_fragment_program";
    case Feature::NvVertexProgram: return "GL_NV_vertex_program";
    default: return "multitexturing with the fixed-function features and floating-point commands";
  }
}

int Capabilities::requiredSets() const {
  if (has(Feature::Gl30)) return 8;
  return has(Feature::Setter4f) || has(Feature::SetLimit) ? 2 : 1;
}

Capabilities capabilitiesOf(std::string_view versionString, bool es, bool coreProfile,
                            const std::function<bool(std::string_view)>& advertises) {
  Capabilities result;
  int major = 0;
  int minor = 0;
  const std::string numbers(
      versionString.substr(std::min(versionString.find_first_of("0123456789"), versionString.size())));
  if (std::sscanf(numbers.c_str(), "%1d.%1d", &major, &minor) == 2) result.version = 10 * major + minor;

  const auto extension = [&](std::string_view name) {
    if (!advertises(name)) return false;
    if (std::ranges::count(result.extensions, name) == 0) result.extensions.emplace_back(name);
    return true;
  };
  const auto desktopExtension = [&](std::string_view name) { return !es && extension(name); };
  const auto from = [&](int version) { return !es && result.version >= version; };
  const auto promise = [&](Feature feature, bool promised) {
    result.features[static_cast<std::size_t>(feature)] = promised;
  };

  const bool deprecatedRemoved = coreProfile || (result.version == 31 && !extension("GL_ARB_compatibility"));
  const bool commonLite = versionString.starts_with("OpenGL ES-CL");
  const bool multitexture = desktopExtension("GL_ARB_multitexture");
  if (deprecatedRemoved || commonLite || !(from(13) || multitexture || (es && result.version >= 11))) {
    return result;
  }
  promise(Feature::Family, true);
  promise(Feature::Desktop, !es);
  promise(Feature::Es, es);
  promise(Feature::Gl13, from(13));
  promise(Feature::Gl14, from(14));
  promise(Feature::Gl20, from(20));
  promise(Feature::Gl30, from(30));
  promise(Feature::Gl31, from(31));
  promise(Feature::Gl32, from(32));
  promise(Feature::Gl40, from(40));
  promise(Feature::Gl42, from(42));
  promise(Feature::Gl43, from(43));
  promise(Feature::Setter4f, es || from(13));
  promise(Feature::Multitexture, multitexture);
  promise(Feature::Packed, desktopExtension("GL_ARB_vertex_type_2_10_10_10_rev") || from(33));
  promise(Feature::Half, desktopExtension("GL_NV_half_float"));
  promise(Feature::Byte, desktopExtension("GL_OES_byte_coordinates"));
  promise(Feature::FixedPoint, extension("GL_OES_fixed_point"));
  promise(Feature::DesktopFixedPoint, desktopExtension("GL_OES_fixed_point"));
  promise(Feature::Buffers, es || from(15));
  promise(Feature::Sprites, from(20) || (es && extension("GL_OES_point_sprite")));
  promise(Feature::DirectStateAccess, desktopExtension("GL_EXT_direct_state_access"));
  promise(Feature::VertexProgram, desktopExtension("GL_ARB_vertex_program"));
  promise(Feature::FragmentProgram, desktopExtension("GL_ARB_fragment_program"));
  promise(Feature::NvVertexProgram, desktopExtension("GL_NV_vertex_program"));
  promise(Feature::SetLimit,
          from(20) || result.has(Feature::FragmentProgram) || desktopExtension("GL_NV_fragment_program") ||
              desktopExtension("GL_ARB_vertex_shader") || desktopExtension("GL_ARB_fragment_shader"));
  return result;
}

}  // namespace texcoord
