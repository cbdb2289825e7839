// Which set a call reaches, and that it reaches nothing else.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

const std::vector<State> kAttributes = {State::Colour,   State::Normal,      State::SecondaryColour,
                                        State::FogCoord, State::ColourIndex, State::EdgeFlag};

// Calls between a write and a reading of some attributes, and of the selectors.
Program amid(const std::vector<State>& attributes, const Program& calls) {
  // Sets the matrix mode too: its initial value is not this suite's business.
  Program before = {textureMatrix(0, Matrix::Identity)};
  Program after = {queryState(State::ActiveTexture), queryState(State::ClientActiveTexture),
                   queryState(State::MatrixMode)};
  for (const State state : attributes) {
    before.push_back(setState(state, {1, 0, 1, 0}));
    after.push_back(queryState(state));
  }
  return before + calls + after;
}

// The setters take turns among the targets.
void probeTargets(Case& c, const std::vector<GLenum>& targets) {
  for (const Setter* setter : settersOf(c)) {
    const Command bad = badTarget(*setter, targets[setter->index() / 2 % targets.size()]);
    c.probe(std::string(setter->shortName()), Rule::Tgt5,
            amid({State::Colour, State::Normal}, presetAll(c) + Program{bad, checkError()}) + queryAll(c));
  }
}

const Cases kTargets([](Suite& suite) {
  suite.add("Targets.OwnSetOnly", {Rule::Tgt1, Rule::Tgt2, Rule::Tgt3, Rule::Get1, Rule::Ras1},
            "TEXTURE0 + i writes set i and nothing else, whichever units are active.", everySetter,
            [](Case& c, const Setter& setter) {
              const int sets = c.capabilities.sets;
              c.checkEachSet("", [&](int set) {
                const Program selectors = {activeTexture((set + 1) % sets),
                                           clientActiveTexture((set + sets - 1) % sets)};
                return amid({}, presetAll(c) + selectors + Program{sample(setter, set)}) + queryAll(c);
              });
              c.checkEachSet("selected", [&](int set) {
                return Program{activeTexture(set), clientActiveTexture(set), sample(setter, set), query(set)};
              });
              c.checkEachSet("beyond", [&](int set) {
                return Program{activeTexture(sets), sample(setter, set), query(set)};
              });
              c.check("raster", forEach(c.sets(), [&](int set) { return Program{sample(setter, set)}; }) +
                                    queryAllRaster(c));
            });

  suite.add("Targets.TexCoordIsSetZero", {Rule::Tgt4},
            "Each glTexCoord form writes set 0, whichever unit is active.", [](Case& c) {
              const int last = c.capabilities.sets - 1;
              for (const Setter* setter : settersOf(c, [](const Setter& each) { return !each.hasTarget; })) {
                const std::string name(setter->shortName());
                const auto check = [&](const char* kind, const Phrase& calls) {
                  c.check(name + kind,
                          {presetAll(c), activeTexture(last), clientActiveTexture(last), calls, queryAll(c)});
                };
                check("", sample(*setter, 0));
                check("-inside", primitive(GL_POINTS, sample(*setter, 0)));
                check("-list", {list(1, sample(*setter, 0)), callList(1)});
                // Each spelling must notice what the other has done.
                const Command multi = sample(plainSetter(setter->size), 0, 1);
                c.check(name + "-mixed",
                        {multi, sample(*setter, 0), multi, query(0), sample(*setter, 0), query(0)});
              }
              c.require(Feature::Desktop);
            });

  for (const State state : kAttributes) {
    suite.add(fmt::format("Targets.LeavesAttribute/{}", choiceOf(queryState(state))), {Rule::Tgt2},
              "No setter, on any set, changes this current attribute.", [state](Case& c) {
                for (const Setter* setter : settersOf(c)) {
                  const Program all =
                      forEach(c.sets(), [&](int set) { return Program{sample(*setter, set)}; });
                  const std::string name(setter->shortName());
                  c.check(name, amid({state}, all));
                  c.check(name + "-inside", amid({state}, primitive(GL_POINTS, all)));
                }
              });
  }

  suite.add(
      "Targets.OtherAttributesLeaveSets", {Rule::Tgt2, Rule::Set6, Rule::Set7},
      "The sets outlast changes to other state.", [](Case& c) {
        for (const State state : kAttributes)
          c.check(std::string(choiceOf(queryState(state))),
                  presetAll(c) + Program{setState(state, {1, 0, 1, 0})} + queryAll(c));
        for (const Pause kind : {Pause::Flush, Pause::Finish, Pause::PushPopMatrix, Pause::FlatShading}) {
          c.check(std::string(choiceOf(pause(kind))), presetAll(c) + Program{pause(kind)} + queryAll(c));
        }
        c.checkEachSet("matrix", [&](int set) {
          return Program{textureMatrix(set, Matrix::Dense), preset(set), query(set)};
        });
        c.checkEachSet("texgen",
                       [&](int set) { return Program{texGen(set, 0b1111), preset(set), query(set)}; });
      });

  const auto addProbe = [&](const char* name, const char* what,
                            std::vector<GLenum> (*targets)(const Capabilities&)) {
    suite.add(fmt::format("InvalidTarget.{}", name), {Rule::Tgt5},
              fmt::format("Undefined, so only classified: {}. It warns if other state changes, or the "
                          "process ends or hangs.",
                          what),
              [targets](Case& c) { probeTargets(c, targets(c.capabilities)); });
  };
  addProbe("OnePastLimit", "TEXTURE0 + N", [](const Capabilities& each) {
    return std::vector<GLenum>{GLenum(GL_TEXTURE0 + each.reportedSets)};
  });
  addProbe("BelowTexture0", "TEXTURE0 - 1",
           [](const Capabilities&) { return std::vector<GLenum>{GL_TEXTURE0 - 1}; });
  addProbe("BareIndex", "0 and 1", [](const Capabilities&) { return std::vector<GLenum>{0, 1}; });
  addProbe("UnrelatedEnum", "TEXTURE_2D and ACTIVE_TEXTURE",
           [](const Capabilities&) { return std::vector<GLenum>{GL_TEXTURE_2D, GL_ACTIVE_TEXTURE}; });
  addProbe("LargestValue", "0xFFFFFFFF", [](const Capabilities&) { return std::vector<GLenum>{0xFFFFFFFF}; });
});

}  // namespace
}  // namespace texcoord::cases
