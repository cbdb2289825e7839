// Limits, targets, stored values and errors: LIM, TGT, SET and ERR.
#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

template <GLenum Limit>
void claim(const Scope& s) {
  limits[Limit] = s.n;
}

// A setter that has been executed also does something else.
void sideEffect(const Scope& s, const Action& action) {
  afterWrite(s, [=](const Write&) {
    if (context().idle()) action();
  });
}

template <class Hook>
void resetBy(Hook& hook, const Scope& s) {
  hook.after([=](const auto&...) {
    if (context().idle()) restore(s, kInitialSets);
  });
}

void initially(const Scope& s, const Vec4& value) {
  afterBinding([=](Context& c) {
    Sets sets;
    sets.fill(value);
    if (!c.used) restore(s, sets);
  });
}

void keepOmitted(const Scope& s, int component) {
  alter(s, [=](Write& w) {
    if (w.size <= component && w.set() < kRealSets)
      w.value[component] = context().current[w.set()][component];
  });
}

const Faults limitFaults{
    {"one-set:n=1", "LIM-2", "MAX_TEXTURE_COORDS is 1.", claim<GL_MAX_TEXTURE_COORDS>},
    {"one-unit:n=1", "LIM-4", "MAX_TEXTURE_UNITS is 1.", claim<GL_MAX_TEXTURE_UNITS>},
    {"more-units-than-sets:n=9", "LIM-4", "MAX_TEXTURE_UNITS exceeds the sets.", claim<GL_MAX_TEXTURE_UNITS>},
    {"fewer-images-than-units:n=4", "LIM-4", "There are fewer image units than fixed-function units.",
     claim<GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS>},
    {"es-one-unit:api=gles1:n=1", "LIM-1", "ES has one unit.", claim<GL_MAX_TEXTURE_UNITS>},
    {"old-one-set:on=version-1.5:n=1", "LIM-3", "1.5 with ARB_fragment_program has one set.",
     claim<GL_MAX_TEXTURE_COORDS>},
    {"sets-overclaimed:n=9", "TGT-1", "One more set is claimed than exists.", claim<GL_MAX_TEXTURE_COORDS>},
};

