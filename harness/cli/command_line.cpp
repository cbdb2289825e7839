#include "harness/cli/command_line.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <filesystem>

namespace texcoord {
namespace {

constexpr char kAbout[] =
    "Conformance tests for OpenGL's glMultiTexCoord functions.\n"
    "Without a subcommand this is a GoogleTest program in one process, and takes its --gtest_ flags.";

constexpr char kExamples[] = R"(Examples:
  texcoord-cts info                                 which drivers can be reached?
  texcoord-cts run --out results                    test one; open results/report.html
  texcoord-cts run --out new --baseline results     fail only on what changed
  texcoord-cts run --library build/libEGL.so.1      test a driver that is not installed
  texcoord-cts explore --time 600 --out deep        search call sequences for ten minutes
  texcoord-cts compare results new                  regressions and fixes
  texcoord-cts --gtest_filter='*/2fv' --trace       a few cases in one process, showing each call

Exit status: 0 nothing unexpected, 1 unexpected results, 2 nothing tested or an incomplete run.)";

constexpr char kRunExamples[] = R"(Examples:
  texcoord-cts run --backend egl --require-hardware --baseline known.csv
  texcoord-cts run --shard 1/4 --out shard1
  texcoord-cts run --resume --out results)";

constexpr double kDefaultExploreSeconds = 60;

CLI::Validator matching(const char* pattern, const char* wanted) {
  return {[=](const std::string& value) {
            return RE2::FullMatch(value, pattern) ? "" : fmt::format("\"{}\" is not {}", value, wanted);
          },
          ""};
}

// An empty value usually comes from an unset variable, and must not pass for an option that was left out.
CLI::Option* addText(CLI::App& app, const char* name, const char* placeholder, std::string& value,
                     const char* help) {
  const auto filled = [](const std::string& text) { return text.empty() ? "the value is empty" : ""; };
  return app.add_option(name, value, help)->type_name(placeholder)->check(filled);
}

void addSeconds(CLI::App& app, const char* name, double& value, const std::string& help) {
  app.add_option(name, value, help)
      ->type_name("SECONDS")
      ->check(matching(R"(\d{0,9}\.?\d+)", "a number of seconds"))
      ->check(CLI::Range(0.001, 1e9).description(""));
}

// The loader would not look for a bare name in the current folder, and reruns may start anywhere.
std::string locateLibrary(const std::string& given) {
  const std::filesystem::path path = given;
  if (std::filesystem::is_regular_file(path)) return std::filesystem::absolute(path).string();
  if (path.has_parent_path()) throw std::runtime_error(fmt::format("--library: {} is not a file", given));
  return given;
}

void addDriverOptions(CLI::App& app, Options& options) {
  DriverOptions& driver = options.driver;
  std::vector<std::string> backends = backendNames();
  backends.insert(backends.begin(), "auto");
  app.option_defaults()->group("Driver");
  app.add_option("--backend", driver.backend, "How to get contexts; auto prefers hardware")
      ->type_name("NAME")
      ->transform(CLI::IsMember(backends, CLI::ignore_case));
  app.add_option_function<std::string>(
         "--api",
         [&](const std::string& name) { driver.api = name == apiName(Api::Gl) ? Api::Gl : Api::Gles1; },
         "Desktop OpenGL (default) or OpenGL ES 1.1")
      ->type_name("NAME")
      ->transform(CLI::IsMember({apiName(Api::Gl), apiName(Api::Gles1)}, CLI::ignore_case));
  addText(app, "--library", "PATH", driver.library, "An OSMesa, EGL, GLX or libglvnd vendor library to test");
  addText(app, "--device", "N", driver.device, "An EGL device, as info names it, or software");
  app.add_option("--variable", driver.variables,
                 "Also record this variable, or those with this PREFIX*, for reruns")
      ->type_name("NAME")
      ->allow_extra_args(false)
      ->delimiter(',')
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->check(matching(R"([A-Za-z_]\w*\*?)", "the name of a variable; its value comes from the environment"));
  addText(app, "--expect-renderer", "REGEX", options.expectRenderer, "Exit 2 unless GL_RENDERER matches")
      ->check([](const std::string& pattern) { return RE2(pattern, RE2::Quiet).error(); });
  app.add_flag("--require-hardware", options.requireHardware, "Exit 2 on a software renderer");
  app.option_defaults()->group("Options");
  addSeconds(app, "--timeout", options.timeoutSeconds,
             fmt::format("How long a driver may hang (default {})", options.timeoutSeconds));
}

