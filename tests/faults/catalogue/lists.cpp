// Display lists: DL.
#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

// Writes made by an executed CallList are undone where the condition holds beforehand.
void undoCall(const Scope& s, const std::function<bool(GLuint list)>& condition) {
  HOOK(glCallList).wrap([=](auto& next, GLuint list) {
    const Sets before = context().current;
    const bool undo = !context().listMode && condition(list);
    next(list);
    if (undo) restore(s, before);
  });
}

// The sets written so far in the list that is being compiled.
PerContext<std::bitset<kMostSets>> watchCompiledWrites() {
  const PerContext<std::bitset<kMostSets>> written;
  HOOK(glNewList).after([=](GLuint, GLenum) { written->reset(); });
  HOOK(glCallList).after([=](GLuint) { written->set(); });
  writes.after([=](const Write& w) { written->set(w.set() % kMostSets); });
  return written;
}

void dropAll(const Scope& s) {
  dropIf(s, [](const Write&) { return true; });
}

const Faults listsFaults{
    {"compile-executes:entry=glMultiTexCoord3dARB:when=list", "DL-1",
     "Under COMPILE a setter also takes effect.",
     [](const Scope& s) {
       const PerContext<std::vector<Write>> compiled;
       afterWrite(s, [=](const Write& w) { compiled->push_back(w); });
       HOOK(glEndList).wrap([=](auto& next) {
         const bool onlyCompiled = context().listMode == GL_COMPILE;
         next();
         for (const Write& w : std::exchange(*compiled, {}))
           if (onlyCompiled) store(w.set(), w.value);
       });
     }},
    {"compile-and-execute-only-compiles:set=7", "DL-1", "Under COMPILE_AND_EXECUTE a write does not last.",
     [](const Scope& s) {
       const PerContext<Sets> before;
       HOOK(glNewList).before([=](GLuint, GLenum) { *before = context().current; });
       HOOK(glEndList).after([=] { restore(s, *before); });
     }},
    {"compile-and-execute-only-executes:entry=glMultiTexCoord1fv:when=list", "DL-1",
     "Under COMPILE_AND_EXECUTE a setter is not recorded.",
     [](const Scope& s) {
       const PerContext<std::map<GLuint, Vec4>> owed;
       writes.before([=](const Write& w) { owed->erase(w.set()); });
       dropIf(s, [=](const Write& w) {
         if (context().listMode == GL_COMPILE) return false;
         (*owed)[w.set()] = w.value;
         return true;
       });
       HOOK(glEndList).after([=] {
         for (const auto& [set, value] : std::exchange(*owed, {})) store(set, value);
       });
     }},
    {"not-recorded:entry=glMultiTexCoord2hvNV:when=list", "DL-1",
     "One setter is missing from the compile table.", dropAll},
    {"not-recorded-in-primitive:entry=glMultiTexCoord3iARB:when=list-begin", "DL-2",
     "One setter is missing from the table for compiled primitives.", dropAll},
    {"list-target-masked:when=list", "DL-2", "A list keeps two bits of the target.",
     [](const Scope& s) { alter(s, [](Write& w) { w.target &= ~4U; }); }},
    {"list-keeps-q:when=list", "DL-2", "A recorded setter takes an omitted q from compile time.",
     [](const Scope& s) {
       alter(s, [](Write& w) {
         if (w.size < 4) w.value[3] = context().current[w.set() % kMostSets][3];
       });
     }},
    {"call-restores-set:set=6", "DL-2", "A list's writes do not outlast the call.",
     [](const Scope& s) { undoCall(s, [](GLuint) { return true; }); }},
    {"call-in-primitive-lost", "DL-2", "Writes of a list called between Begin and End are lost.",
     [](const Scope& s) { undoCall(s, [](GLuint) { return context().primitive.has_value(); }); }},
    {"second-call-lost", "DL-2", "A list called twice in a row writes only the first time.",
     [](const Scope& s) {
       const PerContext<GLuint> last;
       HOOK(glEndList).after([=] { *last = 0; });
       undoCall(s, [=](GLuint list) { return std::exchange(*last, list) == list; });
     }},
    {"nested-call-in-primitive-lost:when=list-begin", "DL-2",
     "A call within a compiled primitive is not recorded.",
     [](const Scope& s) {
       HOOK(glCallList).wrap([=](auto& next, GLuint list) {
         if (!s.holdsNow()) next(list);
       });
     }},
    {"nested-call-hidden-from-compiler", "DL-2",
     "A setter that repeats the one before a nested call is not recorded.",
     [](const Scope& s) {
       const PerContext<std::map<GLenum, Vec4>> last;
       HOOK(glNewList).after([=](GLuint, GLenum) { last->clear(); });
       HOOK(glPopAttrib).after([=] { last->clear(); });
       dropIf(s, [=](const Write& w) {
         if (!context().listMode) return false;
         const auto [entry, first] = last->try_emplace(w.target, w.value);
         return std::exchange(entry->second, w.value) == w.value && !first;
       });
     }},
    {"list-cut-short:when=list", "DL-2", "After a primitive and PushMatrix, a list's setters are lost.",
     [](const Scope& s) {
       const PerContext<int> stage;
       HOOK(glNewList).after([=](GLuint, GLenum) { *stage = 0; });
       HOOK(glEnd).after([=] { *stage = std::max(*stage, 1); });
       HOOK(glPushMatrix).after([=] { *stage *= 2; });
       dropIf(s, [=](const Write&) { return context().listMode == GL_COMPILE_AND_EXECUTE && *stage > 1; });
     }},
    {"long-list-loses-write:n=256", "DL-2", "The nth setter of a list falls between two blocks.",
     [](const Scope& s) {
       const PerContext<int> count;
       HOOK(glNewList).after([=](GLuint, GLenum) { *count = 0; });
       dropIf(s, [=](const Write&) { return context().listMode && ++*count == s.n; });
     }},
    {"list-keeps-pointer:entry=glMultiTexCoord4dv:when=list", "DL-3",
     "A list reads the array when it is called.",
     [](const Scope& s) {
       afterWrite(s, [](const Write& w) {
         if (w.array)
           context().recorded.emplace_back([w] {
             if (!context().listMode) store(w.set(), w.decode(w));
           });
       });
     }},
    {"list-bakes-set:set=7", "DL-4", "Compiled vertices carry the value at compile time.",
     [](const Scope& s) {
       HOOK(glBegin).before([=, written = watchCompiledWrites()](GLenum) {
         if (context().listMode && !(*written)[*s.set]) store(*s.set, Vec4(context().current[*s.set]));
       });
     }},
    {"list-layout-grows:n=6", "DL-4",
     "In compiled primitives of type n (fans), vertices before a set's first write get (0,0,0,1).",
     [](const Scope& s) {
       const PerContext<std::vector<Action>> leading;
       const auto release = [=](const auto&...) {
         for (const Action& vertex : std::exchange(*leading, {})) vertex();
       };
       const auto written = watchCompiledWrites();
       emits.wrap([=](auto& next, const Emit& emit) {
         if (context().compiledPrimitive == s.n && emit.kind == Emit::Vertex && written->none())
           return leading->push_back(emit.issue);
         release();
         next(emit);
       });
       writes.before([=](const Write& w) {
         if (!leading->empty()) store(w.set(), kInitial);
         release();
       });
       HOOK(glCallList).before(release);
       HOOK(glEnd).before(release);
     }},
    {"inputs-outlive-list", "DL-4",
     "After a list is called, the next array draw ignores the coordinate arrays.",
     [](const Scope&) {
       const PerContext<bool> called;
       HOOK(glCallList).after([=](GLuint) { *called = true; });
       emits.wrap([=](auto& next, const Emit& emit) {
         if (!(emit.kind & Emit::Draws) || !std::exchange(*called, false)) return next(emit);
         for (int set = 0; set < kRealSets; ++set)
           REAL(glDisableClientStateIndexedEXT)(GL_TEXTURE_COORD_ARRAY, set);
         next(emit);
         for (int set = 0; set < kRealSets; ++set)
           if (context().arrays[set]) REAL(glEnableClientStateIndexedEXT)(GL_TEXTURE_COORD_ARRAY, set);
       });
     }},
    {"inputs-outlive-array-draw", "DL-4", "After a draw from an array, the next list finds that set reset.",
     [](const Scope&) {
       const PerContext<std::bitset<kMostSets>> fed;
       afterEmit(Emit::Draws, [=] { *fed = context().arrays; });
       HOOK(glCallList).before([=](GLuint) {
         for (int set = 0; set < kRealSets; ++set)
           if ((*fed)[set] && !context().listMode) store(set, kInitial);
         fed->reset();
       });
     }},
    {"compiled-without-texturing:when=list-begin:set=1", "DL-2",
     "Coordinates compiled while nothing uses them are left out.",
     [](const Scope& s) {
       const PerContext<bool> used;
       HOOK(glNewList).before([=](GLuint, GLenum) {
         *used = !context().fixedFunctionPixels() || REAL(glIsEnabledIndexedEXT)(GL_TEXTURE_2D, *s.set);
       });
       dropIf(s, [=](const Write&) { return !*used; });
     }},
    {"shared-list-writes-compiler", "CTX-2", "A list has no effect on the sets of another context.",
     [](const Scope& s) {
       const PerContext<std::set<GLuint>> own;
       HOOK(glNewList).after([=](GLuint list, GLenum) { own->insert(list); });
       undoCall(s, [=](GLuint list) { return !own->contains(list); });
     }},
};

}  // namespace
}  // namespace faulty