const Faults targetFaults{
    {"set-ignored:set=7", "TGT-1", "Writes to the highest set are lost.",
     [](const Scope& s) { dropIf(s, [](const Write&) { return true; }); }},
    {"target-masked:entry=glMultiTexCoord3dv:n=3", "TGT-1", "The target is masked with too few bits.",
     [](const Scope& s) {
       alter(s, [=](Write& w) { w.target = GL_TEXTURE0 + (w.set() & static_cast<int>(s.n)); });
     }},
    {"target-masked-of-32:on=32-sets", "TGT-1", "Of 32 sets, the upper 16 alias the lower.",
     [](const Scope& s) { alter(s, [](Write& w) { w.target &= ~16U; }); }},
    {"sets-end-at-units:on=4-units", "TGT-1", "Targets are checked against the units, not the sets.",
     [](const Scope& s) { dropIf(s, [](const Write& w) { return w.set() >= 4; }); }},
    {"spills-into-next-set:entry=glMultiTexCoord4dv:set=6", "TGT-2", "q also lands in the next set's s.",
     [](const Scope& s) {
       afterWrite(s, [](const Write& w) {
         const GLuint next = (w.set() + 1) % kRealSets;
         const Vec4 old = context().current[next];
         store(next, {w.value[3], old[1], old[2], old[3]});
       });
     }},
    {"also-writes-set-0:entry=glMultiTexCoord2s:set=5", "TGT-2", "One set's writes reach set 0 too.",
     [](const Scope& s) { afterWrite(s, [](const Write& w) { store(0, w.value); }); }},
    {"selects-unit:entry=glMultiTexCoord1iv", "TGT-2", "A setter leaves its target as the active unit.",
     [](const Scope& s) {
       afterWrite(s, [](const Write& w) {
         if (context().idle()) HOOK(glActiveTexture)(w.target);
       });
     }},
    {"selects-client-unit:entry=glMultiTexCoord3fARB", "TGT-2", "A setter resets the client selector.",
     [](const Scope& s) { sideEffect(s, [] { REAL(glClientActiveTexture)(GL_TEXTURE0); }); }},
    {"clobbers-color:set=7", "TGT-2", "The highest set overlaps the colour.",
     [](const Scope& s) { sideEffect(s, [] { REAL(glColor4f)(1, 1, 1, 1); }); }},
    {"clobbers-normal:entry=glMultiTexCoord3i", "TGT-2", "A setter resets the normal.",
     [](const Scope& s) { sideEffect(s, [] { REAL(glNormal3f)(0, 0, 1); }); }},
    {"clobbers-fog-coordinate:set=0", "TGT-2", "Set 0 overlaps the fog coordinate.",
     [](const Scope& s) { afterWrite(s, [](const Write& w) { REAL(glFogCoordf)(w.value[0]); }); }},
    {"clobbers-secondary-color:set=7", "TGT-2", "The highest set overlaps the secondary colour.",
     [](const Scope& s) { sideEffect(s, [] { REAL(glSecondaryColor3f)(0, 0, 0); }); }},
    {"clobbers-edge-flag:set=7", "TGT-2", "The highest set overlaps the edge flag.",
     [](const Scope& s) { sideEffect(s, [] { REAL(glEdgeFlag)(GL_FALSE); }); }},
    {"clobbers-matrix-mode:entry=glMultiTexCoord2d", "TGT-2", "A setter leaves the matrix mode at TEXTURE.",
     [](const Scope& s) { sideEffect(s, [] { REAL(glMatrixMode)(GL_TEXTURE); }); }},
    {"target-0-means-active:entry=glMultiTexCoord2fv:set=0", "TGT-3",
     "TEXTURE0 is taken for the active unit.",
     [](const Scope& s) { alter(s, [](Write& w) { w.target += context().active % kRealSets; }); }},
    {"target-0-means-client:entry=glMultiTexCoord4s:set=0", "TGT-3", "TEXTURE0 is taken for the client unit.",
     [](const Scope& s) { alter(s, [](Write& w) { w.target += context().clientActive; }); }},
    {"lost-when-active-has-no-set", "TGT-3", "Writes are lost while the active unit has no set.",
     [](const Scope& s) { dropIf(s, [](const Write&) { return context().active >= kRealSets; }); }},
    {"texcoord-follows-active:entry=glTexCoord3dv", "TGT-4", "TexCoord writes the active unit's set.",
     [](const Scope& s) { alter(s, [](Write& w) { w.target += context().active % kRealSets; }); }},
    {"packed-texcoord-follows-client:entry=glTexCoordP2ui", "TGT-4",
     "TexCoordP writes the client unit's set.",
     [](const Scope& s) { alter(s, [](Write& w) { w.target += context().clientActive; }); }},
};

