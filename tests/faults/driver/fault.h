// How a fault is declared, and the tools that most faults are made of.
#pragma once

#include <cmath>
#include <utility>

#include "tests/faults/driver/funnels.h"

namespace faulty {

// The parameters after a fault's name, as in "swap-s-t:entry=glMultiTexCoord3sv:set=7:when=begin".
struct Scope {
  std::string entry = "glMultiTexCoord*";  // a shell pattern
  std::optional<GLuint> set;
  std::string when;  // "begin", "outside", "list" or "list-begin"; empty for always
  int after = 0;     // this many matching calls in a context go well first
  double n = 0;      // the fault's own number

  bool names(const std::string& function) const;
  bool covers(GLuint index) const { return !set || *set == index; }
  bool covers(const Write& write) const;
  bool holdsNow() const;

 private:
  PerContext<int> calls_;
};

struct Fault {
  const char* name;  // with its default parameters
  // The rule that it violates, "legal" for an oddity, "warn" where the texts disagree, or "broken" for a
  // driver that cannot be judged.
  const char* rule;
  const char* description;
  void (*install)(const Scope&);
};

// Declaring one adds its faults to the catalogue.
struct Faults {
  Faults(std::initializer_list<Fault> faults);
};

// Takes a list like that of TEXCOORD_FAULT.
void install(const std::string& list);

// Each acts only on the setter calls in scope.
void alter(const Scope& scope, const std::function<void(Write&)>& change);
void alterComponents(const Scope& scope, const std::function<double(double)>& change);  // the given ones
void dropIf(const Scope& scope, const std::function<bool(const Write&)>& condition);
void afterWrite(const Scope& scope, const std::function<void(const Write&)>& action);

// Changes what vertices of these kinds carry, and leaves the current sets as they should be.
void distort(const Scope& scope, int kinds, const std::function<void(Vec4& value, int set)>& change);
// Runs after commands of these kinds, unless they are being compiled.
void afterEmit(int kinds, const Action& action);
// Changes what a query of `name` finds, whatever its type.
void misread(const Scope& scope, GLenum name, const std::function<void(Vec4& value, const Query&)>& change);
// Changes what one type of query hands back.
void misconvert(Type type, const std::function<double(double)>& change);
// Runs when a context has been made current.
void afterBinding(const std::function<void(Context&)>& action);
// Replaces each match of an ECMAScript pattern in GLSL and ARB program text.
void rewriteShaders(const std::string& pattern, const std::string& replacement);

// Writes each set in scope that differs from `sets`.
void restore(const Scope& scope, const Sets& sets);
Vec4 dividedByQ(const Vec4& value);
double truncated(double value, int mantissaBits);
Vec4 product(const std::array<GLfloat, 16>& matrix, const Vec4& column);
// By the set's texture matrix; unchanged unless the context is idle.
Vec4 transformed(const Vec4& value, GLuint set);
// Runs the action with a capability of one unit switched off.
void without(GLenum capability, GLuint unit, const Action& action);
void withoutMatrix(GLuint set, const Action& action);
[[noreturn]] void crash();

}  // namespace faulty
