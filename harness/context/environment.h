// How a process's environment steers it to a driver.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace texcoord {

using Variables = std::map<std::string, std::string>;

// The variables that are known to steer a driver, and those in `further`: names, or prefixes that end in "*".
// Paths in the known ones are made absolute, so that they mean the same from any folder.
Variables driverVariables(const std::vector<std::string>& further);

// The names of the files that LD_PRELOAD, and then each folder of LD_LIBRARY_PATH, put before the system's.
struct Override {
  std::string origin;  // "LD_LIBRARY_PATH's /opt/layer"
  std::vector<std::string> files;
};
std::vector<Override> libraryOverrides();

}  // namespace texcoord
