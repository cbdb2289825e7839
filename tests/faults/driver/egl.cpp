// The library's EGL face.
#include <EGL/egl.h>

#include <string_view>

#include "tests/faults/driver/context.h"

namespace {

void* symbol(const char* name) {
  constexpr auto kLibrary = "libEGL.so.1";
  faulty::start(
      reinterpret_cast<decltype(&eglGetProcAddress)>(faulty::realSymbol(kLibrary, "eglGetProcAddress")));
  return faulty::realSymbol(kLibrary, name);
}

}  // namespace

#define MESA(name) reinterpret_cast<decltype(&(name))>(symbol(#name))

EGLContext eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext shared,
                            const EGLint* attributes) {
  EGLContext created = MESA(eglCreateContext)(display, config, shared, attributes);
  if (created) faulty::addContext(created, shared, eglQueryAPI() == EGL_OPENGL_ES_API);
  return created;
}

EGLBoolean eglDestroyContext(EGLDisplay display, EGLContext context) {
  faulty::removeContext(context);
  return MESA(eglDestroyContext)(display, context);
}

EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext context) {
  return faulty::bindContext(context, [&] { return MESA(eglMakeCurrent)(display, draw, read, context); });
}

faulty::Address eglGetProcAddress(const char* name) {
  static const auto real = MESA(eglGetProcAddress);
  const std::string_view text = name;
  if (text == "eglCreateContext") return reinterpret_cast<faulty::Address>(&eglCreateContext);
  if (text == "eglDestroyContext") return reinterpret_cast<faulty::Address>(&eglDestroyContext);
  if (text == "eglMakeCurrent") return reinterpret_cast<faulty::Address>(&eglMakeCurrent);
  return text.starts_with("egl") ? real(name) : faulty::lookUp(name);
}

EGLBoolean eglBindAPI(EGLenum api) { return MESA(eglBindAPI)(api); }
EGLenum eglQueryAPI() { return MESA(eglQueryAPI)(); }
EGLint eglGetError() { return MESA(eglGetError)(); }
EGLBoolean eglReleaseThread() { return MESA(eglReleaseThread)(); }
EGLContext eglGetCurrentContext() { return MESA(eglGetCurrentContext)(); }
EGLDisplay eglGetDisplay(EGLNativeDisplayType native) { return MESA(eglGetDisplay)(native); }
EGLBoolean eglTerminate(EGLDisplay display) { return MESA(eglTerminate)(display); }
const char* eglQueryString(EGLDisplay display, EGLint name) { return MESA(eglQueryString)(display, name); }

EGLBoolean eglInitialize(EGLDisplay display, EGLint* major, EGLint* minor) {
  return MESA(eglInitialize)(display, major, minor);
}

EGLBoolean eglChooseConfig(EGLDisplay display, const EGLint* attributes, EGLConfig* configs, EGLint room,
                           EGLint* count) {
  return MESA(eglChooseConfig)(display, attributes, configs, room, count);
}

EGLBoolean eglGetConfigAttrib(EGLDisplay display, EGLConfig config, EGLint name, EGLint* value) {
  return MESA(eglGetConfigAttrib)(display, config, name, value);
}

EGLSurface eglCreatePbufferSurface(EGLDisplay display, EGLConfig config, const EGLint* attributes) {
  return MESA(eglCreatePbufferSurface)(display, config, attributes);
}

EGLBoolean eglDestroySurface(EGLDisplay display, EGLSurface surface) {
  return MESA(eglDestroySurface)(display, surface);
}
