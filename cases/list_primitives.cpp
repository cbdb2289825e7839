// Lists whose primitives are unfinished, left open or of several types, which drivers merge and trim.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

void checkCalled(Case& c, const std::string& label, const Phrase& body) {
  c.check(label, {list(1, body), preset(0), kFeedback.around(c, {callList(1), callList(1)})});
}

const Cases kListPrimitives([](Suite& suite) {
  suite.add("Lists.IncompletePrimitive", {Rule::Vtx3, Rule::Dl4},
            "A primitive with too few vertices draws nothing, and takes nothing from the others.",
            [](Case& c) {
              checkCalled(c, "line", plainPrimitive(GL_LINES, 1));
              checkCalled(c, "loop", plainPrimitive(GL_LINE_LOOP, 0));
              checkCalled(c, "point-then-quad", plainPrimitive(GL_POINTS, 1) + plainPrimitive(GL_QUADS, 1));
            });

  suite.add("Lists.ManyIncompleteStrips", {Rule::Vtx3, Rule::Dl4},
            "A list may hold any number of strips that lack vertices.", [](Case& c) {
              const Program strips = forEach(
                  upTo(16), [](int i) { return primitive(GL_TRIANGLE_STRIP, {write(0, i), vertex(i)}); });
              c.check("strips", {list(1, strips), callList(1), query(0)});
            });

  suite.add("Lists.SeveralPrimitives", {Rule::Vtx3, Rule::Dl4},
            "Each primitive of a list keeps its type and its vertices.", [](Case& c) {
              checkCalled(c, "line-then-point", plainPrimitive(GL_LINES, 2) + plainPrimitive(GL_POINTS, 1));
              checkCalled(c, "point-then-triangle",
                          plainPrimitive(GL_POINTS, 1) + plainPrimitive(GL_TRIANGLES, 3));
            });

  suite.add("Lists.PointBetweenUnfinishedLines", {Rule::Vtx3, Rule::Dl2},
            "A point between two lines that lack a vertex is all that the list draws.", [](Case& c) {
              const Phrase body = {primitive(GL_LINES, {write(0, 0), vertex(0)}), point(1),
                                   pause(Pause::Flush), primitive(GL_LINES, {write(0, 1), vertex(2)})};
              c.check("feedback", kFeedback.around(c, {list(1, body), callList(1)}));
            });

  suite.add("Lists.LeftOpen", {Rule::Dl1, Rule::Dl4},
            "A list that ends within a primitive leaves nothing to the next list.", [](Case& c) {
              c.check("next", {list(2, {begin(GL_LINES), vertex(5)}),
                               kFeedback.around(c, {preset(0), executedList(1, point(0))})});
            });

  suite.add("Lists.EndAfterLateWrite", {Rule::Err1, Rule::Err2},
            "A list's End ends its primitive, also when a set joined it after a vertex.", [](Case& c) {
              const Phrase late = primitive(GL_POINTS, {vertex(0), preset(0)});
              c.check("executed", {executedList(1, {late, pause(Pause::Flush)}), checkError(), query(0)});
              const Phrase joined = primitive(GL_POINTS, {preset(0), vertex(0), preset(1)});
              c.check("before-draw", {positions(), list(1, {joined, draw(GL_POINTS, 1)}), callList(1),
                                      primitive(GL_POINTS, {}), checkError()});
            });
});

}  // namespace
}  // namespace texcoord::cases