void addEngineOptions(CLI::App& app, Options& options) {
  addDriverOptions(app, options);
  app.add_option("--seed", options.seed, fmt::format("For the random programs (default {})", kDefaultSeed))
      ->type_name("N")
      ->check(matching(R"(0|[1-9]\d{0,18})", "a whole number of at most 19 digits"));
  app.add_flag("--strict", options.strict, "Exit 1 on a Warn too");
  app.add_flag("--trace", options.trace, "Print each GL call before making it");
}

CLI::Option* addGoogleTestOption(CLI::App& app, Options& options, const std::string& name, const char* help) {
  return app.add_option_function<std::string>(
      name,
      [&options, name](const std::string& value) { options.googleTestFlags.push_back(name + "=" + value); },
      help);
}

void addFilter(CLI::App& app, Options& options) {
  addGoogleTestOption(app, options, "--gtest_filter", "Cases to take, as in 'Values.*:*/2fv-*ARB'")
      ->type_name("PATTERNS");
}

bool setShard(Options& options, const std::string& text, int firstIndex) {
  if (!RE2::FullMatch(text, R"((\d{1,6})/(\d{1,6}))", &options.shard, &options.shards)) return false;
  options.shard += 1 - firstIndex;
  return options.shard >= 1 && options.shard <= options.shards;
}

// GoogleTest would answer bad values with exit status 1, which here means a failing driver.
void readShardVariables(Options& options) {
  const char* index = std::getenv("GTEST_SHARD_INDEX");
  const char* total = std::getenv("GTEST_TOTAL_SHARDS");
  if (!index && !total) return;
  if (!index || !total || !setShard(options, fmt::format("{}/{}", index, total), 0)) {
    throw std::runtime_error("GTEST_SHARD_INDEX must be a number from 0 to GTEST_TOTAL_SHARDS - 1");
  }
}

void addSupervisorOptions(CLI::App& app, Options& options, std::string& shard) {
  addEngineOptions(app, options);
  addText(app, "--out", "DIR", options.out, "The results folder (default results)");
  app.add_option("--jobs", options.jobs, "Worker processes (default: one a core on software, else one)")
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));
  addText(app, "--baseline", "FILE|DIR", options.baseline, "Known failures, or an earlier results folder");
  addText(app, "--skips", "FILE", options.skips, "Regular expressions of cases not to run");
  addText(app, "--flakes", "FILE", options.flakes, "Regular expressions of cases that may end either way");
  addText(app, "--shard", "I/N", shard, "Take the I-th of N parts, counting from 1");
  app.add_option("--label", options.label, "Names this run in its report")->type_name("TEXT");
  app.add_flag("--gtest_fail_fast", options.failFast, "Stop at the first unexpected result");
  app.add_flag("--resume", options.resume, "Finish the incomplete run in the results folder")
      ->excludes(app.add_flag("--overwrite", options.overwrite, "Replace earlier results"));
}

