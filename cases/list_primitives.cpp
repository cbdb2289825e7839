// Lists whose primitives are unfinished, left open or of several types, which drivers merge and trim.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

Program primitiveOf(GLenum mode, int vertices) {
  return Program{begin(mode)} + forEach(upTo(vertices), [&](int i) { return Program{corner(mode, i)}; }) +
         Program{end()};
}

void checkCalled(Case& c, const std::string& label, const Program& body) {
  c.check(label, Program{newList(1)} + body + Program{endList(), preset(0)} +
                     kFeedback.around(c, {callList(1), callList(1)}));
}

const Cases kListPrimitives([](Suite& suite) {
  suite.add("Lists.IncompletePrimitive", {Rule::Vtx3, Rule::Dl4},
            "A primitive with too few vertices draws nothing, and takes nothing from the others.",
            [](Case& c) {
              checkCalled(c, "line", primitiveOf(GL_LINES, 1));
              checkCalled(c, "loop", primitiveOf(GL_LINE_LOOP, 0));
              checkCalled(c, "point-then-quad", primitiveOf(GL_POINTS, 1) + primitiveOf(GL_QUADS, 1));
            });

  suite.add("Lists.SeveralPrimitives", {Rule::Vtx3, Rule::Dl4},
            "Each primitive of a list keeps its type and its vertices.", [](Case& c) {
              checkCalled(c, "line-then-point", primitiveOf(GL_LINES, 2) + primitiveOf(GL_POINTS, 1));
              checkCalled(c, "point-then-triangle", primitiveOf(GL_POINTS, 1) + primitiveOf(GL_TRIANGLES, 3));
            });

  suite.add("Lists.LeftOpen", {Rule::Dl1, Rule::Dl4},
            "A list that ends within a primitive leaves nothing to the next list.", [](Case& c) {
              const Program open = {newList(2), begin(GL_LINES), vertex(5), endList()};
              c.check("next", open + kFeedback.around(c, Program{preset(0), newList(1, true)} +
                                                             primitiveOf(GL_POINTS, 1) + Program{endList()}));
            });

  suite.add("Lists.EndAfterLateWrite", {Rule::Err1, Rule::Err2},
            "A list's End ends its primitive, also when a set joined it after a vertex.", [](Case& c) {
              c.check("executed", {newList(1, true), begin(GL_POINTS), vertex(0), preset(0), end(),
                                   pause(Pause::Flush), endList(), checkError(), query(0)});
              c.check("before-draw",
                      {positions(), newList(1), begin(GL_POINTS), preset(0), vertex(0), preset(1), end(),
                       draw(GL_POINTS, 1), endList(), callList(1), begin(GL_POINTS), end(), checkError()});
            });
});

}  // namespace
}  // namespace texcoord::cases
