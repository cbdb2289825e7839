// Array draws and ArrayElement.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

struct Format {
  Type type;
  int size;
  std::string label;
  Vec4 first;
};

std::vector<Format> formatsOf(const Case& c) {
  constexpr const char* kNames[] = {"float", "double", "int",    "short",          "byte",
                                    "half",  "fixed",  "packed", "unsigned-packed"};
  std::vector<Format> formats;
  for (int index = 0; index < std::ssize(kNames); ++index) {
    const auto type = static_cast<Type>(index);
    for (int size = type >= Type::Packed ? 4 : 1; size <= 4; ++size) {
      const Vec4 first = {takesFractions(type) ? 2.25 : 2, type == Type::UnsignedPacked ? 7.0 : -7.0, 30,
                          type == Type::Packed ? -2.0 : 3.0};
      if (lackFor(array(0, type, size, first), c.capabilities).empty())
        formats.push_back({type, size, fmt::format("{}{}", kNames[index], size), first});
    }
  }
  return formats;
}

void checkElements(Case& c, bool newerTypes) {
  for (const Format& format : formatsOf(c)) {
    if ((format.type >= Type::Half) != newerTypes) continue;
    c.checkEachSet(format.label, [&](int set) {
      return presetAll(c) + Program{array(set, format.type, format.size, format.first), arrayElement(3)} +
             queryAll(c);
    });
  }
}

void checkCurrentValues(Case& c, const Watcher& watcher) {
  for (const Setter* setter : settersOf(c)) {
    c.check(std::string(setter->shortName()),
            {watcher.around(c, {positions(), presetAll(c), writeWatched(c, 0, *setter), draw(GL_POINTS, 2)}),
             queryAll(c)});
  }
  for (const DrawCall how :
       {DrawCall::Arrays, DrawCall::Elements, DrawCall::RangeElements, DrawCall::MultiArrays}) {
    // Each draw leaves the last point of the one before it visible.
    const Program draws = forEach(upTo(3), [&](int i) {
      const int size = i == 0 && c.capabilities.has(Feature::Desktop) ? 2 : 4;
      return Phrase{writeWatched(c, i, plainSetter(size)), draw(GL_POINTS, 4 - i, how)};
    });
    c.check(std::string(choiceOf(draw(0, 1, how))), {watcher.around(c, {positions(), draws}), queryAll(c)});
  }
}

void checkAroundArray(Case& c, const Watcher& watcher, int set) {
  const Phrase fed = {presetAll(c), positions(), floatArray(set), draw(GL_POINTS, 4)};
  const Program others = forEach(c.sets(), [&](int other) { return onlyIf(other != set, query(other)); });
  c.check(fmt::format("beside-array-set{}", set), {watcher.around(c, fed), others});
  c.check(fmt::format("after-array-set{}", set),
          {watcher.around(c, {fed, disableArray(set), preset(set), draw(GL_POINTS, 2)}), queryAll(c)});
  c.check(fmt::format("immediate-after-array-set{}", set),
          {watcher.around(c, {fed, preset(set), point(8)}), queryAll(c)});
}

