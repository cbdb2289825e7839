/* Stands for a translation layer that ships as libGL.so.1. It changes only the renderer's name. */
#include <dlfcn.h>
#include <string.h>

static void* beneath(const char* name) {
  void* (*lookup)(const char*) = dlsym(dlopen("libGLX.so.0", RTLD_LAZY), "glXGetProcAddressARB");
  return lookup(name);
}

static const char* get_string(unsigned name) {
  const unsigned renderer = 0x1F01;
  const char* (*real)(unsigned) = beneath("glGetString");
  return name == renderer ? "a layer on llvmpipe" : real(name);
}

void* glXGetProcAddressARB(const char* name) {
  return strcmp(name, "glGetString") == 0 ? (void*)get_string : beneath(name);
}

void* glXGetProcAddress(const char* name) { return glXGetProcAddressARB(name); }
