#include "harness/context/environment.h"
#include "harness/context/open.h"
#include "harness/platform/library.h"
#include "harness/platform/process.h"

namespace texcoord {

const char* apiName(Api api) { return api == Api::Gl ? "gl" : "gles1"; }

void identify(const OpenDriver& opened, reports::Identity& identity) {
  identity.backend = opened.options.backend;
  identity.device = opened.options.device;
  identity.api = apiName(opened.options.api);
  identity.software = opened.software;
  identity.system = platform::systemName();
  for (const platform::Module& module : platform::loadedDriverLibraries()) {
    identity.libraries.push_back({module.path, module.buildId});
  }
  identity.variables = driverVariables(opened.options.variables);
}

}  // namespace texcoord
