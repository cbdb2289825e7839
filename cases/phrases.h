// Phrases that many cases share.
#pragma once

#include <fmt/core.h>

#include "harness/observe/observer.h"
#include "harness/suite/case.h"

namespace texcoord::cases {

using namespace commands;

inline bool shortSetters(const Setter& setter) { return setter.hasTarget && setter.size < 4; }
inline bool vectorSetters(const Setter& setter) { return setter.hasTarget && setter.form == Form::Vector; }
inline bool packedSetters(const Setter& setter) { return setter.hasTarget && setter.type == Type::Packed; }
// Those that the context promises, largest first.
std::vector<const Setter*> settersOf(const Case& c, SetterFilter filter = everySetter);
bool takesFractions(Type type);

// A call whose values differ from each other, from the defaults, and for each set and salt.
Command sample(const Setter& setter, int set, int salt = 0);
// The same with positive values only, as texture lookups need.
Command positiveSample(const Setter& setter, int set, int salt = 0);
// Gives a set four values that no sample has.
Command preset(int set);

Program forEach(const std::vector<int>& numbers, const std::function<Program(int)>& phrase);
Program presetAll(const Case& c);
Program queryAll(const Case& c);
Program queryAllRaster(const Case& c);
// Writes every set that a vertex observer can see.
Program writeWatched(const Case& c, int salt, const Setter& setter = plainSetter(4));

struct Primitive {
  GLenum mode;
  const char* name;
};
const std::vector<Primitive>& allPrimitives();
// Vertex i of a primitive whose shapes are all convex.
Command corner(GLenum primitive, int index);
// One point after each phrase: within one Begin/End, or on ES by array draws.
Program pointAfterEach(const Case& c, const std::vector<Program>& phrases);

// An observer that reads all four components of vertices at full precision.
struct Watcher {
  const char* name;
  Observer observer;

  bool sees(GLenum primitive) const { return observer != Observer::Fragments || primitive == GL_POINTS; }
  // The body, watched on as many sets as this observer can see.
  Program around(const Case& c, const Program& body, GLenum primitive = GL_POINTS) const;
};
inline constexpr Watcher kFeedback{"Feedback", Observer::Feedback};
inline constexpr Watcher kTransformFeedback{"TransformFeedback", Observer::TransformFeedback};
inline constexpr Watcher kFragments{"Fragments", Observer::Fragments};

// A case for each of the three watchers, named "name/Feedback" and so on.
void addWatched(Suite& suite, const std::string& name, const std::vector<Rule>& rules, const std::string& description,
                const std::function<void(Case&, const Watcher&)>& body);

// The body, seen as the texels that one set picks.
Program textured(int set, const Program& body, Lookup lookup = kLookup2d, Stage stage = Stage::Fixed);

}  // namespace texcoord::cases
