// PushAttrib and PopAttrib: ATT.
#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

// Runs after an executed PopAttrib, with what it popped and the coordinates before it.
void afterPop(const std::function<void(const Pushed&, const Coordinates& before)>& action) {
  HOOK(glPopAttrib).wrap([=](auto& next) {
    if (!context().idle() || context().stack.empty()) return next();
    const Pushed top = context().stack.back();
    const Coordinates before = context();
    next();
    action(top, before);
  });
}

void notRestoredIf(const Scope& s, const std::function<bool(const Pushed&)>& condition) {
  afterPop([=](const Pushed& top, const Coordinates& before) {
    if (condition(top)) restore(s, before.current);
  });
}

void alterMask(const std::function<GLbitfield(GLbitfield)>& change) {
  HOOK(glPushAttrib).wrap([=](auto& next, GLbitfield mask) { next(change(mask)); });
}

const Faults attributeStackFaults{
    {"set-not-restored:set=7", "ATT-1", "PopAttrib misses the highest set.",
     [](const Scope& s) { notRestoredIf(s, [](const Pushed&) { return true; }); }},
    {"pushed-from-active-unit-up", "ATT-1", "Sets below the active unit are not saved.",
     [](const Scope&) {
       afterPop([](const Pushed& top, const Coordinates& before) {
         for (int set = 0; set < std::min(top.active, kRealSets); ++set) store(set, before.current[set]);
       });
     }},
    {"q-not-restored:set=2", "ATT-1", "PopAttrib restores s, t and r only.",
     [](const Scope& s) {
       afterPop([=](const Pushed&, const Coordinates& before) {
         Sets sets = context().current;
         for (int set = 0; set < kRealSets; ++set) sets[set][3] = before.current[set][3];
         restore(s, sets);
       });
     }},
    {"deep-push-lost:n=15", "ATT-1", "The last of the 16 levels does not save the sets.",
     [](const Scope& s) { notRestoredIf(s, [=](const Pushed&) { return context().stack.size() >= s.n; }); }},
    {"mask-compared-whole", "ATT-1", "CURRENT_BIT works only on its own.",
     [](const Scope&) {
       alterMask([](GLbitfield mask) { return mask == GL_CURRENT_BIT ? mask : mask & ~GL_CURRENT_BIT; });
     }},
    {"push-in-list-lost", "ATT-1", "A compiled PushAttrib does not save the sets.",
     [](const Scope&) {
       alterMask([](GLbitfield mask) { return context().listMode ? mask & ~GL_CURRENT_BIT : mask; });
     }},
    {"inner-push-hides-change", "ATT-1", "A write under an inner push of other state escapes the outer pop.",
     [](const Scope& s) {
       const PerContext<bool> hidden;
       writes.after([=](const Write&) {
         *hidden = context().stack.size() > 1 && !(context().stack.back().mask & GL_CURRENT_BIT);
       });
       notRestoredIf(
           s, [=](const Pushed& top) { return top.mask & GL_CURRENT_BIT && std::exchange(*hidden, false); });
     }},
    {"change-by-list-not-noticed", "ATT-1",
     "PopAttrib restores only if a setter was called directly since the push.",
     [](const Scope& s) {
       const PerContext<bool> dirty;
       HOOK(glPushAttrib).after([=](GLbitfield) { *dirty &= context().stack.size() > 1; });
       writes.after([=](const Write&) { *dirty |= context().listMode != GL_COMPILE; });
       notRestoredIf(s, [=](const Pushed&) { return !*dirty; });
     }},
    {"change-in-primitive-not-noticed", "ATT-1",
     "PopAttrib does not restore when the last write was within Begin and End.",
     [](const Scope& s) {
       const PerContext<bool> inside;
       writes.after([=](const Write&) { *inside = context().primitive.has_value(); });
       notRestoredIf(s, [=](const Pushed&) { return *inside; });
     }},
    {"pop-does-not-reach-vertices", "ATT-1",
     "After PopAttrib queries are right, and the next vertex has the old values.",
     [](const Scope& s) {
       const PerContext<std::optional<Sets>> stale;
       afterPop([=](const Pushed&, const Coordinates& before) { *stale = before.current; });
       distort(s, Emit::Geometry, [=](Vec4& v, int set) { v = *stale ? (**stale)[set] : v; });
       const auto refresh = [=](const auto&...) { stale->reset(); };
       writes.after(refresh);
       emits.after(refresh);
       HOOK(glCallList).after(refresh);
     }},
    {"raster-not-restored:set=3", "ATT-1", "PopAttrib misses one raster copy.",
     [](const Scope& s) {
       const PerContext<std::optional<Sets>> kept;
       afterPop([=](const Pushed&, const Coordinates& before) {
         if (before.raster != context().raster) *kept = before.raster;
       });
       emits.after([=](const Emit&) { kept->reset(); });
       misread(s, GL_CURRENT_RASTER_TEXTURE_COORDS,
               [=](Vec4& v, const Query& q) { v = *kept ? (**kept)[q.set] : v; });
     }},
    {"empty-mask-saves", "ATT-3", "PushAttrib(0) saves the sets.",
     [](const Scope&) { alterMask([](GLbitfield mask) { return mask ? mask : GL_CURRENT_BIT; }); }},
    {"other-mask-saves:n=0x40000", "ATT-3", "The mask n (TEXTURE_BIT) saves the sets.",
     [](const Scope& s) {
       alterMask([=](GLbitfield mask) {
         return mask & static_cast<GLbitfield>(s.n) ? mask | GL_CURRENT_BIT : mask;
       });
     }},
    {"client-attrib-saves", "ATT-3", "PushClientAttrib saves the sets.",
     [](const Scope& s) {
       const PerContext<Sets> saved;
       HOOK(glPushClientAttrib).after([=](GLbitfield) { *saved = context().current; });
       HOOK(glPopClientAttrib).after([=] { restore(s, *saved); });
     }},
};

}  // namespace
}  // namespace faulty