void addDriverSubcommands(CLI::App& app, Options& options, std::string& shard) {
  CLI::App& run = *app.add_subcommand("run", "Run the cases under supervision and write a results folder");
  addSupervisorOptions(run, options, shard);
  addFilter(run, options);
  run.add_flag_callback(
      "--gtest_shuffle", [&] { options.googleTestFlags.emplace_back("--gtest_shuffle"); },
      "Run in random order");
  addGoogleTestOption(run, options, "--gtest_random_seed", "Fixes that order")
      ->type_name("N")
      ->check(CLI::Range(0, 99999).description(""));
  run.footer(kRunExamples);

  addDriverOptions(*app.add_subcommand("info", "Show each back end and device, or why it does not start"),
                   options);
  addFilter(*app.add_subcommand("list", "Name the cases with their rules"), options);

  CLI::App& explore = *app.add_subcommand("explore", "Search call sequences and write a results folder");
  explore.add_option("--length", options.exploreLength, "Stop once all sequences this long are covered")
      ->type_name("N")
      ->check(CLI::Range(1, kLongestExploreLength));
  addSeconds(explore, "--time", options.exploreSeconds,
             fmt::format("Stop after this long (default {} without --length)", kDefaultExploreSeconds));
  addSupervisorOptions(explore, options, shard);

  for (const char* role : {kWorkerRole, kSandboxRole, kDevicesRole}) {
    addEngineOptions(*app.add_subcommand(role)->group(""), options);
  }
}

void addFolderSubcommands(CLI::App& app, Options& options) {
  const auto add = [&](const char* name, const char* about, const char* folders, int least, int most) {
    CLI::App* command = app.add_subcommand(name, about);
    command->add_option("folders", options.folders, folders)
        ->type_name("DIR")
        ->required()
        ->expected(least, most)
        ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    return command;
  };
  add("report", "Write a results folder's report again, and print its summary", "A results folder", 1, 1);
  CLI::App& compare = *add("compare", "Show regressions and fixes between results folders",
                           "The reference, then one or more to hold against it", 2, -1);
  addText(compare, "--out", "FILE|DIR", options.out, "Where the page goes (default compare.html)");
  CLI::App& merge = *add("merge", "Join the shards of a run", "A results folder for each shard", 1, -1);
  addText(merge, "--out", "DIR", options.out, "The joined results folder (default results)");
  merge.add_flag("--overwrite", options.overwrite, "Replace earlier results");
}

}  // namespace

std::optional<Options> parseCommandLine(int argc, char** argv) {
  Options options;
  std::string shard;
  CLI::App app(kAbout, "texcoord-cts");
  app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  app.set_version_flag("--version", "texcoord-cts " TEXCOORD_VERSION);
  app.require_subcommand(0, 1);
  addDriverSubcommands(app, options, shard);
  addFolderSubcommands(app, options);
  // Only now, or the subcommands would inherit them.
  app.footer(kExamples)->allow_extras();
  addEngineOptions(app, options);
  addFilter(app, options);
  addText(app, "--subcase", "LABEL", options.subcase, "Judge only this subcase");
  addText(app, "--replay", "PROGRAM", options.replay, "Run the program of a failure or finding");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw std::runtime_error(fmt::format("{}; see --help", error.what()));
  }

  for (const CLI::App* subcommand : app.get_subcommands()) options.subcommand = subcommand->get_name();
  for (const std::string& word : app.remaining()) {
    if (!options.subcommand.empty() || !word.starts_with("--gtest_")) {
      throw std::runtime_error(fmt::format("unexpected argument {}; see --help", word));
    }
    options.googleTestFlags.push_back(word);
  }
  if (!options.subcommand.empty() && !(options.subcase + options.replay).empty()) {
    throw std::runtime_error("--subcase and --replay take no subcommand");
  }
  if (shard.empty()) {
    const std::string& name = options.subcommand;
    if (name.empty() || name == "run" || name == "list" || name == "explore") readShardVariables(options);
  } else if (!setShard(options, shard, 1)) {
    throw std::runtime_error(fmt::format("--shard: \"{}\" is not I/N with I from 1 to N", shard));
  }
  if (!options.driver.library.empty()) options.driver.library = locateLibrary(options.driver.library);
  if (options.exploreLength == 0 && options.exploreSeconds == 0)
    options.exploreSeconds = kDefaultExploreSeconds;
  if (options.out.empty()) options.out = options.subcommand == "compare" ? "compare.html" : "results";
  return options;
}

}  // namespace texcoord
