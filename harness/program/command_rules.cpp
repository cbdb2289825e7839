#include "harness/program/command_rules.h"

#include <algorithm>

namespace texcoord {
namespace {

std::optional<Rule> ruleIf(bool special, Rule rule) { return special ? std::optional(rule) : std::nullopt; }

std::optional<Rule> ruleOfUsing(const Command& command) {
  switch (command.op) {
    case Op::Vertex: return ruleIf(command[field::vertexCall] == VertexCall::AttributeZero, Rule::Vtx6);
    case Op::Restart: return Rule::Arr11;
    case Op::LockArrays: return Rule::Arr12;
    case Op::Array: return ruleIf(command[field::source] == Source::Interleaved, Rule::Arr13);
    case Op::DisableArray: return ruleIf(command[field::disabling] == Disabling::Interleaved, Rule::Arr13);
    case Op::EvalPoint:
    case Op::EvalMesh: return Rule::Evl5;
    case Op::Image: return ruleIf(command[field::image] == Image::CopyPixels, Rule::Ras7);
    case Op::Material: return Rule::Vtx7;
    case Op::SetState: return ruleIf(command[field::attributeForm] != AttributeForm::Floats, Rule::Vtx7);
    case Op::Begin:
    case Op::Draw: return ruleIf(hasAdjacency(command[field::primitive]), Rule::Vtx9);
    case Op::Switch:
      if (command[field::switched] >= Switch::RescaleNormal) return Rule::Gen3;
      return command[field::switched] == Switch::Normalize ? Rule::Gen2 : Rule::Vtx8;
    case Op::Sprite: return Rule::Pix10;
    case Op::ClipPlane: return Rule::Clp1;
    case Op::PolygonMode: return Rule::Ply1;
    case Op::Select: return Rule::Sel1;
    case Op::MatrixMode: return Rule::Mat1;
    case Op::PushMatrix: return command[field::direct] ? Rule::Mat3 : Rule::Mat2;
    case Op::TextureMatrix:
      if (command[field::matrixCall] >= MatrixCall::DirectLoad) return Rule::Mat3;
      return ruleIf(command[field::matrixCall] != MatrixCall::Load, Rule::Mat1);
    case Op::TexGen:
      if (command[field::texGenCall] == TexGenCall::Direct) return Rule::Mat3;
      if (command[field::texGenMode] == TexGenMode::EyeLinear) return Rule::Gen1;
      return ruleIf(command[field::texGenMode] != TexGenMode::ObjectLinear, Rule::Gen2);
    default: return {};
  }
}

bool transforms(const Command& command) {
  return command.op == Op::TextureMatrix || command.op == Op::TexGen;
}

}  // namespace

std::optional<Rule> ruleOfSpecialCommands(const Program& minimal) {
  const auto find = [&](Op op) { return std::ranges::find(minimal, op, &Command::op); };
  const auto has = [&](Op op) { return find(op) != minimal.end(); };
  // State that was saved matters more than how it was set.
  if (has(Op::PopAttrib) && std::ranges::any_of(minimal, transforms)) return Rule::Att4;
  if (has(Op::PopClientAttrib) && has(Op::Array)) return Rule::Arr14;
  if (std::any_of(find(Op::NewList), find(Op::EndList), transforms)) return Rule::Dl6;
  for (const Command& command : minimal) {
    if (const std::optional<Rule> rule = ruleOfUsing(command)) return rule;
  }
  return {};
}

}  // namespace texcoord
