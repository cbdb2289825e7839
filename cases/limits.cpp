// The limits, and the contexts that lack the family.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

const Cases kLimits([](Suite& suite) {
  suite.add("Limits.Sets", {Rule::Lim2, Rule::Lim3},
            "MAX_TEXTURE_COORDS is at least 2, and should be at least 8 from OpenGL 3.0.",
            [](Case& c) { c.check("query", {queryState(State::MaxTextureCoords)}); });

  suite.add("Limits.Units", {Rule::Lim1, Rule::Lim4, Rule::Ep7},
            "MAX_TEXTURE_UNITS is at least 2, and within the other limits.", [](Case& c) {
              c.check("query", {queryState(State::MaxTextureUnits)});
              c.note(Rule::Ep7, c.capabilities.resolvesAnyName
                                    ? "A made-up function name resolves to an address."
                                    : "A made-up function name resolves to null.");
            });

  suite.add("Limits.ShaderConstant", {Rule::Sh3}, "gl_MaxTextureCoords equals MAX_TEXTURE_COORDS.",
            [](Case& c) { c.check("compile", {queryState(State::ShaderMaxTextureCoords)}); });

  suite.add("Limits.ActiveTexture", {Rule::Err5, Rule::Err4},
            "ActiveTexture takes every unit up to its limit, and refuses the next.", [](Case& c) {
              c.check("last",
                      {activeTexture(std::max(c.capabilities.selectableUnits, c.capabilities.sets) - 1),
                       queryState(State::ActiveTexture)});
              if (c.capabilities.selectableUnits > c.capabilities.sets && c.capabilities.sets > 1)
                c.check("past-sets", {activeTexture(c.capabilities.sets), queryState(State::SelectedUnit)});
              c.check("beyond", presetAll(c) +
                                    Program{activeTexture(1), misuse(Misuse::ActiveTextureBeyondLimit),
                                            checkError(), queryState(State::ActiveTexture)} +
                                    queryAll(c));
            });

  suite.add("Limits.ClientActiveTexture", {Rule::Arr6, Rule::Err4},
            "ClientActiveTexture takes every set, and refuses the next.", [](Case& c) {
              c.checkEachSet("", [](int set) {
                return Program{clientActiveTexture(set), queryState(State::ClientActiveTexture)};
              });
              c.checkEachSet("array-", [&](int set) {
                return Phrase{presetAll(c), floatArray(set), arrayElement(3), queryAll(c)};
              });
              c.check("beyond", {clientActiveTexture(1), misuse(Misuse::ClientActiveTextureBeyondLimit),
                                 checkError(), queryState(State::ClientActiveTexture)});
            });

  suite.add(
      "Limits.ForwardCompatible", {Rule::Ep9},
      "A setter should raise INVALID_OPERATION in a forward-compatible context. The texts only imply it.",
      [](Case& c) {
        c.probe(
            "4f", Rule::Ep9,
            {newContext(Sharing::ForwardCompatible), useContext(1), preset(1), checkError(), useContext(0)});
      });
});

}  // namespace
}  // namespace texcoord::cases
