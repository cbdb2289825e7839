#pragma once

#include <string>

#include "harness/context/driver.h"
#include "harness/platform/library.h"

namespace texcoord {

// The file through which a back end reaches its driver.
class DriverLibrary {
 public:
  // Throws unless that very file exports `lookupName`, the function that finds the GL functions: they
  // would bypass a file that merely depends on a driver.
  DriverLibrary(const std::string& requested, const char* systemFile, const char* lookupName);

  const std::string& file() const { return file_; }
  // A function of the context API. Throws ContextError if it is missing.
  template <class Pointer>
  Pointer require(const char* name) const {
    return reinterpret_cast<Pointer>(address(name));
  }
  void* lookup(const char* name) const { return lookup_(name); }
  void* exported(const char* name) const { return library_.findOwn(name); }
  // The lookups of WGL and of some layers leave out the oldest functions.
  void* lookupOrExport(const char* name) const;

 private:
  void* address(const char* name) const;

  std::string file_;
  platform::SharedLibrary library_;
  void* (*lookup_)(const char*);
};

}  // namespace texcoord
