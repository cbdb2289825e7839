// GLSL, ARB programs and generic attributes.
#include "cases/phrases.h"
#include "harness/observe/lookups.h"

namespace texcoord::cases {
namespace {

Program twoPoints(const Case& c) { return pointAfterEach(c, {writeWatched(c, 0), writeWatched(c, 1)}); }

Program transformsEverywhere(const Case& c) {
  return forEach(c.watchedSets(),
                 [](int set) { return Program{textureMatrix(set, Matrix::Dense), texGen(set, 0b0101)}; });
}

Program lookups(const Case& c, int set) {
  return pointAfterEach(c, {{set4(set, {0.28, 0.53, 0.78, 2})}, {set4(set, {0.1, 0.35, 0.22, 0.5})}});
}

const Cases kShaders([](Suite& suite) {
  suite.add("Shaders.VertexInputs", {Rule::Sh1, Rule::Sh2, Rule::Xfb1},
            "gl_MultiTexCoord<i> is set i, untouched by texgen and the matrix.", [](Case& c) {
              const Program body = twoPoints(c) + Program{collect()};
              c.check("varyings", transformsEverywhere(c) +
                                      Program{watch(Observer::Fragments, c.watchedBits(), Stage::Glsl)} +
                                      body);
              c.check("built-in-outputs", transformsEverywhere(c) +
                                              Program{watch(Observer::TransformFeedback, c.watchedBits(),
                                                            Stage::Glsl, kCaptureBuiltIns)} +
                                              body);
              // A driver may pack the inputs that a shader uses.
              c.check("last-set-alone",
                      Program{watch(Observer::Feedback, 1 << c.lastWatchedSet(), Stage::Glsl)} + body);
            });

  suite.add("Shaders.SwitchStage", {Rule::Set7, Rule::Sh1},
            "Values written under one vertex stage are drawn by the next.", [](Case& c) {
              const Program point = {begin(GL_POINTS), vertex(0), end()};

              c.check("there-and-back", kFixed.around(c, twoPoints(c)) +
                                            kShader.around(c, point + writeWatched(c, 2)) +
                                            kFixed.around(c, point) + queryAll(c));
            });

  suite.add("Shaders.Lookups", {Rule::Sh5, Rule::Sh2},
            "texture2D does not divide; texture2DProj divides by q and ignores r.", [](Case& c) {
              const int set = c.lastWatchedSet();
              c.check("plain", textured(set, lookups(c, set), kLookupGlsl));
              c.check("projective", textured(set, lookups(c, set), kLookupGlslProjective, Stage::Glsl));
            });

  suite.add("Shaders.CaptureNeedsProgram", {Rule::Xfb2}, "Fixed-function coordinates cannot be captured.",
            [](Case& c) { c.check("begin", {misuse(Misuse::CaptureWithoutProgram), checkError()}); });

  suite.add("Programs.VertexInputs", {Rule::Arb1, Rule::Arb2}, "vertex.texcoord[n] is set n, untransformed.",
            [](Case& c) {
              const Program body = twoPoints(c) + Program{collect()};
              const Command all = watch(Observer::Fragments, (1 << c.units().size()) - 1, Stage::ArbProgram);
              if (c.capabilities.has(Feature::Gl20))
                return c.check("all", transformsEverywhere(c) + Program{all} + body);
              for (const int set : c.units()) {
                c.check(fmt::format("set{}", set),
                        transformsEverywhere(c) +
                            Program{watch(Observer::Feedback, 1 << set, Stage::ArbProgram)} + body);
              }
            });

  suite.add("Programs.FragmentInputs", {Rule::Arb3},
            "fragment.texcoord[n] is set n; TXP divides it by q and TEX does not.", [](Case& c) {
              for (const int set : c.watchedSets())
                c.check(fmt::format("txp-set{}", set),
                        presetAll(c) + textured(set, lookups(c, set), kLookupTxp));
              c.check("txp-2d", presetAll(c) + textured(1, lookups(c, 1), findLookup("TXP_2D")));
              c.check("tex", textured(1, lookups(c, 1), kLookupTex));
            });

  suite.add(
      "Aliasing.GenericAttributes", {Rule::Ali1, Rule::Ali4},
      "Generic attribute 8 + i and set i are separate.", [](Case& c) {
        if (c.capabilities.has(Feature::NvVertexProgram)) {
          return c.record(
              Rule::Ali4,
              "A set that held (1, 2, 3, 4), after its generic attribute is given (5, 6, 7, 8), holds",
              {set4(1, {1, 2, 3, 4}), setState(State::Generic, {5, 6, 7, 8}, 1), query(0), query(1)});
        }
        for (const int set : c.watchedSets()) {
          const Command generic = setState(State::Generic, {5, 6, 7, 8}, set);
          c.check(fmt::format("set{}", set), {preset(set), generic, query(set), sample(plainSetter(4), set),
                                              queryState(State::Generic, set)});
        }
        const Program generics = forEach(
            c.watchedSets(), [](int set) { return Program{setState(State::Generic, {5, 6, 7, 8}, set)}; });
        c.check("drawn", kFixed.around(c, pointAfterEach(c, {writeWatched(c, 0) + generics})));
      });

  suite.add("Aliasing.NvAttributes", {Rule::Ali3}, "NV attribute 8 + i is set i.", [](Case& c) {
    for (const int set : c.watchedSets()) {
      c.check(fmt::format("set{}", set),
              presetAll(c) +
                  Program{queryState(State::NvGeneric, set), setState(State::NvGeneric, {5, 6, 7, 8}, set)} +
                  queryAll(c));
    }
  });

  suite.add("Aliasing.ProgramBindsBoth", {Rule::Ali5},
            "A vertex program that binds a set and its generic alias fails to load.", [](Case& c) {
              for (const int set : c.units())
                c.check(fmt::format("set{}", set), {misuse(Misuse::AliasedProgramInputs, set), checkError()});
            });
});

}  // namespace
}  // namespace texcoord::cases
