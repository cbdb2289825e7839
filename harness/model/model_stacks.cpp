// The part of the model that pushes and pops attributes.
#include <algorithm>

#include "harness/model/model.h"

namespace texcoord {
namespace {

bool savesSets(Mask mask) { return mask == Mask::Current || mask == Mask::All; }
bool savesAllSetUp(Mask mask) { return mask == Mask::AllButCurrent || mask == Mask::All; }
bool saves(Mask mask, Mask group) { return mask == group || savesAllSetUp(mask); }

int bitOf(Switch which) { return 1 << static_cast<int>(which); }

int switchesSavedBy(Mask mask) {
  switch (mask) {
    case Mask::Fog: return bitOf(Switch::Fog) | bitOf(Switch::FogCoordinates);
    case Mask::Transform: return bitOf(Switch::Normalize) | bitOf(Switch::RescaleNormal);
    case Mask::Enable: return ~(bitOf(Switch::TwoSidedLighting) | bitOf(Switch::FogCoordinates));
    default: return savesAllSetUp(mask) ? ~0 : 0;
  }
}

}  // namespace

bool Model::pushed(Mask group) const {
  return std::ranges::any_of(context().pushes,
                             [&](const SavedAttributes& saved) { return saves(saved.mask, group); });
}

bool Model::push(Mask mask) {
  ContextState& now = state();
  now.pushes.push_back({now, mask});
  if (savesSets(mask)) {
    now.pushedSets.insert(now.pushedSets.end(), now.current.begin(), now.current.end());
    now.pushedSets.insert(now.pushedSets.end(), now.raster.begin(), now.raster.end());
  }
  return now.pushes.size() <= kMostPushes;
}

bool Model::pop() {
  ContextState& now = state();
  if (now.pushes.empty()) return false;
  const SavedAttributes& saved = now.pushes.back();
  if (savesSets(saved.mask)) {
    restoreSets();
    now.rasterPosition = saved.rasterPosition;
  }
  if (saved.mask != Mask::Current) restoreSetUp(saved);
  now.pushes.pop_back();
  return true;
}

void Model::restoreSets() {
  ContextState& now = state();
  const int sets = capabilities_->sets;
  const auto* restored = &now.pushedSets[now.pushedSets.size() - 2 * sets];
  for (auto* values : {&now.current, &now.raster}) {
    for (int set = 0; set < sets; ++set, ++restored) {
      Coordinates& value = (*values)[set];
      const bool changes = value.value != restored->value || value.certainty != Certainty::Required;
      value = *restored;
      if (value.certainty == Certainty::Required)
        value.rule = set < capabilities_->units ? Rule::Att1 : Rule::Att2;
      if (changes && set >= capabilities_->units)
        value.certainty = std::max(value.certainty, Certainty::Disputed);
    }
  }
  now.pushedSets.resize(now.pushedSets.size() - 2 * sets);
  forgetOthers();
  // What a pop does to a normal that was ever changed is not this suite's business.
  if (written_.normal) now.normal.reset();
}

// ATT-4.
void Model::restoreSetUp(const SavedAttributes& saved) {
  ContextState& now = state();
  const bool enables = saves(saved.mask, Mask::Enable);
  const bool texture = saves(saved.mask, Mask::Texture);
  const bool transform = saves(saved.mask, Mask::Transform);
  for (int set = 0; (enables || texture) && set < capabilities_->sets; ++set) {
    Transform& own = now.transforms[set];
    own.generated = saved.transforms[set].generated;
    if (texture) now.generators[set] = saved.generators[set];
    if (savesAllSetUp(saved.mask)) own.sprite = saved.transforms[set].sprite;
  }
  const int switches = switchesSavedBy(saved.mask);
  now.switches = (now.switches & ~switches) | (saved.switches & switches);
  if (texture) now.activeUnit = saved.activeUnit;
  if (enables) now.maps = saved.maps;
  if (enables || transform) now.clipping = saved.clipping;
  if (transform) {
    now.textureMode = saved.textureMode;
    now.clipPlane = saved.clipPlane;
    now.clipPlaneTilted = saved.clipPlaneTilted;
  }
  if (savesAllSetUp(saved.mask)) {
    now.flatShading = saved.flatShading;
    now.polygonMode = saved.polygonMode;
  }
}

}  // namespace texcoord
