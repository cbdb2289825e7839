// Faults that show only on one way of sending vertices, or beside one piece of other state.
#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

void lose(Vec4& value, int) { value = kInitial; }

// Vertices lack the set in scope while the condition holds.
void loseWhile(const Scope& s, int kinds, const std::function<bool()>& condition) {
  distort(s, kinds, [=](Vec4& value, int set) {
    if (condition()) lose(value, set);
  });
}

void loseWhileEnabled(const Scope& s, GLenum capability) {
  loseWhile(s, Emit::Geometry, [=] { return context().enabled.contains(capability); });
}

template <class Hook>
void loseDuring(const Scope& s, Hook& hook) {
  const PerContext<bool> inside;
  hook.wrap([=](auto& next, auto... arguments) {
    *inside = true;
    next(arguments...);
    *inside = false;
  });
  loseWhile(s, Emit::Geometry, [=] { return *inside; });
}

template <class Hook>
void resetAfter(const Scope& s, Hook& hook) {
  hook.after([=](const auto&...) { store(*s.set, kInitial); });
}

bool isBound(GLenum binding) {
  GLint buffer = 0;
  REAL(glGetIntegerv)(binding, &buffer);
  return buffer != 0;
}

const Faults drawFaults{
    {"all-in-buffers-misses-set:set=1", "ARR-1",
     "Under a shader, DrawElements lacks the current values if all its arrays are in buffers.",
     [](const Scope& s) {
       loseWhile(s, Emit::Elements, [] {
         return context().program && isBound(GL_VERTEX_ARRAY_BUFFER_BINDING) &&
                isBound(GL_ELEMENT_ARRAY_BUFFER_BINDING);
       });
     }},
    {"indirect-misses-set:set=7", "ARR-10", "MultiDrawArraysIndirect lacks one current set.",
     [](const Scope& s) { loseDuring(s, HOOK(glMultiDrawArraysIndirect)); }},
    {"instances-miss-set:set=1", "ARR-10", "DrawElementsInstanced lacks one current set.",
     [](const Scope& s) { loseDuring(s, HOOK(glDrawElementsInstanced)); }},
    {"restart-index-misses-set:set=0", "ARR-11", "A draw that may restart lacks one current set.",
     [](const Scope& s) { loseWhileEnabled(s, GL_PRIMITIVE_RESTART); }},
    {"restart-resets-set:set=0", "ARR-11", "PrimitiveRestartNV resets a set.",
     [](const Scope& s) { resetAfter(s, HOOK(glPrimitiveRestartNV)); }},
    {"lock-keeps-sets", "ARR-12", "Draws from locked arrays take the sets of the first such draw.",
     [](const Scope& s) {
       const PerContext<std::optional<std::map<int, Vec4>>> kept;
       HOOK(glLockArraysEXT).after([=](GLint, GLsizei) { kept->emplace(); });
       HOOK(glUnlockArraysEXT).after([=] { kept->reset(); });
       distort(s, Emit::Draws, [=](Vec4& value, int set) {
         if (*kept) value = (*kept)->try_emplace(set, value).first->second;
       });
     }},
    {"interleaved-keeps-array", "ARR-13", "A format without coordinates leaves their array enabled.",
     [](const Scope&) {
       HOOK(glInterleavedArrays).wrap([](auto& next, GLenum format, GLsizei stride, const void* pointer) {
         const bool enabled = REAL(glIsEnabled)(GL_TEXTURE_COORD_ARRAY);
         next(format, stride, pointer);
         if (enabled) REAL(glEnableClientState)(GL_TEXTURE_COORD_ARRAY);
       });
     }},
    {"client-pop-disables-array", "ARR-14", "PopClientAttrib leaves the last unit's array disabled.",
     [](const Scope&) {
       HOOK(glPopClientAttrib).after([] {
         REAL(glDisableClientStateIndexedEXT)(GL_TEXTURE_COORD_ARRAY, kRealSets - 1);
       });
     }},
    {"attribute-zero-misses-set:set=7", "VTX-6", "A vertex from generic attribute 0 lacks one set.",
     [](const Scope& s) { loseDuring(s, HOOK(glVertexAttrib4f)); }},
    {"eval-point-misses-set:set=7", "EVL-5", "EvalPoint2 lacks one set.",
     [](const Scope& s) { loseDuring(s, HOOK(glEvalPoint2)); }},
    {"copy-pixels-untextured", "RAS-7", "CopyPixels is not textured.",
     [](const Scope&) {
       HOOK(glCopyPixels).wrap([](auto& next, auto... arguments) {
         without(GL_TEXTURE_2D, 0, [&] { next(arguments...); });
       });
     }},
};

