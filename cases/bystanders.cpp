// State and commands that have no say in the sets, though drivers handle them together.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

const Cases kBystanders([](Suite& suite) {
  suite.add("Bystanders.IncompletePrimitive", {Rule::Vtx3},
            "A write lasts although its primitive has too few vertices to be drawn.", [](Case& c) {
              for (const auto& [primitive, name] : primitives()) {
                const Program unfinished =
                    Program{begin(primitive)} + writeWatched(c, 0) + Program{corner(primitive, 0), end()};
                c.check(name, presetAll(c) + unfinished + queryAll(c));
              }
            });

  suite.add("Bystanders.ActiveUnitAndArrays", {Rule::Arr6},
            "The active unit plays no part in picking an array's set.", [](Case& c) {
              c.checkEachSet("", [&](int set) {
                return presetAll(c) +
                       Program{activeTexture((set + 1) % c.capabilities.sets),
                               array(set, Type::Float, 4, {1, 2, 3, 4}), arrayElement(1)} +
                       queryAll(c);
              });
            });

  suite.add("Bystanders.Images", {Rule::Set7}, "Bitmap and DrawPixels leave the sets alone.", [](Case& c) {
    for (const Command& image : {bitmap(), drawPixels()}) {
      c.check(image.mode == 0 ? "bitmap" : "pixels",
              Program{rasterPos()} + presetAll(c) + Program{image} + queryAll(c));
    }
  });
});

}  // namespace
}  // namespace texcoord::cases
