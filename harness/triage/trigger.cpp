#include "harness/triage/trigger.h"

#include <algorithm>

#include "harness/compile/compiler.h"
#include "harness/program/command_table.h"

namespace texcoord {
namespace {

// A command as a trigger sees it.
struct Part {
  int index;
  Op sort;
  bool inPrimitive;
  bool inList;
};

// More than a write or a draw, which nearly every program has.
bool isFeature(const Part& part) { return part.sort != Op::Set && part.sort != Op::Begin; }

// Nothing for a command that only comes with another, or that many others can stand in for.
std::optional<Op> sortOf(Op op) {
  switch (op) {
    case Op::BadType:
    case Op::ArrayElement: return Op::Set;
    case Op::Draw:
    case Op::Rect:
    case Op::EvalMesh: return Op::Begin;
    case Op::WindowPos: return Op::RasterPos;
    case Op::TexGen: return Op::TextureMatrix;
    case Op::Vertex:
    case Op::EvalCoord:
    case Op::EvalPoint:
    case Op::Positions:
    case Op::CallList:
    case Op::ActiveTexture:
    case Op::Pause:
    case Op::Repeat:
    case Op::Watch:
    case Op::CheckError: return {};
    default: return std::ranges::contains(allOps(), op, &OpInfo::closer) ? std::nullopt : std::optional(op);
  }
}

std::vector<Part> partsOf(const Program& program) {
  std::vector<Part> parts;
  bool inPrimitive = false;
  bool inList = false;
  for (int index = 0; index < std::ssize(program); ++index) {
    const Op op = program[index].op;
    if (const std::optional<Op> sort = sortOf(op)) parts.push_back({index, *sort, inPrimitive, inList});
    inPrimitive = op == Op::Begin || (inPrimitive && op != Op::End && op != Op::EndList);
    inList = op == Op::NewList || (inList && op != Op::EndList);
  }
  return parts;
}

// A condition counts only if the plainest value spares the defect. The rest hang on details of one program.
bool isTelling(const TraitCondition& condition) {
  constexpr std::string_view kIncidental[] = {"set", "vertices", "execute", "components", "mask"};
  return !condition.allows(0) && !std::ranges::contains(kIncidental, condition.trait->key);
}

int tellingConditions(const Pattern& pattern, int index) {
  return static_cast<int>(std::ranges::count_if(pattern.conditions, [&](const TraitCondition& each) {
    return each.command == index && isTelling(each);
  }));
}

// The most particular first.
std::vector<Part> triggerOf(const Pattern& pattern) {
  std::vector<Part> needs = partsOf(pattern.failure.program);
  std::erase_if(needs, [&](const Part& part) {
    return part.sort == Op::Query && tellingConditions(pattern, part.index) == 0;
  });
  // Beside a feature, a lone plain write is only there to be spoilt.
  const auto isPlainWrite = [&](const Part& part) {
    return part.sort == Op::Set && !part.inPrimitive && !part.inList &&
           tellingConditions(pattern, part.index) == 0;
  };
  if (std::ranges::any_of(needs, isFeature) && std::ranges::count_if(needs, isPlainWrite) == 1)
    std::erase_if(needs, isPlainWrite);
  std::ranges::stable_sort(needs, std::greater(), [&](const Part& part) {
    return std::tuple(isFeature(part), tellingConditions(pattern, part.index), part.inPrimitive, part.sort);
  });
  return needs;
}

bool meets(const Pattern& pattern, const Part& need, const Program& program, const Part& part) {
  // A list may be called within a primitive.
  if (part.sort != need.sort || (need.inPrimitive && !part.inPrimitive && !part.inList) ||
      (need.inList && !part.inList))
    return false;
  const Command& command = program[part.index];
  return std::ranges::all_of(pattern.conditions, [&](const TraitCondition& condition) {
    if (condition.command != need.index || !isTelling(condition)) return true;
    const auto trait = std::ranges::find(traitsOf(command.op), condition.trait->key, &Trait::key);
    // Begin and End can stand in only for a plain draw call.
    if (trait == traitsOf(command.op).end()) return pattern.failure.program[need.index].op != Op::Draw;
    // Which short size or which long primitive hangs on how many others there are. Loops and adjacency have
    // code of their own.
    const bool ownCode = condition.isSingle() && trait->key == "primitive" &&
                         (condition.values[0] == GL_LINE_LOOP || hasAdjacency(condition.values[0]));
    const bool anyButPlain = (trait->key == "size" || trait->key == "primitive") && !ownCode;
    return anyButPlain ? trait->get(command) != 0 : condition.allows(trait->get(command));
  });
}

// Misplaced vertices bring wrong values with them, and a wrong current value reaches every reading.
bool mayCause(const Failure& known, const Failure& failure) {
  const Op read = failure.mismatch.through.op;
  if (known.disputed() && !failure.disputed()) return false;
  if (concernsGeometry(known.kind))
    return read == Op::Watch && (concernsGeometry(failure.kind) || concernsValues(failure.kind));
  if (!concernsValues(known.kind)) return known.kind == failure.kind;
  if (isOfInitialValue(known) && failure.writer() >= 0) return false;
  return concernsValues(failure.kind) &&
         (known.mismatch.through.op == Op::Query || known.mismatch.through.op == read);
}

}  // namespace

bool isOfInitialValue(const Failure& failure) {
  return failure.program.size() == 1 && failure.kind != FailureKind::Unwritten &&
         readsExactly(failure.program[0]);
}

bool maySetOff(const Pattern& pattern, const Failure& failure) {
  if (!pattern.repeats || pattern.needsItsValues || !mayCause(pattern.failure, failure)) return false;
  const Program& program = failure.program;
  std::vector<Part> parts = partsOf(program);
  // Only writes are counted, and a loop or a list makes any number of them.
  const bool recurs = std::ranges::any_of(
      program, [](const Command& command) { return command.op == Op::Repeat || command.op == Op::CallList; });
  return std::ranges::all_of(triggerOf(pattern), [&](const Part& need) {
    const auto part =
        std::ranges::find_if(parts, [&](const Part& each) { return meets(pattern, need, program, each); });
    if (part == parts.end()) return false;
    if (need.sort == Op::Set && !recurs) parts.erase(part);
    return true;
  });
}

Program defused(const Pattern& pattern, const Program& program, const Capabilities& capabilities) {
  const std::vector<Part> needs = triggerOf(pattern);
  std::vector<bool> gone(program.size());
  for (const Part& part : partsOf(program))
    gone[part.index] = !needs.empty() && meets(pattern, needs.front(), program, part);
  Program rest;
  Model model(capabilities);
  for (std::size_t index = 0; index < program.size(); ++index) {
    if (Model next = model; !gone[index] && admit(next, program[index])) {
      model = std::move(next);
      rest.push_back(program[index]);
    }
  }
  return rest;
}

bool breaksAFeature(const Pattern& pattern) {
  const std::vector<Part> needs = triggerOf(pattern);
  const int reading = readingIndex(pattern.failure.program, pattern.failure.mismatch);
  const auto isParticular = [&](const Part& part) {
    return (part.inPrimitive && part.sort == Op::Set) ||
           (part.sort == Op::Set && tellingConditions(pattern, part.index) > 0);
  };
  const auto narrowed = [&](std::string_view key) { return pattern.narrows(reading, key); };
  return std::ranges::count_if(needs, isFeature) == 1 && std::ranges::none_of(needs, isParticular) &&
         concernsValues(pattern.failure.kind) && !pattern.needsItsValues &&
         std::ranges::none_of(std::array{"set", "observer", "stage"}, narrowed) &&
         (needs.front().sort == Op::TextureMatrix || tellingConditions(pattern, needs.front().index) == 0);
}

bool usesBrokenFeature(const Pattern& pattern, const Program& program) {
  if (!breaksAFeature(pattern)) return false;
  const int feature = triggerOf(pattern).front().index;
  return std::ranges::any_of(program,
                             [&](const Command& command) { return pattern.admits(feature, command); });
}

int featuresOf(const Pattern& pattern) {
  return static_cast<int>(std::ranges::count_if(triggerOf(pattern), isFeature));
}

int particularityOf(const Pattern& pattern) {
  int score = 0;
  for (const Part& need : triggerOf(pattern))
    score += 1 + (isFeature(need) ? 3 : 0) + (need.inPrimitive ? 2 : 0) +
             2 * tellingConditions(pattern, need.index);
  return score;
}

}  // namespace texcoord
