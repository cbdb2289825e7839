// The library's OSMesa face.
#include "tests/faults/driver/context.h"
// After the GL headers, which it needs.
#include <GL/osmesa.h>

namespace {

void* symbol(const char* name) {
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

#define MESA(name) reinterpret_cast<decltype(&(name))>(symbol(#name))

OSMesaContext OSMesaCreateContext(GLenum format, OSMesaContext shared) {
  return added(MESA(OSMesaCreateContext)(format, shared), shared);
}

OSMesaContext OSMesaCreateContextExt(GLenum format, GLint depth, GLint stencil, GLint accum,
                                     OSMesaContext shared) {
  return added(MESA(OSMesaCreateContextExt)(format, depth, stencil, accum, shared), shared);
}

OSMesaContext OSMesaCreateContextAttribs(const int* attributes, OSMesaContext shared) {
  return added(MESA(OSMesaCreateContextAttribs)(attributes, shared), shared);
}

void OSMesaDestroyContext(OSMesaContext context) {
  faulty::removeContext(context);
  MESA(OSMesaDestroyContext)(context);
}

GLboolean OSMesaMakeCurrent(OSMesaContext context, void* buffer, GLenum type, GLsizei width, GLsizei height) {
  return faulty::bindContext(context,
                             [&] { return MESA(OSMesaMakeCurrent)(context, buffer, type, width, height); });
}

OSMesaContext OSMesaGetCurrentContext() { return MESA(OSMesaGetCurrentContext)(); }

OSMESAproc OSMesaGetProcAddress(const char* name) {
  [[maybe_unused]] static const auto loaded = MESA(OSMesaGetProcAddress);
  return faulty::lookUp(name);
}
