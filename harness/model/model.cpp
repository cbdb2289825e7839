#include "harness/model/model.h"

#include <algorithm>
#include <cmath>

#include "harness/program/commands.h"

namespace texcoord {
namespace {

constexpr int kFirstGeneric = static_cast<int>(State::Generic);

bool savesSets(Mask mask) { return mask == Mask::Current || mask == Mask::All; }
// These masks also restore enables, bindings and the active unit.
bool savesSetUp(Mask mask) { return mask >= Mask::Texture; }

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
  touchedSets_ = ~0U;
  touchedRaster_ = true;
  for (ContextState& context : contexts_) {
    for (auto* values : {&context.current, &context.raster, &context.pushedSets, &context.others}) {
      for (Coordinates& coordinates : *values) coordinates.certainty = Certainty::Unknown;
    }
  }
}

void Model::appendReset(Program& program) const {
  using namespace commands;
  const ContextState& now = context();
  program.push_back(checkError());
  program.insert(program.end(), now.pushes.size(), popAttrib());
  program.insert(program.end(), now.clientPushes, popClientAttrib());
  if (now.boundArrayObject != 0) program.push_back(bindVertexArray(0));
  if (now.arrayObjects[0].positions) program.push_back(positions(false));
  if (now.maps[0] != 0 || now.maps[1] != 0) program.push_back(disableMaps());
  if (now.flatShading) program.push_back(pause(Pause::SmoothShading));
  for (int set = 0; set < capabilities_->sets; ++set) {
    const Transform& transform = now.transforms[set];
    if ((now.arrayObjects[0].enabled >> set & 1) != 0) program.push_back(disableArray(set));
    if (transform.matrix != Matrix::Identity) program.push_back(textureMatrix(set, Matrix::Identity));
    if (transform.generated != 0) program.push_back(texGen(set, 0));
    if (transform.sprite != Sprite::Off) program.push_back(sprite(set, Sprite::Off));
  }
  const auto writeTouched = [&](const Vec4& values) {
    for (unsigned sets = touchedSets_; sets != 0 && std::countr_zero(sets) < capabilities_->sets;
         sets &= sets - 1)
      program.push_back(set4(std::countr_zero(sets), values));
  };
  writeTouched({0, 0, 0, 1});
  if (touchedRaster_ && capabilities_->has(Feature::Desktop)) {
    program.push_back(rasterPos());
    // RasterPos may use up a driver's note that the sets changed, and only a real change makes another.
    writeTouched({0.5, 0.5, 0.5, 2});
    program.push_back(settle());
    writeTouched({0, 0, 0, 1});
  }
  if (now.clientUnit != 0 || now.arrayObjects[0].enabled != 0) program.push_back(clientActiveTexture(0));
  program.push_back(activeTexture(0));
  program.push_back(settle());
}

Program withReset(Program program, const Capabilities& capabilities) {
  Model model(capabilities);
  for (const Command& command : program) model.apply(command, 0);
  model.appendReset(program);
  return program;
}

bool Model::apply(const Command& command, int index) {
  if (context().forwardCompatible && command.op != Op::Set && command.op != Op::CheckError &&
      command.op != Op::UseContext) {
    return false;
  }
  if (command.op == Op::Query && (command.mode & kAgain) != 0) {
    const auto& [write, read, rewrite] = recent_;
    const bool repeats = write.op == Op::Set && write.set == command.set && rewrite == write &&
                         read == commands::query(command.set);
    if (!repeats || compiling() || !context().current[command.set].known()) return false;
  }
  recent_ = {recent_[1], recent_[2], command};
  if (command.op == Op::Repeat) {
    if (repeat_) return false;
    repeat_ = command.count;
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
    compiling_ = command.count;
    executing_ = command.mode != 0;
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
      return raise(GL_INVALID_ENUM, listDepth_ > 0                                     ? Rule::Dl5
                                    : command.count == GL_UNSIGNED_INT_10F_11F_11F_REV ? Rule::Pck7
                                                                                       : Rule::Pck6);
    case Op::BadTarget: {
      touchedSets_ = ~0U;
      touchedRaster_ = true;
      // TGT-5 allows anything; the model says what a careful driver would do, and only warns.
      for (auto* values : {&state().current, &state().raster, &state().others}) {
        for (Coordinates& coordinates : *values) {
          coordinates.certainty = std::max(coordinates.certainty, Certainty::Disputed);
          coordinates.rule = Rule::Tgt5;
        }
      }
      const bool valid =
          static_cast<GLenum>(command.count) - GL_TEXTURE0 < static_cast<GLenum>(capabilities_->reportedSets);
      return !valid && raise(GL_INVALID_ENUM, Rule::Tgt5, Certainty::Disputed);
    }
    case Op::SetState: return storeState(command, index);
    case Op::Misuse: return misuse(command);
    case Op::Vertex: return vertex(command.values);
    case Op::End: return end();
    case Op::CallList: return callList(command.count);
    case Op::ArrayElement: return arrayElement(command.count, index, context().arrays().positions);
    case Op::EvalCoord: return evaluate(command.mode, command.values[0], command.values[1], index);
    default: return !insideBegin() && executeOutsideBegin(command, index);
  }
}

bool Model::executeOutsideBegin(const Command& command, int index) {
  switch (command.op) {
    case Op::Begin: return begin(command.mode);
    case Op::Rect: return rect(command.values);
    case Op::Draw: return draw(command, index);
    case Op::EvalMesh: return evaluateMesh(command.mode, index);
    case Op::RasterPos:
    case Op::WindowPos: return setRaster(command);
    case Op::Image: return image();
    case Op::PushAttrib: return push(command.as<Mask>());
    case Op::PopAttrib: return pop();
    case Op::PushClientAttrib: return ++state().clientPushes <= kMostPushes;
    case Op::PopClientAttrib: return --state().clientPushes >= 0;
    case Op::ActiveTexture: state().activeUnit = command.set; return true;
    case Op::Query:
      if (command.as<Getter>() >= Getter::FloatIndexed) return command.set < capabilities_->sets;
      state().activeUnit = command.set;
      return command.set < capabilities_->sets || raise(GL_INVALID_OPERATION, Rule::Get7);
    case Op::QueryState: return !namesSet(command) || command.set < kMostWatchedSets;
    case Op::Pause:
      if (command.as<Pause>() >= Pause::FlatShading)
        state().flatShading = command.as<Pause>() == Pause::FlatShading;
      return true;
    case Op::CheckError: state().error = {}; return true;
    case Op::NewContext:
    case Op::UseContext:
    case Op::Thread:
    case Op::EndThread: return !watching_ && executeContextCommand(command);
    default: return executeSetUp(command);
  }
}

bool Model::executeSetUp(const Command& command) {
  ContextState& now = state();
  // A pop would undo the set-up behind the model's back.
  if (now.clientPushes > 0 || std::ranges::any_of(now.pushes, savesSetUp, &SavedAttributes::mask))
    return false;
  switch (command.op) {
    case Op::Watch:
      drawing_.watch = command;
      drawing_.batches.clear();
      drawing_.positions.clear();
      drawing_.inputs.clear();
      return !std::exchange(watching_, true);
    case Op::Collect: return std::exchange(watching_, false);
    case Op::ClientActiveTexture: now.clientUnit = command.set; return true;
    case Op::BindVertexArray: now.boundArrayObject = command.count; return true;
    case Op::Positions: now.arrays().positions = command.mode != 0; return true;
    case Op::DisableArray:
      now.clientUnit = command.set;
      now.arrays().enabled &= ~(1U << command.set);
      return true;
    case Op::Array: {
      const auto source = command.as<Source>();
      ArrayObject& arrays = source == Source::DirectToObject ? now.arrayObjects[1] : now.arrays();
      if (source < Source::Direct) now.clientUnit = command.set;
      if (source == Source::Interleaved) arrays.positions = true;
      arrays.sources.resize(capabilities_->sets);
      arrays.sources[command.set] = command;
      arrays.enabled |= 1U << command.set;
      // Contexts would share the client's memory, and a named object takes only buffers.
      return currentContext_ == 0 &&
             (now.boundArrayObject == 0 || source == Source::Buffer || source == Source::DirectToObject);
    }
    case Op::Map:
      now.activeUnit = 0;
      now.maps[command.mode - 1] |= 1 << command.count;
      return true;
    case Op::DisableMaps: now.maps = {}; return true;
    default: break;
  }
  Transform& transform = now.transforms[command.set];
  if (command.op == Op::TextureMatrix) transform.matrix = static_cast<Matrix>(command.count);
  if (command.op == Op::TexGen) transform.generated = command.count;
  if (command.op == Op::Sprite) transform.sprite = static_cast<Sprite>(command.mode);
  now.activeUnit = command.set;
  return true;
}

bool Model::executeContextCommand(const Command& command) {
  if (command.op == Op::EndThread) {
    if (!threadReturn_) return false;
    currentContext_ = *std::exchange(threadReturn_, std::nullopt);
    return true;
  }
  if (threadReturn_) return false;
  if (command.op == Op::NewContext) {
    const auto sharing = static_cast<Sharing>(command.mode);
    ContextState created = initialState();
    created.listOwner = sharing == Sharing::Lists ? context().listOwner : contextCount();
    created.forwardCompatible = sharing == Sharing::ForwardCompatible;
    contexts_.push_back(std::move(created));
    lists_.resize(contexts_.size() * kMostLists);
    return contextCount() <= kMostContexts;
  }
  if (command.count < 0 || command.count >= contextCount()) return false;
  if (command.op == Op::Thread) threadReturn_ = currentContext_;
  currentContext_ = command.count;
  return true;
}

void Model::write(int set, const Coordinates& coordinates) {
  ContextState& now = state();
  now.current[set] = coordinates;
  touchedSets_ |= 1U << set;
  if (listDepth_ > 0 || compiling()) now.current[set].rule = listDepth_ > 0 ? Rule::Dl2 : Rule::Dl1;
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
  const auto which = command.as<State>();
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
  if (listDepth_ > 0 || compiling()) coordinates.certainty = Certainty::Unknown;
  state().others.resize(kFirstGeneric + kMostWatchedSets, {.certainty = Certainty::Unknown});
  state().others[command.which + (which == State::Generic ? command.set : 0)] = coordinates;
  if (which == State::EdgeFlag && command.values[0] != 1)
    return false;  // hidden edges would change what is drawn
  return which == State::Generic ||
         std::ranges::all_of(command.values, [](double value) { return value >= 0 && value <= 1; });
}

const Coordinates& Model::stateValue(const Command& command) const {
  static constexpr Coordinates kUnknown{.certainty = Certainty::Unknown};
  if (command.as<State>() == State::NvGeneric) return context().current[command.set];
  if (context().others.empty()) return kUnknown;
  return context().others[command.which + (command.as<State>() == State::Generic ? command.set : 0)];
}

void Model::forgetOthers() { state().others.clear(); }

bool Model::raise(GLenum code, Rule rule, Certainty certainty) {
  PendingError& error = state().error;
  // With two kinds pending, either may be reported first.
  if (error.code != GL_NO_ERROR && error.code != code) return false;
  if (error.code == GL_NO_ERROR || certainty < error.certainty) error = {code, rule, certainty};
  return true;
}

bool Model::misuse(const Command& command) {
  const auto kind = command.as<Misuse>();
  const bool inside = kind == Misuse::GetInsideBegin || kind == Misuse::ActiveTextureInsideBegin;
  if (inside != insideBegin() || (watching_ && !inside)) return false;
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

bool Model::push(Mask mask) {
  ContextState& now = state();
  now.pushes.push_back({mask, now.activeUnit});
  if (savesSets(mask)) {
    now.pushedSets.insert(now.pushedSets.end(), now.current.begin(), now.current.end());
    now.pushedSets.insert(now.pushedSets.end(), now.raster.begin(), now.raster.end());
  }
  return now.pushes.size() <= kMostPushes;
}

bool Model::pop() {
  ContextState& now = state();
  if (now.pushes.empty()) return false;
  const SavedAttributes saved = now.pushes.back();
  now.pushes.pop_back();
  const int sets = capabilities_->sets;
  if (savesSetUp(saved.mask)) now.activeUnit = saved.activeUnit;
  if (saved.mask >= Mask::AllButCurrent) now.flatShading = true;  // it may be, so a reset must see to it
  if (!savesSets(saved.mask)) return true;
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
  now.rasterPosition.reset();
  forgetOthers();
  return true;
}

}  // namespace texcoord
