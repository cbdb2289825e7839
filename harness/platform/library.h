// Shared libraries: loading one, and naming those that are loaded.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace texcoord::platform {

// Stays loaded for the life of the process, since drivers leave threads and exit handlers behind.
class SharedLibrary {
 public:
  // Takes a path, or a bare name to search for. Throws std::runtime_error with the loader's reason.
  explicit SharedLibrary(const std::string& file);

  // Null unless this library, or one that it depends on, exports the name.
  void* find(const char* name) const;
  // Null unless this very file exports the name.
  void* findOwn(const char* name) const;
  template <class Pointer>
  Pointer require(const char* name) const {
    void* address = find(name);
    if (!address) throw std::runtime_error(path() + " does not export " + name);
    return reinterpret_cast<Pointer>(address);
  }
  // Where the loader found it.
  std::string path() const;

 private:
  void* handle_;
};

struct Module {
  std::string path;
  std::string buildId;
};

// Every loaded library but those that any program might load, such as the C runtime and zlib.
std::vector<Module> loadedDriverLibraries();

// What this system calls things.
struct Conventions {
  const char* osmesaLibrary;
  const char* eglLibrary;
  const char* glLibrary;        // the window system's: GLX or WGL
  const char* glLookup;         // the function of that library that finds the others
  const char* compiler;         // for C
  const char* loaderLinkFlags;  // what loaderSource needs
  const char* glfwLinkFlags;
  const char* loaderSource;   // C that defines LOAD(file) and SYMBOL(library, name)
  const char* es1Library;     // OpenGL ES 1.1's functions
  char pathSeparator;         // in a list of paths
  bool loaderReadsVariables;  // LD_LIBRARY_PATH and LD_PRELOAD
};
extern const Conventions kConventions;

}  // namespace texcoord::platform
