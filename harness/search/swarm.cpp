#include "harness/search/swarm.h"

#include <algorithm>

#include "harness/program/command_table.h"

namespace texcoord {
namespace {

// Operations that are of use only together.
struct Family {
  int percent;  // of programs
  std::vector<std::pair<Op, int>> weights;

  bool holds(Op op) const { return std::ranges::contains(weights, op, &std::pair<Op, int>::first); }
};

std::vector<Family> makeFamilies() {
  std::vector<Family> families = {
      {100, {{Op::Set, 8}}},
      {60, {{Op::Begin, 4}}},
      {55, {{Op::NewList, 3}, {Op::CallList, 3}}},
      {30, {{Op::PushAttrib, 3}, {Op::PopAttrib, 2}}},
      {8, {{Op::NewList, 1}, {Op::CallList, 3}, {Op::PushAttrib, 3}, {Op::PopAttrib, 3}}},
      {30, {{Op::SetState, 4}}},
      {25, {{Op::Query, 2}}},
      {25, {{Op::Pause, 2}}},
      {25, {{Op::Draw, 2}}},
      {15, {{Op::RasterPos, 2}}},
      {10, {{Op::TexGen, 1}, {Op::TextureMatrix, 1}, {Op::RasterPos, 1}}},
      {15, {{Op::Array, 2}, {Op::DisableArray, 1}, {Op::Draw, 2}}},
      {8, {{Op::Array, 1}, {Op::ArrayElement, 4}}},
      {12, {{Op::Map, 1}, {Op::EvalCoord, 4}, {Op::EvalPoint, 2}, {Op::EvalMesh, 2}}},
      {8, {{Op::Watch, 2}, {Op::Collect, 1}}},
      {8,
       {{Op::TextureMatrix, 2},
        {Op::MatrixMode, 1},
        {Op::PushMatrix, 1},
        {Op::PopMatrix, 1},
        {Op::ActiveTexture, 1}}},
      {5, {{Op::NewContext, 1}, {Op::UseContext, 2}, {Op::Thread, 1}, {Op::EndThread, 1}}},
      {3, {{Op::BadType, 1}, {Op::Misuse, 1}, {Op::CheckError, 1}}},
      // These come when their time has come.
      {0, {{Op::Vertex, 0}, {Op::End, 0}, {Op::EndList, 0}, {Op::EndRepeat, 0}}}};
  // Any other operation of the table is a family by itself, or with what closes it.
  for (const OpInfo& info : allOps()) {
    if (std::ranges::any_of(families, [&](const Family& family) { return family.holds(info.op); })) continue;
    const bool closes = std::ranges::contains(allOps(), info.op, &OpInfo::closer);
    if (info.closer != Op::Count)
      families.push_back({4, {{info.op, 1}, {info.closer, 1}}});
    else if (!closes)
      families.push_back({6, {{info.op, 2}}});
  }
  return families;
}

}  // namespace

Swarm::Swarm(const Vocabulary& vocabulary, Op focus, Dice& dice) {
  static const std::vector<Family> kFamilies = makeFamilies();
  const std::vector<Command>& vertices = vocabulary.formsOf(Op::Vertex);
  for (int forms = dice.between(1, 2); forms > 0 && !vertices.empty(); --forms)
    vertices_.push_back(&dice.among(vertices));
  // A watch is wasted on a program that draws nothing.
  const bool watched = !vocabulary.formsOf(Op::Watch).empty();
  const Op mustDraw = !watched                                                    ? Op::Count
                      : vocabulary.formsOf(Op::Begin).empty() || dice.percent(20) ? Op::Draw
                                                                                  : Op::Begin;
  for (const Family& family : kFamilies) {
    if (!dice.percent(family.percent) && !family.holds(mustDraw) && !family.holds(focus)) continue;
    const int emphasis = dice.between(1, 3);
    for (const auto& [op, weight] : family.weights) {
      const std::vector<Command>& forms = vocabulary.formsOf(op);
      if (forms.empty()) continue;
      std::vector<const Command*> chosen(dice.between(1, op == Op::Set ? 4 : 2));
      for (const Command*& form : chosen) form = &dice.among(forms);
      for (int i = 0; i < weight * emphasis; ++i) urn_.push_back(chosen[i % chosen.size()]);
    }
  }
}

bool Swarm::has(Op op) const {
  return std::ranges::any_of(urn_, [op](const Command* form) { return form->op == op; });
}

}  // namespace texcoord
