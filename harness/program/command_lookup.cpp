// Questions about a command that its entry in the table answers.
#include <algorithm>

#include "harness/program/command_table.h"

namespace texcoord {
namespace {

using Kind = FieldInfo::Kind;

bool within(double value, double lowest, double highest) { return value >= lowest && value <= highest; }

bool valuesFit(Values meaning, const Vec4& values) {
  const auto modest = [&] {
    return std::ranges::all_of(values, [](double value) { return within(value, -64, 64); });
  };
  switch (meaning) {
    case Values::Position: return modest() && values[2] == 0 && values[3] >= 0.25;
    case Values::Corners:
    case Values::Attribute: return modest();
    case Values::Domain: return within(values[0], 0, 1) && within(values[1], 0, 1);
    default: return true;
  }
}

}  // namespace

std::string FieldInfo::nameOf(int value) const {
  return value >= 0 && value < std::ssize(choices) ? std::string(choices[value].name) : std::to_string(value);
}

std::vector<int> FieldInfo::values(const Capabilities& capabilities) const {
  constexpr int kMostNumbers = 16;
  std::vector<int> values;
  const auto addRange = [&](int first, int last) {
    for (int value = first; value <= last; ++value) values.push_back(value);
  };
  switch (kind) {
    case Kind::Choice: addRange(0, highest); break;
    case Kind::Number: addRange(lowest, std::min(highest, lowest + kMostNumbers - 1)); break;
    case Kind::Set: addRange(0, std::min(highest, capabilities.sets - 1)); break;
    case Kind::SetBits:
      for (int set = 0; set < std::min(capabilities.sets, kMostWatchedSets); ++set)
        values.push_back(1 << set);
      break;
    case Kind::Enumerant: values = {static_cast<int>(GL_TEXTURE0) + capabilities.reportedSets, 0};
  }
  if (key == "setter") {
    // Size 4 needs no defaults, and size 1 shows the most of them.
    std::ranges::stable_sort(values, {}, [](int index) {
      const Setter& setter = allSetters()[index];
      return setter.isPlain() ? setter.size % 4 : 4;
    });
  }
  return values;
}

std::string_view nameOf(Op op) { return infoOf(op).name; }

Op closerOf(Op op) { return infoOf(op).closer; }

std::span<const Choice> choicesOf(Op op) {
  const std::vector<FieldInfo>& fields = infoOf(op).fields;
  if (fields.empty() || fields.front().bits.slot != Slot::Which) return {};
  return fields.front().choices;
}

std::string entryPointOf(const Command& command) {
  const OpInfo& info = infoOf(command.op);
  for (const FieldInfo& field : info.fields) {
    if (field.kind != Kind::Choice || !field.appliesTo(command)) continue;
    const std::string_view entryPoint = field.choices[field.get(command)].entryPoint;
    if (!entryPoint.empty()) return std::string(entryPoint);
  }
  return info.glName.empty() ? "" : "gl" + std::string(info.glName);
}

bool namesSet(const Command& command) {
  return std::ranges::any_of(infoOf(command.op).fields, [&](const FieldInfo& field) {
    return field.kind == Kind::Set && field.appliesTo(command);
  });
}

bool wellFormed(const Command& command) {
  const OpInfo& info = infoOf(command.op);
  for (const FieldInfo& field : info.fields) {
    const int value = field.get(command);
    if (field.kind != Kind::Enumerant && (value < field.lowest || value > field.highest) &&
        field.appliesTo(command))
      return false;
  }
  return command.set >= 0 && valuesFit(info.values, command.values) &&
         (info.coherent == nullptr || info.coherent(command));
}

std::string_view lackFor(const Command& command, const Capabilities& capabilities) {
  const OpInfo& info = infoOf(command.op);
  if (!capabilities.has(info.needs)) return requirementOf(info.needs);
  // Before 1.3 the plain setters, on which every case leans, are spelt with ARB.
  const bool spelt =
      command.op == Op::Set && capabilities.has(Feature::Multitexture) && command.setter().isPlain();
  const bool selects = command.op == Op::Query || command.op == Op::ActiveTexture;
  const int sets = selects ? std::max(capabilities.sets, capabilities.selectableUnits) : capabilities.sets;
  for (const FieldInfo& field : info.fields) {
    if (!field.appliesTo(command)) continue;
    if (field.kind == Kind::Set && command.set >= sets) return "more sets or texture units";
    if (field.kind != Kind::Choice || spelt) continue;
    const Choice& choice = field.choices[field.get(command)];
    for (const Feature needed : {choice.needs, choice.alsoNeeds}) {
      if (!capabilities.has(needed)) return requirementOf(needed);
    }
  }
  return info.lacks == nullptr ? "" : info.lacks(command, capabilities);
}

}  // namespace texcoord
