// What a setter stores.
#include <cmath>
#include <limits>

#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

// Both ends of what the type holds and the context must keep, and what lies around zero and the powers of
// two.
std::vector<double> testValues(Type type, int component, const Capabilities& capabilities) {
  const double limit = type == Type::Fixed ? 1024 : capabilities.range();
  const Range range = rangeOf(type, component);
  std::vector<double> values;
  for (const double value : {std::max(range.lowest, -limit),
                             std::min(range.highest, limit),
                             0.0,
                             1.0,
                             -1.0,
                             2.0,
                             -2.0,
                             3.0,
                             127.0,
                             -128.0,
                             128.0,
                             255.0,
                             256.0,
                             511.0,
                             512.0,
                             -511.0,
                             1001.0,
                             2047.0,
                             -32767.0,
                             32768.0,
                             65535.0,
                             65537.0,
                             131071.0,
                             -1234567.0,
                             16777217.0,
                             1e9,
                             0.5,
                             -0.25,
                             0x1p-14,
                             1 - 0x1p-11,
                             -0.333251953125,
                             1 + 0x3p-16,
                             1 + 0x7p-16,
                             2 - 0x1p-16,
                             1 + 0x1p-15 - 0x1p-22,
                             0.1,
                             -1 / 3.0,
                             1e-6,
                             987.654}) {
    if (std::abs(value) <= limit && expresses(type, component, value)) values.push_back(value);
  }
  return values;
}

Program sweep(const Case& c, const Setter& setter, int set, bool isUnsigned) {
  Command command = call(setter, set, {}, isUnsigned);
  std::array<std::vector<double>, 4> values;
  for (int i = 0; i < 4; ++i) values[i] = testValues(command.type(), i, c.capabilities);
  // Every value reaches every component of the first and the last set; the others get the extremes.
  const bool whole = set == 0 || set == c.capabilities.sets - 1;
  Program program;
  for (std::size_t round = 0; round < (whole ? values[0].size() : 6); ++round) {
    for (int i = 0; i < 4; ++i) command.values[i] = values[i][(round + i) % values[i].size()];
    program += {command, query(set)};
  }
  return program;
}

