// Vertices that a driver holds back must come out whole and in order, whatever follows them.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

// Past the buffers that drivers keep for immediate mode and for lists.
constexpr int kManyTriangles = 12'000;

// The layout grows after the first triangle.
Phrase growingStrip() {
  const Phrase triangle = {write(0, 1), vertex(2), write(1), vertex(0), write(0, 2), vertex(1)};
  return primitive(GL_TRIANGLE_STRIP,
                   {vertex(3), vertex(0), vertex(1), repeated(kManyTriangles, triangle), vertex(2)});
}

const Cases kBatching([](Suite& suite) {
  suite.add(
      "Lists.DrawInOrder", {Rule::Dl2, Rule::Dl4},
      "What a list draws after a primitive comes after it, and carries what that primitive wrote.",
      [](Case& c) {
        const std::pair<const char*, Phrase> draws[] = {
            {"curve", evalMesh(1)},
            {"surface", evalMesh(2)},
            {"curve-point", primitive(GL_POINTS, evalPoint(1, 0))},
            {"surface-point", primitive(GL_POINTS, evalPoint(2, 0))},
            {"array", draw(GL_POINTS, 2)},
            {"call", callList(2)}};
        for (const auto& [label, next] : draws) {
          const Phrase setUp = {vertexMap(1), vertexMap(2), positions(), list(2, point(1))};
          const Phrase body = {primitive(GL_POINTS, {write(0), vertex(0)}), next};
          c.check(label, {setUp, list(1, body), kFeedback.around(c, callList(1))});
          c.check(fmt::format("{}-executed", label), {setUp, kFeedback.around(c, executedList(1, body))});
        }
        c.check("grown",
                {positions(), list(1, primitive(GL_POINTS, {write(0), vertex(0)})),
                 kShader.around(c, {set2(0, {5, 6}), draw(GL_POINTS, 1), callList(1), draw(GL_POINTS, 1)})});
      });

  suite.add("Lists.LateWriteAfterSetter", {Rule::Dl2, Rule::Vtx2},
            "A vertex before a write carries what the list wrote, itself or through another list.",
            [](Case& c) {
              const Phrase late =
                  primitiveAfterEach(GL_LINE_STRIP, 4, [](int i) { return onlyIf(i == 3, write(0, 2)); });
              const std::pair<const char*, Command> writes[] = {
                  {"setter", write(0, 1)}, {"call", callList(2)}, {"calls", callLists(2)}};
              for (const auto& [label, second] : writes) {
                c.check(label, {list(2, write(0, 1)), list(1, {write(0, 0), second, late}),
                                kFeedback.around(c, callList(1), GL_LINE_STRIP)});
              }
            });

  suite.add("Lists.LateWriteAfterPrimitive", {Rule::Dl2, Rule::Vtx2},
            "A vertex before a write carries what the list's previous primitive left.", [](Case& c) {
              for (const auto& [mode, name] : {Primitive{GL_LINES, "lines"}, {GL_LINE_STRIP, "strip"}}) {
                const Phrase late =
                    primitiveAfterEach(mode, 4, [](int i) { return onlyIf(i == 3, write(0, 2)); });
                const Phrase body = {write(0, 0), primitive(GL_LINES, {write(0, 1), vertex(4), vertex(5)}),
                                     pause(Pause::PushPopMatrix), late};
                c.check(name, {list(1, body), kFeedback.around(c, callList(1), mode)});
              }
            });

  suite.add("Vertices.LongAndGrowing", {Rule::Vtx2, Rule::Vtx4, Rule::Dl4},
            "Sets may join a strip that then overflows the driver's buffers.", [](Case& c) {
              c.check("immediate", kFeedback.around(c, growingStrip(), GL_TRIANGLE_STRIP));
              const Phrase strip =
                  primitive(GL_TRIANGLE_STRIP,
                            repeated(kManyTriangles * 2, {write(0), vertex(0), vertex(1), vertex(2)}));
              c.check("list", {list(1, strip), kFeedback.around(c, callList(1), GL_TRIANGLE_STRIP)});
            });
});

}  // namespace
}  // namespace texcoord::cases
