// State and commands that have no say in the sets, though drivers handle them together.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

// Each corner has its own coordinates.
Phrase shape(int set, GLenum mode, std::initializer_list<int> corners) {
  Phrase body;
  for (const int corner : corners)
    body += Phrase{set4(set, {0.25 + corner / 16.0, 1.75 - corner / 8.0, 0.5, 2}), vertex(corner)};
  return primitive(mode, body);
}

Phrase triangle(int set) { return shape(set, GL_TRIANGLES, {0, 5, 11}); }

struct Attribute {
  const char* name;
  Command command;
};

std::vector<Attribute> otherAttributes(int set) {
  const Command colour = setState(State::Colour, {1, 0.5, 1, 1});
  const Command generic = setState(State::Generic, {7, 8, 9, 10}, set);
  const auto in = [](const Command& command, AttributeForm form) {
    return command.with(field::attributeForm, form);
  };
  return {{"colour", colour},
          {"colour3", in(colour, AttributeForm::FewerFloats)},
          {"colour-bytes", in(colour, AttributeForm::Integers)},
          {"normal", setState(State::Normal, {0, 1, 0})},
          {"secondary", setState(State::SecondaryColour, {0, 0, 0})},
          {"fog", setState(State::FogCoord, {0.5})},
          {"edge-flag", setState(State::EdgeFlag, {1})},
          {"material", material()},
          {"generic", generic},
          {"generic1", in(generic, AttributeForm::FewerFloats)},
          {"generic-integer", in(generic, AttributeForm::Integers)},
          {"generic-doubles", in(generic, AttributeForm::Doubles)}};
}