const Cases kValues([](Suite& suite) {
  suite.add("Values.Range",
            {Rule::Set5, Rule::Set6, Rule::Set7, Rule::Num1, Rule::Num2, Rule::Tgt1, Rule::Err1},
            "Values across the type's range are stored as given: not normalised, clamped or divided.",
            everySetter, [](Case& c, const Setter& setter) {
              c.checkEachSet("", [&](int set) { return sweep(c, setter, set, false); });
              if (setter.type == Type::Packed)
                c.checkEachSet("unsigned", [&](int set) { return sweep(c, setter, set, true); });
            });

  suite.add("Values.Literals",
            {Rule::Set5, Rule::Set6, Rule::Pck2, Rule::Pck3, Rule::Pck4, Rule::Hlf1, Rule::Fix1, Rule::Byt1},
            "The values that the specifications spell out.", [](Case& c) {
              const int set = c.capabilities.sets - 1;
              const auto check = [&](const char* name, const Vec4& given, const Vec4& stored,
                                     bool isUnsigned = false) {
                c.check(fmt::format("{}{}", name, isUnsigned ? "-unsigned" : ""),
                        {call(*findSetter(fmt::format("glMultiTexCoord{}", name)), set, given, isUnsigned),
                         expect(set, stored)});
              };
              check("4f", {-2.5, 1000, 0, -4}, {-2.5, 1000, 0, -4});
              check("4d", {2, 4, 6, 0}, {2, 4, 6, 0});
              check("2s", {32767, -32768}, {32767, -32768, 0, 1});
              check("1i", {1000}, {1000, 0, 0, 1});
              check("P4ui", {1023, 511, 512, 2}, {1023, 511, 512, 2}, true);
              check("P4ui", {-1, 511, -512, -2}, {-1, 511, -512, -2});
              check("3hNV", {1, -2, 65504}, {1, -2, 65504, 1});
              check("4xOES", {1.5, -0.25, 1000, 1}, {1.5, -0.25, 1000, 1});
              check("2bOES", {-128, 127}, {-128, 127, 0, 1});
            });

  suite.add(
      "Values.Unusual", {Rule::Set6, Rule::Num4, Rule::Num6, Rule::Hlf2, Rule::Num3, Rule::Num5, Rule::Fix2},
      "Huge, tiny and non-finite values raise no error, reach no other set, and can be overwritten.",
      [](Case& c) {
        constexpr double kInfinity = std::numeric_limits<double>::infinity();
        const int set = c.capabilities.sets - 1;
        for (const Setter* setter : settersOf(c)) {
          Program program = {preset(0)};
          for (const double value :
               {-0.0, 1e-40, 0x1p-24, -1e-310, 3e38, -1e300, -32768.0, kInfinity, -kInfinity, std::nan("")}) {
            if (expresses(setter->type, 3, value))
              program += {call(*setter, set, {value, value, value, value}), query(set)};
          }
          c.check(std::string(setter->shortName()),
                  program + Program{sample(*setter, set), query(set), query(0)});
        }
        c.record(Rule::Num5, "NaN, infinity, -infinity and 1 are stored as",
                 {set4(0, {std::nan(""), kInfinity, -kInfinity, 1}), query(0)});
        c.record(Rule::Num3, "1e38, 1e-40, 16777217 and 0.1 are stored as",
                 {set4(0, {1e38, 1e-40, 16777217, 0.1}), query(0)});
        c.record(Rule::Fix2, "Fixed-point 32767 and -32768 are stored as",
                 {call(*findSetter("glMultiTexCoord4xOES"), 0, {32767, -32768, 0, 1}), query(0)});
      });

  suite.add("Values.Repeatable", {Rule::Num4},
            "The same call stores the same value each time, denormals and negative zero included.",
            [](Case& c) {
              for (const Setter* setter : settersOf(c)) {
                Program program;
                for (const double value : {-0.0, 1e-40, 0x1p-24, 1 / 3.0, 7.0}) {
                  const Command command = call(*setter, 1, {value, value, value, value});
                  if (expresses(setter->type, 3, value))
                    program += {command, query(1), command, queryAgain(1)};
                }
                c.check(std::string(setter->shortName()), program);
              }
            });

  suite.add("Values.UnusualWhenDrawn", {Rule::Num6, Rule::Pix5},
            "Drawing with NaN, infinity or a zero q does not stop the GL.", [](Case& c) {
              std::vector<Program> points;
              for (const double value : {std::nan(""), HUGE_VAL, 0.0, -1.0, 1e38})
                points.push_back({set4(1, {value, 1, 1, value})});
              points.push_back({set4(1, {0.3, 0.6, 0, 1})});
              c.check("points", textured(1, pointAfterEach(c, points)));
              for (std::size_t i = 0; i + 1 < points.size(); ++i) {
                c.check(fmt::format("triangle{}", i),
                        textured(1, points[i] + Program{positions(), draw(GL_TRIANGLE_FAN, 6)} +
                                        points.back() + Program{draw(GL_POINTS, 12)}));
              }
            });

  suite.add("Values.ManyWrites", {Rule::Set7}, "Each of thousands of writes to one context takes effect.",
            [](Case& c) {
              c.check("all", forEach(upTo(4096), [&](int i) {
                        const int set = i % c.capabilities.sets;
                        return Program{sample(plainSetter(4), set, i), query(set)};
                      }));
            });

  suite.add(
      "Values.Repeated", {Rule::Set7},
      "The last write wins, even where it repeats an earlier one or changes one component.", [](Case& c) {
        for (const Setter* setter : settersOf(c)) {
          const int set = setter->index() % c.capabilities.sets;
          const int other = (set + 1) % c.capabilities.sets;
          const Command first = sample(*setter, set);
          Command elsewhere = first;
          elsewhere.set = other;
          Program program = {first, first,     elsewhere, query(other), query(set), sample(*setter, set, 1),
                             first, query(set)};
          for (int i = 0; i < setter->size; ++i) {
            Command nearly = first;
            nearly.values[i] = 0;
            program += {nearly, query(set), first, query(set)};
          }
          c.check(std::string(setter->shortName()),
                  program + Program{settle(), preset(set), first, query(set)});
        }
      });
});

}  // namespace
}  // namespace texcoord::cases
