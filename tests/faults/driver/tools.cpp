// The tools of fault.h.
#include <csignal>
#include <cstdlib>
#include <regex>

#include "tests/faults/driver/fault.h"

namespace faulty {

void alter(const Scope& scope, const std::function<void(Write&)>& change) {
  writes.wrap([=](auto& next, Write write) {
    if (scope.covers(write)) change(write);
    next(write);
  });
}

void alterComponents(const Scope& scope, const std::function<double(double)>& change) {
  alter(scope, [=](Write& write) {
    std::transform(write.value.begin(), write.value.begin() + write.size, write.value.begin(), change);
  });
}

void dropIf(const Scope& scope, const std::function<bool(const Write&)>& condition) {
  writes.wrap([=](auto& next, const Write& write) {
    if (!scope.covers(write) || !condition(write)) next(write);
  });
}

void afterWrite(const Scope& scope, const std::function<void(const Write&)>& action) {
  writes.after([=](const Write& write) {
    if (scope.covers(write)) action(write);
  });
}

void distort(const Scope& scope, int kinds, const std::function<void(Vec4&, int)>& change) {
  emits.wrap([=](auto& next, const Emit& emit) {
    Context& c = context();
    if (!(emit.kind & kinds) || c.listMode || !scope.holdsNow()) return next(emit);
    const auto fedByArray = emit.kind & (Emit::Element | Emit::Draws) ? c.fromArray | c.arrays : c.fromArray;
    std::vector<std::pair<int, Vec4>> proper;
    for (int set = 0; set < kRealSets; ++set) {
      if (!scope.covers(set) || fedByArray[set]) continue;
      Vec4 value = c.current[set];
      change(value, set);
      if (value != c.current[set]) proper.emplace_back(set, std::exchange(c.current[set], value));
    }
    for (const auto& [set, value] : proper) store(set, c.current[set]);
    next(emit);
    for (const auto& [set, value] : proper) store(set, value);
  });
}

void afterEmit(int kinds, const Action& action) {
  emits.after([=](const Emit& emit) {
    if (emit.kind & kinds && !context().listMode) action();
  });
}

void misread(const Scope& scope, GLenum name, const std::function<void(Vec4&, const Query&)>& change) {
  reads.wrap([=](auto& next, const Query& query) {
    auto value = next(query);
    if (value && query.name == name && scope.covers(query.set)) change(*value, query);
    return value;
  });
}

void misconvert(Type type, const std::function<double(double)>& change) {
  answers.wrap([=](auto& next, const Query& query, Vec4 value) {
    if (query.type == type) std::ranges::transform(value, value.begin(), change);
    next(query, value);
  });
}

void afterBinding(const std::function<void(Context&)>& action) {
  bindings.wrap([=](auto& next, Context* bound, auto& bind) {
    const bool worked = next(bound, bind);
    if (worked && bound) action(*bound);
    return worked;
  });
}

void rewriteShaders(const std::string& pattern, const std::string& replacement) {
  const auto rewrite = [expression = std::regex(pattern), replacement](const std::string& text) {
    return std::regex_replace(text, expression, replacement);
  };
  HOOK(glShaderSource).wrap([=](auto& next, GLuint shader, GLsizei count, auto parts, const GLint* lengths) {
    std::string text;
    for (int i = 0; i < count; ++i)
      text += lengths && lengths[i] >= 0 ? std::string(parts[i], lengths[i]) : parts[i];
    text = rewrite(text);
    const char* source = text.c_str();
    next(shader, 1, &source, nullptr);
  });
  HOOK(glProgramStringARB)
      .wrap([=](auto& next, GLenum target, GLenum format, GLsizei length, const void* source) {
        const std::string text = rewrite(std::string(static_cast<const char*>(source), length));
        next(target, format, text.size(), text.data());
      });
}

void restore(const Scope& scope, const Sets& sets) {
  for (int set = 0; set < kRealSets; ++set)
    if (scope.covers(set) && sets[set] != context().current[set]) store(set, Vec4(sets[set]));
}

Vec4 dividedByQ(const Vec4& v) { return v[3] == 0 ? v : Vec4{v[0] / v[3], v[1] / v[3], v[2] / v[3], 1}; }

double truncated(double value, int mantissaBits) {
  int exponent = 0;
  const double fraction = std::frexp(value, &exponent);
  return std::ldexp(std::trunc(std::ldexp(fraction, mantissaBits + 1)), exponent - mantissaBits - 1);
}

Vec4 product(const std::array<GLfloat, 16>& matrix, const Vec4& column) {
  Vec4 result{};
  for (int i = 0; i < 16; ++i) result[i % 4] += matrix[i] * column[i / 4];
  return result;
}

Vec4 transformed(const Vec4& value, GLuint set) {
  if (!context().idle() || context().es || set >= kRealSets) return value;
  std::array<GLfloat, 16> matrix{};
  REAL(glGetFloatIndexedvEXT)(GL_TEXTURE_MATRIX, set, matrix.data());
  return product(matrix, value);
}

void without(GLenum capability, GLuint unit, const Action& action) {
  if (!context().idle() || !REAL(glIsEnabledIndexedEXT)(capability, unit)) return action();
  REAL(glDisableIndexedEXT)(capability, unit);
  action();
  REAL(glEnableIndexedEXT)(capability, unit);
}

void withoutMatrix(GLuint set, const Action& action) {
  REAL(glMatrixPushEXT)(GL_TEXTURE0 + set);
  REAL(glMatrixLoadIdentityEXT)(GL_TEXTURE0 + set);
  action();
  REAL(glMatrixPopEXT)(GL_TEXTURE0 + set);
}

void crash() {
  std::raise(SIGSEGV);
  std::abort();
}

}  // namespace faulty
