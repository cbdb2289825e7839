// Fixed-function texturing.
#include <cmath>

#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

// Values from 0 to 1 after the division, none near the edge of a texel.
Command lookupAt(int set, int salt, double q = 1) {
  const auto centre = [&](int step) { return ((salt * step + set) % 16 * 4 + 1.5) / 64 * q; };
  return set4(set, {centre(3), centre(5), centre(7), q});
}

std::vector<Program> lookups(int set, const std::vector<double>& qs) {
  std::vector<Program> points;
  for (const double q : qs) {
    for (const int salt : {1, 2, 3}) points.push_back({lookupAt(set, salt, q)});
  }
  return points;
}

// A triangle whose corners differ in every component. Positions are scaled by w.
Program gradient(int set, const std::array<Vec4, 3>& positions, const Vec4& ws, const Vec4& qs) {
  Program program = {begin(GL_TRIANGLES)};
  for (int i = 0; i < 3; ++i) {
    program += {lookupAt(set, 1 + 2 * i, qs[i]),
                vertexAt({positions[i][0] * ws[i], positions[i][1] * ws[i], 0, ws[i]})};
  }
  return program + Program{end()};
}

const std::array<Vec4, 3> kInside = {Vec4{-0.75, -0.75}, {0.75, -0.5}, {0, 0.75}};
const std::array<Vec4, 3> kCrossing = {Vec4{-0.75, -0.75}, {2.5, -0.5}, {0, 1.75}};
constexpr Vec4 kOnes = {1, 1, 1};

