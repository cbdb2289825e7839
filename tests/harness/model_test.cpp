// The reference model against values worked out from the specification, and programs as text.
#include <gtest/gtest.h>

#include "harness/compile/compiler.h"
#include "harness/program/command_table.h"
#include "harness/program/phrase.h"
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

Floats rasterAfter(const Phrase& setUp, const Vec4& position = {0, 0, 0, 1}) {
  return stateAfter(Phrase{setUp, make(Op::RasterPos, 0, position)}).raster[1].value;
}

TEST(Model, MultipliesMatricesOnTheRight) {
  const Command translate = textureMatrix(1, Matrix::TranslateS, MatrixCall::Named);
  const Command scale = textureMatrix(1, Matrix::Scale, MatrixCall::Named);
  EXPECT_EQ(rasterAfter({translate, scale, set2(1, {4, 4})}), (Floats{3, 3, 0, 1}));
  EXPECT_EQ(rasterAfter({scale, translate, set2(1, {4, 4})}), (Floats{2.5, 3, 0, 1}));
  EXPECT_EQ(rasterAfter({translate, matrixPushed(1, scale), set2(1, {4, 4})}), (Floats{5, 4, 0, 1}));
}

TEST(Model, GeneratesFromTheNormal) {
  // From the eye, the vertex lies along x. This normal turns that direction into (0.5, -0.5, 0).
  const Phrase start = {set4(1, {5, 6, 7, 8}), setState(State::Normal, {0.5, 0.5, 0})};
  const Vec4 position = {0.5, 0, 0, 1};
  EXPECT_EQ(rasterAfter({start, texGen(1, 0b111, TexGenMode::NormalMap)}, position),
            (Floats{0.5, 0.5, 0, 8}));
  EXPECT_EQ(rasterAfter({start, texGen(1, 0b011, TexGenMode::ReflectionMap)}, position),
            (Floats{0.5, -0.5, 7, 8}));
  EXPECT_FLOAT_EQ(rasterAfter({start, texGen(1, 0b001, TexGenMode::SphereMap)}, position)[0],
                  0.5 / std::sqrt(6) + 0.5);
}

TEST(Model, UndoesTheModelviewOfAnEyePlane) {
  const Command planes = texGen(1, 0b1111, TexGenMode::EyeLinear);
  const Vec4 position = {0.5, -0.25, 0, 1};
  EXPECT_EQ(rasterAfter({modelview(), planes}, position), rasterAfter(planes, position));
  EXPECT_NE(rasterAfter({planes, modelview()}, position), rasterAfter(planes, position));
}

TEST(Model, PopsTexGenButNoMatrix) {
  const Phrase changes = {texGen(1, 0b1111), textureMatrix(1, Matrix::TranslateS)};
  EXPECT_EQ(rasterAfter(pushed(Mask::Texture, changes)), (Floats{1, 0, 0, 1}));
  EXPECT_EQ(rasterAfter(pushed(Mask::Fog, changes)), rasterAfter(changes));
}

TEST(Model, ClaimsNoProductPastTheRange) {
  const Program program = {textureMatrix(1, Matrix::Dense), set4(1, {200, 300, 400, 500}), rasterPos()};
  EXPECT_TRUE(stateAfter(program).raster[1].known());
  EXPECT_FALSE(stateAfter(program, contextOf("1.5")).raster[1].known());
}

TEST(Reset, LeavesNothingOfAnyProgram) {
  for (const Program& program : randomPrograms(7, 200, {.sets = 3, .setUps = 4}, desktop())) {
    const Program whole = withReset(program, desktop());
    const ContextState state = stateAfter(whole);
    // All that is left to undo is what every reset does.
    Model model(desktop());
    for (const Command& command : whole) model.apply(command, 0);
    model.markReset();
    Program rest;
    appendReset(model, rest);
    ASSERT_EQ(toText(rest), toText(withReset({}, desktop()))) << toText(program);
    for (const Coordinates& set : state.current)
      ASSERT_EQ(set.value, (Floats{0, 0, 0, 1})) << toText(program);
  }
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
    const Program program = randomPrograms(seed, 1, {watch(Observer::Feedback, 1), 60}, desktop()).front();
    EXPECT_GE(program.size(), 20);
    EXPECT_TRUE(isLegal(program, desktop())) << seed;
    EXPECT_TRUE(parseProgram(toText(program)) == program) << seed;
  }
}

TEST(ProgramText, KeepsEveryValueOfEveryField) {
  ASSERT_EQ(allOps().size(), static_cast<std::size_t>(Op::Count));
  for (const OpInfo& info : allOps()) {
    ASSERT_EQ(&infoOf(info.op), &info);
    for (const FieldInfo& field : info.fields) {
      for (const int value : field.values(desktop())) {
        const Command command = field.with(make(info.op), value);
        if (!field.appliesTo(command)) continue;
        const std::string text = toText({command});
        EXPECT_TRUE(parseProgram(text) == Program{command}) << text;
        EXPECT_TRUE(std::ranges::all_of(text, [](unsigned char c) {
          return std::isalnum(c) || std::strchr("_-+.,=", c);
        })) << text;
      }
    }
  }
}

TEST(ProgramText, ReadsReleasedPrograms) {
  EXPECT_TRUE(parseProgram("new-list,mode=1,n=2 begin,mode=2 end end-list draw,DrawElements,mode=4,n=3 "
                           "query,GetFloatv,set=1,mode=1 matrix,set=1,n=2 texgen,mode=1,n=5") ==
              (Phrase{executedList(2, primitive(GL_LINE_LOOP, {})), draw(GL_TRIANGLES, 3, DrawCall::Elements),
                      queryRaster(1), textureMatrix(1, Matrix::Dense), texGen(0, 5, TexGenMode::EyeLinear)}));
}

TEST(ProgramText, IgnoresSpacingAndLetterCase) {
  EXPECT_TRUE(parseProgram("  SET,glmultitexcoord2f,Set=1,5,6\r\n\r\n\tpop ") ==
              (Program{set2(1, {5, 6}), popAttrib()}));
}

TEST(ProgramText, RefusesNonsense) {
  for (const char* text :
       {"sat", "set", "set,glMultiTexCoord5f", "vertex,1,2,3,4,5", "begin,mode=x", "begin,primitive=CUBES",
        "end,list=1", "draw,DrawArrays,first=16", "begin,mode=99999999999"})
    EXPECT_THROW(parseProgram(text), std::invalid_argument) << text;
}

}  // namespace
}  // namespace texcoord
