#include "harness/triage/traits.h"

#include <algorithm>
#include <numeric>

#include "harness/observe/lookups.h"
#include "harness/observe/observer.h"
#include "harness/observe/watches.h"
#include "harness/program/command_table.h"
#include "harness/program/commands.h"

namespace texcoord {
namespace {

using SetterKey = std::array<int, kSetterTraits>;

SetterKey keyOf(const Setter& setter) {
  const int family = !setter.hasTarget ? 2 : setter.feature == Feature::Multitexture ? 1 : 0;
  // Size 4 needs no defaults, so it is the plainest.
  return {setter.size % 4, static_cast<int>(setter.type), static_cast<int>(setter.form), family};
}

// Not every combination exists. A type that has no ARB twin may cost the suffix, but nothing else changes.
const Setter* setterWith(SetterKey key, SetterTrait changed) {
  const auto found = std::ranges::find(allSetters(), key, keyOf);
  if (found != allSetters().end()) return &*found;
  if (changed != kSetterType || key[kSetterFamily] != 1) return nullptr;
  key[kSetterFamily] = 0;
  return setterWith(key, changed);
}

Trait setterTrait(SetterTrait part, std::string_view key, std::string_view label,
                  const std::vector<const char*>& names) {
  const auto with = [part](Command command, int value) -> std::optional<Command> {
    SetterKey wanted = keyOf(command.setter());
    wanted[part] = value;
    const Setter* setter = setterWith(wanted, part);
    if (setter == nullptr) return {};
    command = command.with(field::setter, setter->index());
    if (setter->form == Form::Scalar) command = command.with(field::guarded, false);
    if (setter->type != Type::Packed) return command.with(field::isUnsigned, false);
    // A packed q has two bits, and 1 would hide its loss.
    if (!expresses(command.type(), 3, command.values[3]))
      command.values[3] = command[field::isUnsigned] ? 2 : -2;
    return command;
  };
  std::vector<int> values(names.size());
  std::iota(values.begin(), values.end(), 0);
  return {key,
          label,
          [](const Command&) { return true; },
          [part](const Command& command) { return keyOf(command.setter())[part]; },
          with,
          [values](const Capabilities&) { return values; },
          [names](int value) { return names.at(value); }};
}

Trait traitOf(const FieldInfo& field) {
  const bool bits = field.kind == FieldInfo::Kind::SetBits;
  return {field.key,
          bits ? "Set" : field.label,
          [&field](const Command& command) { return field.appliesTo(command); },
          [&field](const Command& command) { return field.get(command); },
          [&field](const Command& command, int value) { return field.with(command, value); },
          [&field](const Capabilities& capabilities) {
            if (field.key != "set" && field.key != "variant") return field.values(capabilities);
            std::vector<int> all(field.key == "set" ? capabilities.sets : allLookups().size());
            std::iota(all.begin(), all.end(), 0);
            return all;
          },
          [&field](int value) { return field.key == "set" ? std::to_string(value) : field.nameOf(value); }};
}

std::vector<Trait> makeTraits(const OpInfo& info) {
  std::vector<Trait> traits;
  if (info.role == Role::WritesSet) {
    traits = {setterTrait(kSetterSize, "size", "Size", {"4", "1", "2", "3"}),
              setterTrait(kSetterType, "type", "Type",
                          {"float", "double", "int", "short", "byte", "half", "fixed", "packed"}),
              setterTrait(kSetterForm, "form", "Form", {"scalar", "vector"}),
              setterTrait(kSetterFamily, "family", "Family", {"MultiTexCoord", "ARB", "TexCoord"})};
  }
  // These only tell objects apart, count, or say how a case spelt its question.
  constexpr std::string_view kIdle[] = {"setter", "list",    "context", "element",
                                        "times",  "literal", "again",   "any-values"};
  for (const FieldInfo& field : info.fields) {
    if (field.kind != FieldInfo::Kind::Enumerant && !std::ranges::contains(kIdle, field.key))
      traits.push_back(traitOf(field));
  }
  return traits;
}

// A primitive of another kind may need more vertices to draw anything.
Program withCompletePrimitives(const Program& program) {
  constexpr int kEnough = 4;
  Program padded;
  int vertices = 0;
  for (const Command& command : program) {
    vertices = command.op == Op::Begin ? 0 : vertices + (command.op == Op::Vertex ? 1 : 0);
    for (; command.op == Op::End && vertices > 0 && vertices < kEnough; ++vertices)
      padded.push_back(commands::vertex(kRingSize - kEnough + vertices));
    padded.push_back(command.op == Op::Draw
                         ? command.with(field::vertices, std::max(command[field::vertices], kEnough))
                         : command);
  }
  return padded;
}

// Not every observer sees every set, stage and primitive.
void addWithOtherWatches(std::vector<Program>& programs, const Failure& failure, const Trait& kept) {
  const int index = readingIndex(failure.program, failure.mismatch);
  const Program first = programs.front();
  if (first[index].op != Op::Watch) return;
  const Command& watch = first[index];
  if (kept.key == "variant") return;
  const std::pair<Observer, int> kPlain[] = {{Observer::Feedback, kFeedback3d},
                                             {Observer::TransformFeedback, kCapturePoints},
                                             {Observer::TransformFeedback, kCaptureLines},
                                             {Observer::TransformFeedback, kCaptureTriangles},
                                             {Observer::Fragments, 0},
                                             {Observer::Colours, 0},
                                             {Observer::Texels, kLookup2d}};
  for (const auto& [observer, variant] : kPlain) {
    const Command other = watch.with(field::observer, observer).with(field::variant, variant);
    if (other != watch && (kept.key != "observer" || observer == watch[field::observer]))
      programs.emplace_back(first)[index] = other;
  }
}

}  // namespace

const std::vector<Trait>& traitsOf(Op op) {
  static const auto kTraits = [] {
    std::vector<std::vector<Trait>> traits;
    for (const OpInfo& info : allOps()) traits.push_back(makeTraits(info));
    return traits;
  }();
  return kTraits[static_cast<int>(op)];
}

int readingIndex(const Program& program, const Mismatch& mismatch) {
  int index = mismatch.command;
  while (program[mismatch.command].op == Op::Collect && program[index].op != Op::Watch) --index;
  return index;
}

int valueOf(const Trait& trait, const Failure& failure, int index) {
  const Command& command = failure.program[index];
  if (!trait.isSet() || command.op != Op::Watch) return trait.get(command);
  const bool read = failure.set() >= 0 && index == readingIndex(failure.program, failure.mismatch);
  return read ? failure.set() : std::countr_zero(static_cast<unsigned>(command.set));
}

std::vector<Program> variations(const Failure& failure, int index, const Trait& trait, int value) {
  const Program& program = failure.program;
  const int was = valueOf(trait, failure, index);
  std::vector<Program> programs;
  if (trait.isSet()) {
    programs.push_back(withSetsSwapped(program, was, value));
  } else if (const std::optional<Command> changed = trait.with(program[index], value)) {
    programs.emplace_back(program)[index] = *changed;
    // Two writes of one size, or a map and its evaluation, can only change together.
    Program together = program;
    for (Command& command : together) {
      const auto twin = std::ranges::find(traitsOf(command.op), trait.key, &Trait::key);
      if (twin != traitsOf(command.op).end() && twin->appliesTo(command) && twin->label == trait.label &&
          twin->get(command) == was)
        command = twin->with(command, value).value_or(command);
    }
    if (together != programs.front()) programs.push_back(std::move(together));
  } else {
    return {};
  }
  if (trait.key == "variant" && failure.kind == FailureKind::WrongTexel && failure.writer() >= 0 &&
      program[failure.writer()].op == Op::Set &&
      observerOf(program[index]).understands(programs.front()[index])) {
    // Each texture tells other values apart.
    constexpr double kDivisor = 2;
    Program suited = programs.front();
    suited[failure.writer()].values = coordinatesFor(suited[index], 1, kDivisor);
    programs.push_back(std::move(suited));
  }
  if (trait.isSet() || trait.key == "primitive" || program[index].op == Op::Watch)
    addWithOtherWatches(programs, failure, trait);
  for (std::size_t i = 0, count = programs.size(); i < count && trait.key == "primitive"; ++i)
    programs.push_back(withCompletePrimitives(programs[i]));
  return programs;
}

Program withSetsSwapped(Program program, int a, int b) {
  for (Command& command : program) {
    if (namesSet(command)) command.set = command.set == a ? b : command.set == b ? a : command.set;
    if (command.op == Op::Watch && std::max(a, b) < kMostWatchedSets &&
        (command.set >> a & 1) != (command.set >> b & 1)) {
      command.set ^= 1 << a | 1 << b;
    }
  }
  return program;
}

}  // namespace texcoord
