// The part of the model that records and calls display lists.
#include "harness/model/model.h"

namespace texcoord {

// Refuses a list that no caller could run, inside Begin/End or outside.
bool Model::fitsList(const Command& command) {
  switch (command.op) {
    case Op::Set:
    case Op::BadType:
    case Op::SetState:
    case Op::Material:
    case Op::Query: return true;
    case Op::CallList:
    case Op::ArrayElement: listInsideBegin_.reset(); return true;
    case Op::Vertex:
    case Op::Restart:
    case Op::EvalPoint:
    case Op::EvalCoord: return std::exchange(listInsideBegin_, true) != false;
    case Op::End: return std::exchange(listInsideBegin_, false) != false;
    default: return std::exchange(listInsideBegin_, command.op == Op::Begin) != true;
  }
}

bool Model::record(const Command& command, int index) {
  switch (command.op) {
    // These run at once, even while a list is compiled; any selection of a unit would be compiled.
    case Op::Query:
      return listInsideBegin_ != true &&
             (command[field::getter] >= Getter::FloatIndexed || command.set == context().activeUnit) &&
             execute(command, index);
    case Op::Pause:
      if (command[field::pause] <= Pause::Finish) return execute(command, index);
      if (command[field::pause] == Pause::Settle) return false;
      break;
    case Op::Draw:
    case Op::ArrayElement: return recordElements(command, index) && (!executing_ || execute(command, index));
    case Op::BadType:
      // DL-5: silence while compiling is only recommended.
      if (!executing_ && !raise(GL_INVALID_ENUM, Rule::Dl5, Certainty::Unknown)) return false;
      break;
    case Op::CallList:
      if (command[field::list] == compiling_ || !list(command[field::list])) return false;
      break;
    case Op::Set: written_.sets |= 1U << command.set; break;
    case Op::Begin:
    case Op::Vertex:
    case Op::End:
    case Op::PushAttrib:
    case Op::PopAttrib:
    case Op::RasterPos:
    case Op::WindowPos:
    case Op::Rect:
    case Op::ActiveTexture:
    case Op::EvalCoord:
    case Op::EvalMesh:
    case Op::EvalPoint:
    case Op::Restart:
    case Op::Image:
    case Op::TextureMatrix:
    case Op::MatrixMode:
    case Op::PushMatrix:
    case Op::PopMatrix:
    case Op::Modelview:
    case Op::TexGen:
    case Op::Switch:
    case Op::ClipPlane:
    case Op::PolygonMode:
    case Op::Map:
    case Op::Material:
    case Op::SetState: break;
    // Whether the others enable POINT_SPRITE depends on the other sets at the time of the call.
    case Op::Sprite:
      if (command[field::sprite] != Sprite::Replace) return false;
      break;
    default: return false;
  }
  recording_.push_back({command, index});
  return !executing_ || execute(command, index);
}

bool Model::callList(int name) {
  constexpr int kDeepestList = 8;
  const std::optional<Recording>& recording = list(name);
  if (!recording || ++listDepth_ > kDeepestList) return false;
  for (const Recorded& step : *recording) {
    if (++steps_ > kMostStepsPerProgram || !execute(step.command, step.index)) return false;
  }
  --listDepth_;
  return true;
}

}  // namespace texcoord
