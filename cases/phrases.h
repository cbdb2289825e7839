// Phrases that many cases share.
#pragma once

#include <fmt/format.h>

#include "harness/observe/observer.h"
#include "harness/observe/watches.h"
#include "harness/suite/case.h"

namespace texcoord::cases {

using namespace commands;

inline bool desktopSetters(const Setter& setter) { return setter.hasTarget && setter.feature != Feature::Es; }
inline bool shortSetters(const Setter& setter) { return setter.hasTarget && setter.size < 4; }
inline bool vectorSetters(const Setter& setter) { return setter.hasTarget && setter.form == Form::Vector; }
inline bool packedSetters(const Setter& setter) { return setter.hasTarget && setter.type == Type::Packed; }
// Those that the context promises, largest first.
std::vector<const Setter*> settersOf(const Case& c, SetterFilter filter = everySetter);

// A call whose values differ from each other, from the defaults, and for each set and salt.
Command sample(const Setter& setter, int set, int salt = 0);
// The same with positive values only, as texture lookups need.
Command positiveSample(const Setter& setter, int set, int salt = 0);
inline Command write(int set, int salt = 0) { return sample(plainSetter(4), set, salt); }
// Gives a set four values that no sample has.
Command preset(int set);
Command floatArray(int set, Source source = Source::Pointer);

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
// All but GL_LINE_LOOP, which drivers rewrite so thoroughly that it has cases of its own.
const std::vector<Primitive>& primitives();
// Vertex i of a primitive whose shapes are all convex.
Command corner(GLenum primitive, int index);
// A primitive with a phrase before each of its vertices.
Phrase primitiveAfterEach(GLenum mode, int vertices, const std::function<Program(int)>& before);
Phrase plainPrimitive(GLenum mode, int vertices);
// One point after each phrase: within one Begin/End, or on ES by array draws.
Program pointAfterEach(const Case& c, const std::vector<Program>& phrases);

// How vertices are watched. Drivers take different paths in fixed function and under a shader, and on each
// the best observer depends on the context and the primitive.
struct Watcher {
  const char* name;
  Stage stage;
  bool onlyFeedback = false;

  // The body, watched on as many sets and as closely as the context allows.
  Program around(const Case& c, const Phrase& body, GLenum primitive = GL_POINTS) const;
};
inline constexpr Watcher kFixed{"FixedFunction", Stage::Fixed};
inline constexpr Watcher kShader{"Shader", Stage::Glsl};
inline constexpr Watcher kFeedback{"Feedback", Stage::Fixed, true};

// A case for each watcher, named "name/FixedFunction" and so on.
void addWatched(Suite& suite, const std::string& name, const std::vector<Rule>& rules,
                const std::string& description, const std::function<void(Case&, const Watcher&)>& body,
                const std::vector<const Watcher*>& watchers = {&kFixed, &kShader});

// The body, seen as the texels that one set picks.
Program textured(int set, const Phrase& body, Lookup lookup = kLookup2d, Stage stage = Stage::Fixed);

}  // namespace texcoord::cases
