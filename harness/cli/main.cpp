#include <filesystem>
#include <iostream>

#include "harness/cli/command_line.h"
#include "harness/cli/google_test.h"
#include "harness/cli/info.h"
#include "harness/cli/run.h"
#include "harness/cli/worker.h"
#include "harness/platform/process.h"
#include "reports/commands.h"
#include "reports/text.h"

namespace texcoord {
namespace {

std::filesystem::path comparisonPage(const std::filesystem::path& out) {
  if (out.extension() == ".html") return out;
  std::filesystem::create_directories(out);
  return out / "compare.html";
}

int dispatch(const Options& options) {
  const std::string& subcommand = options.subcommand;
  const std::vector<std::filesystem::path> folders(options.folders.begin(), options.folders.end());
  if (subcommand == "run" || subcommand == "explore" || subcommand == "info") holdXServer(options.driver);
  if (subcommand == "run") return runCases(options);
  if (subcommand == "explore") return explore(options);
  if (subcommand == "info") return showDrivers(options);
  if (subcommand == "list") return listCases(options);
  if (subcommand == "report") return reports::report(folders.front(), std::cout);
  if (subcommand == "compare") return reports::compare(folders, comparisonPage(options.out), std::cout);
  if (subcommand == "merge") return reports::merge(folders, options.out, options.overwrite, std::cout);
  if (subcommand.empty()) return runInThisProcess(options);
  return serveParent(options);
}

}  // namespace
}  // namespace texcoord

int main(int argc, char** argv) {
  using namespace texcoord;
  platform::prepareStreams();
  try {
    const std::optional<Options> options = parseCommandLine(argc, argv);
    return options ? dispatch(*options) : reports::kExitExpected;
  } catch (const std::exception& error) {
    std::cerr << "texcoord-cts: " << reports::cleanText(error.what()) << '\n';
    return reports::kExitNotTested;
  }
}