const Cases kBystanders([](Suite& suite) {
  suite.add("Bystanders.IncompletePrimitive", {Rule::Vtx3},
            "A write lasts although its primitive has too few vertices to be drawn.", [](Case& c) {
              for (const auto& [mode, name] : primitives())
                c.check(name,
                        {presetAll(c), primitive(mode, {writeWatched(c, 0), corner(mode, 0)}), queryAll(c)});
            });

  suite.add("Bystanders.ActiveUnitAndArrays", {Rule::Arr6},
            "The active unit plays no part in picking an array's set.", [](Case& c) {
              c.checkEachSet("", [&](int set) {
                return Phrase{presetAll(c), activeTexture((set + 1) % c.capabilities.sets),
                              array(set, Type::Float, 4, {1, 2, 3, 4}), arrayElement(1), queryAll(c)};
              });
            });

  suite.add("Bystanders.Images", {Rule::Set7}, "Bitmap, DrawPixels and CopyPixels leave the sets alone.",
            [](Case& c) {
              for (const auto& [image, name] :
                   {std::pair{bitmap(), "bitmap"}, {drawPixels(), "pixels"}, {copyPixels(), "copy"}})
                c.check(name, {rasterPos(), presetAll(c), image, queryAll(c)});
            });

  addWatched(
      suite, "Bystanders.OtherAttributes", {Rule::Vtx7, Rule::Vtx2},
      "Another attribute that joins a primitive, or changes its form there, leaves the sets as they are.",
      [](Case& c, const Watcher& watcher) {
        const Command floats = setState(State::Generic, {1, 2, 3, 4}, 1);
        for (const auto& [name, attribute] : otherAttributes(1)) {
          const bool generic = attribute.op == Op::SetState && attribute[field::state] == State::Generic;
          const Phrase points = primitive(GL_POINTS, {onlyIf(generic, floats), writeWatched(c, 0), vertex(0),
                                                      attribute, vertex(1), writeWatched(c, 1), vertex(2)});
          c.check(name, {watcher.around(c, points), queryAll(c)});
          c.check(fmt::format("{}-list", name),
                  {list(1, points), watcher.around(c, callList(1)), queryAll(c)});
        }
      });

  suite.add("Bystanders.OtherState", {Rule::Vtx8},
            "Lighting, fog and the like leave the coordinates of vertices and fragments alone.", [](Case& c) {
              const int set = c.units().back();
              const Phrase fan = {positions(), set4(set, {0.6, 1.4, 0, 2}), draw(GL_TRIANGLE_FAN, 9)};
              const auto check = [&](const char* label, const Phrase& state) {
                c.check(label, {state, textured(set, fan)});
                c.check(fmt::format("{}-varying", label), {state, textured(set, triangle(set))});
              };
              check("lighting", enable(Switch::Lighting));
              check("two-sided", {enable(Switch::Lighting), enable(Switch::TwoSidedLighting),
                                  enable(Switch::ColourMaterial)});
              check("fog", enable(Switch::Fog));
              check("fog-coordinates", {enable(Switch::Fog), enable(Switch::FogCoordinates)});
              check("offset", enable(Switch::PolygonOffset));
              check("stipple", enable(Switch::PolygonStipple));
              c.check("raster", {enable(Switch::Lighting), enable(Switch::Fog), presetAll(c), rasterPos(),
                                 queryAllRaster(c)});
            });

  suite.add("Bystanders.Sprites", {Rule::Pix10}, "COORD_REPLACE concerns only points.", [](Case& c) {
    for (const int set : {0, c.units().back()}) {
      const auto check = [&](const char* name, const Phrase& body) {
        c.check(fmt::format("{}-unit{}", name, set), {sprite(set, Sprite::Replace), textured(set, body)});
      };
      const Command constant = set4(set, {0.75, 1, 0, 2});
      check("triangle", triangle(set));
      check("constant", {positions(), constant, draw(GL_TRIANGLE_FAN, 9)});
      check("after-point",
            {positions(), constant, draw(GL_POINTS, 1).with(field::first, 12), draw(GL_TRIANGLE_FAN, 9)});
      if (canWatch(watch(Observer::Texels, 1), GL_LINES)) check("line", shape(set, GL_LINES, {0, 7}));
    }
  });

  suite.add("Bystanders.ClipPlane", {Rule::Clp1},
            "A user clip plane keeps the coordinates of what it leaves, and interpolates those at its cut.",
            [](Case& c) {
              const int set = c.units().back();
              for (const auto& [plane, name] :
                   {std::pair{ClipPlane::Around, "around"}, {ClipPlane::Cutting, "cutting"}}) {
                c.check(name, {clipPlane(plane), textured(set, triangle(set))});
                c.check(fmt::format("{}-array", name),
                        {clipPlane(plane), positions(), floatArray(set).with(field::fineSteps, true),
                         textured(set, draw(GL_TRIANGLE_FAN, 9))});
                c.check(fmt::format("{}-line", name),
                        {clipPlane(plane), kFeedback.around(c, shape(0, GL_LINES, {0, 7}), GL_LINES)});
                c.check(fmt::format("{}-raster", name),
                        {clipPlane(plane), presetAll(c), rasterPos(8), queryAllRaster(c)});
              }
            });

  suite.add("Bystanders.PolygonMode", {Rule::Ply1},
            "The edges and corners of a polygon carry the coordinates of its vertices.", [](Case& c) {
              const int set = c.units().back();
              for (const auto& [mode, name] :
                   {std::pair{PolygonMode::Line, "line"}, {PolygonMode::Point, "point"}}) {
                c.check(name, {polygonMode(mode), textured(set, triangle(set))});
                c.check(fmt::format("{}-quad", name),
                        {polygonMode(mode), textured(set, shape(set, GL_QUADS, {1, 5, 9, 13}))});
              }
            });

  suite.add("Bystanders.Selection", {Rule::Sel1},
            "Setters work in selection mode, and the sets outlast the changes of mode.", [](Case& c) {
              const Phrase picked = selecting(primitive(GL_TRIANGLES, {vertex(0), vertex(5), vertex(11)}));
              c.check("before", {presetAll(c), picked, queryAll(c)});
              c.check("during", {presetAll(c), selecting({writeWatched(c, 0), queryAll(c)}), queryAll(c)});
              c.check("in-primitive",
                      {presetAll(c), selecting(primitive(GL_POINTS, {writeWatched(c, 0), vertex(0)})),
                       queryAll(c)});
              c.check("raster", {presetAll(c), selecting(rasterPos()), queryAllRaster(c)});
              c.check("drawn", {presetAll(c), picked, kFixed.around(c, point(0))});
            });
});

}  // namespace
}  // namespace texcoord::cases