const Faults neighbourFaults{
    {"integer-attribute-resets-set:set=0", "VTX-7", "A generic attribute that turns integer resets a set.",
     [](const Scope& s) { resetAfter(s, HOOK(glVertexAttribI1i)); }},
    {"material-resets-set:set=7", "VTX-7", "Material resets a set.",
     [](const Scope& s) { resetAfter(s, HOOK(glMaterialfv)); }},
    {"fog-takes-set:set=7", "VTX-8", "Fog takes the last set's interpolator.",
     [](const Scope& s) { loseWhileEnabled(s, GL_FOG); }},
    {"stipple-takes-set:set=7", "VTX-8", "The polygon stipple takes the last set's interpolator.",
     [](const Scope& s) { loseWhileEnabled(s, GL_POLYGON_STIPPLE); }},
    {"clip-plane-takes-set:set=7", "CLP-1", "A user clip plane takes the last set's interpolator.",
     [](const Scope& s) { loseWhileEnabled(s, GL_CLIP_PLANE0); }},
    {"sprites-replace-in-triangles", "PIX-10", "With sprites on, triangles lose their coordinates.",
     [](const Scope& s) {
       loseWhile(s, Emit::Vertex, [] {
         return context().primitive == GLenum{GL_TRIANGLES} && context().enabled.contains(GL_POINT_SPRITE);
       });
     }},
    {"adjacency-loses-set", "VTX-9", "A strip of lines with adjacency has no coordinates.",
     [](const Scope& s) {
       loseWhile(s, Emit::Vertex, [] { return context().primitive == GLenum{GL_LINE_STRIP_ADJACENCY}; });
     }},
    {"captured-count-misses-set", "ARR-10", "DrawTransformFeedbackStream has no coordinates.",
     [](const Scope& s) { loseDuring(s, HOOK(glDrawTransformFeedbackStream)); }},
    {"unfilled-loses-q", "PLY-1", "The edges and corners of a polygon have a q of 1.",
     [](const Scope& s) {
       const PerContext<bool> unfilled;
       HOOK(glPolygonMode).after([=](GLenum, GLenum mode) { *unfilled = mode != GL_FILL; });
       distort(s, Emit::Geometry, [=](Vec4& value, int) { value[3] = *unfilled ? 1 : value[3]; });
     }},
    {"selection-drops-writes", "SEL-1", "Setters do nothing in selection mode.",
     [](const Scope& s) { dropIf(s, [](const Write&) { return context().renderMode == GL_SELECT; }); }},
};

// Each needs two lists, two primitives, or a layout that changes within one.
const Faults layoutFaults{
    {"loop-drops-late-write", "VTX-2",
     "In fixed function, a line loop ignores a set that joins it at its fourth vertex.",
     [](const Scope& s) {
       dropIf(s, [](const Write&) {
         return context().primitive == GLenum{GL_LINE_LOOP} && context().vertices == 3 && !context().shaded();
       });
     }},
    {"list-keeps-first-size", "VTX-4", "Within a list's strip, a set keeps the size of its first write.",
     [](const Scope& s) {
       const PerContext<std::map<GLuint, int>> sizes;
       HOOK(glBegin).after([=](GLenum) { sizes->clear(); });
       alter(s, [=](Write& w) {
         if (context().compiledPrimitive == GLenum{GL_TRIANGLE_STRIP})
           w.value = withDefaults(w.value, sizes->try_emplace(w.set(), w.size).first->second);
       });
     }},
    {"list-drops-write-between-primitives", "DL-2",
     "A list loses a write that follows a primitive which wrote the set.",
     [](const Scope& s) {
       const PerContext<std::set<GLuint>> inPrimitive;
       HOOK(glNewList).after([=](GLuint, GLenum) { inPrimitive->clear(); });
       dropIf(s, [=](const Write& w) {
         if (context().compiledPrimitive) inPrimitive->insert(w.set());
         return context().listMode && !context().compiledPrimitive && inPrimitive->contains(w.set());
       });
     }},
    {"list-inherits-last-list", "DL-4", "A list's first vertices take what the list before it wrote.",
     [](const Scope& s) {
       const PerContext<std::map<GLuint, Vec4>> compiled;
       afterWrite(s, [=](const Write& w) {
         if (context().listMode && !context().compiledPrimitive) (*compiled)[w.set()] = w.value;
       });
       HOOK(glNewList).after([=](GLuint, GLenum) {
         for (const auto& [set, value] : std::exchange(*compiled, {})) store(set, value);
       });
     }},
    {"executed-size-one-keeps-t", "DL-1",
     "Under COMPILE_AND_EXECUTE, a size 1 within a primitive keeps the old t.",
     [](const Scope& s) {
       alter(s, [](Write& w) {
         const Context& c = context();
         if (w.size == 1 && c.listMode && c.primitive) w.value[1] = c.current[w.set() % kMostSets][1];
       });
     }},
    {"pop-misses-list-vertices", "ATT-1", "A pop does not undo what the vertices of a called list wrote.",
     [](const Scope& s) {
       const PerContext<bool> drawn;
       const PerContext<bool> called;
       HOOK(glNewList).after([=](GLuint, GLenum) { *drawn = false; });
       HOOK(glEnd).after([=] { *drawn = true; });
       HOOK(glCallList).after([=](GLuint) { *called = *drawn; });
       HOOK(glPopAttrib).wrap([=](auto& next) {
         const Sets before = context().current;
         next();
         if (std::exchange(*called, false) && context().idle()) restore(s, before);
       });
     }},
    {"executed-pop-restores-nothing", "ATT-1", "Under COMPILE_AND_EXECUTE, a pop leaves the sets.",
     [](const Scope& s) {
       HOOK(glPopAttrib).wrap([=](auto& next) {
         const Sets before = context().current;
         next();
         if (context().listMode == GL_COMPILE_AND_EXECUTE) restore(s, before);
       });
     }},
};

}  // namespace
}  // namespace faulty
