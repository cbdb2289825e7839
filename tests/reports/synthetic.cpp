#include "tests/reports/synthetic.h"

#include <fmt/format.h>

namespace texcoord::reports {
namespace {

constexpr int kCasesPerScale = 1000;
constexpr int kFindingsPerScale = 15;
constexpr int kEntryPoints = 97;
constexpr int kRules = 124;

std::string entryPoint(int i) { return fmt::format("glMultiTexCoordN{}", i % kEntryPoints); }

std::string ruleId(int i) { return fmt::format("RULE-{}", i % kRules); }

std::string caseName(int i) { return fmt::format("Check{:02}.Case/{}", i / 50 % 20, i); }

Image gradient(int step) {
  Image image{.width = 32, .height = 32};
  for (int i = 0; i < 32 * 32; ++i) {
    image.rgb.insert(image.rgb.end(), {static_cast<std::uint8_t>(i % 32 / 4 * step),
                                       static_cast<std::uint8_t>(i / 128 * step), 128});
  }
  return image;
}

Finding finding(int i, const std::string& text) {
  return {{fmt::format("finding-{}", i),
           fmt::format("Defect {} {}", i, text),
           ruleId(i),
           {fmt::format("pattern,{}", i)}},
          "glGetFloatv of set 1 " + text,
          "(5, 0, 0, 1)",
          "(5, 8, 9, 10)",
          {"glMultiTexCoord4f(GL_TEXTURE1, 7, 8, 9, 10);", "glMultiTexCoord1f(GL_TEXTURE1, 5);", text},
          "program",
          "texcoord-cts --replay program " + text,
          fmt::format("/* {} */\n{}int main(void) {{ return 1; }}\n", text, std::string(40, '\n')),
          "",
          false,
          {{"Sets", "1 to 7", text}},
          {},
          {},
          text};
}

void fail(CaseResult& result, int i, const SyntheticOptions& options) {
  const Finding shrunk = finding(i / options.failEvery % (kFindingsPerScale * options.scale), options.text);
  result.status = Status::Fail;
  result.findings = {shrunk};
  result.output = options.text;
  for (int set = 0; set < 3; ++set) {
    result.signatures.push_back({fmt::format("plain:query:{}", set), "stale", shrunk.name});
    result.failures.push_back({.subcase = "plain",
                               .rule = shrunk.rule,
                               .what = shrunk.what,
                               .expected = shrunk.expected,
                               .observed = options.text,
                               .calls = std::vector(12, shrunk.calls.front()),
                               .program = std::string(300, 'p'),
                               .history = std::string(1000, 'h'),
                               .rerun = "texcoord-cts --subcase plain --gtest_filter=" + result.name,
                               .finding = shrunk.name});
  }
  if (i % 4 == 0) result.failures.front().images = Images{gradient(32), gradient(24), gradient(8), 5, 9};
}

CaseResult resultOf(int i, const SyntheticOptions& options) {
  CaseResult result{.name = caseName(i), .status = Status::Pass, .seconds = 0.0015, .checks = 64};
  if (options.failEvery > 0 && i % options.failEvery == 0) {
    fail(result, i, options);
  } else if (i % 6 == 1) {
    result = {.name = result.name, .status = Status::Skip, .reason = "needs an extension " + options.text};
  } else if (i % 50 == 2) {
    for (int other = 0; other < kEntryPoints; ++other) result.entryPoints[entryPoint(other)] = Status::Pass;
    result.notes = {{ruleId(i), "checked to 8 bits " + options.text}};
  }
  result.entryPoints[entryPoint(i)] = result.status;
  return result;
}

}  // namespace

Header syntheticHeader(const SyntheticOptions& options) {
  const std::string& text = options.text;
  Header header{.suiteVersion = "0.0.0",
                .started = "2001-02-03T04:05:06Z",
                .seed = 1,
                .shard = options.shard,
                .shards = options.shards,
                .command = "texcoord-cts --label " + text,
                .identity = {.backend = "osmesa",
                             .api = "gl",
                             .vendor = text,
                             .renderer = text,
                             .version = "4.5 " + text,
                             .software = true,
                             .sets = 8,
                             .units = 8,
                             .extensions = {"GL_ARB_multitexture"},
                             .framebuffer = "R8 G8 B8 A8",
                             .libraries = {{"/lib/" + text, "0123abcd"}},
                             .system = text,
                             .label = text,
                             .variables = {{"GALLIUM_DRIVER", text}}}};
  for (int i = 0; i < kEntryPoints; ++i) header.entryPoints.push_back(entryPoint(i));
  for (int i = 0; i < kRules; ++i) {
    header.rules.push_back({ruleId(i), "Sizes 1 to 3 fill in the rest of the set from `(0, 0, 0, 1)`.",
                            i % 6 == 5 ? "undefined" : "required", "all", "2.1 §2.7"});
  }
  for (int i = options.shard - 1; i < kCasesPerScale * options.scale; i += options.shards) {
    header.cases.push_back(
        {caseName(i), "A shorter form overwrites what it leaves out.", {ruleId(i), ruleId(i / 9)}});
  }
  return header;
}

std::vector<CaseResult> syntheticResults(const SyntheticOptions& options) {
  std::vector<CaseResult> results;
  for (int i = options.shard - 1; i < kCasesPerScale * options.scale; i += options.shards) {
    results.push_back(resultOf(i, options));
  }
  return results;
}

}  // namespace texcoord::reports
