// OSMesa, EGL, GLX and GLFW behind one interface.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>

namespace texcoord {

enum class Api { Gl, Gles1 };

// Every context draws to a surface of its own, this many pixels wide and high, without multisampling.
inline constexpr int kSurfaceSize = 128;

class ContextError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Context {
 public:
  virtual ~Context() = default;
  // Both act on the calling thread, which may be any thread, and throw ContextError.
  virtual void makeCurrent() = 0;
  virtual void release() = 0;
};

struct ContextRequest {
  Context* shareWith = nullptr;
  bool forwardCompatible = false;  // asks for 3.0 without the deprecated features
};

// The part of a C reproducer that gets a context the way that this driver did.
struct ReproducerPrelude {
  std::string compiler;   // "cc"
  std::string linkFlags;  // "-ldl"
  std::string library;    // what open_driver gets unless the reproducer is given another; may be empty
  // Follows the GL headers and <stdio.h>, <stdlib.h>, <string.h>, and defines:
  //   static int open_driver(const char *library);   0 on failure
  //   static void *create_context(void *share);      NULL on failure
  //   static int make_current(void *context);        NULL releases; 0 on failure
  //   static void *lookup(const char *name);
  std::string source;
  // May follow `source`, and defines: static void *create_forward_compatible_context(void);
  std::string forwardCompatibleSource;  // empty where there are no such contexts
};

class Driver {
 public:
  virtual ~Driver() = default;
  virtual Api api() const = 0;
  // The new context is not current. Throws ContextError.
  virtual std::unique_ptr<Context> createContext(const ContextRequest& request) = 0;
  // Needs a current context. An address is no proof of support.
  virtual void* lookup(const char* name) = 0;
  virtual ReproducerPrelude reproducerPrelude() const = 0;
};

}  // namespace texcoord
