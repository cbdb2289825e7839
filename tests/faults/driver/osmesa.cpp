// The library's OSMesa face.
#include "tests/faults/driver/context.h"
// After the GL headers, which it needs.
#include <GL/osmesa.h>

namespace {

void* osmesaSymbol(const char* name) {
  constexpr auto kLibrary = "libOSMesa.so.8";
  faulty::start(reinterpret_cast<decltype(&OSMesaGetProcAddress)>(
      faulty::realSymbol(kLibrary, "OSMesaGetProcAddress")));
  return faulty::realSymbol(kLibrary, name);
}

OSMesaContext added(OSMesaContext created, OSMesaContext shared) {
  faulty::addContext(created, shared, false);
  return created;
}

}  // namespace

#define OSMESA(name) reinterpret_cast<decltype(&(name))>(osmesaSymbol(#name))

OSMesaContext OSMesaCreateContext(GLenum format, OSMesaContext shared) {
  return added(OSMESA(OSMesaCreateContext)(format, shared), shared);
}

OSMesaContext OSMesaCreateContextExt(GLenum format, GLint depth, GLint stencil, GLint accum,
                                     OSMesaContext shared) {
  return added(OSMESA(OSMesaCreateContextExt)(format, depth, stencil, accum, shared), shared);
}

OSMesaContext OSMesaCreateContextAttribs(const int* attributes, OSMesaContext shared) {
  return added(OSMESA(OSMesaCreateContextAttribs)(attributes, shared), shared);
}

void OSMesaDestroyContext(OSMesaContext context) {
  faulty::removeContext(context);
  OSMESA(OSMesaDestroyContext)(context);
}

GLboolean OSMesaMakeCurrent(OSMesaContext context, void* buffer, GLenum type, GLsizei width, GLsizei height) {
  return faulty::bindContext(context,
                             [&] { return OSMESA(OSMesaMakeCurrent)(context, buffer, type, width, height); });
}

OSMesaContext OSMesaGetCurrentContext() { return OSMESA(OSMesaGetCurrentContext)(); }

OSMESAproc OSMesaGetProcAddress(const char* name) {
  [[maybe_unused]] static const auto loaded = OSMESA(OSMesaGetProcAddress);
  return faulty::lookUp(name);
}
