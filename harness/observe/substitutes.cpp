#include "harness/observe/substitutes.h"

#include <algorithm>

#include "harness/observe/pipeline.h"
#include "harness/program/commands.h"

namespace texcoord {

using namespace commands;

std::vector<Command> substitutesFor(const Command& original, int sets, bool sameObserver) {
  Command same = original;
  same.set = sets;
  std::vector<Command> watches = {same};
  const auto offer = [&](Observer observer, int variant = 0) {
    const Command each = watch(observer, sets, original[field::stage], variant);
    const bool allowed =
        !sameObserver || (observer == original[field::observer] && observer != Observer::Texels);
    if (allowed && each != same) watches.push_back(each);
  };
  for (const int variant : {kCapturePoints, kCaptureLines, kCaptureTriangles})
    offer(Observer::TransformFeedback, variant);
  offer(Observer::Fragments);
  offer(Observer::Feedback);
  offer(Observer::Colours);
  offer(Observer::Texels, kLookup2d);

  std::erase_if(watches, [](const Command& each) { return !understood(each); });
  return watches;
}

Program withSubstitute(Program program, const Command& original, const Command& substitute) {
  std::ranges::replace(program, original, substitute);
  // A texel shows only s/q and t/q, unless a matrix first mixes all four components into them.
  const bool hidesR =
      substitute[field::observer] == Observer::Texels && original[field::observer] != Observer::Texels;
  if (hidesR && stageOf(substitute).transforms != StageInfo::Transforms::None &&
      !std::ranges::contains(program, Op::TextureMatrix, &Command::op)) {
    program = Program{textureMatrix(firstWatchedSet(substitute), Matrix::Dense), activeTexture(0)} + program;
  }
  return program;
}

std::optional<Program> withTriangles(const Program& program) {
  // In pixels. It holds the point's own pixel well inside, and leaves room for neighbours eight pixels away.
  constexpr std::array<std::array<double, 2>, 3> kCorners = {{{-3, -2}, {3, -2}, {0, 4}}};
  Program result;
  GLenum within = GL_POINTS;  // a list of bare vertices is taken to be called within points
  bool begun = false;
  for (Command command : program) {
    const bool points =
        (command.op == Op::Begin || command.op == Op::Draw) && command[field::primitive] == GL_POINTS;
    if (command.op == Op::Begin || command.op == Op::End) {
      begun = command.op == Op::Begin;
      within = begun ? command[field::primitive] : GL_POINTS;
    }
    if (command.op == Op::Sprite) return {};
    if (begun && within == GL_POINTS && (command.op == Op::ArrayElement || command.op == Op::EvalCoord))
      return {};
    if (points)
      command = command.with(field::primitive, command.op == Op::Begin ? GL_TRIANGLES : GL_TRIANGLE_FAN);
    // A fan has a triangle for each vertex after its second.
    if (points && command.op == Op::Draw)
      command = command.with(field::vertices, std::min(command[field::vertices] + 2, kRingSize));
    if (command.op != Op::Vertex || within != GL_POINTS) {
      result.push_back(command);
      continue;
    }
    for (const auto& corner : kCorners) {
      Command& moved = result.emplace_back(command);
      for (int axis = 0; axis < 2; ++axis)
        moved.values[axis] += 2 * corner[axis] / kViewportSize * moved.values[3];
    }
  }
  return result == program ? std::nullopt : std::optional(result);
}

}  // namespace texcoord
