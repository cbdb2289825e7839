// Texgen: which components it replaces, and with what.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

// The sets take turns among the components that the mode can generate, so that most keep some of their own.
Program generateAll(const Case& c, TexGenMode mode, TexGenCall call = TexGenCall::Floats) {
  const int most = mode == TexGenMode::SphereMap                                        ? 0b0011
                   : mode == TexGenMode::NormalMap || mode == TexGenMode::ReflectionMap ? 0b0111
                                                                                        : 0b1111;
  return forEach(c.watchedSets(), [&](int set) {
    const int components = c.capabilities.has(Feature::Es) ? most : most - 2 * set % most;
    return Phrase{texGen(set, components, mode).with(field::texGenCall, call)};
  });
}

Program stopAll(const Case& c) {
  return forEach(c.watchedSets(), [](int set) { return Phrase{texGen(set, 0)}; });
}

Command normal(int salt) { return setState(State::Normal, {0.25 + salt / 8.0, 0.5, 0.875 - salt / 4.0}); }

void checkGenerated(Case& c, const std::string& label, const Phrase& setUp) {
  c.check(label + "-raster",
          {setUp, writeWatched(c, 0), normal(0), rasterPos(3), queryAllRaster(c), queryAll(c)});
  const Program points =
      pointAfterEach(c, {Phrase{writeWatched(c, 0), normal(0)}, {normal(1)}, writeWatched(c, 1)});
  c.check(label, {setUp, kFixed.around(c, points)});
}

const Cases kTexGen([](Suite& suite) {
  suite.add(
      "TexGen.Linear", {Rule::Gen1, Rule::Pix3},
      "An object plane ignores the modelview matrix. An eye plane keeps the one that it was given under.",
      [](Case& c) {
        for (const auto& [mode, name] :
             {std::pair{TexGenMode::ObjectLinear, "object"}, {TexGenMode::EyeLinear, "eye"}}) {
          const Program planes = generateAll(c, mode);
          checkGenerated(c, name, planes);
          checkGenerated(c, fmt::format("{}-doubles", name), generateAll(c, mode, TexGenCall::Doubles));
          checkGenerated(c, fmt::format("{}-then-modelview", name), {planes, modelview()});
          checkGenerated(c, fmt::format("modelview-then-{}", name), {modelview(), planes});
          checkGenerated(c, fmt::format("modelview-around-{}", name),
                         {modelview(), planes, modelview(false)});
        }
      });

  suite.add(
      "TexGen.FromNormals", {Rule::Gen2, Rule::Pix3},
      "Sphere, normal and reflection maps replace only their components, ahead of the matrix.", [](Case& c) {
        for (const auto& [mode, name] : {std::pair{TexGenMode::SphereMap, "sphere"},
                                         {TexGenMode::NormalMap, "normal"},
                                         {TexGenMode::ReflectionMap, "reflection"},
                                         {TexGenMode::Mixed, "mixed"}}) {
          const Phrase setUp = {modelview(), generateAll(c, mode)};
          checkGenerated(c, name, setUp);
          checkGenerated(c, fmt::format("{}-normalized", name),
                         {setUp, enable(Switch::Normalize), textureMatrix(c.units().back(), Matrix::Dense)});
        }
      });

  suite.add("TexGen.NormalsFromElsewhere", {Rule::Gen3},
            "Texgen takes a normal that an array or a surface supplies, and one that is rescaled.",
            [](Case& c) {
              const Phrase setUp = {modelview(), generateAll(c, TexGenMode::NormalMap), writeWatched(c, 0)};
              c.check("array", {setUp, normal(0), positions(), attributeArray(ArrayAttribute::Normal),
                                kFixed.around(c, draw(GL_POINTS, 4))});
              c.check("rescaled",
                      {setUp, enable(Switch::RescaleNormal), kFixed.around(c, pointAfterEach(c, {{}}))});
              c.check("surface", {setUp, vertexMap(2), enable(Switch::AutoNormal), normal(0),
                                  kFixed.around(c, primitive(GL_POINTS, evalCoord(2, 0.5, 0.25)))});
            });

  suite.add("TexGen.Disabled", {Rule::Pix3}, "Once texgen is off, vertices take the current sets again.",
            [](Case& c) {
              const Program point = pointAfterEach(c, {{}});
              for (const auto& [mode, name] :
                   {std::pair{TexGenMode::ObjectLinear, "object"}, {TexGenMode::NormalMap, "normal"}}) {
                c.check(name, {generateAll(c, mode), writeWatched(c, 0),
                               kFixed.around(c, {point, stopAll(c), point})});
              }
            });

  suite.add("TexGen.Popped", {Rule::Att4}, "A pop restores each unit's enables, modes and planes.",
            [](Case& c) {
              // ATT-2 leaves the sets past the units in doubt.
              const auto onUnits = [&](int components, TexGenMode mode) {
                return forEach(c.units(), [&](int set) { return Phrase{texGen(set, components, mode)}; });
              };
              const Program eye = onUnits(0b1011, TexGenMode::EyeLinear);
              const Program object = onUnits(0b1110, TexGenMode::ObjectLinear);
              const Program off = onUnits(0, TexGenMode::ObjectLinear);
              for (const Mask mask : {Mask::Texture, Mask::Enable, Mask::All}) {
                const std::string name(choiceOf(pushAttrib(mask)));
                checkGenerated(c, name + "-on", {eye, pushed(mask, off)});
                checkGenerated(c, name + "-off", pushed(mask, eye));
                checkGenerated(c, name + "-mode", {eye, pushed(mask, object)});
              }
              checkGenerated(c, "eye-plane", {eye, pushed(Mask::Texture, {modelview(), eye})});
              checkGenerated(c, "other-mask", pushed(Mask::Current, eye));
            });

  suite.add("TexGen.InLists", {Rule::Dl6, Rule::Gen1},
            "A list sets texgen when it runs, under the modelview matrix of that time.", [](Case& c) {
              const Phrase planes = list(1, generateAll(c, TexGenMode::EyeLinear));
              checkGenerated(c, "compiled", planes);
              checkGenerated(c, "called", {planes, modelview(), callList(1), modelview(false)});
              c.check("vertices", {list(2, {writeWatched(c, 0), point(0), point(5)}),
                                   generateAll(c, TexGenMode::EyeLinear), kFixed.around(c, callList(2))});
            });
});

}  // namespace
}  // namespace texcoord::cases
