#include "harness/compile/reset.h"

#include <algorithm>

#include "harness/program/commands.h"

namespace texcoord {
namespace {

using namespace commands;

template <typename Visit>
void forEachBit(unsigned bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

// Whether it has moved the client's selector.
bool resetArrays(const ArrayObject& arrays, Program& program) {
  constexpr int kGeneric = static_cast<int>(ArrayAttribute::Generic);
  if (arrays.positions) program.push_back(positions(false));
  forEachBit(arrays.enabled, [&](int set) { program.push_back(disableArray(set)); });
  forEachBit(arrays.attributes, [&](int bit) {
    const auto attribute = static_cast<ArrayAttribute>(std::min(bit, kGeneric));
    program.push_back(attributeArray(attribute, std::max(bit - kGeneric, 0)).with(field::enabled, false));
  });
  return arrays.enabled != 0;
}

void resetClientState(const ContextState& now, Program& program) {
  const ArrayObject& named = now.arrayObjects[1];
  bool selected = now.clientUnit != 0;
  if (named.positions || named.enabled != 0 || named.attributes != 0) {
    program.push_back(bindVertexArray(1));
    selected |= resetArrays(named, program);
    program.push_back(bindVertexArray(0));
  } else if (now.boundArrayObject != 0) {
    program.push_back(bindVertexArray(0));
  }
  selected |= resetArrays(now.arrayObjects[0], program);
  if (selected) program.push_back(clientActiveTexture(0));
}

void resetSetUp(const ContextState& now, int sets, Program& program) {
  if (now.maps[0] != 0 || now.maps[1] != 0) program.push_back(disableMaps());
  if (now.flatShading) program.push_back(pause(Pause::SmoothShading));
  if (now.textureMode) program.push_back(matrixMode(false));
  if (now.tilted) program.push_back(modelview(false));
  if (now.clipping) program.push_back(clipPlane(ClipPlane::Off));
  if (now.polygonMode != PolygonMode::Fill) program.push_back(polygonMode(PolygonMode::Fill));
  if (now.normal != kInitialNormal) program.push_back(setState(State::Normal, {0, 0, 1}));
  forEachBit(now.switches, [&](int bit) { program.push_back(disable(static_cast<Switch>(bit))); });
  for (int set = 0; set < sets; ++set) {
    const Transform& transform = now.transforms[set];
    const bool pushed = (now.pushedMatrices >> set & 1) != 0;
    if (pushed) program.push_back(popMatrix(set));
    if (pushed || transform.matrix != MatrixProduct{})
      program.push_back(textureMatrix(set, Matrix::Identity));
    if (transform.generated != 0) program.push_back(texGen(set, 0));
    if (transform.sprite != Sprite::Off) program.push_back(sprite(set, Sprite::Off));
  }
}

// A faulty driver may hold anything in a set that was written, whatever the model says.
void resetSets(const Model& model, Program& program) {
  const auto writeEach = [&](const Vec4& values) {
    forEachBit(model.written().sets, [&](int set) {
      if (set < model.capabilities().sets) program.push_back(set4(set, values));
    });
  };
  writeEach({0, 0, 0, 1});
  if (!model.written().raster || !model.capabilities().has(Feature::Desktop)) return;
  program.push_back(rasterPos());
  // RasterPos may use up a driver's note that the sets changed, and only a real change makes another.
  writeEach({0.5, 0.5, 0.5, 2});
  program.push_back(settle());
  writeEach({0, 0, 0, 1});
}

void appendAfterPops(const Model& model, Program& program) {
  resetClientState(model.context(), program);
  resetSetUp(model.context(), model.capabilities().sets, program);
  resetSets(model, program);
  program.push_back(activeTexture(0));
  program.push_back(settle());
}

}  // namespace

void appendReset(const Model& model, Program& program) {
  const ContextState& now = model.context();
  // After a failure, any number of error flags may be set.
  program.push_back(checkError().with(field::drains, model.written().anything));
  if (now.locked) program.push_back(unlockArrays());
  const std::size_t firstPop = program.size() - (now.locked ? 1 : 0);
  program.insert(program.end(), now.pushes.size(), popAttrib());
  program.insert(program.end(), now.clientPushes.size(), popClientAttrib());
  const auto bringsBackSetUp = [](const SavedAttributes& saved) { return saved.mask > Mask::Nothing; };
  if (now.clientPushes.empty() && std::ranges::none_of(now.pushes, bringsBackSetUp))
    return appendAfterPops(model, program);
  Model popped = model;
  for (std::size_t i = firstPop; i < program.size(); ++i) popped.apply(program[i], 0);
  appendAfterPops(popped, program);
}

Program withReset(Program program, const Capabilities& capabilities) {
  Model model(capabilities);
  for (const Command& command : program) model.apply(command, 0);
  appendReset(model, program);
  return program;
}

}  // namespace texcoord
