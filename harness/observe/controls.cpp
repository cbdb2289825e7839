#include "harness/observe/controls.h"

#include <algorithm>

#include "harness/observe/observer.h"
#include "harness/program/commands.h"

namespace texcoord {
namespace {

using namespace commands;

constexpr Vec4 kFirst = {0.3, 0.7, 0.2, 1};
constexpr Vec4 kSecond = {0.9, 0.1, 0.6, 1};

Command texCoord(const Vec4& values) { return call(*findSetter("glTexCoord4f"), 0, values); }

Program errorControl(const Command&, const Capabilities&) {
  return {checkError(), misuse(Misuse::UnknownCapability), checkError(), checkError()};
}

Program getterControl(const Command& use, const Capabilities&) {
  Command control = queryState(State::Control);
  control.count = use.which;
  return {control};
}

Program selectorControl(const Command& use, const Capabilities&) {
  return {use, queryState(State::ActiveTexture)};
}

Program attributeControl(const Command& use, const Capabilities&) {
  return {setState(use.as<State>(), {1, 0, 1, 0}), use};
}

Program rasterControl(const Command& use, const Capabilities&) {
  return {texCoord(kFirst), rasterPos(), use};
}

Program watchControl(const Command& use, const Capabilities& capabilities) {
  if (capabilities.has(Feature::Es)) {
    return {positions(), array(0, Type::Float, 3, kFirst), use, draw(GL_POINTS, 2), collect()};
  }
  return {use, begin(GL_POINTS), texCoord(kFirst), vertex(0), texCoord(kSecond), vertex(1), end(), collect()};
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
  add(queryRaster(0), rasterControl);
  for (int state = 0; state <= static_cast<int>(State::Generic); ++state)
    add(queryState(static_cast<State>(state)), attributeControl);
  for (std::size_t observer = 0; observer < choicesOf(Op::Watch).size(); ++observer) {
    for (const Command& use : observerOf(watch(static_cast<Observer>(observer), 1)).controls())
      add(use, watchControl);
  }
  return controls;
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
    case Op::Query: return (command.mode & kRaster) != 0 ? "RasterPosition" : std::string(choiceOf(command));
    case Op::QueryState: {
      const auto state = command.as<State>();
      if (state <= State::Generic) return "Current" + std::string(choiceOf(command));
      const Getter getter = state == State::Control     ? static_cast<Getter>(command.count)
                            : state == State::NvGeneric ? Getter::Float
                                                        : Getter::Integer;
      return observerNameOf(query(0, getter));
    }
    case Op::Watch: {
      constexpr const char* kStages[] = {"", "_Glsl", "_VertexProgram"};
      const std::string_view variant = observerOf(command).variantName(command);
      const bool onlyShaded = command.as<Observer>() == Observer::TransformFeedback;
      return std::string(choiceOf(command)) + (onlyShaded ? "" : kStages[command.mode]) +
             (variant.empty() ? "" : "_") + std::string(variant);
    }
    default: return {};
  }
}

std::vector<const Control*> controlsFor(const Program& program) {
  std::vector<const Control*> needed;
  std::vector<Command> seen;
  const auto need = [&](const Command& use) {
    if (std::ranges::find(seen, use) != seen.end()) return;
    seen.push_back(use);
    const auto control = std::ranges::find(allControls(), observerNameOf(use), &Control::observer);
    if (control != allControls().end() && std::ranges::count(needed, &*control) == 0)
      needed.push_back(&*control);
  };
  for (const Command& command : program) {
    if (command.op == Op::Query) {
      need(query(0, command.as<Getter>()));
      if ((command.mode & kRaster) != 0) need(queryRaster(0));
      if (command.set != 0 && command.as<Getter>() < Getter::FloatIndexed) need(activeTexture(1));
    } else if (command.op == Op::Watch) {
      need(command);
      if (command.as<Observer>() == Observer::Texels && command.set != 1) need(activeTexture(1));
    } else if (command.op == Op::CheckError || command.op == Op::QueryState) {
      if (command.op == Op::QueryState && command.as<State>() < State::Generic) need(query(0));
      need(command);
    }
  }
  return needed;
}

}  // namespace texcoord
