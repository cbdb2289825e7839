// The part of the model that keeps the state around the sets.
#include <algorithm>

#include "harness/model/model.h"

namespace texcoord {

bool Model::executeSetUp(const Command& command) {
  ContextState& now = state();
  switch (command.op) {
    case Op::TextureMatrix:
    case Op::PushMatrix:
    case Op::PopMatrix: return changeMatrix(command);
    case Op::MatrixMode:
      now.textureMode = command[field::enabled];
      return !now.textureMode || now.activeUnit < capabilities_->sets;
    case Op::Modelview:
      now.tilted = command[field::enabled];
      now.textureMode = false;
      return true;
    case Op::TexGen:
      if (command[field::texGenCall] != TexGenCall::Direct) now.activeUnit = command.set;
      now.transforms[command.set].generated = command[field::components];
      for (int i = 0; i < 4; ++i) {
        if ((command[field::components] >> i & 1) == 0) continue;
        now.generators[command.set].modes[i] = modeOfComponent(command[field::texGenMode], i);
        now.generators[command.set].tilted[i] = now.tilted;
      }
      // ATT-2: a pop might leave it.
      return command.set < capabilities_->units || !(pushed(Mask::Texture) || pushed(Mask::Enable));
    case Op::Sprite:
      now.activeUnit = command.set;
      now.transforms[command.set].sprite = command[field::sprite];
      // ENABLE_BIT would restore POINT_SPRITE without COORD_REPLACE, which Sprite cannot say.
      return !std::ranges::contains(now.pushes, Mask::Enable, &SavedAttributes::mask);
    case Op::Switch: {
      const int bit = 1 << command.get(field::switched);
      now.switches = command[field::enabled] ? now.switches | bit : now.switches & ~bit;
      return true;
    }
    case Op::ClipPlane:
      now.clipping = command[field::clipPlane] != ClipPlane::Off;
      if (!now.clipping) return true;
      now.clipPlane = command[field::clipPlane];
      now.clipPlaneTilted = now.tilted;
      return true;
    case Op::PolygonMode: now.polygonMode = command[field::polygonMode]; return true;
    case Op::Map:
      now.activeUnit = 0;
      now.maps[command[field::dimensions] - 1] |= 1 << command[field::size];
      return true;
    case Op::DisableMaps: now.maps = {}; return true;
    default: return false;
  }
}

bool Model::changeMatrix(const Command& command) {
  ContextState& now = state();
  const bool direct =
      command.op == Op::TextureMatrix ? isDirect(command[field::matrixCall]) : command[field::direct];
  if (!direct) {
    now.activeUnit = command.set;
    // A list cannot know the mode that it is called in, so it leaves MODELVIEW.
    if (inList()) now.textureMode = false;
  }
  MatrixProduct& matrix = now.transforms[command.set].matrix;
  if (command.op == Op::TextureMatrix) {
    if (!multiplies(command[field::matrixCall])) matrix = {};
    const auto unused = std::ranges::find(matrix, Matrix::Identity);
    if (unused != matrix.end()) *unused = command[field::matrix];
    return unused != matrix.end();
  }
  const bool pushes = command.op == Op::PushMatrix;
  if (pushes) {
    now.savedMatrices[command.set] = matrix;
  } else {
    matrix = now.savedMatrices[command.set];
  }
  now.pushedMatrices ^= 1U << command.set;
  return ((now.pushedMatrices >> command.set & 1) != 0) == pushes;
}

bool Model::pause(Pause kind) {
  ContextState& now = state();
  if (kind >= Pause::FlatShading) now.flatShading = kind == Pause::FlatShading;
  return kind != Pause::PushPopMatrix || !now.textureMode ||
         (now.activeUnit < capabilities_->sets && (now.pushedMatrices >> now.activeUnit & 1) == 0);
}

}  // namespace texcoord
