// Evaluators.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

Phrase evaluated(int dimensions) {
  return {primitive(GL_POINTS, {evalCoord(dimensions, 0.25, 0.5), evalCoord(dimensions, 0.75, 0.75)}),
          evalMesh(dimensions)};
}

Program queryAllButFirst(const Case& c) {
  return forEach(c.sets(), [](int set) { return onlyIf(set != 0, query(set)); });
}

const Cases kEvaluators([](Suite& suite) {
  suite.add("Evaluators.Maps", {Rule::Evl1, Rule::Evl2},
            "The largest enabled texture map supplies set 0; the current values supply the rest.",
            [](Case& c) {
              for (const int dimensions : {1, 2}) {
                Program maps = {vertexMap(dimensions)};
                for (int size = 0; size <= 4; ++size) {
                  if (size > 0) maps.push_back(textureMap(dimensions, size));
                  c.check(fmt::format("map{}-size{}", dimensions, size),
                          {maps, presetAll(c), kFixed.around(c, evaluated(dimensions)), queryAllButFirst(c)});
                }
              }
            });

  addWatched(suite, "Evaluators.Grid", {Rule::Evl5, Rule::Evl1, Rule::Evl2},
             "EvalPoint, and EvalMesh in each mode, give their vertices what EvalCoord would.",
             [](Case& c, const Watcher& watcher) {
               for (const int size : {0, 3}) {
                 const auto check = [&](const char* name, int dimensions, const Phrase& body, GLenum mode) {
                   c.check(fmt::format("{}{}-size{}", name, dimensions, size),
                           {vertexMap(dimensions), textureMap(dimensions, size), presetAll(c),
                            watcher.around(c, body, mode), queryAllButFirst(c)});
                 };
                 for (const int dimensions : {1, 2}) {
                   check("point", dimensions,
                         primitive(GL_POINTS, {evalPoint(dimensions, 1, 0), evalPoint(dimensions, 0, 1)}),
                         GL_POINTS);
                   check("line", dimensions, evalMesh(dimensions, MeshMode::Line), GL_LINES);
                 }
                 check("fill", 2, evalMesh(2, MeshMode::Fill), GL_QUAD_STRIP);
               }
             });

  suite.add("Evaluators.InLists", {Rule::Evl1, Rule::Evl2, Rule::Dl4},
            "A list evaluates the maps, and takes the other sets, as they are when it runs.", [](Case& c) {
              for (const int dimensions : {1, 2}) {
                c.check(fmt::format("map{}", dimensions),
                        {list(1, evaluated(dimensions)),
                         list(2, {vertexMap(dimensions), textureMap(dimensions, 2)}), callList(2),
                         presetAll(c), kFixed.around(c, callList(1))});
              }
              const Phrase mapped = {vertexMap(1), primitive(GL_POINTS, evalCoord(1, 0.5, 0.5))};
              c.check("executed", kFeedback.around(c, {executedList(1, mapped), callList(1)}));
            });

  suite.add("Evaluators.RestartInList", {Rule::Evl5, Rule::Arr11},
            "A compiled primitive may restart after an evaluated vertex.", [](Case& c) {
              const Phrase points = primitive(GL_POINTS, {evalPoint(1, 0), restart(), evalPoint(1, 1)});
              c.check("points", {vertexMap(1), list(1, points), presetAll(c), kFixed.around(c, callList(1))});
            });

  suite.add("Evaluators.LeaveSetZero", {Rule::Evl3},
            "Evaluation leaves set 0 to the next ordinary vertex and to queries.", [](Case& c) {
              for (const int dimensions : {1, 2}) {
                for (const int size : {1, 4}) {
                  const Phrase start = {vertexMap(dimensions), textureMap(dimensions, size), preset(0)};
                  const Command evaluation = evalCoord(dimensions, 0.25, 0.5);
                  const std::string label = fmt::format("map{}-size{}", dimensions, size);
                  c.check(label, {start, evaluated(dimensions), query(0)});
                  c.check(label + "-written-inside",
                          {start, settle(), primitive(GL_POINTS, {sample(plainSetter(4), 0), evaluation}),
                           query(0)});
                  c.check(label + "-drawn",
                          {start, kFixed.around(c, primitive(GL_POINTS, {evaluation, vertex(0)}))});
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
