// Writes a made-up results folder.
#include <CLI/CLI.hpp>
#include <iostream>

#include "reports/results_writer.h"
#include "tests/reports/synthetic.h"

int main(int argc, char** argv) try {
  using namespace texcoord::reports;
  SyntheticOptions options;
  std::string folder;
  CLI::App app("Writes a made-up results folder, replacing any results in it.");
  app.add_option("folder", folder)->required();
  app.add_option("--scale", options.scale, "Thousands of cases");
  app.add_option("--fail-every", options.failEvery, "1 fails every case, 0 none");
  app.add_option("--shard", options.shard)->check(CLI::PositiveNumber);
  app.add_option("--shards", options.shards)->check(CLI::PositiveNumber);
  app.add_option("--text", options.text, "Goes into every field that a driver or a user fills");
  CLI11_PARSE(app, argc, argv);

  ResultsWriter writer(folder, syntheticHeader(options), {}, Existing::Overwrite);
  for (CaseResult& result : syntheticResults(options)) writer.add(std::move(result));
  writer.finish(std::cout);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
