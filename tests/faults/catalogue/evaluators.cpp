// Evaluators: EVL.
#include "tests/faults/driver/fault.h"

namespace faulty {
namespace {

bool isTextureMap(GLenum name) {
  return (name >= GL_MAP1_TEXTURE_COORD_1 && name <= GL_MAP1_TEXTURE_COORD_4) ||
         (name >= GL_MAP2_TEXTURE_COORD_1 && name <= GL_MAP2_TEXTURE_COORD_4);
}

PerContext<std::set<GLenum>> watchMaps() {
  const PerContext<std::set<GLenum>> enabled;
  HOOK(glEnable).after([=](GLenum name) {
    if (isTextureMap(name)) enabled->insert(name);
  });
  HOOK(glDisable).after([=](GLenum name) { enabled->erase(name); });
  return enabled;
}

template <class Hook>
void onUnit0(Hook& hook) {
  hook.wrap([](auto& next, auto... args) {
    REAL(glActiveTexture)(GL_TEXTURE0);
    next(args...);
    REAL(glActiveTexture)(GL_TEXTURE0 + context().active);
  });
}

const Faults evaluatorsFaults{
    {"map-ignored:n=0xDB5", "EVL-1", "The map n (MAP2_TEXTURE_COORD_3) cannot be enabled.",
     [](const Scope& s) {
       HOOK(glEnable).wrap([=](auto& next, GLenum name) {
         if (name != s.n) next(name);
       });
     }},
    {"smallest-map-wins", "EVL-1", "Of several maps, the one with fewest components is used.",
     [](const Scope&) {
       HOOK(glBegin).before([enabled = watchMaps()](GLenum) {
         for (const GLenum map : *enabled)
           enabled->contains(map - 1) || enabled->contains(map - 2) || enabled->contains(map - 3)
               ? REAL(glDisable)(map)
               : REAL(glEnable)(map);
       });
     }},
    {"evaluated-vertex-misses-set:set=7", "EVL-2", "Evaluated vertices lack the highest set.",
     [](const Scope& s) { distort(s, Emit::Evaluated, [](Vec4& v, int) { v = kInitial; }); }},
    {"evaluated-vertex-misses-set-0:set=0", "EVL-2", "Without a map, evaluated vertices lack set 0.",
     [](const Scope& s) { distort(s, Emit::Evaluated, [](Vec4& v, int) { v = kInitial; }); }},
    {"evaluation-writes-set-0", "EVL-3", "Evaluating a texture map changes set 0.",
     [](const Scope&) {
       afterEmit(Emit::Evaluated, [enabled = watchMaps()] {
         if (!enabled->empty()) store(0, {0.5, 0.5, 0, 1});
       });
     }},
    {"map1-on-any-unit", "EVL-4", "Map1f raises no error on other units.",
     [](const Scope&) { onUnit0(HOOK(glMap1f)); }},
    {"map2-on-any-unit", "EVL-4", "Map2f raises no error on other units.",
     [](const Scope&) { onUnit0(HOOK(glMap2f)); }},
};

}  // namespace
}  // namespace faulty
