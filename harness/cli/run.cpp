#include "harness/cli/run.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <iostream>

#include "harness/cli/google_test.h"
#include "harness/cli/progress.h"
#include "harness/cli/worker_process.h"
#include "harness/platform/process.h"
#include "harness/process/supervisor.h"
#include "harness/suite/case_order.h"
#include "reports/recorded_run.h"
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

// Settles the back end in `options`.
Supervisor::WorkerPointer startFirstWorker(Options& options) {
  std::map<std::string, Supervisor::WorkerPointer> started;
  options.driver.backend = chooseBackend(options.driver, [&](const DriverOptions& driver) {
    Options attempt = options;
    attempt.driver = driver;
    return (started[driver.backend] = std::make_shared<WorkerProcess>(attempt))->identity().software;
  });
  const Supervisor::WorkerPointer& worker = started[options.driver.backend];
  const std::string objection =
      driverObjection(options, worker->identity().renderer, worker->identity().software);
  if (!objection.empty()) throw std::runtime_error(objection);
  return worker;
}

int jobsFor(const Options& options, const reports::Identity& identity) {
  if (options.jobs > 0) return options.jobs;
  return identity.software && !options.trace ? platform::usableCores() : 1;
}

// `header` comes with its selection and cases.
int supervise(Options options, const std::vector<reports::CaseInfo>& catalogue, reports::Header header,
              const NextName& nextName) {
  const reports::Expectations expectations =
      reports::loadExpectations({options.baseline, options.skips, options.flakes}, catalogue);
  requireReadableDefects(expectations, options.baseline);
  Supervisor::WorkerPointer first = startFirstWorker(options);
  const reports::Identity identity = first->identity();
  Supervisor supervisor(
      std::move(first), [&] { return std::make_shared<WorkerProcess>(options); }, expectations);
  completeHeader(header, options, identity);
  platform::catchInterrupts();
  reports::ResultsWriter writer(options.out, header, expectations, existingResults(options));
  if (options.resume) {
    for (const auto& [name, finding] : reports::readRun(options.out).findings) supervisor.share(finding);
  }
  const int jobs = jobsFor(options, identity);
  std::cout << "Testing " << driverSummary(identity.backend, identity.renderer, identity.software) << " with "
            << reports::counted(jobs, "job") << std::endl;

  Progress progress(
      std::ranges::count_if(header.cases, [&](const auto& info) { return writer.needs(info.name); }),
      platform::outputIsTerminal() && !options.trace);
  const auto next = [&] {
    std::optional<std::string> name = nextName();
    while (name && !writer.needs(*name)) name = nextName();
    return name;
  };
  constexpr char kFailFast[] = "--gtest_fail_fast stopped it at the first news";
  const auto record = [&](reports::CaseResult result) {
    const std::string name = result.name;
    const std::uint64_t sequences = result.sequences;
    const bool final = !result.untriaged;
    const reports::Standing standing = writer.add(std::move(result));
    if (final) progress.add(name, sequences, standing);
    if (final && standing.unexpected && options.failFast) supervisor.stop(kFailFast);
  };
  supervisor.run({next, record, !reports::isOpenEnded(header)}, jobs);
  for (const std::string& defect :
       supervisor.cutShort().empty() ? writer.unseenDefects() : std::vector<std::string>()) {
    if (const auto recheck = supervisor.recheck(defect)) writer.addRecheck(*recheck);
  }
  progress.clearLine();
  return writer.finish(
      std::cout, supervisor.cutShort(),
      supervisor.cutShort() == kFailFast ? reports::CutShort::ByFailFast : reports::CutShort::ByAccident);
}

}  // namespace

int runCases(const Options& options) {
  const std::vector<reports::CaseInfo> catalogue = caseCatalogue();
  const Selection selection = selectCases(options, catalogue);
  reports::Header header{.selection = selection.filter, .cases = selection.cases};
  const bool shuffled = std::ranges::any_of(
      options.googleTestFlags, [](const std::string& flag) { return flag.starts_with("--gtest_shuffle"); });
  const std::vector<std::string> names =
      shuffled ? selection.names
               : inOrder(selection.cases, options.failFast ? CaseOrder::WidestFirst : CaseOrder::BasicFirst);
  auto next = names.begin();
  return supervise(options, catalogue, std::move(header), [&]() -> std::optional<std::string> {
    if (next == names.end()) return std::nullopt;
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
