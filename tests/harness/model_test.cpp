// The reference model against values worked out from the specification, and programs as text.
#include <gtest/gtest.h>

#include "harness/compile/compiler.h"
#include "harness/program/commands.h"
#include "harness/program/program_text.h"
#include "harness/search/random_program.h"
#include "tests/harness/contexts.h"

namespace texcoord {
namespace {

using namespace commands;
using Floats = std::array<float, 4>;

const Capabilities& desktop() {
  static const Capabilities kDesktop = contextOf("4.6");
  return kDesktop;
}

ContextState stateAfter(const Program& program, const Capabilities& capabilities = desktop()) {
  Model model(capabilities);
  for (const Command& command : program) EXPECT_TRUE(admit(model, command)) << toText({command});
  return model.context();
}

Floats setOneAfter(const Program& program) { return stateAfter(program).current[1].value; }

TEST(Model, FillsInTheDefaults) {
  EXPECT_EQ(setOneAfter({}), (Floats{0, 0, 0, 1}));
  EXPECT_EQ(setOneAfter({set4(1, {1, 2, 3, 4}), set2(1, {5, 6, 7, 8})}), (Floats{5, 6, 0, 1}));
  EXPECT_EQ(setOneAfter({set4(0, {1, 2, 3, 4}), set4(2, {1, 2, 3, 4})}), (Floats{0, 0, 0, 1}));
}

TEST(Model, RunsAListOnlyWhenItShould) {
  const Program list = {set1(1, {5}), endList()};
  EXPECT_EQ(setOneAfter(Program{newList(1)} + list), (Floats{0, 0, 0, 1}));
  EXPECT_EQ(setOneAfter(Program{newList(1, true)} + list), (Floats{5, 0, 0, 1}));
  EXPECT_EQ(setOneAfter(Program{newList(1)} + list + Program{callList(1)}), (Floats{5, 0, 0, 1}));
}

TEST(Model, RestoresOnlyWithCurrentBit) {
  const Program pushes = {set1(1, {1}),          pushAttrib(), set1(1, {2}),
                          pushAttrib(Mask::Fog), set1(1, {3}), popAttrib()};
  EXPECT_EQ(setOneAfter(pushes)[0], 3);
  EXPECT_EQ(setOneAfter(pushes + Program{popAttrib()})[0], 1);
}

TEST(Model, TransformsTheRasterCopyButNotTheSet) {
  const Program start = {textureMatrix(1, Matrix::TranslateS), set2(1, {2, 3})};
  EXPECT_EQ(stateAfter(start + Program{rasterPos()}).raster[1].value, (Floats{3, 3, 0, 1}));
  EXPECT_EQ(stateAfter(start + Program{windowPos()}).raster[1].value, (Floats{2, 3, 0, 1}));
  EXPECT_EQ(setOneAfter(start + Program{rasterPos()}), (Floats{2, 3, 0, 1}));
}

TEST(Model, ClaimsNothingThatIsUndefined) {
  const Program drawn = {positions(), array(1, Type::Float, 4, {1, 2, 3, 4}), draw(GL_POINTS, 1)};
  EXPECT_TRUE(stateAfter(drawn).current[1].known());
  EXPECT_FALSE(stateAfter(drawn, contextOf("4.2")).current[1].known());
  EXPECT_TRUE(stateAfter({set1(1, {2000})}).current[1].known());
  EXPECT_FALSE(stateAfter({set1(1, {2000})}, contextOf("1.5")).current[1].known());
  EXPECT_FALSE(stateAfter({set1(1, {std::nan("")})}).current[1].known());
}

TEST(Model, RefusesIllegalPrograms) {
  for (const Program& program : std::vector<Program>{{vertex(0)},
                                                     {popAttrib()},
                                                     {callList(1)},
                                                     {begin(GL_POINTS)},
                                                     {begin(GL_POINTS), query(0), end()},
                                                     {newList(1), newList(2), endList(), endList()},
                                                     {set4(8, {})},
                                                     {draw(GL_POINTS, 1)}}) {
    EXPECT_FALSE(isLegal(program, desktop())) << toText(program);
  }
}

TEST(Encoding, MatchesTheFormats) {
  EXPECT_EQ(encode(Type::Half, 1), 0x3C00);
  EXPECT_EQ(encode(Type::Half, -2), 0xC000);
  EXPECT_EQ(encode(Type::Half, 65504), 0x7BFF);
  EXPECT_EQ(encode(Type::Half, 0x1p-24), 1);
  EXPECT_EQ(encode(Type::Fixed, -0.25), -0x4000);
  EXPECT_EQ(pack({-1, 511, -512, -2}), 0xA007FFFF);
}

TEST(ProgramText, ReadsWhatItWrites) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Program program = randomProgram(seed, 60, watch(Observer::Feedback, 1), desktop());
    EXPECT_GE(program.size(), 60);
    EXPECT_TRUE(isLegal(program, desktop())) << seed;
    EXPECT_TRUE(parseProgram(toText(program)) == program) << seed;
  }
}

TEST(ProgramText, IgnoresSpacingAndLetterCase) {
  EXPECT_TRUE(parseProgram("  SET,glmultitexcoord2f,Set=1,5,6\r\n\r\n\tpop ") ==
              (Program{set2(1, {5, 6}), popAttrib()}));
}

TEST(ProgramText, RefusesNonsense) {
  for (const char* text :
       {"sat", "set", "set,glMultiTexCoord5f", "vertex,1,2,3,4,5", "begin,mode=x", "begin,mode=99999999999"})
    EXPECT_THROW(parseProgram(text), std::invalid_argument) << text;
}

}  // namespace
}  // namespace texcoord
