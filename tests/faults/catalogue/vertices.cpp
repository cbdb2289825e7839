// What a vertex carries, in immediate mode and from arrays: VTX and ARR.
#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

// What has happened in the primitive that is being executed.
struct Primitive {
  Sets atBegin;
  Sets atLastVertex;
  std::array<int, kMostSets> firstSize{};     // of the first write to each set; 0 if none
  std::array<int, kMostSets> firstVertex{};   // the vertex that this write preceded
  std::array<int, kMostSets> latestVertex{};  // likewise for the latest write
};

PerContext<Primitive> watchPrimitives() {
  const PerContext<Primitive> state;
  HOOK(glBegin).after([=](GLenum) { *state = {context().current, context().current}; });
  afterEmit(Emit::Vertex, [=] { state->atLastVertex = context().current; });
  writes.after([=](const Write& w) {
    if (!context().primitive || w.set() >= kMostSets) return;
    state->latestVertex[w.set()] = context().vertices;
    if (state->firstSize[w.set()]) return;
    state->firstSize[w.set()] = w.size;
    state->firstVertex[w.set()] = context().vertices;
  });
  return state;
}

void inPrimitives(const Scope& s, const std::function<void(Vec4&, int, const Primitive&)>& change) {
  distort(s, Emit::Vertex, [=, state = watchPrimitives()](Vec4& v, int set) { change(v, set, *state); });
}

void afterEnd(const std::function<void(const Primitive&)>& action) {
  HOOK(glEnd).after([=, state = watchPrimitives()] {
    if (!context().listMode) action(*state);
  });
}

template <int Kinds>
void carryInitial(const Scope& s) {
  distort(s, Kinds, [](Vec4& v, int) { v = kInitial; });
}

template <int Kinds>
void resetAfter(const Scope& s) {
  afterEmit(Kinds, [=] { restore(s, kInitialSets); });
}

void forEachArray(const std::function<void(int set)>& action) {
  for (int set = 0; set < kRealSets; ++set)
    if (context().arrays[set]) action(set);
}

struct Pointer {
  GLint size;
  GLenum type;
  GLsizei stride;
  const void* data;
};

void alterPointer(const std::function<void(Pointer&)>& change) {
  HOOK(glTexCoordPointer).wrap([=](auto& next, GLint size, GLenum type, GLsizei stride, const void* data) {
    Pointer p{size, type, stride, data};
    change(p);
    next(p.size, p.type, p.stride, p.data);
  });
}

// Runs a command with another client unit selected.
template <class Hook>
void onClientUnit(Hook& hook, int (*unit)()) {
  hook.wrap([=](auto& next, auto... args) {
    REAL(glClientActiveTexture)(GL_TEXTURE0 + unit() % kRealSets);
    next(args...);
    REAL(glClientActiveTexture)(GL_TEXTURE0 + context().clientActive);
  });
}

