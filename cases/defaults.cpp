// Initial values, and the components that a short form leaves out.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

const Cases kDefaults([](Suite& suite) {
  suite.add("Initial.Current", {Rule::Set1}, "Every set of a new context holds (0, 0, 0, 1).", [](Case& c) {
    c.check("all", forEach(c.sets(), [](int set) { return Program{expect(set, {0, 0, 0, 1})}; }));
  });

  suite.add(
      "Initial.Raster", {Rule::Ras1}, "Every raster copy of a new context holds (0, 0, 0, 1).", [](Case& c) {
        c.check("all", forEach(c.sets(), [](int set) { return Program{expectRaster(set, {0, 0, 0, 1})}; }));
      });

  suite.add("Initial.Drawn", {Rule::Set1, Rule::Arr1},
            "A vertex carries (0, 0, 0, 1) in sets that were never written.",
            [](Case& c) { c.check("all", kFixed.around(c, pointAfterEach(c, {{}}))); });

  suite.add("Defaults.ReplaceEarlierComponents", {Rule::Set2},
            "A shorter form overwrites what it leaves out.", shortSetters, [](Case& c, const Setter& setter) {
              c.checkEachSet("", [&](int set) {
                const Vec4 stored[] = {{5, 0, 0, 1}, {5, 6, 0, 1}, {5, 6, 7, 1}};
                return Program{preset(set), call(setter, set, {5, 6, 7, -2}),
                               expect(set, stored[setter.size - 1])};
              });
              c.checkEachSet("settled", [&](int set) {
                return Program{preset(set), settle(), sample(setter, set), query(set)};
              });
            });

  suite.add("Defaults.EachPairOfSizes", {Rule::Set2}, "Any size may follow any other.", [](Case& c) {
    for (const int first : {1, 2, 3, 4}) {
      for (const int second : {1, 2, 3, 4}) {
        c.checkEachSet(fmt::format("{}-then-{}", first, second), [&](int set) {
          return Program{sample(plainSetter(first), set), sample(plainSetter(second), set, 1), query(set)};
        });
      }
    }
  });

  suite.add("Defaults.AlternatingSizes", {Rule::Set2},
            "A shorter form overwrites what it leaves out each time, not only the first.", [](Case& c) {
              c.checkEachSet("", [](int set) {
                return Program{set4(set, {1, 2, 3, 4}), set1(set, {5}), set4(set, {7, 8, 9, 10}),
                               set1(set, {5}), expect(set, {5, 0, 0, 1})};
              });
            });

  suite.add("Vector.ReadsItsElementsAtOnce", {Rule::Set3, Rule::Set4, Rule::Dl3},
            "The array ends at a page that faults, and is overwritten as soon as the call returns.",
            vectorSetters, [](Case& c, const Setter& setter) {
              const auto guarded = [&](int set) {
                Command command = sample(setter, set);
                command = command.with(field::guarded, true);
                return command;
              };
              c.checkEachSet("", [&](int set) { return Program{guarded(set), query(set)}; });
              c.checkEachSet("inside", [&](int set) {
                return Program{begin(GL_POINTS), guarded(set), end(), query(set)};
              });
              c.checkEachSet("list", [&](int set) {
                return Program{newList(1), guarded(set), endList(), callList(1), query(set)};
              });
            });
});

}  // namespace
}  // namespace texcoord::cases
