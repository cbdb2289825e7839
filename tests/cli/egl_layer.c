/* Stands for the EGL of machines that the tests do not run on. Every display is really Mesa's surfaceless
 * one. Its devices are a software renderer that does not say so, as on vgem; a GPU; and one that does say so.
 * With OLD_EGL set it is EGL 1.4, whose lookup finds only extensions. */
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static struct device {
  const char *renderer, *extensions;
} devices[] = {{"llvmpipe on vgem", "EGL_EXT_device_drm"},
               {"a GPU", "EGL_EXT_device_drm"},
               {"llvmpipe", "EGL_MESA_device_software"}};
static const struct device* opened;

static void* beneath(const char* name) {
  void* (*lookup)(const char*) = dlsym(dlopen("libEGL.so.1", RTLD_LAZY), "eglGetProcAddress");
  return lookup(name);
}

static EGLBoolean query_devices(EGLint most, EGLDeviceEXT* handles, EGLint* count) {
  for (*count = 0; *count < most && *count < 3; ++*count) handles[*count] = &devices[*count];
  return EGL_TRUE;
}

static const char* query_device_string(const struct device* device, EGLint name) {
  return name == EGL_EXTENSIONS ? device->extensions : NULL;
}

static EGLDisplay get_display(EGLenum platform, void* device, const EGLint* attributes) {
  PFNEGLGETPLATFORMDISPLAYEXTPROC real = beneath("eglGetPlatformDisplayEXT");
  opened = platform == EGL_PLATFORM_DEVICE_EXT ? device : NULL;
  return real(EGL_PLATFORM_SURFACELESS_MESA, NULL, attributes);
}

static const char* get_string(unsigned name) {
  const unsigned renderer = 0x1F01;
  const char* (*real)(unsigned) = beneath("glGetString");
  return name == renderer && opened ? opened->renderer : real(name);
}

static void* find(const char* name) {
  if (strcmp(name, "eglQueryDevicesEXT") == 0) return query_devices;
  if (strcmp(name, "eglQueryDeviceStringEXT") == 0) return query_device_string;
  if (strcmp(name, "eglGetPlatformDisplayEXT") == 0) return get_display;
  if (getenv("OLD_EGL") && strncmp(name, "gl", 2) == 0 && !strstr(name, "OES")) return NULL;
  return strcmp(name, "glGetString") == 0 ? (void*)get_string : beneath(name);
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char* name) { return find(name); }
