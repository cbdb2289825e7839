// The error flag.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

const Cases kErrors([](Suite& suite) {
  suite.add("Errors.PendingErrorStays", {Rule::Err1}, "A valid call leaves a recorded error in place.",
            [](Case& c) {
              for (const Setter* setter : settersOf(c)) {
                const int set = setter->index() % c.capabilities.sets;
                c.check(std::string(setter->shortName()),
                        {misuse(Misuse::UnknownCapability), sample(*setter, set), checkError(), query(set),
                         checkError()});
              }
            });

  suite.add("Errors.GetInsideBegin", {Rule::Err3, Rule::Err4},
            "Between Begin and End a query is an error, and writes nothing.", [](Case& c) {
              c.check("get", {preset(0), begin(GL_POINTS), misuse(Misuse::GetInsideBegin), end(),
                              checkError(), query(0)});
            });

  suite.add("Errors.ActiveTextureInsideBegin", {Rule::Err3, Rule::Err4},
            "Between Begin and End ActiveTexture is an error, and selects nothing.", [](Case& c) {
              c.check("select", presetAll(c) +
                                    Program{begin(GL_POINTS), misuse(Misuse::ActiveTextureInsideBegin), end(),
                                            checkError(), queryState(State::ActiveTexture)} +
                                    queryAll(c));
            });

  suite.add("Packed.BadType", {Rule::Pck6, Rule::Err4},
            "Any other type raises INVALID_ENUM and changes nothing.", packedSetters,
            [](Case& c, const Setter& setter) {
              const int set = c.capabilities.sets - 1;
              for (const GLenum type : {0, GL_FLOAT, GL_INT, GL_UNSIGNED_INT, GL_UNSIGNED_INT_10_10_10_2,
                                        GL_UNSIGNED_INT_5_9_9_9_REV, 0x10000 + GL_INT_2_10_10_10_REV,
                                        0x10000 + GL_UNSIGNED_INT_2_10_10_10_REV}) {
                const Command bad = badType(setter, set, type);
                c.check(fmt::format("{:X}", type), {preset(set), bad, checkError(), query(set)});
                c.check(fmt::format("{:X}-inside", type),
                        {preset(set), begin(GL_POINTS), bad, end(), checkError(), query(set)});
              }
            });

  suite.add(
      "Packed.FloatType", {Rule::Pck7}, "UNSIGNED_INT_10F_11F_11F_REV is for generic attributes only.",
      [](Case& c) {
        for (const Setter* setter : settersOf(c, packedSetters)) {
          c.check(std::string(setter->shortName()),
                  {preset(1), badType(*setter, 1, GL_UNSIGNED_INT_10F_11F_11F_REV), checkError(), query(1)});
        }
        c.require(Feature::Packed);
      });

  suite.add("Packed.Fields", {Rule::Pck1, Rule::Pck2, Rule::Pck3, Rule::Pck4, Rule::Pck5},
            "Each bit of the word reaches its own component, or none.", packedSetters,
            [](Case& c, const Setter& setter) {
              for (const bool isUnsigned : {false, true}) {
                c.check(!isUnsigned ? "signed" : "unsigned", forEach(upTo(32), [&](int bit) {
                  const bool isSign = !isUnsigned && (bit % 10 == 9 || bit == 31);
                  Vec4 values = {};
                  values[bit / 10] = (isSign ? -1 : 1) * (1 << bit % 10);
                  return Program{call(setter, 1, values, isUnsigned), query(1)};
                }));
              }
            });
});

}  // namespace
}  // namespace texcoord::cases
