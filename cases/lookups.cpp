// Each kind of lookup takes the components that it should, divided by the one that it should.
#include "harness/observe/lookups.h"

#include <fmt/ranges.h>

#include <map>
#include <set>

#include "cases/phrases.h"
#include "harness/observe/watches.h"

namespace texcoord::cases {
namespace {

// A comparison shows one bit at each point, so there are many.
Program points(const Case& c, const Command& watch, int set) {
  std::vector<Program> writes;
  for (const int salt : upTo(12))
    writes.push_back({set4(set, coordinatesFor(watch, salt, salt % 2 == salt / 6 ? 2 : 0.25))});
  writes.push_back({set3(set, coordinatesFor(watch, 12))});
  writes.push_back({set2(set, coordinatesFor(watch, 13))});
  return pointAfterEach(c, writes);
}

// The divisor differs at each corner, where the context must cope with that. The salts share a cube's face.
Program triangle(const Case& c, const Command& watch, int set) {
  if (c.capabilities.has(Feature::Es))
    return {positions(), set4(set, coordinatesFor(watch, 1, 2)), draw(GL_TRIANGLE_FAN, 4)};
  Program program = {begin(GL_TRIANGLES)};
  for (const int i : upTo(3)) {
    const double divisor = c.capabilities.has(Feature::Gl20) ? 0.5 + 1.25 * i : 2;
    program += {set4(set, coordinatesFor(watch, 1 + 6 * i, divisor)), vertex(5 * i)};
  }
  return program + Program{end()};
}

void checkLookup(Case& c, const LookupInfo& lookup) {
  const auto variant = static_cast<Lookup>(&lookup - allLookups().data());
  const bool fixedFunction = lookup.sampler == Sampler::Environment;
  // Drivers have short cuts for a texture on unit 0 alone.
  for (const int set : fixedFunction ? std::vector{0, c.units().back()} : std::vector{c.units().back()}) {
    const Command start = watch(Observer::Texels, 1 << set, Stage::Fixed, variant);
    c.check(fmt::format("{}-points-set{}", lookup.name, set),
            presetAll(c) + textured(set, points(c, start, set), variant));
    c.check(fmt::format("{}-triangle-set{}", lookup.name, set),
            textured(set, triangle(c, start, set), variant));
    if (!fixedFunction || set != 0) continue;
    // The call has no r and no q, so only the matrix can tell a driver that they are needed.
    std::vector<Program> pairs;
    for (const int salt : upTo(8)) pairs.push_back({set2(set, coordinatesFor(start, salt))});
    c.check(fmt::format("{}-matrix", lookup.name),
            Program{textureMatrix(set, Matrix::Dense)} + textured(set, pointAfterEach(c, pairs), variant));
  }
}

const Cases kLookups([](Suite& suite) {
  // Lookups that share a control share a case. The rows before these are in Pixels, Shaders and Programs.
  std::map<std::string_view, std::vector<const LookupInfo*>> families;
  for (const LookupInfo& lookup : allLookups().subspan(kLookupTxp + 1))
    families[controlNameOf(lookup)].push_back(&lookup);
  for (const auto& [name, family] : families) {
    std::set<Rule> rules;
    std::vector<std::string_view> names;
    for (const LookupInfo* lookup : family) {
      rules.insert(lookup->rule);
      names.push_back(lookup->name);
    }
    suite.add(fmt::format("Lookups.Coordinates/{}", name.empty() ? "2D" : name), {rules.begin(), rules.end()},
              fmt::format("Each lookup takes its components, over its divisor if it has one: {}.",
                          fmt::join(names, ", ")),
              [lookups = family](Case& c) {
                for (const LookupInfo* lookup : lookups) checkLookup(c, *lookup);
              });
  }
});

}  // namespace
}  // namespace texcoord::cases
