#include "harness/context/driver_library.h"

#include <fmt/format.h>

namespace texcoord {

DriverLibrary::DriverLibrary(const std::string& requested, const char* systemFile, const char* lookupName)
    : file_(requested.empty() ? systemFile : requested),
      library_(file_),
      lookup_(reinterpret_cast<decltype(lookup_)>(exported(lookupName))) {
  if (!lookup_) throw ContextError(fmt::format("{} does not export {}", file_, lookupName));
}

void* DriverLibrary::address(const char* name) const {
  void* function = library_.find(name);
  if (!function) throw ContextError(fmt::format("{} does not export {}", file_, name));
  return function;
}

void* DriverLibrary::lookupOrExport(const char* name) const {
  void* function = lookup(name);
  return function ? function : exported(name);
}

}  // namespace texcoord
