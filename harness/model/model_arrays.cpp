// The part of the model that keeps vertex arrays and draws from them.
#include <algorithm>

#include "harness/model/model.h"
#include "harness/program/arrays.h"
#include "harness/program/commands.h"

namespace texcoord {
namespace {

template <typename Visit>
void forEachEnabled(const ArrayObject& arrays, Visit visit) {
  for (unsigned sets = arrays.enabled; sets != 0; sets &= sets - 1)
    visit(std::countr_zero(sets), arrays.sources[std::countr_zero(sets)]);
}

// ARR-13: InterleavedArrays decides every conventional array but the other units' coordinates.
void interleave(ArrayObject& arrays, Interleaving layout, bool zigzag) {
  const int conventional = ArrayObject::bitOf(ArrayAttribute::Generic) - 1;
  arrays.attributes &= ~conventional;
  arrays.attributesInBuffers &= ~conventional;
  if (hasColours(layout)) arrays.attributes |= ArrayObject::bitOf(ArrayAttribute::Colour);
  if (hasNormals(layout)) arrays.attributes |= ArrayObject::bitOf(ArrayAttribute::Normal);
  arrays.normalsInterleaved = true;
  arrays.positions = true;
  arrays.positionsInBuffer = false;
  arrays.zigzag = zigzag;
}

bool allInBuffers(const ArrayObject& arrays) {
  bool all = arrays.positionsInBuffer && (arrays.attributes & ~arrays.attributesInBuffers) == 0;
  forEachEnabled(arrays, [&](int, const Command& array) { all = all && isInBuffer(array[field::source]); });
  return all;
}

// The rule that says what a draw's vertices carry, where one is more particular than ARR-1 and ARR-2.
std::optional<Rule> ruleOf(const ArrayDraw& draw, bool locked) {
  if (draw.restart() != Restart::None) return Rule::Arr11;
  if (draw.is(kMulti | kInstanced | kBaseVertex | kIndirect | kCapturedCount)) return Rule::Arr10;
  return locked ? std::optional(Rule::Arr12) : std::nullopt;
}

}  // namespace

bool Model::executeArraySetUp(const Command& command) {
  ContextState& now = state();
  ArrayObject& arrays = now.arrays();
  const bool named = now.boundArrayObject != 0;
  // Locked arrays may have been read already.
  if (now.locked != (command.op == Op::UnlockArrays)) return false;
  switch (command.op) {
    case Op::LockArrays: return now.locked = arrays.positions;
    case Op::UnlockArrays: now.locked = false; return true;
    case Op::BindVertexArray:
      now.boundArrayObject = command[field::arrayObject];
      return now.clientPushes.empty();
    case Op::PushClientAttrib:
      now.clientPushes.push_back({arrays, now.clientUnit});
      return now.clientPushes.size() <= kMostPushes;
    case Op::PopClientAttrib:
      if (now.clientPushes.empty()) return false;
      arrays = std::move(now.clientPushes.back().arrays);
      now.clientUnit = now.clientPushes.back().clientUnit;
      now.clientPushes.pop_back();
      return true;
    case Op::Positions:
      arrays.positions = command[field::enabled];
      arrays.positionsInBuffer = named || command[field::inBuffer];
      arrays.zigzag = command[field::zigzag];
      return true;
    case Op::AttributeArray: {
      const int bit = ArrayObject::bitOf(command[field::attribute], command.set);
      if (command[field::attribute] == ArrayAttribute::Normal) arrays.normalsInterleaved = false;
      arrays.attributes = (arrays.attributes & ~bit) | (command[field::enabled] ? bit : 0);
      arrays.attributesInBuffers =
          (arrays.attributesInBuffers & ~bit) | (named || command[field::inBuffer] ? bit : 0);
      return true;
    }
    case Op::DisableArray:
      if (command[field::disabling] != Disabling::Direct) now.clientUnit = command.set;
      arrays.enabled &= ~(1U << command.set);
      if (command[field::disabling] != Disabling::Interleaved) return true;
      interleave(arrays, Interleaving::Positions, false);
      return !named;
    default: return setArray(command);
  }
}

bool Model::setArray(const Command& command) {
  ContextState& now = state();
  const Source source = command[field::source];
  // The command also fills its memory, which a pop would not restore.
  for (const SavedArrays& saved : now.clientPushes) {
    if (source == Source::Interleaved || source == Source::DirectToObject) return false;
    if ((saved.arrays.enabled >> command.set & 1) != 0 &&
        isInBuffer(saved.arrays.sources[command.set][field::source]) == isInBuffer(source))
      return false;
  }
  ArrayObject& arrays = source == Source::DirectToObject ? now.arrayObjects[1] : now.arrays();
  if (!isDirect(source)) now.clientUnit = command.set;
  if (source == Source::Interleaved) interleave(arrays, command[field::interleaving], command[field::zigzag]);
  arrays.sources.resize(capabilities_->sets);
  arrays.sources[command.set] = command;
  arrays.enabled |= 1U << command.set;
  // Contexts would share the client's memory, and a named object takes only buffers.
  return currentContext_ == 0 && (now.boundArrayObject == 0 || isInBuffer(source));
}

bool Model::arrayElement(int element, int index, Rule rule) {
  const ArrayObject& arrays = context().arrays();
  forEachEnabled(arrays, [&](int set, const Command& array) {
    Coordinates coordinates =
        stored(elementOf(array, element), array[field::size], array[field::type], *capabilities_);
    coordinates.writer = index;
    coordinates.rule = Rule::Arr5;
    write(set, coordinates);
  });
  if (arrays.attributes != 0) forgetOthers();
  if (arrays.feedsNormals()) setNormal(arrays.normalsInterleaved ? Normal{0, 0, 1} : arrayNormal(element));
  const bool legal = !arrays.positions || vertex(arrayPosition(element, arrays.zigzag), rule);
  // Which normal stays current is not this suite's business.
  if (arrays.feedsNormals()) setNormal({});
  return legal;
}

bool Model::draw(const Command& command, int index) {
  ContextState& now = state();
  const ArrayDraw draw(command);
  if (!now.arrays().positions || (draw.is(kIndirect) && !allInBuffers(now.arrays()))) return false;
  // The capture is made ahead of the program, and its object is not shared.
  if (draw.is(kCapturedCount) && (currentContext_ != 0 || compiling())) return false;
  const std::vector<Coordinates> before =
      now.arrays().enabled != 0 ? now.current : std::vector<Coordinates>();
  const std::size_t firstInput = drawing_.inputs.size();
  const std::optional<Rule> rule = ruleOf(draw, now.locked);
  for (int pass = 0; pass < draw.instances() * draw.runs(); ++pass) {
    const auto [start, count] = draw.run(pass % draw.runs());
    if (!begin(command[field::primitive])) return false;
    for (int i = start; i < start + count; ++i)
      arrayElement(draw.element(i), index, rule.value_or(Rule::Arr1));
    if (!end()) return false;
  }
  for (Coordinates& input : std::span(drawing_.inputs).subspan(firstInput)) {
    if (input.writer == index && input.rule == Rule::Arr5) input.rule = rule.value_or(Rule::Arr2);
  }
  forEachEnabled(now.arrays(), [&](int set, const Command&) {
    Coordinates& value = now.current[set] = before[set];
    if (value.certainty == Certainty::Required) value.rule = Rule::Arr4;
    if (!capabilities_->has(Feature::Gl43) || compiling()) value.certainty = Certainty::Unknown;
  });
  return true;
}

// DL-3: the list keeps the elements themselves.
bool Model::recordElements(const Command& command, int index) {
  using namespace commands;
  const ArrayObject& arrays = context().arrays();
  const auto add = [&](const Command& step) { recording_.push_back({step, index}); };
  const auto addElement = [&](int element) {
    forEachEnabled(arrays, [&](int set, const Command& array) {
      add(call(plainSetter(array[field::size]), set, elementOf(array, element)));
    });
    // Their values are of no interest: the model claims nothing of an attribute that a list wrote.
    for (unsigned bits = arrays.attributes; bits != 0; bits &= bits - 1) {
      const int set = std::countr_zero(bits) - static_cast<int>(ArrayAttribute::Generic);
      add(set < 0 ? setState(static_cast<State>(std::countr_zero(bits)), {})
                  : setState(State::Generic, {}, set));
    }
    if (arrays.positions) add(vertexAt(arrayPosition(element, arrays.zigzag)));
  };
  if (command.op == Op::ArrayElement) {
    addElement(command[field::element]);
    return true;
  }
  const ArrayDraw draw(command);
  // Some draws are errors here, and the restart state would be that of the compilation.
  if (!arrays.positions || draw.is(kNotInLists) || draw.restart() != Restart::None) return false;
  for (int run = 0; run < draw.runs(); ++run) {
    const auto [start, count] = draw.run(run);
    add(commands::begin(command[field::primitive]));
    for (int i = start; i < start + count; ++i) addElement(draw.element(i));
    add(commands::end());
  }
  // ARR-3; no text says that ARR-4 reaches into lists.
  forEachEnabled(arrays, [&](int set, const Command&) { add(set4(set, {NAN})); });
  return true;
}

}  // namespace texcoord
