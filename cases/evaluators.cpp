// Evaluators.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

Program evaluated(int dimensions) {
  return {begin(GL_POINTS), evalCoord(dimensions, 0.25, 0.5), evalCoord(dimensions, 0.75, 0.75), end(),
          evalMesh(dimensions)};
}

const Cases kEvaluators([](Suite& suite) {
  suite.add("Evaluators.Maps", {Rule::Evl1, Rule::Evl2},
            "The largest enabled texture map supplies set 0; the current values supply the rest.",
            [](Case& c) {
              for (const int dimensions : {1, 2}) {
                Program maps = {vertexMap(dimensions)};
                for (int size = 0; size <= 4; ++size) {
                  if (size > 0) maps.push_back(textureMap(dimensions, size));
                  const Program others =
                      forEach(c.sets(), [](int set) { return set == 0 ? Program{} : Program{query(set)}; });
                  c.check(fmt::format("map{}-size{}", dimensions, size),
                          maps + presetAll(c) + Program{settle()} + kFixed.around(c, evaluated(dimensions)) +
                              others);
                }
              }
            });

  suite.add("Evaluators.LeaveSetZero", {Rule::Evl3},
            "Evaluation leaves set 0 to the next ordinary vertex and to queries.", [](Case& c) {
              for (const int dimensions : {1, 2}) {
                for (const int size : {1, 4}) {
                  const Program start = {vertexMap(dimensions), textureMap(dimensions, size), preset(0)};
                  const std::string label = fmt::format("map{}-size{}", dimensions, size);
                  c.check(label, start + evaluated(dimensions) + Program{query(0)});
                  c.check(label + "-written-inside",
                          start + Program{settle(), begin(GL_POINTS), sample(plainSetter(4), 0),
                                          evalCoord(dimensions, 0.25, 0.5), end(), query(0)});
                  c.check(label + "-drawn",
                          start + kFixed.around(c, {begin(GL_POINTS), evalCoord(dimensions, 0.25, 0.5),
                                                    vertex(0), end()}));
                }
              }
            });

  suite.add("Evaluators.MapNeedsUnitZero", {Rule::Evl4},
            "Map1 and Map2 raise INVALID_OPERATION unless unit 0 is active.", [](Case& c) {
              for (const int dimensions : {1, 2})
                c.check(fmt::format("map{}", dimensions),
                        {activeTexture(1), misuse(Misuse::MapOnOtherUnit, dimensions - 1), checkError()});
            });
});

}  // namespace
}  // namespace texcoord::cases