const Faults valueFaults{
    {"initial-q-zero:set=7", "SET-1", "A set starts as (0,0,0,0).", [](const Scope& s) { initially(s, {}); }},
    {"initial-r-one:set=1", "SET-1", "A set starts as (0,0,1,1).",
     [](const Scope& s) { initially(s, {0, 0, 1, 1}); }},
    {"keeps-t:entry=glMultiTexCoord1dARB", "SET-2", "An omitted t is kept.",
     [](const Scope& s) { keepOmitted(s, 1); }},
    {"keeps-r:entry=glMultiTexCoord2iv:set=7", "SET-2", "An omitted r is kept.",
     [](const Scope& s) { keepOmitted(s, 2); }},
    {"keeps-q:entry=glMultiTexCoord3f:when=begin", "SET-2", "An omitted q is kept.",
     [](const Scope& s) { keepOmitted(s, 3); }},
    {"default-q-zero:entry=glMultiTexCoord3sARB", "SET-2", "An omitted q is 0.",
     [](const Scope& s) { alter(s, [](Write& w) { w.value[3] *= w.size == 4; }); }},
    {"swap-s-t:entry=glMultiTexCoord3sv", "SET-3", "s and t change places.",
     [](const Scope& s) { alter(s, [](Write& w) { std::swap(w.value[0], w.value[1]); }); }},
    {"last-component-repeated:entry=glMultiTexCoord4ivARB:when=list", "SET-3", "A list records r for q.",
     [](const Scope& s) { alter(s, [](Write& w) { w.value[3] = w.value[2]; }); }},
    {"reads-past-array:entry=glMultiTexCoord3fv", "SET-3", "Reads one element more, and ignores it.",
     [](const Scope& s) {
       alter(s, [](Write& w) {
         if (w.array) static_cast<void>(*(static_cast<const volatile char*>(w.array) + w.arrayBytes) + 0);
       });
     }},
    {"reads-array-late:entry=glMultiTexCoord2fv:when=outside", "SET-4",
     "The array is read at the next query.",
     [](const Scope& s) {
       const PerContext<std::optional<Write>> pending;
       writes.before([=](const Write& w) {
         if (w.array && s.covers(w))
           *pending = w;
         else if (*pending && (*pending)->target == w.target)
           pending->reset();
       });
       HOOK(glPopAttrib).before([=] { pending->reset(); });
       HOOK(glCallList).before([=](GLuint) { pending->reset(); });
       reads.before([=](const Query&) {
         if (const auto w = std::exchange(*pending, std::nullopt)) store(w->set(), w->decode(*w));
       });
     }},
    {"normalises:entry=glMultiTexCoord2s:n=32767", "SET-5", "Integers are scaled like colours.",
     [](const Scope& s) { alterComponents(s, [=](double v) { return v / s.n; }); }},
    {"short-unsigned:entry=glMultiTexCoord1svARB", "SET-5", "Shorts are read as unsigned.",
     [](const Scope& s) { alterComponents(s, [](double v) { return v < 0 ? v + 65536 : v; }); }},
    {"int-cut-to-short:entry=glMultiTexCoord4iv", "SET-5", "Ints pass through a short.",
     [](const Scope& s) {
       alterComponents(s, [](double v) { return static_cast<GLshort>(static_cast<GLint>(v)); });
     }},
    {"least-short-clamped:entry=glMultiTexCoord3s", "SET-5", "-32768 becomes -32767.",
     [](const Scope& s) { alterComponents(s, [](double v) { return std::max(v, -32767.0); }); }},
    {"fraction-lost:entry=glMultiTexCoord1dv", "SET-6", "Doubles pass through an integer.",
     [](const Scope& s) { alterComponents(s, [](double v) { return std::trunc(v); }); }},
    {"divides-by-q:entry=glMultiTexCoord4d", "SET-6", "The setter divides by q.",
     [](const Scope& s) { alter(s, [](Write& w) { w.value = dividedByQ(w.value); }); }},
    {"zero-q-becomes-one:entry=glMultiTexCoord4fv", "SET-6", "A zero q is replaced.",
     [](const Scope& s) { alter(s, [](Write& w) { w.value[3] += w.value[3] == 0; }); }},
    {"negative-q-flipped:entry=glMultiTexCoord4i", "SET-6", "A negative q negates all four.",
     [](const Scope& s) {
       alter(s, [](Write& w) {
         for (const double sign = w.value[3] < 0 ? -1 : 1; double& v : w.value) v *= sign;
       });
     }},
    {"stores-transformed:set=2", "SET-6", "The texture matrix is applied by the setter.",
     [](const Scope& s) { alter(s, [](Write& w) { w.value = transformed(w.value, w.set()); }); }},
    {"lost-while-textured:set=3:when=outside", "SET-7", "Writes are lost while the unit has texturing on.",
     [](const Scope& s) {
       dropIf(s, [](const Write& w) { return REAL(glIsEnabledIndexedEXT)(GL_TEXTURE_2D, w.set()); });
     }},
    {"reset-by-bind-texture", "SET-7", "BindTexture resets the sets.",
     [](const Scope& s) { resetBy(HOOK(glBindTexture), s); }},
    {"reset-by-disable", "SET-7", "Disable resets the sets.",
     [](const Scope& s) { resetBy(HOOK(glDisable), s); }},
    {"reset-by-flush:set=1", "SET-7", "Flush resets a set.",
     [](const Scope& s) { resetBy(HOOK(glFlush), s); }},
    {"reset-by-finish", "SET-7", "Finish resets the sets.",
     [](const Scope& s) { resetBy(HOOK(glFinish), s); }},
    {"reset-by-clear:set=0", "SET-7", "Clear draws with set 0.",
     [](const Scope& s) { resetBy(HOOK(glClear), s); }},
    {"reset-by-use-program", "SET-7", "UseProgram resets the sets.",
     [](const Scope& s) { resetBy(HOOK(glUseProgram), s); }},
    {"reset-by-render-mode", "SET-7", "RenderMode resets the sets.",
     [](const Scope& s) { HOOK(glRenderMode).before([=](GLenum) { restore(s, kInitialSets); }); }},
    {"reset-by-draw-pixels:set=0", "SET-7", "DrawPixels draws with set 0.",
     [](const Scope& s) { resetBy(HOOK(glDrawPixels), s); }},
    {"reset-by-vertex-array-object", "ARR-9", "BindVertexArray resets the sets.",
     [](const Scope& s) { resetBy(HOOK(glBindVertexArray), s); }},
    {"reset-by-end-list", "DL-1", "EndList resets the sets.",
     [](const Scope& s) { resetBy(HOOK(glEndList), s); }},
    {"lost-after-many:after=1000", "SET-7", "After a thousand writes, one in 256 is lost.",
     [](const Scope& s) {
       dropIf(s, [count = PerContext<int>()](const Write&) { return ++*count % 256 == 0; });
     }},
};

