#include "harness/search/vocabulary.h"

#include <algorithm>
#include <numeric>

#include "harness/compile/compiler.h"
#include "harness/observe/watches.h"
#include "harness/program/arrays.h"
#include "harness/program/command_table.h"
#include "harness/program/commands.h"

namespace texcoord {
namespace {

using namespace commands;

constexpr int kManyForms = 32;

std::vector<int> setsFor(const Recipe& recipe, const Capabilities& capabilities, Dice& dice) {
  std::vector<int> watched;
  std::vector<int> others;
  for (int set = 0; set < capabilities.sets; ++set) {
    const bool seen = recipe.watch ? set < kMostWatchedSets && (recipe.watch->set >> set & 1) != 0
                                   : set == 0;  // the only one that evaluators and TexCoord reach
    (seen ? watched : others).push_back(set);
  }
  std::vector<int> sets = dice.some(watched, recipe.sets);
  for (const int set : dice.some(others, recipe.sets - static_cast<int>(sets.size()))) sets.push_back(set);
  return sets;
}

bool drawsWholeRuns(const Command& form) {
  const ArrayDraw draw(form);
  return std::min(draw.run(0).count, draw.run(draw.runs() - 1).count) >=
         leastVertices(form[field::primitive]);
}

// Whether the form is worth a place, beyond being legal.
bool suits(const Command& form, const Recipe& recipe) {
  switch (form.op) {
    // Whatever follows one can only warn.
    case Op::BadTarget: return false;
    case Op::Query: return !form[field::literal] && !form[field::again];
    case Op::QueryState: return form[field::state] != State::ShaderMaxTextureCoords;
    case Op::Set: return !form[field::guarded];
    case Op::Draw:
      if (!recipe.incomplete && !drawsWholeRuns(form)) return false;
      [[fallthrough]];
    case Op::Begin:
      return recipe.watch ? canWatch(*recipe.watch, form[field::primitive])
                          : form[field::primitive] != kPatches;
    case Op::NewContext: return recipe.contexts && form[field::sharing] != Sharing::ForwardCompatible;
    case Op::UseContext:
    case Op::Thread: return recipe.contexts;
    default: return true;
  }
}

class Sampler {
 public:
  Sampler(const Recipe& recipe, const Capabilities& capabilities, const std::vector<int>& sets, Dice& dice)
      : recipe_(recipe), capabilities_(capabilities), sets_(sets), dice_(dice) {
    // Every reset uses the size 4.
    sizes_ = dice.some<int>({1, 2, 3}, recipe.sizes - 1);
    sizes_.push_back(4);
  }

  std::vector<Command> formsOf(const OpInfo& info) {
    if (info.op == Op::Watch) return recipe_.watch ? Program{*recipe_.watch} : Program{};
    const int wanted = info.fields.empty() ? 1
                       : compiled(info)    ? recipe_.setUps * (info.op == Op::SetState ? 2 : 1)
                                           : kManyForms;
    std::vector<Command> forms;
    for (int tries = 0; tries < 20 * wanted && std::ssize(forms) < wanted; ++tries) {
      // Forms that differ only in their last field act on the same state.
      const bool sibling = compiled(info) && !forms.empty() && dice_.percent(50);
      const Command form = sibling ? varied(info, forms.back()) : sample(info);
      if (usable(form) && !(compiled(info) && std::ranges::contains(forms, form))) forms.push_back(form);
    }
    return forms;
  }

 private:
  static bool compiled(const OpInfo& info) {
    constexpr Op kFree[] = {Op::ActiveTexture, Op::ClientActiveTexture, Op::DisableArray, Op::Positions,
                            Op::Map,           Op::BindVertexArray,     Op::MatrixMode};
    return info.role == Role::SetsUp && !std::ranges::contains(kFree, info.op);
  }

  Command sample(const OpInfo& info) {
    Command form{.op = info.op, .values = {1, 1, 0, 1}};
    for (const FieldInfo& field : info.fields) {
      if (!field.appliesTo(form)) continue;
      form = field.with(form, valueOf(field, form));
    }
    return form;
  }

  Command varied(const OpInfo& info, const Command& form) {
    const auto last = std::find_if(info.fields.rbegin(), info.fields.rend(),
                                   [&](const FieldInfo& field) { return field.appliesTo(form); });
    return last->with(form, valueOf(*last, form));
  }

  int valueOf(const FieldInfo& field, const Command& form) {
    using Kind = FieldInfo::Kind;
    if (field.kind == Kind::Set) return dice_.among(sets_);
    if (field.kind == Kind::Enumerant) return GL_FLOAT;
    if (form.op == Op::Repeat) return dice_.percent(20) ? 2 : recipe_.mostRepeats - dice_.below(4);
    constexpr int kWideRange = 64;
    if (field.kind == Kind::Number && field.highest - field.lowest < kWideRange)
      return dice_.between(field.lowest, field.highest);
    const std::vector<int> values = field.values(capabilities_);
    // The first is the one that applications use most.
    if (values.empty()) return field.lowest;
    return values.size() > 2 && dice_.percent(form.op == Op::Set ? 10 : 40) ? values.front()
                                                                            : dice_.among(values);
  }

  bool usable(const Command& form) const {
    if (form.op == Op::Set && !std::ranges::contains(sizes_, form.setter().size)) return false;
    return wellFormed(form) && lackOf(form, capabilities_).empty() && suits(form, recipe_);
  }

  const Recipe& recipe_;
  const Capabilities& capabilities_;
  const std::vector<int>& sets_;
  Dice& dice_;
  std::vector<int> sizes_;
};

}  // namespace

Vocabulary::Vocabulary(const Recipe& recipe, const Capabilities& capabilities, Dice& dice)
    : sets_(setsFor(recipe, capabilities, dice)) {
  Sampler sampler(recipe, capabilities, sets_, dice);
  for (const OpInfo& info : allOps()) forms_.push_back(sampler.formsOf(info));
}

}  // namespace texcoord
