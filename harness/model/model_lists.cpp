// The part of the model that records and calls display lists.
#include <cmath>

#include "harness/model/model.h"
#include "harness/program/commands.h"

namespace texcoord {

// Refuses a list that no caller could run, inside Begin/End or outside.
bool Model::fitsList(const Command& command) {
  switch (command.op) {
    case Op::Set:
    case Op::BadType:
    case Op::SetState:
    case Op::Query: return true;
    case Op::CallList:
    case Op::ArrayElement: listInsideBegin_.reset(); return true;
    case Op::Vertex:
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
             (command.as<Getter>() >= Getter::FloatIndexed || command.set == context().activeUnit) &&
             execute(command, index);
    case Op::Pause:
      if (command.as<Pause>() <= Pause::Finish) return execute(command, index);
      if (command.as<Pause>() == Pause::Settle) return false;
      break;
    case Op::Draw:
    case Op::ArrayElement: {
      // DL-3: the list keeps the elements themselves.
      const ArrayObject& arrays = context().arrays();
      const bool whole = command.op == Op::Draw;
      if (whole && !arrays.positions) return false;
      if (whole) recording_.push_back({commands::begin(command.mode), index});
      const int first = whole ? 0 : command.count;
      const auto recordSets = [&](const auto& valuesOf) {
        for (int set = 0; set < capabilities_->sets; ++set) {
          if ((arrays.enabled >> set & 1) == 0) continue;
          const Command& array = arrays.sources[set];
          recording_.push_back({commands::call(plainSetter(array.count), set, valuesOf(array)), index});
        }
      };
      for (int element = first; element < (whole ? command.count : first + 1); ++element) {
        recordSets([&](const Command& array) { return elementOf(array, element); });
        if (arrays.positions) recording_.push_back({commands::vertex(element), index});
      }
      if (whole) {
        recording_.push_back({commands::end(), index});
        // ARR-3; no text says that ARR-4 reaches into lists.
        recordSets([](const Command&) { return Vec4{NAN}; });
      }
      return !executing_ || execute(command, index);
    }
    case Op::BadType:
      // DL-5: silence while compiling is only recommended.
      if (!executing_ && !raise(GL_INVALID_ENUM, Rule::Dl5, Certainty::Unknown)) return false;
      break;
    case Op::CallList:
      if (command.count == compiling_ || !list(command.count)) return false;
      break;
    case Op::Set: touchedSets_ |= 1U << command.set; break;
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
    case Op::SetState: break;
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
