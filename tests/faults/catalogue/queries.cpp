// Get commands: GET.
#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

constexpr GLenum kCurrent = GL_CURRENT_TEXTURE_COORDS;

// Every write that the answer needs, for one type of query.
void answerWith(Type type, bool indexed, const std::function<void(const Query&, const Vec4&)>& write) {
  answers.wrap([=](auto& next, const Query& q, const Vec4& v) {
    q.type == type&& q.indexed == indexed ? write(q, v) : next(q, v);
  });
}

void writeCount(Type type, bool indexed, int count) {
  answerWith(type, indexed, [=](const Query& q, const Vec4& v) {
    for (int i = 0; i < count; ++i) put(q, i, v[i % 4]);
  });
}

void redirect(const std::function<void(Query&)>& change) {
  reads.wrap([=](auto& next, Query q) {
    change(q);
    return next(q);
  });
}

void noErrorPastSets(GLenum name) {
  reads.wrap(
      [=](auto& next, const Query& q) { return q.name == name && q.set >= kRealSets ? kInitial : next(q); });
}

const Faults queriesFaults{
    {"query-follows-client", "GET-1", "A client selector other than 0 picks the set.",
     [](const Scope& s) {
       misread(s, kCurrent, [](Vec4& v, const Query& q) {
         if (!q.indexed && context().clientActive) v = context().current[context().clientActive];
       });
     }},
    {"stale-query", "GET-1", "A query straight after a setter misses it; ActiveTexture flushes.",
     [](const Scope& s) {
       const PerContext<std::map<GLuint, Vec4>> stale;
       writes.before([=](const Write& w) {
         if (context().idle() && s.covers(w)) stale->emplace(w.set(), context().current[w.set() % kMostSets]);
       });
       const auto flush = [=](const auto&...) { stale->clear(); };
       HOOK(glActiveTexture).after(flush);
       HOOK(glGetError).before(flush);
       emits.after(flush);
       misread(s, kCurrent, [=](Vec4& v, const Query& q) {
         if (stale->contains(q.set)) v = stale->at(q.set);
         flush();
       });
     }},
    {"query-resets-q", "GET-1", "A query is right, and leaves q at 1.",
     [](const Scope& s) {
       misread(s, kCurrent, [](const Vec4& v, const Query& q) {
         if (context().idle()) store(q.set, withDefaults(v, 3));
       });
     }},
    {"query-transformed:set=1", "SET-6", "A query applies the texture matrix.",
     [](const Scope& s) {
       misread(s, kCurrent, [](Vec4& v, const Query& q) { v = transformed(v, q.set); });
     }},
    {"get-double-missing", "GET-2", "GetDoublev writes nothing.",
     [](const Scope&) { writeCount(Type::Double, false, 0); }},
    {"get-boolean-writes-three", "GET-1", "GetBooleanv leaves q unwritten.",
     [](const Scope&) { writeCount(Type::Boolean, false, 3); }},
    {"get-boolean-overruns", "GET-1", "GetBooleanv writes a fifth value.",
     [](const Scope&) { writeCount(Type::Boolean, false, 5); }},
    {"get-int64-overruns", "GET-1", "GetInteger64v writes a fifth value.",
     [](const Scope&) { writeCount(Type::Int64, false, 5); }},
    {"get-indexed-overruns", "GET-8", "GetFloatIndexedv writes a fifth value.",
     [](const Scope&) { writeCount(Type::Float, true, 5); }},
    {"get-int-misses-floats", "PRE-1", "GetIntegerv writes nothing for state held as floats.",
     [](const Scope&) {
       HOOK(glGetIntegerv).wrap([](auto& next, GLenum name, GLint* output) {
         if (!isCoordinates(name) && name != GL_LINE_WIDTH) next(name, output);
       });
     }},
    {"get-double-imprecise", "GET-2", "GetDoublev keeps 13 mantissa bits.",
     [](const Scope&) { misconvert(Type::Double, [](double v) { return truncated(v, 13); }); }},
    {"get-fixed-unscaled", "GET-2", "GetFixedv returns plain integers.",
     [](const Scope&) { misconvert(Type::Fixed, [](double v) { return v / 65536; }); }},
    {"get-int-truncates", "GET-3", "GetIntegerv truncates.",
     [](const Scope&) { misconvert(Type::Int, [](double v) { return std::trunc(v); }); }},
    {"get-int-negative-rounding", "GET-3",
     "GetIntegerv adds a half and truncates, which is wrong below zero.",
     [](const Scope&) { misconvert(Type::Int, [](double v) { return std::trunc(v + 0.5); }); }},
    {"get-int64-floors", "GET-3", "GetInteger64v rounds down.",
     [](const Scope&) { misconvert(Type::Int64, [](double v) { return std::floor(v); }); }},
    {"get-int-normalises", "GET-3", "GetIntegerv scales fractions like colours.",
     [](const Scope&) { misconvert(Type::Int, [](double v) { return std::abs(v) < 1 ? v * 0x1p31 : v; }); }},
    {"get-int-overflows", "GET-4", "Too large a value gives the least int.",
     [](const Scope&) { misconvert(Type::Int, [](double v) { return v >= 0x1p31 ? -v : v; }); }},
    {"get-int64-through-int", "GET-3", "GetInteger64v stops at the range of an int.",
     [](const Scope&) {
       misconvert(Type::Int64, [](double v) { return std::clamp(v, -0x1p31, 0x1p31 - 1); });
     }},
    {"get-boolean-through-int", "GET-6", "Small fractions are FALSE.",
     [](const Scope&) { misconvert(Type::Boolean, [](double v) { return std::round(v); }); }},
    {"get-boolean-low-byte", "GET-6", "Multiples of 256 are FALSE.",
     [](const Scope&) { misconvert(Type::Boolean, [](double v) { return std::fmod(v, 256); }); }},
    {"get-boolean-negative", "GET-6", "Negative values are FALSE.",
     [](const Scope&) { misconvert(Type::Boolean, [](double v) { return v > 0; }); }},
    {"get-boolean-not-true", "GET-6", "A nonzero value gives 255, not TRUE.",
     [](const Scope&) {
       answerWith(Type::Boolean, false, [](const Query& q, const Vec4& v) {
         for (int i = 0; i < 4; ++i) static_cast<GLboolean*>(q.output)[i] = v[i] != 0 ? 255 : 0;
       });
     }},
    {"no-error-past-sets", "GET-7", "A unit without a set can be queried.",
     [](const Scope&) { noErrorPastSets(kCurrent); }},
    {"no-raster-error-past-sets", "GET-7", "A unit without a set has raster coordinates.",
     [](const Scope&) { noErrorPastSets(GL_CURRENT_RASTER_TEXTURE_COORDS); }},
    {"indexed-ignores-index", "GET-8", "GetIntegerIndexedv reads the active unit.",
     [](const Scope&) { redirect([](Query& q) { q.indexed &= q.type != Type::Int; }); }},
    {"indexed-raster-is-current", "GET-8", "An indexed raster query reads the current set.",
     [](const Scope&) { redirect([](Query& q) { q.name = q.indexed ? kCurrent : q.name; }); }},
    {"indexed-selects-unit", "GET-8", "GetDoubleIndexedv leaves its index as the active unit.",
     [](const Scope&) {
       reads.before([](const Query& q) {
         if (q.indexed && q.type == Type::Double && context().idle())
           HOOK(glActiveTexture)(GL_TEXTURE0 + q.set);
       });
     }},
};

}  // namespace
}  // namespace faulty
