// What the command line asked for.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/context/open.h"
#include "harness/suite/engine.h"

namespace texcoord {

struct Options {
  std::string subcommand;  // empty for a plain GoogleTest program

  DriverOptions driver;
  std::string expectRenderer;
  bool requireHardware = false;

  std::uint64_t seed = kDefaultSeed;
  double timeoutSeconds = EngineSettings().timeoutSeconds;
  bool strict = false;
  bool trace = false;
  std::string subcase;
  std::string replay;

  std::vector<std::string> googleTestFlags;
  int shard = 1;
  int shards = 1;
  int exploreLength = 0;  // 0 for no bound, as below
  double exploreSeconds = 0;

  int jobs = 0;  // 0 to suit the driver
  std::string out;
  std::string baseline;
  std::string skips;
  std::string flakes;
  std::string label;
  bool resume = false;
  bool overwrite = false;
  bool failFast = false;

  std::vector<std::string> folders;
};

// The hidden subcommands with which this program starts copies of itself.
inline constexpr char kWorkerRole[] = "internal-worker";
inline constexpr char kSandboxRole[] = "internal-sandbox";
inline constexpr char kDevicesRole[] = "internal-devices";

std::vector<std::string> childArguments(const char* role, const Options& options);
// The start of every rerun command.
std::string rerunCommand(const Options& options);
// For the driver that `options` led to, so that sandboxes and reruns get that one and no other.
EngineSettings engineSettings(Options options, const OpenDriver& opened);

// Says how a driver falls short of --expect-renderer and --require-hardware; empty if it does not.
std::string driverObjection(const Options& options, const std::string& renderer, bool software);
// "llvmpipe (LLVM 15.0.6, 256 bits) through egl (software)"
std::string driverSummary(const std::string& backend, const std::string& renderer, bool software);

}  // namespace texcoord
