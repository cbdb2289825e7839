// Evaluators.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

Program evaluated(int dimensions) {
  return {begin(GL_POINTS), evalCoord(dimensions, 0.25, 0.5), vertex(0), evalCoord(dimensions, 0.75, 0.75), end(), evalMesh(dimensions)};
}

const Cases kEvaluators([](Suite& suite) {
  for (const Watcher* watcher : {&kFeedback, &kFragments}) {
    suite.add(fmt::format("Evaluators.Maps/{}", watcher->name), {Rule::Evl1, Rule::Evl2, Rule::Evl3},
              "The largest enabled texture map supplies set 0; other sets come from the current values, which all stay.", [watcher](Case& c) {
                for (const int dimensions : {1, 2}) {
                  Program maps = {vertexMap(dimensions)};
                  for (int size = 0; size <= 4; ++size) {
                    if (size > 0) maps.push_back(textureMap(dimensions, size));
                    c.check(fmt::format("map{}-size{}", dimensions, size), maps + presetAll(c) + Program{settle()} + watcher->around(c, evaluated(dimensions)) + queryAll(c));
                  }
                }
              });
  }

  suite.add("Evaluators.AmidSetters", {Rule::Evl1, Rule::Evl3}, "Setters and evaluated vertices may share a primitive.", [](Case& c) {
    for (const int size : {1, 2, 3, 4}) {
      const Program body = {begin(GL_POINTS), preset(0), evalCoord(1, 0.25), vertex(0), end()};
      c.check(fmt::format("size{}", size), Program{vertexMap(1), textureMap(1, size)} + kFeedback.around(c, body) + Program{query(0)});
    }
  });

  suite.add("Evaluators.MapNeedsUnitZero", {Rule::Evl4}, "Map1 and Map2 raise INVALID_OPERATION unless unit 0 is active.", [](Case& c) {
    for (const int dimensions : {1, 2}) c.check(fmt::format("map{}", dimensions), {activeTexture(1), misuse(Misuse::MapOnOtherUnit, dimensions - 1), checkError()});
  });
});

}  // namespace
}  // namespace texcoord::cases