const Faults vertexFaults{
    {"vertex-lags:set=7", "VTX-1", "Each vertex carries what the one before should have.",
     [](const Scope& s) {
       inPrimitives(s, [](Vec4& v, int set, const Primitive& p) { v = p.atLastVertex[set]; });
     }},
    {"later-write-reaches-vertex", "VTX-1", "A write after the last vertex reaches that vertex.",
     [](const Scope&) {
       const PerContext<std::optional<std::pair<Action, Sets>>> held;
       const auto release = [=](bool asIssued) {
         const auto vertex = std::exchange(*held, std::nullopt);
         if (!vertex) return;
         const Sets now = context().current;
         if (asIssued) restore({}, vertex->second);
         vertex->first();
         restore({}, now);
       };
       emits.wrap([=](auto& next, const Emit& emit) {
         release(true);
         if (emit.kind != Emit::Vertex || context().listMode) return next(emit);
         held->emplace(emit.issue, context().current);
       });
       HOOK(glCallList).before([=](GLuint) { release(true); });
       HOOK(glPrimitiveRestartNV).before([=] { release(true); });
       HOOK(glEnd).before([=] { release(false); });
     }},
    {"first-write-wins:when=begin", "VTX-1", "Of two writes for one vertex, the second is lost.",
     [](const Scope& s) {
       dropIf(s, [p = watchPrimitives()](const Write& w) {
         return p->firstSize[w.set() % kMostSets] &&
                p->latestVertex[w.set() % kMostSets] == context().vertices;
       });
     }},
    {"only-inside-begin:set=1", "VTX-2", "Vertices miss what was written before Begin.",
     [](const Scope& s) {
       inPrimitives(s, [](Vec4& v, int set, const Primitive& p) { v = p.firstSize[set] ? v : kInitial; });
     }},
    {"no-carry-over:set=6", "VTX-2", "A vertex without a write of its own falls back to the value at Begin.",
     [](const Scope& s) {
       inPrimitives(s, [](Vec4& v, int set, const Primitive& p) {
         v = p.latestVertex[set] == context().vertices ? v : p.atBegin[set];
       });
     }},
    {"late-set-misses-vertex:n=3", "VTX-2",
     "A set first written after n vertices or more misses the next one.",
     [](const Scope& s) {
       inPrimitives(s, [=](Vec4& v, int set, const Primitive& p) {
         if (context().vertices >= s.n && p.firstVertex[set] == context().vertices) v = p.atBegin[set];
       });
     }},
    {"size-fixed-by-first-write", "VTX-4", "A set cannot grow within a primitive.",
     [](const Scope& s) {
       inPrimitives(s, [](Vec4& v, int set, const Primitive& p) {
         v = withDefaults(v, p.firstSize[set] ? p.firstSize[set] : 4);
       });
     }},
    {"size-fixed-by-last-draw", "VTX-4", "After a draw with r = 0 and q = 1, the next one lacks r and q.",
     [](const Scope& s) {
       const PerContext<std::bitset<kMostSets>> narrow;
       const auto note = [=] {
         for (int set = 0; set < kRealSets; ++set) {
           const Vec4& v = context().current[set];
           (*narrow)[set] = v != kInitial && v == withDefaults(v, 2);
         }
       };
       distort(s, Emit::Vertex | Emit::Draws,
               [=](Vec4& v, int set) { v = withDefaults(v, (*narrow)[set] ? 2 : 4); });
       HOOK(glEnd).after(note);
       afterEmit(Emit::Draws, note);
     }},
    {"type-change-lost:when=begin", "VTX-4", "A double straight after a short for the same set is lost.",
     [](const Scope& s) {
       const PerContext<std::map<GLenum, Type>> last;
       dropIf(s, [=](const Write& w) {
         const auto [entry, first] = last->try_emplace(w.target, w.type);
         return std::exchange(entry->second, w.type) == Type::Short && !first && w.type == Type::Double;
       });
     }},
    {"descending-order-lost:when=begin", "VTX-4", "A write is lost after one to the next higher set.",
     [](const Scope& s) {
       const PerContext<GLenum> last;
       emits.after([=](const Emit&) { *last = 0; });
       dropIf(s, [=](const Write& w) { return std::exchange(*last, w.target) == w.target + 1; });
     }},
    {"buffer-wrap-loses-vertex:set=7:n=65536", "VTX-1",
     "Vertex n of a primitive repeats the coordinates before it.",
     [](const Scope& s) {
       inPrimitives(s, [=](Vec4& v, int set, const Primitive& p) {
         v = context().vertices == s.n ? p.atLastVertex[set] : v;
       });
     }},
    {"buffer-wrap-forgets-constant:n=65536", "VTX-2",
     "From vertex n on, sets written before Begin are forgotten.",
     [](const Scope& s) {
       inPrimitives(s, [=](Vec4& v, int set, const Primitive& p) {
         v = context().vertices >= s.n && !p.firstSize[set] ? kInitial : v;
       });
     }},
    {"one-primitive-type:set=2:n=8", "VTX-1",
     "In primitive type n (quad strips), the fourth vertex repeats the third's.",
     [](const Scope& s) {
       inPrimitives(s, [=](Vec4& v, int set, const Primitive& p) {
         if (context().primitive == s.n && context().vertices == 3) v = p.atLastVertex[set];
       });
     }},
    {"drawn-r-lost:set=7", "VTX-1", "Vertices lack the highest set's r.",
     [](const Scope& s) { distort(s, Emit::Geometry, [](Vec4& v, int) { v[2] = 0; }); }},
    {"drawn-imprecise:set=5:n=13", "NUM-1", "Vertices carry n mantissa bits of one set.",
     [](const Scope& s) { distort(s, Emit::Geometry, [=](Vec4& v, int) { v[1] = truncated(v[1], s.n); }); }},
    {"drawn-range-of-half", "NUM-2", "Vertices carry at most 65504.",
     [](const Scope& s) {
       distort(s, Emit::Geometry, [](Vec4& v, int) { v[0] = std::clamp(v[0], -65504.0, 65504.0); });
     }},
    {"end-restores-set:set=4", "VTX-3", "End puts back the value from before Begin.",
     [](const Scope& s) { afterEnd([=](const Primitive& p) { restore(s, p.atBegin); }); }},
    {"write-after-last-vertex-lost", "VTX-3", "After End the sets are those of the last vertex.",
     [](const Scope& s) {
       afterEnd([=](const Primitive& p) {
         if (context().vertices > 0) restore(s, p.atLastVertex);
       });
     }},
    {"empty-primitive-lost", "VTX-3", "Writes in a pair without vertices are lost.",
     [](const Scope& s) {
       afterEnd([=](const Primitive& p) {
         if (context().vertices == 0) restore(s, p.atBegin);
       });
     }},
    {"incomplete-primitive-lost", "VTX-3", "Writes in a triangle with too few vertices are lost.",
     [](const Scope& s) {
       const PerContext<GLenum> mode;
       HOOK(glBegin).after([=](GLenum begun) { *mode = begun; });
       afterEnd([=](const Primitive& p) {
         if (*mode >= GL_TRIANGLES && context().vertices > 0 && context().vertices < 3) restore(s, p.atBegin);
       });
     }},
    {"setter-emits-vertex:entry=glMultiTexCoord4sv:when=begin", "VTX-3", "A setter also emits a vertex.",
     [](const Scope& s) { afterWrite(s, [](const Write&) { REAL(glVertex2f)(0, 0); }); }},
    {"rect-misses-set:set=3", "VTX-5", "Rect does not carry one set.", carryInitial<Emit::Rect>},
    {"rect-resets-set:set=0", "VTX-5", "Rect leaves set 0 changed.", resetAfter<Emit::Rect>},
};