const Cases kPixels([](Suite& suite) {
  suite.add(
      "Pixels.EverySetter", {Rule::Pix1, Rule::Pix2, Rule::Pix4, Rule::Pix10},
      "On each unit, the texel that is drawn depends on all of s, t, r and q of each setter.", [](Case& c) {
        for (const int unit : c.units()) {
          std::vector<Program> points;
          for (const Setter* setter : settersOf(c)) {
            Command command = positiveSample(*setter, unit, setter->index());
            for (double& value : command.values)
              value = setter->type == Type::Packed && value < 4 ? value : 2 + std::fmod(value, 7);
            points.push_back({command});
          }
          c.check(fmt::format("unit{}", unit), Program{textureMatrix(unit, Matrix::Dense)} + presetAll(c) +
                                                   Program{settle()} +
                                                   textured(unit, pointAfterEach(c, points)));
        }
        c.note(Rule::Vtx1,
               c.capabilities.has(Feature::Gl20)
                   ? "Vertices are checked in every component of sets 0 to 7, at the precision of NUM-1."
                   : fmt::format("Without shaders, {} seen only as the ratios s/q, t/q and r/q, to about 1 "
                                 "part in 4096.",
                                 c.capabilities.has(Feature::Es)
                                     ? "a vertex's sets are"
                                     : "feedback shows set 0 at full precision; the other sets are"));
      });

  suite.add("Pixels.Projective", {Rule::Pix4, Rule::Pix1, Rule::Set7},
            "Each unit divides its own set by q, without a matrix.", [](Case& c) {
              for (const int unit : c.units()) {
                c.check(fmt::format("unit{}", unit),
                        presetAll(c) + textured(unit, pointAfterEach(c, lookups(unit, {1, 2, 0.25, 100}))));
              }
              const int unit = c.units().back();
              c.check("set-before-enabling",
                      Program{lookupAt(unit, 1, 2)} + textured(unit, pointAfterEach(c, {{}})));
              c.check("compiled-before-enabling", Program{newList(1)} +
                                                      pointAfterEach(c, lookups(unit, {2})) +
                                                      Program{endList()} + textured(unit, {callList(1)}));
            });

  suite.add("Pixels.AllUnits", {Rule::Pix1}, "With every unit enabled, each still samples with its own set.",
            [](Case& c) {
              for (const int unit : {0, c.units().back()}) {
                const Program others = forEach(c.units(), [](int set) { return Program{lookupAt(set, 9)}; });
                c.check(fmt::format("unit{}", unit),
                        textured(unit, others + pointAfterEach(c, lookups(unit, {2})), kLookupAllUnits));
              }
            });

  suite.add(
      "Pixels.PastUnits", {Rule::Pix1}, "A unit from MAX_TEXTURE_UNITS up never textures.",
      [](Case& c) { c.check("black", textured(0, pointAfterEach(c, lookups(0, {1})), kLookupPastUnits)); });

  suite.add("Pixels.Dimensions", {Rule::Pix4}, "A 1D texture takes s/q, and a 3D texture r/q as well.",
            [](Case& c) {
              for (const int unit : {0, c.units().back()}) {
                c.check(fmt::format("3d-unit{}", unit),
                        textured(unit, pointAfterEach(c, lookups(unit, {1, 2, 0.5})), kLookup3d));
              }
              c.check("1d", textured(1, pointAfterEach(c, lookups(1, {1, 2, 0.5})), kLookup1d));
            });

  suite.add("Pixels.Cube", {Rule::Pix6},
            "A cube map takes (s, t, r) as a direction, whatever the positive q.", [](Case& c) {
              const int unit = c.units().back();
              std::vector<Program> points;
              for (const int face : upTo(12)) {
                Vec4 direction = {0.4, -1.1, 0.9, face < 6 ? 1 : 0.25};
                direction[face / 2 % 3] = face % 2 == 0 ? 2 : -2;
                points.push_back({set4(unit, direction)});
              }
              c.check("faces", textured(unit, pointAfterEach(c, points), kLookupCube));
            });

  suite.add("Pixels.Precision", {Rule::Num1},
            "Neighbouring texels of a wide texture are told apart, in each component.", [](Case& c) {
              const int unit = c.units().back();
              std::vector<Program> points;
              for (const int texel : upTo(12))
                points.push_back({set4(unit, {1 - (texel + 0.5) / 4096, 1 - (3 * texel + 0.5) / 4096,
                                              1 - (5 * texel + 0.5) / 4096, 1})});
              c.check("wide", textured(unit, pointAfterEach(c, points), kLookupWide));
              for (const int each : c.units()) {
                for (Program& point : points) point[0].set = each;
                for (const Matrix matrix : {Matrix::Magnify, Matrix::MagnifyR}) {
                  // With shaders, the vertex cases see all of this more closely.
                  if (each != unit && c.capabilities.has(Feature::Gl20)) continue;
                  c.check(fmt::format("unit{}-{}", each, matrix == Matrix::Magnify ? "st" : "rs"),
                          Program{textureMatrix(each, matrix)} + textured(each, pointAfterEach(c, points)));
                }
              }
            });

  suite.add(
      "Pixels.Interpolation", {Rule::Pix7, Rule::Pix4, Rule::Pix8, Rule::Pix9, Rule::Pix11, Rule::Pix12},
      "Coordinates are interpolated with perspective, through clipping, and not flattened.", [](Case& c) {
        const int unit = c.units().back();
        const Program linear = gradient(unit, kInside, kOnes, kOnes);
        c.check("linear", textured(unit, linear) + textured(unit, linear));
        c.check("flat", Program{pause(Pause::FlatShading)} + textured(unit, linear));
        c.check("clipped", textured(unit, gradient(unit, kCrossing, kOnes, {2, 2, 2})));
        c.check("r", Program{textureMatrix(unit, Matrix::RForT)} +
                         textured(unit, gradient(unit, kCrossing, kOnes, kOnes)));
        if (c.capabilities.has(Feature::Gl20)) {
          c.check("perspective", textured(unit, gradient(unit, kInside, {1, 3, 0.5}, kOnes)));
          c.check("projective", textured(unit, gradient(unit, kInside, kOnes, {1, 4, 0.5})));
          c.check("both-clipped", textured(unit, gradient(unit, kCrossing, {2, 1, 3}, {1, 4, 0.5})));
        }
        c.check("rect", textured(unit, {lookupAt(unit, 1, 2), rect({-0.5, -0.5, 0.5, 0.5})}));
        for (const auto& [primitive, name] : primitives()) {
          if (dimensionOf(primitive) == 3)
            c.check(name, textured(unit, {positions(), lookupAt(unit, 2, 2), draw(primitive, 6)}));
        }
        c.check("from-array", textured(unit, {positions(), array(unit, Type::Float, 2, {0.25, 0.5}),
                                              draw(GL_TRIANGLE_FAN, 9)}));
      });

  suite.add("Pixels.Lines", {Rule::Lkp8, Rule::Pix4},
            "Coordinates are interpolated along a line, and then divided.", [](Case& c) {
              const int unit = c.units().back();
              const auto line = [&](int from, int to, double w, double q) {
                Vec4 far = ringPosition(to);
                for (double& each : far) each *= w;
                return Program{lookupAt(unit, 1, 2), vertex(from), lookupAt(unit, 4, q), vertexAt(far)};
              };
              const auto drawn = [&](const Program& lines) {
                return textured(unit, Program{begin(GL_LINES)} + lines + Program{end()});
              };
              c.check("linear", drawn(line(0, 7, 1, 2) + line(13, 3, 1, 2)));
              if (c.capabilities.has(Feature::Gl20))
                c.check("projective", drawn(line(0, 7, 1, 0.5) + line(13, 3, 3, 2)));
              c.check("current", textured(unit, {positions(), lookupAt(unit, 2, 2), draw(GL_LINE_STRIP, 4)}));
              c.check("from-array", textured(unit, {positions(), array(unit, Type::Float, 2, {0.25, 0.5}),
                                                    draw(GL_LINE_STRIP, 4)}));
            });

  suite.add(
      "Pixels.Sprites", {Rule::Pix10},
      "COORD_REPLACE on one set leaves the others to their vertex, and does nothing while sprites are off.",
      [](Case& c) {
        const int unit = c.units().back();
        c.check("other-unit",
                Program{sprite(0, Sprite::Replace)} + textured(unit, pointAfterEach(c, lookups(unit, {2}))));
        c.check("sprites-off", Program{sprite(unit, Sprite::ReplaceWithoutSprites)} +
                                   textured(unit, pointAfterEach(c, lookups(unit, {2}))));
        c.check("all-sets", Program{sprite(1, Sprite::Replace)} + presetAll(c) +
                                kFixed.around(c, pointAfterEach(c, {{}})));
      });

  addWatched(
      suite, "Transform.MatrixAndTexGen", {Rule::Pix2, Rule::Pix3, Rule::Fbk2, Rule::Sh2},
      "Each set goes through its own texgen and then its own matrix, as they stand when the vertex is "
      "issued.",
      [](Case& c, const Watcher& watcher) {
        const auto point = [&](int i) {
          return writeWatched(c, i) + Program{begin(GL_POINTS), vertex(i), end()};
        };
        const auto matrices = [&](int turn) {
          return forEach(c.watchedSets(), [&](int set) {
            return Program{textureMatrix(set, static_cast<Matrix>(1 + (set + turn) % 3))};
          });
        };
        c.check("matrices", watcher.around(c, matrices(1) + point(0) + matrices(2) + point(1)) + queryAll(c));
        for (const int turn : {0, 1}) {
          const Program generators = forEach(c.watchedSets(), [&](int set) {
            const int components = (5 + 3 * set) % 14 + 1;
            return Program{
                texGen(set, turn == 0 ? components : components ^ 0b1111, static_cast<TexGenMode>(turn))};
          });
          c.check(fmt::format("texgen{}", turn), generators + (turn == 0 ? Program{} : matrices(1)) +
                                                     watcher.around(c, point(3)) + queryAll(c));
        }
      },
      {&kFixed, &kFeedback});

  suite.add("Transform.MatrixAfterDraw", {Rule::Pix2},
            "A matrix that replaces the identity between two draws applies to the second.", [](Case& c) {
              for (const int set : {0, c.units().back()}) {
                const Program body =
                    Program{positions(), positiveSample(plainSetter(4), set), draw(GL_POINTS, 2),
                            textureMatrix(set, Matrix::Dense), draw(GL_POINTS, 1)};
                c.check(fmt::format("textured-set{}", set), textured(set, body));
                c.check(fmt::format("shaded-set{}", set),
                        Program{watch(Observer::Fragments, 1 << set)} + body + Program{collect()});
              }
            });

  suite.add("Transform.FeedbackIsUndivided", {Rule::Fbk1, Rule::Fbk2, Rule::Pix9},
            "Feedback reports set 0, whichever unit is active, after clipping and before the division.",
            [](Case& c) {
              for (const int variant : {kFeedback3d, kFeedback4d}) {
                const Command start = watch(Observer::Feedback, 1, Stage::Fixed, variant);
                const std::string type = variant == kFeedback3d ? "3d" : "4d";
                c.check(type, presetAll(c) + Program{activeTexture(1), start, set4(0, {2, 4, 6, 2}),
                                                     begin(GL_POINTS), vertex(0), end(), collect()});
                c.check(type + "-clipped",
                        {start, begin(GL_LINES), set4(0, {1, 2, 3, 4}), vertexAt({0, 0, 0, 1}),
                         set4(0, {9, -6, 19, 12}), vertexAt({4, 1, 0, 1}), set4(0, {8, 7, 6, 5}),
                         vertexAt({0, -6, 0, 2}), set4(0, {0, 1, -2, 1}), vertexAt({0.5, 0.5, 0, 1}), end(),
                         collect()});
              }
            });
});

}  // namespace
}  // namespace texcoord::cases
