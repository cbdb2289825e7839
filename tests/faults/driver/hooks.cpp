#include "tests/faults/driver/hooks.h"

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>

#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

Address (*realGetProcAddress)(const char*) = nullptr;
std::map<std::string, Address> offered;

}  // namespace

Chain<Address(const std::string&)> lookups{[](const std::string& name) {
  const auto found = offered.find(name);
  return found != offered.end() ? found->second : realFunction(name.c_str());
}};

void offer(const std::string& name, Address address) { offered[name] = address; }

Address realFunction(const char* name) { return realGetProcAddress(name); }

Address lookUp(const char* name) { return lookups(name); }

void start(Address (*realLookUp)(const char*)) {
  static std::once_flag once;
  std::call_once(once, [&] {
    realGetProcAddress = realLookUp;
    trackState();
    offerSetters();
    offerGetters();
    offerEmitters();
    offerExtensions();
    if (const char* list = std::getenv("TEXCOORD_FAULT")) install(list);
  });
}

void refuse(const std::string& reason) {
  std::fprintf(stderr, "faulty driver: %s\n", reason.c_str());
  std::_Exit(2);
}

void* realSymbol(const char* usualLibrary, const char* name) {
  const char* chosen = std::getenv("TEXCOORD_REAL_LIBRARY");
  void* library = dlopen(chosen ? chosen : usualLibrary, RTLD_NOW | RTLD_LOCAL);
  void* symbol = library ? dlsym(library, name) : nullptr;
  if (!symbol) refuse(dlerror());
  return symbol;
}

}  // namespace faulty
