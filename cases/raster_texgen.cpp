// Drivers generate the raster position's coordinates with code of their own.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

const Cases kRasterTexGen([](Suite& suite) {
  suite.add("Raster.EveryTexGenMode", {Rule::Ras2, Rule::Gen1, Rule::Gen2},
            "RasterPos generates each component in each mode, under the initial modelview matrix.",
            [](Case& c) {
              for (int mode = 0; mode <= static_cast<int>(TexGenMode::ReflectionMap); ++mode) {
                for (int component = 0; component < 4; ++component) {
                  const Command generate = texGen(0, 1 << component, static_cast<TexGenMode>(mode));
                  if (!wellFormed(generate)) continue;
                  c.check(fmt::format("mode{}-{}", mode, "strq"[component]),
                          {write(0), setState(State::Normal, {0.25, 0.5, 0.75}), generate, rasterPos(1),
                           queryRaster(0)});
                }
              }
            });
});

}  // namespace
}  // namespace texcoord::cases
