// A short search for failing orders of calls. `explore` goes on from here.
#include "harness/suite/explore.h"

#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

struct Theme {
  const char* name;
  const char* description;
  std::vector<Rule> rules;
  const char* letters;  // see harness/search/alphabet.h
  int longest;
};

const Cases kSearch([](Suite& suite) {
  // The whole alphabet is too wide to reach far, so parts of it go further.
  const Theme themes[] = {
      {"Everything", "the whole alphabet", {Rule::Set7, Rule::Vtx1}, kAlphabet.data(), 3},
      {"Sizes", "sizes, queries and draws", {Rule::Set2, Rule::Arr1}, "4123aqfd", 4},
      {"Primitives", "sizes and sets within primitives", {Rule::Vtx2, Rule::Vtx3, Rule::Vtx4}, "42oPLve", 6},
      {"Lists", "lists and primitives", {Rule::Dl1, Rule::Dl2, Rule::Dl4}, "4PveCXlc", 7},
      {"Stack", "pushes and pops", {Rule::Att1, Rule::Att3}, "4aUNpr", 6}};
  for (const Theme& theme : themes) {
    suite.add(fmt::format("Search.{}", theme.name), theme.rules,
              fmt::format(
                  "Every legal sequence of up to {} commands over {}, in fixed function and under a shader.",
                  theme.longest, theme.description),
              [theme](Case& c) {
                for (const char* view : {c.capabilities.has(Feature::Es) ? "Texels" : "Feedback", "Shader"}) {
                  for (int length = 1; length <= theme.longest; ++length)
                    c.search(*findView(view), theme.letters, length);
                }
              });
  }

  suite.add("Search.Random", {Rule::Set7, Rule::Vtx4},
            "Seeded random programs over all setters, sets and paths.",
            [](Case& c) { checkRandomPrograms(c, 0, 6, 60); });
  for (CaseDefinition& definition : suite.cases)
    definition.openEnded |= definition.name.starts_with("Search.");
});

}  // namespace
}  // namespace texcoord::cases