const Cases kArrays([](Suite& suite) {
  addWatched(suite, "Arrays.CurrentValues", {Rule::Arr1, Rule::Arr2, Rule::Arr6},
             "A set without an array gives every vertex its current value, and keeps it.",
             [](Case& c, const Watcher& watcher) {
               checkCurrentValues(c, watcher);
               for (const int set : {0, c.lastWatchedSet()}) checkAroundArray(c, watcher, set);
             });

  suite.add("Arrays.Formats", {Rule::Arr2, Rule::Arr7},
            "An array of each type and size feeds its set, unnormalised and with the defaults.", [](Case& c) {
              // One draw holds a different format in each set, as each layout may cost the driver a
              // compilation.
              const std::vector<Format> formats = formatsOf(c);
              const std::vector<int> sets =
                  c.capabilities.has(Feature::Gl20) ? c.watchedSets() : std::vector{c.units().back()};
              for (std::size_t first = 0; first < formats.size(); first += sets.size()) {
                Program body = presetAll(c) + Program{positions()};
                for (std::size_t i = 0; i < sets.size(); ++i) {
                  const Format& format = formats[(first + i) % formats.size()];
                  body.push_back(array(sets[i], format.type, format.size, format.first));
                }
                body.push_back(draw(GL_POINTS, 5));
                c.check(formats[first].label, kFixed.around(c, body));
              }
            });

  suite.add(
      "Arrays.Sources", {Rule::Arr6, Rule::Arr2},
      "ClientActiveTexture picks the set of a tight or strided pointer, a buffer and an interleaved array.",
      [](Case& c) {
        const int set = c.units().back();
        for (const Source source : {Source::Pointer, Source::Strided, Source::Buffer, Source::Interleaved}) {
          const Program body =
              presetAll(c) + Program{positions(), floatArray(set, source), draw(GL_POINTS, 3)};
          c.check(std::string(choiceOf(floatArray(0, source))), kFixed.around(c, body));
        }
      });

  suite.add(
      "Arrays.Interleaved", {Rule::Arr13, Rule::Arr6},
      "Each interleaved format feeds the client unit's set, or stops feeding it, and leaves the others.",
      [](Case& c) {
        const int set = c.units().back();
        const auto check = [&](const std::string& label, const Phrase& arrays) {
          c.check(label, {presetAll(c), floatArray(0), arrays, kFixed.around(c, draw(GL_POINTS, 3))});
        };
        for (int layout = 0; layout <= static_cast<int>(Interleaving::ColoursAndNormals); ++layout) {
          for (const int size : {2, 4}) {
            const Command format = floatArray(set, Source::Interleaved)
                                       .with(field::size, size)
                                       .with(field::interleaving, static_cast<Interleaving>(layout));
            if (wellFormed(format)) check(fmt::format("size{}-layout{}", size, layout), format);
          }
        }
        check("no-coordinates",
              {floatArray(set), disableArray(set).with(field::disabling, Disabling::Interleaved)});
      });

  suite.add("Arrays.ClientStack", {Rule::Arr14}, "A client pop restores each set's array and the selector.",
            [](Case& c) {
              for (const int set : {0, c.units().back()}) {
                const auto check = [&](const char* name, const Phrase& arrays) {
                  c.check(fmt::format("{}-set{}", name, set),
                          {presetAll(c), positions(), arrays, queryState(State::ClientActiveTexture),
                           kFixed.around(c, draw(GL_POINTS, 3))});
                };
                const Command other = array(set, Type::Float, 4, {1, 2, 3, 4}, Source::Buffer);
                check("enabled",
                      {floatArray(set), clientPushed({disableArray(set), clientActiveTexture(0)})});
                check("disabled", clientPushed(floatArray(set)));
                check("pointer", {floatArray(set), clientPushed(other)});
                check("buffer", {other, clientPushed(floatArray(set))});
              }
            });

  addWatched(suite, "Arrays.BesideOtherArrays", {Rule::Arr1, Rule::Arr2},
             "The array of another attribute feeds no set.", [](Case& c, const Watcher& watcher) {
               const int set = c.lastWatchedSet();
               for (int index = 0; index <= static_cast<int>(ArrayAttribute::Generic); ++index) {
                 const auto attribute = static_cast<ArrayAttribute>(index);
                 const Command other =
                     attributeArray(attribute, attribute == ArrayAttribute::Generic ? set : 0);
                 c.check(std::string(choiceOf(other)), {presetAll(c), positions(), other, floatArray(0),
                                                        watcher.around(c, draw(GL_POINTS, 3)), query(set)});
               }
             });

  suite.add("Arrays.DirectStateAccess", {Rule::Ep6, Rule::Arr8},
            "The direct forms reach the unit that they name, and leave the client selector.", [](Case& c) {
              const int set = c.lastWatchedSet();
              const Command selector = queryState(State::ClientActiveTexture);
              const auto inObject = [](const Command& command) {
                return Phrase{bindVertexArray(1), command, bindVertexArray(0)};
              };
              c.check("pointer", {presetAll(c), positions(), floatArray(set, Source::Direct), selector,
                                  kFixed.around(c, draw(GL_POINTS, 3))});
              c.check("object", {presetAll(c), inObject(positions()), floatArray(set, Source::DirectToObject),
                                 selector, kFixed.around(c, inObject(draw(GL_POINTS, 3)))});
            });

  suite.add("Arrays.EnabledSetSurvives", {Rule::Arr4, Rule::Arr3},
            "From OpenGL 4.3 a draw leaves the current value of a set whose array is enabled.", [](Case& c) {
              if (!c.capabilities.has(Feature::Gl43)) {
                return c.record(Rule::Arr3,
                                "A set that held (1, 2, 3, 4) is left by a draw from its array as",
                                {preset(0), set4(1, {1, 2, 3, 4}), positions(), floatArray(1),
                                 draw(GL_POINTS, 3), query(1), query(0), query(1)});
              }
              const Program all = forEach(c.sets(), [](int set) { return Phrase{floatArray(set)}; });
              for (const Command& points : {draw(GL_POINTS, 3), draw(GL_POINTS, 3, DrawCall::Elements)})
                c.check(std::string(choiceOf(points)), {presetAll(c), all, positions(), points, queryAll(c)});
            });

  suite.add("Arrays.Element", {Rule::Arr5, Rule::Arr7, Rule::Set2},
            "ArrayElement acts as a setter for each enabled array, and for no other set.", [](Case& c) {
              checkElements(c, false);
              c.checkEachSet("strided", [](int set) {
                return Phrase{floatArray(set, Source::Strided), arrayElement(5), query(set)};
              });
              c.checkEachSet("same-again", [](int set) {
                return Phrase{preset(set), floatArray(set), arrayElement(1), preset(set), query(set)};
              });
              c.checkEachSet("list", [](int set) {
                return Phrase{floatArray(set),   list(1, arrayElement(2)),
                              disableArray(set), preset(set),
                              callList(1),       query(set)};
              });
            });

  suite.add("Arrays.ElementOfNewerTypes", {Rule::Arr5, Rule::Arr7},
            "ArrayElement also reads half and packed arrays.", [](Case& c) {
              if (c.require(Feature::Gl30)) checkElements(c, true);
            });

  suite.add("Arrays.ElementDrawn", {Rule::Arr5, Rule::Vtx2},
            "ArrayElement and setters may share a primitive.", [](Case& c) {
              const Phrase points =
                  primitive(GL_POINTS, {arrayElement(1), vertex(2), write(0), vertex(3), arrayElement(4)});
              for (const auto& [set, name] : {std::pair{0, "set0"}, {c.lastWatchedSet(), "last"}})
                c.check(name,
                        {presetAll(c), positions(), floatArray(set), kFixed.around(c, points), queryAll(c)});
            });

  suite.add("Arrays.ShortPacked", {Rule::Arr7}, "A packed array must have size 4.", [](Case& c) {
    for (const int size : {1, 2, 3})
      c.check(fmt::format("size{}", size), {misuse(Misuse::ShortPackedArray, size - 1), checkError()});
  });

  suite.add("Arrays.NotObjectState", {Rule::Arr9}, "Binding a vertex array object leaves the sets alone.",
            [](Case& c) {
              c.check("bind", {presetAll(c), bindVertexArray(1), queryAll(c), writeWatched(c, 0),
                               bindVertexArray(0), queryAll(c), bindVertexArray(1), queryAll(c)});
            });
});

}  // namespace
}  // namespace texcoord::cases
