// Every pair of features that meet on the way from a setter to a reading.
#include "cases/phrases.h"
#include "harness/search/paths.h"

namespace texcoord::cases {
namespace {

// A case for each vertex side, so that a context compiles few shaders.
const Cases kPipeline([](Suite& suite) {
  for (const StageInfo& info : kStages) {
    const auto stage = static_cast<Stage>(&info - kStages);
    suite.add(fmt::format("Pipeline.Pairs/{}", info.name), {Rule::Vtx1, Rule::Arr1, Rule::Arr2, info.rule},
              "The right values arrive for each pair of submission, supply, primitive, set, size, transform, "
              "state, neighbour, order, vertex side and consumer.",
              [stage](Case& c) {
                if (!c.require(infoOf(stage).needs)) return;
                for (LabelledPath& path : pathPairs(c.capabilities, stage))
                  c.check(std::move(path.label), std::move(path.program));
                if (stage == Stage::Fixed) c.noteCoverage(pairCoverage(c.capabilities));
              });
  }
});

}  // namespace
}  // namespace texcoord::cases
