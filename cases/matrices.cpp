// The commands that change a texture matrix, and the set that each one reaches.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

// Three readings, since drivers transform the raster position apart from vertices, and ES has none.
void checkTransformed(Case& c, const std::string& label, const Phrase& setUp, int size = 4) {
  const Program values = writeWatched(c, 0, plainSetter(size));
  c.check(label + "-raster", {setUp, values, rasterPos(), queryAllRaster(c)});
  c.check(label, {setUp, kFixed.around(c, pointAfterEach(c, {values}))});
}

// Gives every set a matrix, so that one shader serves the whole case.
Program translateAll(const Case& c) {
  return forEach(c.watchedSets(), [](int set) { return Phrase{textureMatrix(set, Matrix::TranslateS)}; });
}

const Cases kMatrices([](Suite& suite) {
  suite.add("Matrices.Commands", {Rule::Mat1, Rule::Pix2},
            "Each matrix command loads its set's matrix, or multiplies it on the right.", [](Case& c) {
              const auto check = [&](const char* label, Matrix matrix, MatrixCall call) {
                const int set = c.units().back();
                checkTransformed(
                    c, label,
                    {translateAll(c), textureMatrix(set, Matrix::Dense), textureMatrix(set, matrix, call)});
              };
              check("identity", Matrix::Identity, MatrixCall::Load);
              check("load-doubles", Matrix::Translate, MatrixCall::LoadDoubles);
              check("load-fixed", Matrix::Translate, MatrixCall::LoadFixed);
              check("load-transpose", Matrix::Translate, MatrixCall::LoadTranspose);
              check("multiply", Matrix::Translate, MatrixCall::Multiply);
              check("multiply-transpose", Matrix::Translate, MatrixCall::MultiplyTranspose);
              check("translate", Matrix::Translate, MatrixCall::Named);
              check("scale", Matrix::Scale, MatrixCall::Named);
              check("rotate", Matrix::RotateAboutDiagonal, MatrixCall::Named);
              check("frustum", Matrix::Frustum, MatrixCall::Named);
            });

  suite.add("Matrices.Classes", {Rule::Pix2, Rule::Set2},
            "Each class of matrix multiplies all four components, the defaults of a short form included.",
            [](Case& c) {
              for (const Matrix matrix :
                   {Matrix::TranslateS, Matrix::Translate, Matrix::Scale, Matrix::RotateAboutR,
                    Matrix::RotateAboutDiagonal, Matrix::Frustum, Matrix::Dense}) {
                const MatrixCall call = matrix == Matrix::Dense ? MatrixCall::Load : MatrixCall::Named;
                const Program matrices = forEach(
                    c.watchedSets(), [&](int set) { return Phrase{textureMatrix(set, matrix, call)}; });
                for (const int size : {4, 3, 2, 1})
                  checkTransformed(c, fmt::format("matrix{}-size{}", static_cast<int>(matrix), size),
                                   matrices, size);
              }
            });

  suite.add(
      "Matrices.UnitAfterMode", {Rule::Mat1},
      "In TEXTURE mode, a matrix command follows ActiveTexture, and never ClientActiveTexture.", [](Case& c) {
        const int last = c.units().back();
        for (const auto& [from, to] : {std::pair{0, last}, {last, 0}}) {
          const Command change = textureMatrix(to, Matrix::Dense, MatrixCall::Multiply);
          checkTransformed(c, fmt::format("active{}", to == 0 ? "-down" : "-up"),
                           {translateAll(c), activeTexture(from), matrixMode(true), change});
          checkTransformed(
              c, fmt::format("client{}", to == 0 ? "-down" : "-up"),
              {translateAll(c), activeTexture(to), matrixMode(true), clientActiveTexture(from), change});
        }
        checkTransformed(
            c, "translate",
            {activeTexture(0), matrixMode(true), textureMatrix(last, Matrix::Translate, MatrixCall::Named)});
      });

  suite.add("Matrices.Stacks", {Rule::Mat2}, "Each set pushes and pops its own matrix.", [](Case& c) {
    const int last = c.units().back();
    const Command dense = textureMatrix(last, Matrix::Dense);
    checkTransformed(
        c, "pushed",
        {translateAll(c), pushMatrix(last), textureMatrix(last, Matrix::Scale, MatrixCall::Named)});
    checkTransformed(c, "popped", {translateAll(c), matrixPushed(last, dense)});
    checkTransformed(c, "popped-from-identity",
                     {translateAll(c), dense, matrixPushed(last, textureMatrix(last, Matrix::Identity))});
    checkTransformed(c, "popped-to-identity", matrixPushed(last, dense));
    if (last > 0) {
      checkTransformed(
          c, "interleaved",
          {translateAll(c), dense, pushMatrix(last), pushMatrix(0), textureMatrix(0, Matrix::Scale),
           textureMatrix(last, Matrix::Scale), popMatrix(last)});
    }
    const Phrase point = pointAfterEach(c, {writeWatched(c, 0)});
    c.check("between-draws",
            {translateAll(c), kFixed.around(c, {matrixPushed(last, {dense, point}), point})});
  });

  suite.add(
      "Matrices.DirectStateAccess", {Rule::Mat3},
      "The direct forms reach the set that they name, and leave the selectors.", [](Case& c) {
        const int set = c.lastWatchedSet();
        const Phrase selectors = {queryState(State::ActiveTexture), queryState(State::MatrixMode)};
        const Phrase start = {translateAll(c), activeTexture(0)};
        const Command load = textureMatrix(set, Matrix::Dense, MatrixCall::DirectLoad);
        checkTransformed(c, "load", {start, load, selectors});
        checkTransformed(c, "multiply",
                         {start, textureMatrix(set, Matrix::Dense, MatrixCall::DirectMultiply), selectors});
        checkTransformed(c, "stack",
                         {start, pushMatrix(set).with(field::direct, true), load,
                          popMatrix(set).with(field::direct, true), selectors});
        checkTransformed(c, "texgen",
                         {start, texGen(set, 0b0101).with(field::texGenCall, TexGenCall::Direct), selectors});
      });

  suite.add(
      "Matrices.InLists", {Rule::Dl6}, "A list changes a matrix when it runs, and not before.", [](Case& c) {
        const int set = c.units().back();
        const Command change = textureMatrix(set, Matrix::Dense, MatrixCall::Multiply);
        checkTransformed(c, "compiled", {translateAll(c), list(1, change)});
        checkTransformed(c, "called", {translateAll(c), activeTexture(0), list(1, change), callList(1)});
        checkTransformed(c, "executed", {translateAll(c), executedList(1, change)});
        checkTransformed(
            c, "direct",
            {translateAll(c), list(1, change.with(field::matrixCall, MatrixCall::DirectLoad)), callList(1)});
        c.check("between-points", {translateAll(c), list(1, {writeWatched(c, 0), point(0), change, point(1)}),
                                   kFixed.around(c, callList(1))});
      });

  suite.add(
      "Matrices.StackAfterPops", {Rule::Att4, Rule::Mat2},
      "After two pops in a row, PopMatrix takes the stack of the unit that they restored.", [](Case& c) {
        c.check("unit", {pushed(Mask::Texture, pushed({pushMatrix(0), activeTexture(1)})), popMatrix(0)});
      });

  suite.add("Matrices.NotAttributes", {Rule::Att4},
            "A pop leaves the matrices, but restores the unit and the mode that pick one.", [](Case& c) {
              const int set = c.units().back();
              const Command dense = textureMatrix(set, Matrix::Dense);
              checkTransformed(c, "kept", {translateAll(c), pushed(Mask::AllButCurrent, dense)});
              checkTransformed(c, "unit",
                               {translateAll(c), activeTexture(set), matrixMode(true),
                                pushed(Mask::Texture, activeTexture(0)), dense});
              checkTransformed(c, "mode",
                               {translateAll(c), activeTexture(set), matrixMode(true),
                                pushed(Mask::Transform, matrixMode(false)), dense});
            });
});

}  // namespace
}  // namespace texcoord::cases
