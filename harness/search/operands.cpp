#include "harness/search/operands.h"

#include "harness/observe/watches.h"
#include "harness/program/command_table.h"
#include "harness/program/commands.h"

namespace texcoord {

Command Operands::fill(Command form, int corner) {
  form.values = {};
  if (form.op == Op::Set) return setters_.emplace_back(setter(form));
  if (form.op == Op::ArrayElement) return commands::arrayElement(corner);
  if (form.op == Op::NewList) return form.with(field::list, dice_.between(1, kSpareList - 1));
  if (form.op == Op::CallList) return form.with(field::list, dice_.between(1, kSpareList));
  switch (infoOf(form.op).values) {
    case Values::Coordinates:
      form.values = coordinates(form.op == Op::Array ? form[field::type] : form.type());
      break;
    case Values::Position: form.values = ringPosition(corner); break;
    case Values::Corners: form.values = {-0.5, -0.5, 0.25, 0.25}; break;
    case Values::Domain: form.values = {corner % 5 / 4.0, corner % 3 / 2.0}; break;
    // An edge flag must stay true.
    case Values::Attribute: form.values = {1, dice_.between(1, 4) / 4.0, 0.5, 1}; break;
    default: break;
  }
  return form;
}

Command Operands::setter(Command form) {
  if (form.setter().hasTarget) form.set = dice_.among(vocabulary_.sets());
  form.values = coordinates(form.type());
  // A texture shows only the coordinates that fall within it.
  for (const Command& watch : vocabulary_.formsOf(Op::Watch)) {
    Command fitted = form;
    fitted.values = coordinatesFor(watch, writes_, form.setter().size == 4 ? 2 : 1);
    if (watch[field::observer] == Observer::Texels && wellFormed(fitted)) form = fitted;
  }
  if (!repeats_ || setters_.empty() || dice_.percent(60)) return form;
  const Command& earlier = dice_.among(setters_);
  if (dice_.percent(50)) return earlier;
  form.values = dice_.percent(75) ? earlier.values : Vec4{0, 0, 0, 1};
  return form;
}

// Writes differ in every component, so a wrong value tells where it came from.
Vec4 Operands::coordinates(Type type) {
  constexpr int kDistinctWrites = 27;  // the last element of an array of bytes still fits
  const double first = 4 * (writes_++ % kDistinctWrites) + (takesFractions(type) ? 1.25 : 1);
  Vec4 values = {first, first + 1, first + 2, first + 3};
  if (type != Type::UnsignedPacked && dice_.percent(25)) values[dice_.below(3)] *= -1;
  if (type >= Type::Packed) values[3] = type == Type::Packed ? 1 : dice_.between(2, 3);
  return values;
}

}  // namespace texcoord
