// What the fields of each command may hold.
#include <algorithm>

#include "harness/model/model.h"
#include "harness/program/commands.h"

namespace texcoord {
namespace {

bool expressesAll(Type type, const Vec4& values) {
  for (int i = 0; i < 4; ++i) {
    if (!expresses(type, i, values[i])) return false;
  }
  return true;
}

bool within(double value, double lowest, double highest) { return value >= lowest && value <= highest; }

}  // namespace

bool wellFormed(const Command& command) {
  const auto modeUpTo = [&](auto last) { return within(command.mode, 0, static_cast<int>(last)); };
  const auto modest = [&] {
    return std::ranges::all_of(command.values, [](double value) { return within(value, -64, 64); });
  };
  if (command.set < 0) return false;
  switch (command.op) {
    case Op::Set:
      return expressesAll(command.type(), command.values) && (command.setter().hasTarget || command.set == 0);
    case Op::BadTarget: return expressesAll(command.type(), command.values) && command.setter().hasTarget;
    case Op::BadType:
      return expressesAll(command.type(), command.values) && command.setter().type == Type::Packed &&
             command.count != GL_INT_2_10_10_10_REV && command.count != GL_UNSIGNED_INT_2_10_10_10_REV;
    case Op::Watch: return modeUpTo(std::size(kStageNames) - 1) && command.set != 0 && command.count >= 0;
    case Op::Array: {
      if (!modeUpTo(Type::UnsignedPacked) || !within(command.count, 1, 4)) return false;
      const auto type = static_cast<Type>(command.mode);
      const bool interleaved = command.as<Source>() == Source::Interleaved;
      return expressesAll(type, elementOf(command, 0)) &&
             expressesAll(type, elementOf(command, kRingSize - 1)) &&
             (command.count == 4 || (type < Type::Packed && !interleaved)) &&
             (type == Type::Float || !interleaved);
    }
    case Op::NewList:
    case Op::CallList: return within(command.count, 1, kMostLists);
    case Op::Begin: return modeUpTo(GL_POLYGON);
    case Op::Draw: return modeUpTo(GL_POLYGON) && within(command.count, 1, kRingSize);
    case Op::ArrayElement: return within(command.count, 0, kRingSize - 1);
    case Op::Vertex:
    case Op::RasterPos:
    case Op::WindowPos: return modest() && command.values[2] == 0 && command.values[3] >= 0.25;
    case Op::Rect:
    case Op::SetState: return modest();
    case Op::QueryState:
      return within(command.count, 0,
                    command.as<State>() == State::Control ? static_cast<int>(Getter::BooleanIndexed) : 0);
    case Op::BindVertexArray: return within(command.count, 0, 1);
    case Op::TextureMatrix: return within(command.count, 0, static_cast<int>(Matrix::Count) - 1);
    case Op::Sprite: return modeUpTo(Sprite::ReplaceWithoutSprites) && command.set < kMostWatchedSets;
    case Op::Query: return (command.mode & kAgain) == 0 || command == commands::queryAgain(command.set);
    case Op::TexGen: return within(command.count, 0, 15);
    case Op::Map: return within(command.mode, 1, 2) && within(command.count, 0, 4);
    case Op::EvalCoord:
    case Op::EvalMesh:
      return within(command.mode, 1, 2) && within(command.values[0], 0, 1) && within(command.values[1], 0, 1);
    case Op::Repeat: return within(command.count, 1, kMostStepsPerProgram);
    case Op::NewContext: return modeUpTo(Sharing::ForwardCompatible);
    default: return true;
  }
}

}  // namespace texcoord
