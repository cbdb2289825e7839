// Reading the sets back.
#include <algorithm>

#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

void checkGetter(Case& c, Getter getter, Command (*read)(int, Getter), const Program& copy) {
  for (const Setter* setter : settersOf(c)) {
    const int set = setter->index() % c.capabilities.sets;
    c.check(std::string(setter->shortName()),
            Program{sample(*setter, set)} + copy + Program{read(set, getter)});
  }
  c.checkEachSet("", [&](int set) {
    return forEach(upTo(4), [&](int turn) {
      Program program;
      for (Vec4 values : {Vec4{0, 0.25, -0.25, 1},
                          {0.6, -0.6, 1.4, -1.4},
                          {2.75, -2.75, 1000.4, -1000.6},
                          {256, -256, 0, 0x1p-10}}) {
        std::rotate(values.begin(), values.begin() + turn, values.end());
        program += Program{set4(set, values)} + copy + Program{read(set, getter)};
      }
      return program;
    });
  });
  c.check("large", Program{set4(0, {65536, -16777216, 2e9, -2e9})} + copy + Program{read(0, getter)});
}

// The four getters from `first` on.
void checkIndexed(Case& c, Getter first) {
  for (const int offset : upTo(4)) {
    const auto getter = static_cast<Getter>(static_cast<int>(first) + offset);
    c.checkEachSet(std::string(choiceOf(query(0, getter))), [&](int set) {
      return Phrase{presetAll(c),
                    rasterPos(),
                    activeTexture((set + 1) % c.capabilities.sets),
                    set4(set, {0, 2.75, -0.25, 5}),
                    query(set, getter),
                    checkError(),
                    queryRaster(set, getter),
                    queryState(State::ActiveTexture)};
    });
  }
}

const Cases kGetters([](Suite& suite) {
  for (int index = 0; index <= static_cast<int>(Getter::FixedOes); ++index) {
    const auto getter = static_cast<Getter>(index);
    const Rule rule = getter == Getter::Boolean                                  ? Rule::Get6
                      : getter == Getter::Integer || getter == Getter::Integer64 ? Rule::Get3
                                                                                 : Rule::Get2;
    suite.add(fmt::format("Getters.Current/{}", choiceOf(query(0, getter))), {Rule::Get1, rule},
              "The getter converts each of the four components, and writes no fifth.",
              [=](Case& c) { checkGetter(c, getter, query, {}); });
    if (getter == Getter::Fixed) continue;
    suite.add(fmt::format("Getters.Raster/{}", choiceOf(query(0, getter))), {Rule::Ras1, rule},
              "The same for the raster copies.",
              [=](Case& c) { checkGetter(c, getter, queryRaster, {rasterPos()}); });
  }

  suite.add("Getters.NoCallBetween", {Rule::Get1}, "A query straight after a setter sees it.", [](Case& c) {
    c.checkEachSet("", [](int set) {
      return Program{activeTexture(set), preset(set), query(set), set4(set, {3, 4, 0, 1}),
                     expect(set, {3, 4, 0, 1})};
    });
  });

  suite.add("Getters.Saturate", {Rule::Get4, Rule::Get5},
            "A value too large for an integer gives the nearest integer.", [](Case& c) {
              if (!c.require(Feature::Gl20)) return;
              c.check("int", {set4(0, {0x1p31, -3e9, 0x1p32, 3e9}), query(0, Getter::Integer)});
            });

  suite.add("Getters.Wide", {Rule::Get3}, "GetInteger64v holds what GetIntegerv cannot.", [](Case& c) {
    c.check("int64", {set4(0, {0x1p31, -3e9, 0x1p32, 3e9}), query(0, Getter::Integer64)});
  });

  suite.add("Getters.Ties", {Rule::Get3, Rule::Get5},
            "A value halfway between two integers gives one of them.", [](Case& c) {
              c.record(Rule::Get5, "0.5, 1.5, 2.5 and -0.5 round to",
                       {set4(0, {0.5, 1.5, 2.5, -0.5}), query(0, Getter::Integer)});
            });

  suite.add(
      "Getters.UnitWithoutSet", {Rule::Get7, Rule::Err4},
      "With a unit active that has no set, a query is an error and writes nothing.", [](Case& c) {
        for (const int unit :
             {c.capabilities.sets, std::max(c.capabilities.sets, c.capabilities.selectableUnits - 1)}) {
          for (const Getter getter : {Getter::Float, Getter::Double, Getter::Integer, Getter::Boolean}) {
            const std::string label = fmt::format("{}-{}", unit == c.capabilities.sets ? "first" : "last",
                                                  choiceOf(query(0, getter)));
            c.check(label, {query(unit, getter), checkError()});
            c.check(label + "-raster", {queryRaster(unit, getter), checkError()});
          }
        }
      });

  suite.add("Getters.Indexed", {Rule::Get8},
            "An indexed query reads the set that it names, and leaves the active unit.",
            [](Case& c) { checkIndexed(c, Getter::FloatIndexed); });

  suite.add("Getters.IndexedSinceGl3", {Rule::Get8}, "The same for GetFloati_vEXT and its twins.",
            [](Case& c) { checkIndexed(c, Getter::FloatI); });
});

}  // namespace
}  // namespace texcoord::cases
