// Every pair of features that meet on the way from a setter to a reading.
#include <map>

#include "cases/phrases.h"
#include "harness/observe/lookups.h"
#include "harness/search/paths.h"

namespace texcoord::cases {
namespace {

constexpr std::string_view kPlainestGroup = "Fixed/Texturing";

// A case for each vertex side, so that a context compiles few shaders. Fixed function has the most consumers,
// and a case for each kind, so that a crash in one costs no other.
std::string groupOf(const Command& watch) {
  if (watch[field::stage] != Stage::Fixed) return std::string(infoOf(watch[field::stage]).name);
  if (watch[field::observer] != Observer::Texels) return fmt::format("Fixed/{}", choiceOf(watch));
  constexpr std::string_view kBySampler[] = {kPlainestGroup, "Fixed/GlslSampler", "Fixed/FragmentProgram",
                                             "Fixed/AtiShader", "Fixed/NvFragmentProgram"};
  return std::string(kBySampler[static_cast<int>(lookupOf(watch).sampler)]);
}

const Cases kPipeline([](Suite& suite) {
  std::map<std::string, Command> groups;
  for (const NamedWatch& watch : allWatches(0)) groups.try_emplace(groupOf(watch.command), watch.command);
  for (const auto& [name, plainest] : groups) {
    suite.add("Pipeline.Pairs/" + name,
              {Rule::Vtx1, Rule::Arr1, Rule::Arr2, infoOf(plainest[field::stage]).rule},
              "The right values arrive for each pair of submission, supply, primitive, set, size, transform, "
              "state, neighbour, order, vertex side and consumer.",
              [name = name, plainest = plainest](Case& c) {
                if (name == kPlainestGroup) c.noteCoverage(pairCoverage(c.capabilities));
                const auto belongs = [&](const Command& watch) { return groupOf(watch) == name; };
                for (LabelledPath& path : pathPairs(c.capabilities, belongs))
                  c.check(std::move(path.label), std::move(path.program));
                c.require(!c.subcases.empty(), lackForWatch(plainest, c.capabilities));
              });
    suite.cases.back().generated = true;
  }
});

}  // namespace
}  // namespace texcoord::cases