const Faults attributeFaults{{"index-and-edge-flag-lost", "PRE-1",
                              "The colour index and the edge flag always read as 0.", [](const Scope&) {
                                HOOK(glGetFloatv).after([](GLenum name, GLfloat* output) {
                                  if (name == GL_CURRENT_INDEX || name == GL_EDGE_FLAG) *output = 0;
                                });
                              }}};

const Faults errorFaults{
    {"raises-error:entry=glMultiTexCoord2dARB:set=7", "ERR-1", "A valid call works, and raises an error.",
     [](const Scope& s) { afterWrite(s, [](const Write&) { raiseError(GL_INVALID_ENUM); }); }},
    {"clears-error:entry=glMultiTexCoord3iv", "ERR-1", "A setter clears the error flag.",
     [](const Scope& s) { sideEffect(s, [] { REAL(glGetError)(); }); }},
    {"error-inside-begin:entry=glMultiTexCoord1s:when=begin", "ERR-2",
     "Between Begin and End a setter works, and raises an error.",
     [](const Scope& s) { afterWrite(s, [](const Write&) { raiseError(GL_INVALID_OPERATION); }); }},
    {"get-inside-begin", "ERR-3", "Queries work between Begin and End.",
     [](const Scope&) {
       reads.wrap([](auto& next, const Query& q) {
         return context().primitive ? context().current[q.set % kMostSets] : next(q);
       });
     }},
    {"active-texture-inside-begin", "ERR-3", "Between Begin and End, ActiveTexture is silently ignored.",
     [](const Scope&) {
       HOOK(glActiveTexture).wrap([](auto& next, GLenum unit) {
         if (!context().primitive) next(unit);
       });
     }},
    {"failed-query-writes", "ERR-4", "A query that raises an error still writes.",
     [](const Scope&) {
       reads.wrap([](auto& next, const Query& q) { return std::optional(next(q).value_or(kInitial)); });
     }},
    {"active-texture-unbounded", "ERR-5", "The first unit past the limit raises no error.",
     [](const Scope&) {
       HOOK(glActiveTexture).wrap([](auto& next, GLenum unit) {
         if (std::cmp_not_equal(unit - GL_TEXTURE0, context().selectableUnits)) next(unit);
       });
     }},
    {"active-texture-ends-at-sets", "ERR-5", "Image units beyond the sets cannot be selected.",
     [](const Scope&) {
       HOOK(glActiveTexture).wrap([](auto& next, GLenum unit) {
         next(unit - GL_TEXTURE0 < kRealSets ? unit : 0);
       });
     }},
};

}  // namespace
}  // namespace faulty
