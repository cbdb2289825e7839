#include "harness/observe/controls.h"

#include <algorithm>
#include <map>

#include "harness/observe/lookups.h"
#include "harness/observe/pipeline.h"
#include "harness/observe/watches.h"
#include "harness/program/arrays.h"
#include "harness/program/commands.h"
#include "harness/program/program_text.h"

namespace texcoord {
namespace {

using namespace commands;

// By dimension. The control of points has the observer's plain name.
constexpr const char* kShapes[] = {"", "", "_Lines", "_Triangles"};

Command texCoord(const Vec4& values) { return call(*findSetter("glTexCoord4f"), 0, values); }

Program errorControl(const Command&, const Capabilities&) {
  return {checkError(), misuse(Misuse::UnknownCapability), checkError(), checkError()};
}

Program getterControl(const Command& use, const Capabilities&) {
  return {queryState(State::Control).with(field::controlGetter, use[field::getter])};
}

Program selectorControl(const Command& use, const Capabilities&) {
  return {use, queryState(State::SelectedUnit)};
}

Program selectorQueryControl(const Command& use, const Capabilities&) {
  return {use[field::state] == State::ActiveTexture ? activeTexture(1) : clientActiveTexture(1), use};
}

Program attributeControl(const Command& use, const Capabilities&) {
  return {setState(use[field::state], {1, 0, 1, 0}), use};
}

Program rasterControl(const Command& use, const Capabilities&) {
  return {texCoord({0.3, 0.7, 0.2, 1}), rasterPos(), use};
}

Program linkControl(const Command& use, const Capabilities&) { return {use, collect()}; }

// Two primitives, each with one value.
Program drawnWith(const Command& use, GLenum primitive, const Capabilities& capabilities) {
  const int corners = dimensionOf(primitive);
  if (capabilities.has(Feature::Es)) {
    return {positions(), array(0, Type::Float, 3, {0.3, 0.7, 0.2, 1}), use,
            corners == 3 ? draw(GL_TRIANGLE_FAN, 6) : draw(primitive, 2), collect()};
  }
  Program program = {use, begin(primitive)};
  for (const int half : {0, 1}) {
    program.push_back(texCoord(coordinatesFor(use, 1 + half)));
    for (int corner = 0; corner < corners; ++corner) program.push_back(vertex(8 * half + 3 * corner));
  }
  return program + Program{end(), collect()};
}

template <GLenum Primitive>
Program shapeControl(const Command& use, const Capabilities& capabilities) {
  return drawnWith(use, Primitive, capabilities);
}

// A vertex side or a lookup need only draw something. Whether the right coordinates pass through it is a
// claim, and a control that judged that would turn the defect into a skip.
Program formControl(const Command& use, const Capabilities& capabilities) {
  return drawnWith(use.with(field::anyValues, true), primitiveFor(use), capabilities);
}

bool rasterises(Observer observer) { return observer == Observer::Texels || observer == Observer::Colours; }

// The pairs of a vertex side and a consumer that have a control; the rest lean on one for each of the two.
bool hasOwnControl(const Command& watch) {
  const Stage stage = watch[field::stage];
  if (stage == Stage::GeometryPoints || stage == Stage::GeometryLines) return false;
  if (stage == Stage::Fixed) return true;
  if (watch[field::observer] != Observer::Texels) return true;
  return watch[field::variant] == kLookup2d ||
         (stage == Stage::Glsl && lookupOf(watch).sampler == Sampler::Glsl) ||
         (stage == Stage::ArbProgram && lookupOf(watch).sampler == Sampler::ArbProgram);
}

void addWatchControls(std::vector<Control>& controls) {
  for (const NamedWatch& each : allWatches(0)) {
    const Command& use = each.command;
    const std::string name = observerNameOf(use);
    if (!hasOwnControl(use) || std::ranges::contains(controls, name, &Control::observer)) continue;
    const bool bare = name == choiceOf(use);
    controls.push_back({name, bare ? shapeControl<GL_POINTS> : formControl, use});
    if (!bare || !rasterises(use[field::observer])) continue;
    controls.push_back({name + kShapes[2], shapeControl<GL_LINES>, use});
    controls.push_back({name + kShapes[3], shapeControl<GL_TRIANGLES>, use});
  }
}

std::vector<Control> makeControls() {
  std::vector<Control> controls;
  const auto add = [&](const Command& use, auto program) {
    controls.push_back({observerNameOf(use), program, use});
  };
  add(checkError(), errorControl);
  for (std::size_t getter = 0; getter < choicesOf(Op::Query).size(); ++getter)
    add(query(0, static_cast<Getter>(getter)), getterControl);
  add(activeTexture(1), selectorControl);
  controls.push_back({"ActiveTextureQuery", selectorQueryControl, queryState(State::ActiveTexture)});
  controls.push_back(
      {"ClientActiveTextureQuery", selectorQueryControl, queryState(State::ClientActiveTexture)});
  add(queryRaster(0), rasterControl);
  for (int state = 0; state <= static_cast<int>(State::Generic); ++state)
    add(queryState(static_cast<State>(state)), attributeControl);
  addWatchControls(controls);
  return controls;
}

// The controls that commands need, each once, in the order of first need.
class Needs {
 public:
  explicit Needs(const Program& program) : program_(program) {}

