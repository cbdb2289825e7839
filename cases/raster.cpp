// The raster position and what is drawn from it.
#include "cases/phrases.h"
#include "harness/program/command_table.h"

namespace texcoord::cases {
namespace {

// Small enough to stay within the range of any context after a matrix.
Program writeAll(const Case& c) {
  return forEach(c.sets(), [](int set) { return Phrase{write(set)}; });
}

const Cases kRaster([](Suite& suite) {
  suite.add("Raster.EverySetter", {Rule::Ras1, Rule::Ras2, Rule::Ras3},
            "RasterPos and WindowPos copy every set, which later setters do not reach.", [](Case& c) {
              for (const Setter* setter : settersOf(c)) {
                const Phrase all = {presetAll(c),
                                    forEach(c.sets(), [&](int set) { return Phrase{sample(*setter, set)}; })};
                const Phrase readings = {queryAll(c), presetAll(c), queryAllRaster(c)};
                const std::string name(setter->shortName());
                c.check(name, {all, activeTexture(1), rasterPos(), readings});
                c.check(name + "-window", {all, windowPos(), readings});
              }
              c.check("list", {list(1, rasterPos()), presetAll(c), callList(1), queryAllRaster(c)});
              c.record(Rule::Ras4, "A clipped RasterPos with (1, 2, 3, 4) current leaves",
                       {set4(0, {1, 2, 3, 4}), make(Op::RasterPos, 0, {2, 0, 0, 1}), queryRaster(0), query(1),
                        queryRaster(0)});
            });

  suite.add("Raster.Matrix", {Rule::Ras2, Rule::Pix2},
            "RasterPos applies each set's own matrix, without dividing by q.", [](Case& c) {
              c.checkEachSet("translate", [](int set) {
                return Program{textureMatrix(set, Matrix::TranslateS), set2(set, {2, 3}), rasterPos(),
                               expectRaster(set, {3, 3, 0, 1}), query(set)};
              });
              c.checkEachSet("dense", [&](int set) {
                return Phrase{textureMatrix(set, Matrix::Dense), writeAll(c), rasterPos(), queryAllRaster(c),
                              queryAll(c)};
              });
            });

  suite.add("Raster.TexGen", {Rule::Ras2, Rule::Pix3},
            "RasterPos applies texgen to the enabled components, ahead of the matrix.", [](Case& c) {
              for (const int components : {0b0001, 0b0110, 0b1000, 0b1111}) {
                c.checkEachSet(fmt::format("components{}", components), [&](int set) {
                  const auto mode = components == 0b0110 ? TexGenMode::EyeLinear : TexGenMode::ObjectLinear;
                  return Phrase{texGen(set, components, mode),
                                textureMatrix(set, set % 2 == 0 ? Matrix::Dense : Matrix::Identity),
                                writeAll(c),
                                rasterPos(3),
                                queryAllRaster(c),
                                queryAll(c)};
                });
              }
            });

  suite.add("Raster.WindowPosSkipsTransforms", {Rule::Ras3},
            "WindowPos applies neither texgen nor the matrix.", [](Case& c) {
              c.checkEachSet("", [](int set) {
                return Program{texGen(set, 0b1111), textureMatrix(set, Matrix::Dense), preset(set),
                               windowPos(), queryRaster(set)};
              });
            });

  suite.add("Raster.ThroughShader", {Rule::Ras5},
            "RasterPos runs the vertex shader or program, and keeps what it writes.", [](Case& c) {
              const int set = c.units().back();
              const Phrase body = {textureMatrix(set, Matrix::Dense), presetAll(c), rasterPos(),
                                   queryAllRaster(c)};
              c.check("glsl", seenBy(watch(Observer::Fragments, c.watchedBits(), Stage::Glsl), body));
              c.check("program", textured(set, body, kLookupTxp, Stage::ArbProgram));
            });

  addWatched(suite, "Raster.LeavesVertices", {Rule::Ras2, Rule::Vtx2},
             "A value written before RasterPos or WindowPos still reaches the next vertex.",
             [](Case& c, const Watcher& watcher) {
               for (const Command& position : {rasterPos(), windowPos()}) {
                 const Phrase body = {presetAll(c), draw(GL_POINTS, 2), writeWatched(c, 0), position,
                                      draw(GL_POINTS, 1)};
                 c.check(std::string(nameOf(position.op)), {positions(), watcher.around(c, body)});
               }
             });

  addWatched(suite, "Raster.BetweenPasses", {Rule::Ras2, Rule::Arr1},
             "The same when RasterPos comes while another program, or none, is in use.",
             [](Case& c, const Watcher& watcher) {
               const Command drawn = draw(GL_POINTS, 1);
               c.check("raster-pos", {positions(), watcher.around(c, {drawn, writeWatched(c, 0)}),
                                      rasterPos(), watcher.around(c, drawn)});
             });

  for (const Command& image : {bitmap(), drawPixels(), copyPixels()}) {
    suite.add("Raster." + entryPointOf(image).substr(2),
              {image == copyPixels() ? Rule::Ras7 : Rule::Ras6, Rule::Pix4},
              "Its fragments are textured from the raster copies, not from the current sets.",
              [image](Case& c) {
                for (const int unit : {0, c.units().back()}) {
                  const Phrase placed = {set4(unit, {0.6, 1.4, 0, 2}), rasterPos()};
                  c.check(fmt::format("unit{}", unit),
                          textured(unit, {placed, set4(unit, {0.9, 0.1, 0, 1}), image}));
                  c.check(fmt::format("unit{}-unchanged", unit), textured(unit, {placed, image}));
                }
              });
  }
});

}  // namespace
}  // namespace texcoord::cases
