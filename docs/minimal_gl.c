/* The least that texcoord-cts needs: four functions that hand out contexts and addresses.
 * The first half stands for your implementation. It keeps the current coordinates, and cannot draw yet. */
#include <GL/gl.h>
#include <GL/glext.h>
#include <stdlib.h>
#include <string.h>

enum { SETS = 2 };

struct context {
  GLfloat sets[SETS][4];
  GLuint textures[SETS];
  GLuint active;
  GLenum error;
};

static _Thread_local struct context* current;

static void record_error(GLenum error) {
  if (current->error == GL_NO_ERROR) current->error = error;
}

static GLenum get_error(void) {
  const GLenum error = current->error;
  current->error = GL_NO_ERROR;
  return error;
}

static const char* get_string(GLenum name) {
  return name == GL_VERSION ? "1.3" : name == GL_EXTENSIONS ? "" : "minimal";
}

static void get_integerv(GLenum name, GLint* value) {
  if (name == GL_MAX_TEXTURE_UNITS) {
    *value = SETS;
  } else if (name == GL_LINE_WIDTH) {
    *value = 1;
  } else if (name == GL_TEXTURE_BINDING_2D) {
    *value = current->textures[current->active];
  } else if (name == GL_ACTIVE_TEXTURE) {
    *value = GL_TEXTURE0 + current->active;
  } else {
    record_error(GL_INVALID_ENUM);
  }
}

static void get_floatv(GLenum name, GLfloat* values) {
  if (name == GL_CURRENT_TEXTURE_COORDS) {
    memcpy(values, current->sets[current->active], sizeof current->sets[0]);
  } else if (name == GL_LINE_WIDTH) {
    *values = 1;
  } else {
    record_error(GL_INVALID_ENUM);
  }
}

static void enable(GLenum capability) { record_error(GL_INVALID_ENUM); }

static void active_texture(GLenum unit) {
  if (unit - GL_TEXTURE0 >= SETS) return record_error(GL_INVALID_ENUM);
  current->active = unit - GL_TEXTURE0;
}

static void bind_texture(GLenum target, GLuint name) { current->textures[current->active] = name; }

static void multi_tex_coord4f(GLenum target, GLfloat s, GLfloat t, GLfloat r, GLfloat q) {
  if (target - GL_TEXTURE0 >= SETS) return record_error(GL_INVALID_ENUM);
  memcpy(current->sets[target - GL_TEXTURE0], (GLfloat[]){s, t, r, q}, sizeof current->sets[0]);
}

static void multi_tex_coord2f(GLenum target, GLfloat s, GLfloat t) { multi_tex_coord4f(target, s, t, 0, 1); }

/* The four exports. */

void* OSMesaCreateContextExt(GLenum format, GLint depth, GLint stencil, GLint accum, void* share) {
  struct context* context = calloc(1, sizeof *context);
  for (int set = 0; context && set < SETS; set++) context->sets[set][3] = 1;
  return context;
}

GLboolean OSMesaMakeCurrent(void* context, void* pixels, GLenum type, GLsizei width, GLsizei height) {
  current = context;
  return GL_TRUE;
}

void OSMesaDestroyContext(void* context) { free(context); }

void* OSMesaGetProcAddress(const char* name) {
  static const struct {
    const char* name;
    void* address;
  } functions[] = {{"glActiveTexture", active_texture},
                   {"glBindTexture", bind_texture},
                   {"glEnable", enable},
                   {"glGetError", get_error},
                   {"glGetFloatv", get_floatv},
                   {"glGetIntegerv", get_integerv},
                   {"glGetString", get_string},
                   {"glMultiTexCoord2f", multi_tex_coord2f},
                   {"glMultiTexCoord4f", multi_tex_coord4f}};
  for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
    if (strcmp(name, functions[i].name) == 0) return functions[i].address;
  }
  return NULL;
}
