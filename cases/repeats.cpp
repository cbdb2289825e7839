// Calls that only look like the one before, which a driver's filter for redundant calls must let through.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

const Cases kRepeats([](Suite& suite) {
  suite.add("Repeats.SameLeadingValues", {Rule::Set2},
            "A shorter form sets the defaults even where its own values are already there.", [](Case& c) {
              for (const Setter* setter : settersOf(c, shortSetters)) {
                const int set = setter->index() % c.capabilities.sets;
                const Command shorter = sample(*setter, set);
                c.check(std::string(setter->shortName()), {set4(set, shorter.values), shorter, query(set)});
              }
              c.require(Feature::Desktop);
            });

  suite.add("Repeats.SameArray", {Rule::Set4}, "The same array is read again at each call.", [](Case& c) {
    for (const Setter* setter : settersOf(c, vectorSetters)) {
      Program program;
      for (const int salt : {0, 1}) {
        program.push_back(sample(*setter, 1, salt).with(field::guarded, true));
      }
      c.check(std::string(setter->shortName()), program + Program{query(1)});
    }
    c.require(Feature::Desktop);
  });

  suite.add(
      "Repeats.SameWord", {Rule::Pck2, Rule::Pck3}, "The same word means other values under the other type.",
      [](Case& c) {
        for (const Setter* setter : settersOf(c, packedSetters)) {
          const Command asSigned = call(*setter, 1, {-1, 511, -512, -2});
          const Command asUnsigned = call(*setter, 1, {1023, 511, 512, 2}).with(field::isUnsigned, true);
          c.check(std::string(setter->shortName()), {asSigned, asUnsigned, query(1), asSigned, query(1)});
        }
        c.require(Feature::Packed);
      });
});

}  // namespace
}  // namespace texcoord::cases
