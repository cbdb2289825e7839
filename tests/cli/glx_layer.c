/* Stands for a translation layer that ships as libGL.so.1, and changes the renderer's name.
 * With LIBGL_LAYER_FAULT set, glMultiTexCoord3sv does nothing, or crashes if that says "crash". */
#include <GL/glx.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void* beneath(const char* name) {
  void* (*lookup)(const char*) = dlsym(dlopen("libGLX.so.0", RTLD_LAZY), "glXGetProcAddressARB");
  return lookup(name);
}

static const char* get_string(GLenum name) {
  const char* (*real)(GLenum) = beneath("glGetString");
  return name == GL_RENDERER ? "a layer on llvmpipe" : real(name);
}

static void faulty_setter(void) {
  if (strcmp(getenv("LIBGL_LAYER_FAULT"), "crash") == 0) abort();
}

/* Notes in LAYER_LOG whether the server has met this layer before. A reset makes it forget its atoms. */
static XVisualInfo* choose_visual(Display* display, int screen, int* attributes) {
  FILE* log = getenv("LAYER_LOG") ? fopen(getenv("LAYER_LOG"), "a") : NULL;
  if (log) {
    fputs(XInternAtom(display, "A_LAYER", True) ? "known\n" : "new\n", log);
    XInternAtom(display, "A_LAYER", False);
    fclose(log);
  }
  __typeof__(&glXChooseVisual) real = beneath("glXChooseVisual");
  return real(display, screen, attributes);
}

static void* find(const char* name) {
  if (strcmp(name, "glGetString") == 0) return get_string;
  if (strcmp(name, "glXChooseVisual") == 0) return choose_visual;
  if (strcmp(name, "glMultiTexCoord3sv") == 0 && getenv("LIBGL_LAYER_FAULT")) return faulty_setter;
  return beneath(name);
}

__GLXextFuncPtr glXGetProcAddressARB(const GLubyte* name) { return find((const char*)name); }
__GLXextFuncPtr glXGetProcAddress(const GLubyte* name) { return find((const char*)name); }
