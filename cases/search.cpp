// A short search for failing orders of calls. `explore` goes on from here.
#include "harness/suite/explore.h"

#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

struct Theme {
  const char* name;
  const char* description;
  std::vector<Rule> rules;
  std::string_view letters;  // see harness/search/alphabet.h
  int longest;
};

void addSearch(Suite& suite, std::string_view name, std::vector<Rule> rules, std::string description,
               std::function<void(Case&)> body) {
  suite.cases.push_back({.name = fmt::format("Search.{}", name),
                         .rules = std::move(rules),
                         .description = std::move(description),
                         .body = std::move(body),
                         .openEnded = true});
}

const Cases kSequences([](Suite& suite) {
  // The whole alphabet is too wide to reach far, so parts of it go further.
  const Theme themes[] = {
      {"Everything", "the whole alphabet", {Rule::Set7, Rule::Vtx1}, kAlphabet, 3},
      {"Sizes", "sizes, queries and draws", {Rule::Set2, Rule::Arr1}, "4123aqfd", 4},
      {"Primitives", "sizes and sets within primitives", {Rule::Vtx2, Rule::Vtx3, Rule::Vtx4}, "42oPLve", 6},
      {"Lists", "lists and primitives", {Rule::Dl1, Rule::Dl2, Rule::Dl4}, "4PveCXlc", 7},
      {"Stack", "pushes and pops", {Rule::Att1, Rule::Att3}, "4aUNpr", 6}};
  for (const Theme& theme : themes) {
    addSearch(suite, theme.name, theme.rules,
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
});

const Cases kRandomPrograms([](Suite& suite) {
  addSearch(suite, "Random", {Rule::Set7, Rule::Get1, Rule::Dl2, Rule::Att1},
            "Seeded random programs over all commands, judged by queries.", [](Case& c) {
              checkRandomPrograms(c, 0, 400, {.sets = 2, .sizes = 4, .setUps = 4});
              checkRandomPrograms(c, 1, 400, {.sets = 3, .sizes = 2, .setUps = 2});
            });

  addSearch(suite, "RandomFeedback", {Rule::Vtx1, Rule::Vtx4, Rule::Dl4},
            "Seeded random programs that draw every kind of primitive in fixed function.",
            [](Case& c) { checkRandomPrograms(c, 2, 600, {watch(Observer::Feedback, 1)}); });

  addSearch(suite, "RandomShader", {Rule::Vtx1, Rule::Vtx4, Rule::Dl4, Rule::Sh1},
            "Seeded random programs that draw points, lines and triangles under a vertex shader.",
            [](Case& c) {
              const int sets = 1 | 1 << c.lastWatchedSet();
              for (const int variant : {kCapturePoints, kCaptureLines, kCaptureTriangles}) {
                checkRandomPrograms(c, 3 + variant, 300,
                                    {watch(Observer::TransformFeedback, sets, Stage::Glsl, variant)});
              }
            });

  addSearch(suite, "RandomNested", {Rule::Dl2, Rule::Dl4, Rule::Vtx4, Rule::Att1},
            "Seeded random programs that all have lists, or pushes, or loops of many primitives.",
            [](Case& c) {
              const Command lines = watch(Observer::TransformFeedback, 0b11, Stage::Glsl, kCaptureLines);
              checkRandomPrograms(c, 8, 500, {.watch = lines, .length = 8, .focus = Op::NewList});
              checkRandomPrograms(c, 9, 100, {.watch = lines, .length = 8, .focus = Op::Repeat});
              checkRandomPrograms(c, 10, 200, {.length = 10, .focus = Op::PushAttrib});
            });

  addSearch(suite, "RandomPixels", {Rule::Vtx1, Rule::Pix1, Rule::Sh2},
            "Seeded random programs whose coordinates are read from pixels.", [](Case& c) {
              checkRandomPrograms(c, 6, 200, {watch(Observer::Colours, 0b10)});
              checkRandomPrograms(c, 7, 200, {watch(Observer::Texels, 1 << c.units().back())});
            });
});

}  // namespace
}  // namespace texcoord::cases
