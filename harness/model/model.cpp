#include "harness/model/model.h"

#include <algorithm>
#include <cmath>

#include "harness/program/commands.h"

namespace texcoord {
namespace {

constexpr int kFirstGeneric = static_cast<int>(State::Generic);

int slotOfState(const Command& command) {
  return command.get(field::state) + (command[field::state] == State::Generic ? command.set : 0);
}

Rule ruleOfStoring(const Command& command) {
  if (!command.setter().hasTarget) return Rule::Tgt4;
  switch (command.type()) {
    case Type::Packed: return Rule::Pck3;
    case Type::UnsignedPacked: return Rule::Pck2;
    case Type::Half: return Rule::Hlf1;
    case Type::Fixed: return Rule::Fix1;
    case Type::Byte: return Rule::Byt1;
    default: return Rule::Set2;
  }
}

}  // namespace

Model::Model(const Capabilities& capabilities)
    : capabilities_(&capabilities), contexts_{initialState()}, lists_(kMostLists) {}

ContextState Model::initialState() const {
  Coordinates initial = stored({0, 0, 0, 1}, 4, Type::Float, *capabilities_);
  initial.rule = Rule::Set1;
  ContextState state;
  state.current.assign(capabilities_->sets, initial);
  initial.rule = Rule::Ras1;
  state.raster.assign(capabilities_->sets, initial);
  return state;
}

void Model::beginProgram() {
  steps_ = 0;
  for (ContextState& context : contexts_) {
    for (auto* values : {&context.current, &context.raster, &context.pushedSets}) {
      for (Coordinates& coordinates : *values) coordinates.writer = -1;
    }
  }
  for (auto& recording : lists_) {
    if (!recording) continue;
    for (Recorded& recorded : *recording) recorded.index = -1;
  }
}

void Model::forget() {
  written_ = {.sets = ~0U, .raster = true, .normal = written_.normal, .anything = true};
  for (ContextState& context : contexts_) {
    for (auto* values : {&context.current, &context.raster, &context.pushedSets, &context.others}) {
      for (Coordinates& coordinates : *values) coordinates.certainty = Certainty::Unknown;
    }
  }
}

bool Model::apply(const Command& command, int index) {
  if (context().forwardCompatible && command.op != Op::Set && command.op != Op::CheckError &&
      command.op != Op::UseContext) {
    return false;
  }
  if (command.op == Op::Query && command[field::again]) {
    const auto& [write, read, rewrite] = recent_;
    const bool repeats = write.op == Op::Set && write.set == command.set && rewrite == write &&
                         read == commands::query(command.set);
    if (!repeats || compiling() || !context().current[command.set].known()) return false;
  }
  recent_ = {recent_[1], recent_[2], command};
  if (command.op == Op::Repeat) {
    if (repeat_) return false;
    repeat_ = command[field::times];
    repeated_.clear();
    return true;
  }
  if (command.op == Op::EndRepeat) return repeat_ && endRepeat();
  if (!repeat_) return issue(command, index);
  repeated_.push_back({command, index});
  return command.op == Op::Set || command.op == Op::Vertex || command.op == Op::Begin ||
         command.op == Op::End || command.op == Op::CallList;
}

bool Model::endRepeat() {
  for (int round = 0; round < *repeat_; ++round) {
    for (Recorded step : repeated_) {
      const Command& command = step.command;
      if (command.op == Op::Set && command.setter().type == Type::Float &&
          command.setter().form == Form::Scalar) {
        step.command.values[0] += round;
      }
      if (!issue(step.command, step.index)) return false;
    }
  }
  repeat_.reset();
  return true;
}

bool Model::issue(const Command& command, int index) {
  if (++steps_ > kMostStepsPerProgram) return false;
  if (command.op == Op::NewList) {
    if (compiling() || insideBegin()) return false;
    compiling_ = command[field::list];
    executing_ = command[field::executes];
    recording_.clear();
    listInsideBegin_.reset();
    return true;
  }
  if (command.op == Op::EndList) {
    if (!compiling() || insideBegin()) return false;
    list(std::exchange(compiling_, 0)) = recording_;
    executing_ = true;
    return true;
  }
  return compiling() ? fitsList(command) && record(command, index) : execute(command, index);
}

bool Model::execute(const Command& command, int index) {
  switch (command.op) {
    case Op::Set: return store(command, index);
    case Op::BadType:
      return raise(GL_INVALID_ENUM, listDepth_ > 0 ? Rule::Dl5
                                    : command[field::argument] == GL_UNSIGNED_INT_10F_11F_11F_REV
                                        ? Rule::Pck7
                                        : Rule::Pck6);
    case Op::BadTarget: return badTarget(command[field::argument]);
    case Op::SetState: return storeState(command, index);
    case Op::Material: return true;
    case Op::Misuse: return misuse(command);
    case Op::Vertex:
      return vertex(command.values,
                    command[field::vertexCall] == VertexCall::AttributeZero ? Rule::Vtx6 : Rule::Vtx1);
    case Op::End: return end();
    case Op::Restart: {
      const GLenum primitive = primitive_.value_or(GL_POINTS);
      return end() && begin(primitive);
    }
    case Op::CallList: return callList(command[field::list]);
    case Op::ArrayElement: return arrayElement(command[field::element], index, Rule::Arr1);
    case Op::EvalCoord:
      return evaluate(command[field::dimensions], command.values[0], command.values[1], index);
    case Op::EvalPoint:
      return evaluate(command[field::dimensions], command[field::gridPoint] & 1,
                      command[field::gridPoint] >> 1, index);
    default: return !insideBegin() && executeOutsideBegin(command, index);
  }
}

bool Model::executeOutsideBegin(const Command& command, int index) {
  switch (command.op) {
    case Op::Begin: return begin(command[field::primitive]);
    case Op::Rect: return rect(command.values);
    case Op::Draw: return draw(command, index);
    case Op::EvalMesh: return evaluateMesh(command, index);
    case Op::RasterPos:
    case Op::WindowPos: return setRaster(command);
    case Op::Image: return image(command[field::image]);
    case Op::Watch:
    case Op::Collect: return watch(command);
    case Op::Select: return !watching_ && !std::exchange(selecting_, true);
    case Op::EndSelect: return std::exchange(selecting_, false);
    case Op::PushAttrib: return push(command[field::mask]);
    case Op::PopAttrib: return pop();
    case Op::ActiveTexture: state().activeUnit = command.set; return true;
    case Op::ClientActiveTexture: state().clientUnit = command.set; return true;
    case Op::Query:
      if (command[field::getter] >= Getter::FloatIndexed) return command.set < capabilities_->sets;
      state().activeUnit = command.set;
      return command.set < capabilities_->sets || raise(GL_INVALID_OPERATION, Rule::Get7);
    case Op::QueryState:
      // It binds textures, which an observer's would not survive.
      if (command[field::state] == State::SelectedUnit)
        return !watching_ && !compiling() && capabilities_->sets > 1;
      return !namesSet(command) || command.set < kMostWatchedSets;
    case Op::Pause: return pause(command[field::pause]);
    case Op::CheckError: state().error = {}; return true;
    case Op::NewContext:
    case Op::UseContext:
    case Op::Thread:
    case Op::EndThread: return !watching_ && !selecting_ && executeContextCommand(command);
    case Op::Positions:
    case Op::Array:
    case Op::DisableArray:
    case Op::AttributeArray:
    case Op::BindVertexArray:
    case Op::LockArrays:
    case Op::UnlockArrays:
    case Op::PushClientAttrib:
    case Op::PopClientAttrib: return executeArraySetUp(command);
    default: return executeSetUp(command);
  }
}

bool Model::executeContextCommand(const Command& command) {
  if (command.op == Op::EndThread) {
    if (!threadReturn_) return false;
    currentContext_ = *std::exchange(threadReturn_, std::nullopt);
    return true;
  }
  if (threadReturn_) return false;
  if (command.op == Op::NewContext) {
    const auto sharing = command[field::sharing];
    ContextState created = initialState();
    created.listOwner = sharing == Sharing::Lists ? context().listOwner : contextCount();
    created.forwardCompatible = sharing == Sharing::ForwardCompatible;
    contexts_.push_back(std::move(created));
    lists_.resize(contexts_.size() * kMostLists);
    return contextCount() <= kMostContexts;
  }
  if (command[field::context] >= contextCount()) return false;
  if (command.op == Op::Thread) threadReturn_ = currentContext_;
  currentContext_ = command[field::context];
  return true;
}

void Model::write(int set, const Coordinates& coordinates) {
  ContextState& now = state();
  now.current[set] = coordinates;
  written_.sets |= 1U << set;
  if (inList()) now.current[set].rule = listDepth_ > 0 ? Rule::Dl2 : Rule::Dl1;
  // ALI-4: the generic attribute may be an alias.
  if (capabilities_->has(Feature::NvVertexProgram) && kFirstGeneric + set < std::ssize(now.others)) {
    now.others[kFirstGeneric + set].certainty = Certainty::Unknown;
  }
}

bool Model::store(const Command& command, int index) {
  if (context().forwardCompatible) return raise(GL_INVALID_OPERATION, Rule::Ep9, Certainty::Disputed);
  Coordinates coordinates = stored(command.values, command.setter().size, command.type(), *capabilities_);
  coordinates.writer = index;
  coordinates.rule = ruleOfStoring(command);
  write(command.set, coordinates);
  return true;
}

bool Model::storeState(const Command& command, int index) {
  const auto which = command[field::state];
  if (which > State::NvGeneric || command.set >= kMostWatchedSets) return false;
  Coordinates coordinates = stored(command.values, 4, Type::Float, *capabilities_);
  coordinates.writer = index;
  coordinates.rule = which == State::NvGeneric ? Rule::Ali3
                     : which == State::Generic ? Rule::Ali1
                                               : Rule::Tgt2;
  if (which == State::NvGeneric) {
    write(command.set, coordinates);
    return true;
  }
  if (which == State::Generic && capabilities_->has(Feature::NvVertexProgram)) {
    write(command.set, {.certainty = Certainty::Unknown});
  }
  // Only their survival is of interest here, and colours may be held in very few bits.
  if (which != State::Generic) coordinates.slack.fill(1.0F / 16);
  // What lists do to other attributes is not this suite's business.
  if (inList() || command[field::attributeForm] != AttributeForm::Floats)
    coordinates.certainty = Certainty::Unknown;
  if (which == State::Normal) {
    const auto& [x, y, z, w] = coordinates.value;
    setNormal(inList() ? std::nullopt : std::optional(Normal{x, y, z}));
  }
  state().others.resize(kFirstGeneric + kMostWatchedSets, {.certainty = Certainty::Unknown});
  state().others[slotOfState(command)] = coordinates;
  if (which == State::EdgeFlag && command.values[0] != 1)
    return false;  // hidden edges would change what is drawn
  return which == State::Generic ||
         std::ranges::all_of(command.values, [](double value) { return value >= 0 && value <= 1; });
}

const Coordinates& Model::stateValue(const Command& command) const {
  static constexpr Coordinates kUnknown{.certainty = Certainty::Unknown};
  if (command[field::state] == State::NvGeneric) return context().current[command.set];
  if (context().others.empty()) return kUnknown;
  return context().others[slotOfState(command)];
}

void Model::setNormal(const std::optional<Normal>& normal) {
  state().normal = normal;
  written_.normal = true;
}

bool Model::badTarget(GLenum target) {
  written_.sets = ~0U;
  written_.raster = true;
  // TGT-5 allows anything; the model says what a careful driver would do, and only warns.
  for (auto* values : {&state().current, &state().raster, &state().others}) {
    for (Coordinates& coordinates : *values) {
      coordinates.certainty = std::max(coordinates.certainty, Certainty::Disputed);
      coordinates.rule = Rule::Tgt5;
    }
  }
  const bool valid = target - GL_TEXTURE0 < static_cast<GLenum>(capabilities_->reportedSets);
  return !valid && raise(GL_INVALID_ENUM, Rule::Tgt5, Certainty::Disputed);
}

bool Model::raise(GLenum code, Rule rule, Certainty certainty) {
  PendingError& error = state().error;
  // With two kinds pending, either may be reported first.
  if (error.code != GL_NO_ERROR && error.code != code) return false;
  if (error.code == GL_NO_ERROR || certainty < error.certainty) error = {code, rule, certainty};
  return true;
}

bool Model::misuse(const Command& command) {
  const auto kind = command[field::misuse];
  const bool inside = kind == Misuse::GetInsideBegin || kind == Misuse::ActiveTextureInsideBegin;
  if (inside != insideBegin() || ((watching_ || selecting_ || context().locked) && !inside)) return false;
  switch (kind) {
    case Misuse::UnknownCapability: return raise(GL_INVALID_ENUM, Rule::Err1);
    case Misuse::ActiveTextureBeyondLimit: return raise(GL_INVALID_ENUM, Rule::Err5);
    case Misuse::ClientActiveTextureBeyondLimit: return raise(GL_INVALID_ENUM, Rule::Arr6);
    case Misuse::MapOnOtherUnit: return context().activeUnit != 0 && raise(GL_INVALID_OPERATION, Rule::Evl4);
    case Misuse::ShortPackedArray: return raise(GL_INVALID_OPERATION, Rule::Arr7);
    case Misuse::CaptureWithoutProgram: return raise(GL_INVALID_OPERATION, Rule::Xfb2);
    case Misuse::AliasedProgramInputs:
      return command.set < std::min(capabilities_->units, kMostWatchedSets) &&
             raise(GL_INVALID_OPERATION, Rule::Ali5);
    default: return raise(GL_INVALID_OPERATION, Rule::Err3);
  }
}

}  // namespace texcoord