const Faults arrayFaults{
    {"draw-arrays-misses-set:set=7", "ARR-1", "DrawArrays does not carry the highest set.",
     carryInitial<Emit::Arrays>},
    {"draw-elements-misses-set:set=1", "ARR-1", "DrawElements does not carry one set.",
     carryInitial<Emit::Elements>},
    {"array-element-misses-set:set=2", "VTX-2", "ArrayElement does not carry a set without an array.",
     carryInitial<Emit::Element>},
    {"draw-resets-set:set=5", "ARR-1", "An array draw resets a set without an array.",
     [](const Scope& s) {
       afterEmit(Emit::Draws, [=] {
         if (context().arrays.none()) restore(s, kInitialSets);
       });
     }},
    {"constants-not-uploaded-again", "ARR-1",
     "A draw repeats the constants of a draw with only setters in between.",
     [](const Scope& s) {
       const PerContext<std::optional<Sets>> uploaded;
       distort(s, Emit::Draws, [=](Vec4& v, int set) { v = *uploaded ? (**uploaded)[set] : v; });
       afterEmit(Emit::Draws, [=] { *uploaded = uploaded->value_or(context().current); });
       const auto invalidate = [=](const auto&...) { uploaded->reset(); };
       HOOK(glBegin).after(invalidate);
       HOOK(glEnable).after(invalidate);
       HOOK(glRenderMode).before(invalidate);
     }},
    {"constant-lost-beside-array", "ARR-1", "A set above one with an array is not carried.",
     [](const Scope& s) {
       distort(s, Emit::Draws, [](Vec4& v, int set) { v = set && context().arrays[set - 1] ? kInitial : v; });
     }},
    {"disabled-array-still-feeds", "ARR-1", "Disabling the highest set's array has no effect.",
     [](const Scope&) {
       HOOK(glDisableClientState).wrap([](auto& next, GLenum name) {
         if (name != GL_TEXTURE_COORD_ARRAY || context().clientActive != kRealSets - 1) next(name);
       });
     }},
    {"array-ignored:set=7", "ARR-2", "The highest set's array cannot be enabled.",
     [](const Scope& s) {
       HOOK(glEnableClientState).wrap([=](auto& next, GLenum name) {
         if (name != GL_TEXTURE_COORD_ARRAY || !s.covers(context().clientActive)) next(name);
       });
     }},
    {"array-of-shorts-lacks-q", "ARR-2", "An array of four shorts is read as three.",
     [](const Scope&) {
       alterPointer([](Pointer& p) {
         if (p.size == 4 && p.type == GL_SHORT) p = {3, p.type, p.stride ? p.stride : 8, p.data};
       });
     }},
    {"array-stride-ignored", "ARR-2", "Arrays are taken to be tightly packed.",
     [](const Scope&) { alterPointer([](Pointer& p) { p.stride = 0; }); }},
    {"draw-changes-array-set", "ARR-4", "From 4.3 on, a draw still spoils the sets that had arrays.",
     [](const Scope&) {
       afterEmit(Emit::Draws, [] { forEachArray([](int set) { store(set, kInitial); }); });
     }},
    {"array-element-leaves-current", "ARR-5", "ArrayElement does not update the sets.",
     [](const Scope&) {
       afterEmit(Emit::Element,
                 [] { forEachArray([](int set) { store(set, Vec4(context().current[set])); }); });
     }},
    {"array-element-resets-set-0", "ARR-5", "ArrayElement with an array on another set also writes set 0.",
     [](const Scope&) {
       afterEmit(Emit::Element, [] {
         if (context().arrays.any() && !context().arrays[0]) store(0, kInitial);
       });
     }},
    {"array-element-keeps-q", "ARR-5", "After ArrayElement on a short array, a query finds the earlier q.",
     [](const Scope& s) {
       misread(s, GL_CURRENT_TEXTURE_COORDS, [](Vec4& v, const Query& q) {
         if (context().fromArray[q.set] && v[3] == 1) v[3] = context().current[q.set][3];
       });
     }},
    {"pointer-follows-active-unit", "ARR-6", "TexCoordPointer prefers an active unit other than 0.",
     [](const Scope&) {
       onClientUnit(HOOK(glTexCoordPointer),
                    [] { return context().active ? context().active : context().clientActive; });
     }},
    {"interleaved-arrays-on-set-0", "ARR-6", "InterleavedArrays ignores the client selector.",
     [](const Scope&) { onClientUnit(HOOK(glInterleavedArrays), [] { return 0; }); }},
    {"client-unit-unbounded", "ARR-6", "ClientActiveTexture raises no error one past the limit.",
     [](const Scope&) {
       HOOK(glClientActiveTexture).wrap([](auto& next, GLenum unit) {
         if (unit != GL_TEXTURE0 + kRealSets) next(unit);
       });
     }},
    {"array-of-halves-as-shorts", "ARR-7", "Half arrays are read as shorts.",
     [](const Scope&) {
       alterPointer([](Pointer& p) { p.type = p.type == GL_HALF_FLOAT ? GL_SHORT : p.type; });
     }},
    {"array-of-doubles-rejected", "ARR-7", "Double arrays of size 1 raise an error.",
     [](const Scope&) { alterPointer([](Pointer& p) { p.size -= p.type == GL_DOUBLE && p.size == 1; }); }},
    {"es-array-of-bytes-rejected:api=gles1", "ARR-7", "Byte arrays raise an error.",
     [](const Scope&) { alterPointer([](Pointer& p) { p.type = p.type == GL_BYTE ? GL_NONE : p.type; }); }},
    {"packed-array-of-any-size", "ARR-7", "A packed array of size 3 is accepted.",
     [](const Scope&) {
       alterPointer([](Pointer& p) { p.size += p.type == GL_INT_2_10_10_10_REV && p.size == 3; });
     }},
    {"dsa-pointer-selects-unit", "ARR-8", "MultiTexCoordPointerEXT leaves its unit selected.",
     [](const Scope&) {
       HOOK(glMultiTexCoordPointerEXT).after([](GLenum unit, auto...) { REAL(glClientActiveTexture)(unit); });
     }},
    {"dsa-offset-ignores-unit", "ARR-8", "VertexArrayMultiTexCoordOffsetEXT uses the client selector.",
     [](const Scope&) {
       HOOK(glVertexArrayMultiTexCoordOffsetEXT)
           .wrap([](auto& next, GLuint array, GLuint buffer, GLenum, auto... rest) {
             next(array, buffer, GL_TEXTURE0 + context().clientActive, rest...);
           });
     }},
    {"sets-belong-to-array-object", "ARR-9",
     "Binding an array object again brings back the sets that it last saw.",
     [](const Scope& s) {
       const PerContext<std::pair<GLuint, std::map<GLuint, Sets>>> state;
       HOOK(glBindVertexArray).after([=](GLuint name) {
         auto& [bound, saved] = *state;
         saved[std::exchange(bound, name)] = context().current;
         if (saved.contains(name)) restore(s, saved[name]);
       });
     }},
};

}  // namespace
}  // namespace faulty
