#include "harness/cli/run.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <iostream>

#include "harness/cli/google_test.h"
#include "harness/cli/progress.h"
#include "harness/cli/supervisor.h"
#include "harness/platform/process.h"
#include "reports/results_writer.h"
#include "reports/text.h"

namespace texcoord {
namespace {

using NextName = std::function<std::optional<std::string>()>;

void completeHeader(reports::Header& header, Options options, const reports::Identity& identity) {
  options.driver.backend = identity.backend;
  options.driver.device = identity.device;
  header.suiteVersion = TEXCOORD_VERSION;
  header.mode = options.subcommand;
  header.started = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
  header.seed = options.seed;
  header.strict = options.strict;
  header.shard = options.shard;
  header.shards = options.shards;
  header.command = rerunCommand(options);
  header.identity = identity;
  header.identity.label = options.label;
  header.entryPoints = entryPointNames();
  header.rules = ruleCatalogue();
}

reports::Existing existingResults(const Options& options) {
  if (options.resume) return reports::Existing::Resume;
  return options.overwrite ? reports::Existing::Overwrite : reports::Existing::Refuse;
}

// `header` comes with its selection and cases.
int supervise(const Options& options, const std::vector<reports::CaseInfo>& catalogue, reports::Header header,
              const NextName& nextName) {
  const reports::Expectations expectations =
      reports::loadExpectations({options.baseline, options.skips, options.flakes}, catalogue);
  Supervisor supervisor(options);
  const reports::Identity& identity = supervisor.identity();
  completeHeader(header, options, identity);
  platform::catchInterrupts();
  reports::ResultsWriter writer(options.out, header, expectations, existingResults(options));
  std::cout << "Testing " << driverSummary(identity.backend, identity.renderer, identity.software) << " with "
            << reports::counted(supervisor.jobs(), "job") << std::endl;

  Progress progress(
      std::ranges::count_if(header.cases, [&](const auto& info) { return writer.needs(info.name); }),
      platform::outputIsTerminal() && !options.trace);
  const auto next = [&] {
    std::optional<std::string> name = nextName();
    while (name && !writer.needs(*name)) name = nextName();
    return name;
  };
  const auto record = [&](reports::CaseResult result) {
    const std::string name = result.name;
    const std::uint64_t sequences = result.sequences;
    progress.add(name, sequences, writer.add(std::move(result)));
  };
  const std::string cutShort = supervisor.run({next, record});
  progress.clearLine();
  return writer.finish(std::cout, cutShort);
}

}  // namespace

int runCases(const Options& options) {
  const std::vector<reports::CaseInfo> catalogue = caseCatalogue();
  const Selection selection = selectCases(options, catalogue);
  reports::Header header{.selection = selection.filter, .cases = selection.cases};
  auto next = selection.names.begin();
  return supervise(options, catalogue, std::move(header), [&]() -> std::optional<std::string> {
    if (next == selection.names.end()) return std::nullopt;
    return *next++;
  });
}

int explore(const Options& options) {
  const bool timed = options.exploreSeconds > 0;
  std::string bounds = options.exploreLength > 0 ? fmt::format("--length {}", options.exploreLength) : "";
  if (timed) bounds += fmt::format("{}--time {}", bounds.empty() ? "" : " ", options.exploreSeconds);
  const auto deadline =
      std::chrono::steady_clock::now() + std::chrono::duration<double>(options.exploreSeconds);
  std::uint64_t taken = 0;
  return supervise(options, caseCatalogue(), {.selection = bounds}, [&]() -> std::optional<std::string> {
    if (timed && taken > 0 && std::chrono::steady_clock::now() >= deadline) return std::nullopt;
    return exploreCaseName(taken++ * options.shards + options.shard - 1, options.exploreLength);
  });
}

}  // namespace texcoord