  void add(const Command& command) {
    if (command.op == Op::Query) {
      named(choiceOf(command));
      if (command[field::raster]) named("RasterPosition");
      if (command.set != 0 && command[field::getter] < Getter::FloatIndexed) named("ActiveTexture");
    } else if (command.op == Op::QueryState) {
      const State state = command[field::state];
      if (state < State::Generic) named("GetFloatv");
      named(observerNameOf(command));
      if (state == State::ActiveTexture) named("ActiveTextureQuery");
      if (state == State::ClientActiveTexture) named("ClientActiveTextureQuery");
    } else if (command.op == Op::CheckError) {
      named("GetError");
    } else if (command == misuse(Misuse::CaptureWithoutProgram) ||
               (command.op == Op::Draw && ArrayDraw(command).is(kCapturedCount))) {
      named("TransformFeedback");
    } else if (command.op == Op::Watch) {
      addWatch(command);
    }
  }

  std::vector<const Control*> controls;

 private:
  bool named(std::string_view name) {
    const auto control = std::ranges::find(allControls(), name, &Control::observer);
    if (control == allControls().end()) return false;
    if (!std::ranges::contains(controls, &*control)) controls.push_back(&*control);
    return true;
  }

  void addWatch(const Command& use) {
    const Observer observer = use[field::observer];
    const std::string bare(choiceOf(use));
    const bool looksUp = observer == Observer::Texels;
    const bool shaded = !looksUp || lookupOf(use).sampler == Sampler::Glsl;
    if (looksUp && use.set != 1) named("ActiveTexture");
    if (!rasterises(observer)) named(bare);
    for (const Command& command : program_) {
      const int dimension = command.op == Op::Begin || command.op == Op::Draw
                                ? dimensionOf(command[field::primitive])
                            : command.op == Op::Rect     ? 3
                            : command.op == Op::EvalMesh ? 1
                                                         : 0;
      if (dimension != 0 && rasterises(observer)) named(bare + kShapes[dimension]);
    }
    const auto form = [&](const Command& each) {
      const std::string name = observerNameOf(each);
      return name == bare || named(name);
    };
    if (form(use)) return;
    form(use.with(field::stage, Stage::Fixed));
    form(watch(shaded ? Observer::Colours : Observer::Texels, 1, use[field::stage]));
  }

  const Program& program_;
};

const Control& unlisted(const Command& use, Program (*program)(const Command&, const Capabilities&)) {
  static std::map<std::string, Control> made;
  const std::string name = toText({use});
  return made.try_emplace(name, Control{name, program, use}).first->second;
}

}  // namespace

const std::vector<Control>& allControls() {
  static const std::vector<Control> kControls = makeControls();
  return kControls;
}

std::string observerNameOf(const Command& command) {
  switch (command.op) {
    case Op::CheckError: return "GetError";
    case Op::ActiveTexture: return "ActiveTexture";
    case Op::Query: return command[field::raster] ? "RasterPosition" : std::string(choiceOf(command));
    case Op::QueryState: {
      const State state = command[field::state];
      if (state <= State::Generic) return "Current" + std::string(choiceOf(command));
      const Getter getter = state == State::Control     ? command[field::controlGetter]
                            : state == State::NvGeneric ? Getter::Float
                                                        : Getter::Integer;
      return observerNameOf(query(0, getter));
    }
    case Op::Watch: {
      const std::string_view stage = stageOf(command).control;
      const bool onlyShaded = command[field::observer] == Observer::TransformFeedback && stage == "Glsl";
      std::string name(choiceOf(command));
      for (const std::string_view part :
           {onlyShaded ? "" : stage, observerOf(command).variantName(command)}) {
        if (!part.empty()) (name += '_') += part;
      }
      return name;
    }
    default: return {};
  }
}

std::vector<const Control*> controlsFor(const Program& program) {
  Needs needs(program);
  for (const Command& command : program) needs.add(command);
  return std::move(needs.controls);
}

std::vector<const Control*> controlsFor(const Command& command, const Program& program) {
  Needs needs(program);
  needs.add(command);
  return std::move(needs.controls);
}

const Control* linkControlOf(const Command& watch) {
  // Half of the eight vectors that every implementation can interpolate.
  constexpr int kSureSets = 4;
  const Pipeline pipeline = observerOf(watch).pipelineOf(watch);
  // An index that is not constant may cost a vector for each element, and 3.0 need not capture one element.
  const bool indexes =
      watch[field::stage] == Stage::GlslIndexed ||
      (watch[field::observer] == Observer::Texels && lookupOf(watch).setting == Setting::Indirect);
  const auto sets = static_cast<unsigned>(watch.set);
  const bool demanding = (pipeline.capture && !pipeline.userOutputs) ||
                         (indexes ? static_cast<int>(std::bit_width(sets)) : std::popcount(sets)) > kSureSets;
  return demanding && usesGlsl(watch, pipeline) ? &unlisted(watch, linkControl) : nullptr;
}

const Control& selectorControlOf(int unit) { return unlisted(activeTexture(unit), selectorControl); }

}  // namespace texcoord
