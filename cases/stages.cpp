// Each vertex side passes the sets on to each main consumer.
#include "cases/phrases.h"
#include "harness/observe/watches.h"
#include "harness/program/command_table.h"

namespace texcoord::cases {
namespace {

constexpr int kGappedSets = 0b100100;

Program writeEach(const Case& c, const Command& watch, int salt) {
  return forEach(c.watchedSets(), [&](int set) {
    return Program{set4(set, coordinatesFor(watch, salt + set, (salt + set) % 2 == 0 ? 2 : 0.5))};
  });
}

// One primitive with a value for each vertex, then one from arrays that takes the current values.
Program drawTwice(const Case& c, const Command& watch) {
  const GLenum primitive = primitiveFor(watch);
  const int corners = dimensionOf(primitive);
  Program program = {begin(primitive)};
  for (const int corner : upTo(corners))
    program += writeEach(c, watch, corner) + Program{vertex(5 + 4 * corner)};
  return program + Program{end()} + writeEach(c, watch, 4) + Program{positions(), draw(primitive, corners)};
}

// Only some vertex sides apply these.
Program transforms(const Command& watch) {
  const int last = std::bit_width(static_cast<unsigned>(watch.set)) - 1;
  return {textureMatrix(last, Matrix::Dense), texGen(last, 0b0100)};
}

const Cases kStageCases([](Suite& suite) {
  for (const StageInfo& stage : std::span(kStages).subspan(1)) {
    suite.add(fmt::format("Stages.PassOn/{}", stage.name), {stage.rule, Rule::Stg8},
              fmt::format("Sets reach each kind of consumer {}.", stage.phrase), [&stage](Case& c) {
                for (const auto& [name, start, plain] :
                     allWatches(c.units().back(), kGappedSets & ((1 << c.units().size()) - 1))) {
                  if (&infoOf(start[field::stage]) != &stage) continue;
                  c.check(name.substr(name.find('/') + 1),
                          transforms(start) + Program{start} + drawTwice(c, start) + Program{collect()});
                }
              });
  }

  suite.add("Stages.MatrixBetweenDraws", {Rule::Stg1, Rule::Stg2},
            "A shader or a program sees a texture matrix that changes while it is bound.", [](Case& c) {
              const int set = c.units().back();
              for (const Stage stage : {Stage::GlslMatrix, Stage::ArbMatrix}) {
                Program program = {watch(Observer::Feedback, 1 << set, stage), sample(plainSetter(2), set)};
                for (const Matrix matrix : {Matrix::Identity, Matrix::Dense, Matrix::TranslateS})
                  program += {textureMatrix(set, matrix), activeTexture(0), begin(GL_POINTS),
                              vertex(static_cast<int>(matrix)), end()};
                c.check(std::string(infoOf(stage).name), program + Program{collect()});
              }
            });

  suite.add("Stages.GappedSets", {Rule::Stg4, Rule::Sh2},
            "A fragment shader that reads some of the sets gets those, whichever are skipped.", [](Case& c) {
              for (const int sets : {0b10000001, 0b01010010}) {
                const Command start = watch(Observer::Fragments, sets & c.watchedBits());
                c.check(fmt::format("sets{:08b}", sets),
                        Program{start} + drawTwice(c, start) + Program{collect()});
              }
            });

  suite.add(
      "Stages.FeedbackOfImages", {Rule::Fbk3},
      "Feedback gives an image the coordinates of the raster position, not the current ones.", [](Case& c) {
        for (const Image image : {Image::Bitmap, Image::DrawPixels, Image::CopyPixels}) {
          const Command command = bitmap().with(field::image, image);
          c.check(entryPointOf(command),
                  presetAll(c) + Program{set4(0, {2, 4, 6, 8}), rasterPos(), set4(0, {1, 3, 5, 7}),
                                         activeTexture(1), watch(Observer::Feedback, 1), command, collect()});
        }
      });
});

}  // namespace
}  // namespace texcoord::cases
