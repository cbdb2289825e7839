// Queries and errors: the calls that read state, and what they must give.
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "harness/compile/compiler.h"
#include "harness/observe/pipeline.h"
#include "harness/program/program_text.h"

namespace texcoord {
namespace {

// No text bounds a limit from above; this only tells a number from an unwritten buffer.
constexpr int kAnyLimit = 65536;

// GET-2 to GET-6: what a getter makes of stored values.
void convert(Expectation& expected, Getter getter, Storage storage) {
  const bool fixed = getter == Getter::Fixed || getter == Getter::FixedOes;
  Rule rule = getter >= Getter::FloatIndexed ? Rule::Get8 : Rule::Get2;
  for (int i = 0; i < expected.length; ++i) {
    double& value = expected.value[i];
    double& slack = expected.slack[i];
    if (fixed) {
      slack = std::abs(value) > 0x1p10 ? 0x1p64 : (slack + kFixedPointError) * 65536;
      value *= 65536;
    } else if (storage == Storage::Booleans) {
      const bool sure = value == 0 ? slack <= 2 * kFixedPointError : std::abs(value) > slack;
      value = sure ? value != 0 : 0.5;
      slack = sure ? 0 : 0.5;
      if (getter == Getter::Boolean) rule = Rule::Get6;
    } else if (storage == Storage::Integers || storage == Storage::Integer64s) {
      const Range range = rangeOf(storage == Storage::Integers ? Type::Int : Type::Double, i);
      if (rule == Rule::Get2) rule = Rule::Get3;
      if (rule == Rule::Get3 && (value < range.lowest || value > range.highest)) rule = Rule::Get4;
      const auto nearest = [&](double bound) { return std::clamp(bound, range.lowest, range.highest); };
      const double lowest = nearest(std::ceil(value - slack - 0.5));
      const double highest = nearest(std::floor(value + slack + 0.5));
      value = (lowest + highest) / 2;
      slack = (highest - lowest) / 2;
    }
  }
  if (!expected.disputed) expected.rule = rule;
}

}  // namespace

Check& Compiler::addCheck(const Command& through, Symptom symptom, Storage storage,
                          const Expectation& expected) {
  gl_.add(Step::Kind::Check, static_cast<int>(checks_.size()));
  Check& check = checks_.emplace_back();
  check.through = through;
  check.site.symptom = symptom;
  if (through.op == Op::Query) check.site.set = through.set;
  check.storage = storage;
  check.expected = expected;
  return check;
}

Storage Compiler::emitGet(Getter getter, const Argument& name, int index) {
  static const std::pair<Function&, Storage> kGetters[] = {{GL(glGetFloatv), Storage::Floats},
                                                           {GL(glGetDoublev), Storage::Doubles},
                                                           {GL(glGetIntegerv), Storage::Integers},
                                                           {GL(glGetBooleanv), Storage::Booleans},
                                                           {GL(glGetInteger64v), Storage::Integer64s},
                                                           {GL(glGetFixedv), Storage::Integers},
                                                           {GL(glGetFixedvOES), Storage::Integers},
                                                           {GL(glGetFloatIndexedvEXT), Storage::Floats},
                                                           {GL(glGetDoubleIndexedvEXT), Storage::Doubles},
                                                           {GL(glGetIntegerIndexedvEXT), Storage::Integers},
                                                           {GL(glGetBooleanIndexedvEXT), Storage::Booleans},
                                                           {GL(glGetFloati_vEXT), Storage::Floats},
                                                           {GL(glGetDoublei_vEXT), Storage::Doubles},
                                                           {GL(glGetIntegeri_v), Storage::Integers},
                                                           {GL(glGetBooleani_v), Storage::Booleans}};
  const auto& [function, storage] = kGetters[static_cast<int>(getter)];
  if (getter >= Getter::FloatIndexed) {
    gl_(function, name, index, output(storage));
  } else {
    gl_(function, name, output(storage));
  }
  return storage;
}

void Compiler::expectUntouched(const Command& through, Storage storage) {
  const double marker = markerOf(elementOf(storage));
  addCheck(through, Symptom::StrayWrite, storage,
           {.value = {marker, marker, marker, marker}, .rule = Rule::Err4});
}

void Compiler::emitQuery(const Command& command) {
  const auto getter = command[field::getter];
  const bool raster = command[field::raster];
  if (getter < Getter::FloatIndexed && command.set != before_.activeUnit) bench_.activeTexture(command.set);
  const bool again = command[field::again];
  if (again)
    gl_(copyBytes(), place(Storage::Previous), place(Storage::Floats), static_cast<int>(4 * sizeof(float)));
  const Storage storage = emitGet(
      getter, raster ? ENUM(GL_CURRENT_RASTER_TEXTURE_COORDS) : ENUM(GL_CURRENT_TEXTURE_COORDS), command.set);
  if (command.set >= model_.capabilities().sets) return expectUntouched(command, storage);
  if (again) {
    addCheck(command, Symptom::WrongState, storage, {.rule = Rule::Num4}).lessPrevious = true;
    return;
  }

  const Coordinates& held = (raster ? model_.context().raster : model_.context().current)[command.set];
  Expectation expected = Expectation::of(held.after(1));
  if (command[field::literal] && held.known()) {
    if (expected.wrongIn(command.values) != 0)
      throw std::logic_error("the model disagrees with " + toText({command}));
    expected.value = command.values;
  }
  if (getter != Getter::Float) convert(expected, getter, storage);
  Check& check = addCheck(command, Symptom::WrongValue, storage, expected);
  check.valuesKnown = held.known();
  check.guardsRest = true;
}

void Compiler::expectLimit(const Command& through, int lowest, int highest, Rule rule) {
  highest = std::max(lowest, highest);
  addCheck(
      through, Symptom::WrongState, Storage::Integers,
      {.value = {(lowest + highest) / 2.0}, .slack = {(highest - lowest) / 2.0}, .length = 1, .rule = rule});
}

void Compiler::emitQueryState(const Command& command) {
  const Capabilities& capabilities = model_.capabilities();
  const auto expectValue = [&](int length) {
    const Coordinates& held = model_.stateValue(command);
    Expectation expected = Expectation::of(held.after(1));
    expected.length = length;
    addCheck(command, Symptom::WrongState, Storage::Floats, expected).valuesKnown = held.known();
  };
  const auto expectEnum = [&](const Argument& name, int value) {
    addCheck(command, Symptom::WrongState, emitGet(Getter::Integer, name),
             Expectation::exactly(value, before_.error.code != GL_NO_ERROR ? Rule::Err4 : Rule::Tgt2));
  };
  constexpr int kFirstAlias = 8;
  switch (command[field::state]) {
    case State::Colour: emitGet(Getter::Float, ENUM(GL_CURRENT_COLOR)); return expectValue(4);
    case State::Normal: emitGet(Getter::Float, ENUM(GL_CURRENT_NORMAL)); return expectValue(3);
    case State::SecondaryColour:
      emitGet(Getter::Float, ENUM(GL_CURRENT_SECONDARY_COLOR));
      return expectValue(3);
    case State::FogCoord: emitGet(Getter::Float, ENUM(GL_CURRENT_FOG_COORD)); return expectValue(1);
    case State::ColourIndex: emitGet(Getter::Float, ENUM(GL_CURRENT_INDEX)); return expectValue(1);
    case State::EdgeFlag: emitGet(Getter::Float, ENUM(GL_EDGE_FLAG)); return expectValue(1);
    case State::Generic:
      gl_(GL(glGetVertexAttribfv), kFirstAlias + command.set, ENUM(GL_CURRENT_VERTEX_ATTRIB),
          output(Storage::Floats));
      return expectValue(4);
    case State::NvGeneric:
      gl_(GL(glGetVertexAttribfvNV), kFirstAlias + command.set, ENUM(GL_CURRENT_ATTRIB_NV),
          output(Storage::Floats));
      expectValue(4);
      checks_.back().expected.rule = Rule::Ali3;
      return;
    case State::ActiveTexture: return expectEnum(ENUM(GL_ACTIVE_TEXTURE), GL_TEXTURE0 + before_.activeUnit);
    case State::SelectedUnit:
      probeSelector(bench_, before_.activeUnit);
      return expectLimit(command, 1, kSelectorMark, Rule::Tgt2);
    case State::ClientActiveTexture:
      return expectEnum(ENUM(GL_CLIENT_ACTIVE_TEXTURE), GL_TEXTURE0 + before_.clientUnit);
    case State::MatrixMode:
      return expectEnum(ENUM(GL_MATRIX_MODE), before_.textureMode ? GL_TEXTURE : GL_MODELVIEW);
    case State::MaxTextureCoords:
      emitGet(Getter::Integer, ENUM(GL_MAX_TEXTURE_COORDS));
      expectLimit(command, 2, kAnyLimit, has(Feature::Gl20) ? Rule::Lim2 : Rule::Lim3);
      if (!has(Feature::Gl30)) return;
      // The tables say 8 where the prose says 2.
      expectLimit(command, capabilities.requiredSets(), kAnyLimit, Rule::Lim2);
      checks_.back().expected.disputed = true;
      return;
    case State::MaxTextureUnits: {
      emitGet(Getter::Integer, ENUM(GL_MAX_TEXTURE_UNITS));
      const int highest = has(Feature::SetLimit) ? capabilities.reportedSets : kMostSets;
      if (!has(Feature::Gl20))
        return expectLimit(command, has(Feature::Setter4f) ? 2 : 1, highest, Rule::Lim1);
      return expectLimit(command, 2,
                         std::min(highest, capabilities.imageUnits > 0 ? capabilities.imageUnits : highest),
                         Rule::Lim4);
    }
    case State::ShaderMaxTextureCoords: {
      // An array of no or negative size does not compile.
      const int shader = compileShader(
          bench_, ENUM(GL_VERTEX_SHADER), {-1},
          fmt::format("uniform vec4 a[1 - (gl_MaxTextureCoords - {0}) * (gl_MaxTextureCoords - {0})];\n"
                      "void main() {{ gl_Position = a[0]; }}\n",
                      capabilities.reportedSets));
      gl_(GL(glGetShaderiv), objectName(shader), ENUM(GL_COMPILE_STATUS), output(Storage::Integers));
      addCheck(command, Symptom::WrongState, Storage::Integers, Expectation::exactly(GL_TRUE, Rule::Sh3));
      return;
    }
    case State::Control: {
      const auto getter = command[field::controlGetter];
      const bool indexed = getter >= Getter::FloatIndexed;
      const Storage storage = emitGet(getter, indexed ? ENUM(GL_TEXTURE_BINDING_2D) : ENUM(GL_LINE_WIDTH));
      Expectation expected = Expectation::exactly(indexed ? 0 : 1, Rule::Get2);
      convert(expected, getter, storage);
      addCheck(command, Symptom::WrongState, storage, expected);
    }
  }
}

void Compiler::emitCheckError(const Command& command) {
  const PendingError& error = before_.error;
  gl_(GL(glGetError));
  gl_.keepResult(place(Storage::Integers));
  Expectation expected = Expectation::exactly(error.code, error.rule);
  expected.disputed = error.certainty == Certainty::Disputed;
  addCheck(command, Symptom::WrongError, Storage::Integers, expected).valuesKnown =
      error.certainty != Certainty::Unknown;
  // A distributed implementation may hold one error in several flags.
  gl_.setUp = true;
  constexpr int kMostFlags = 8;
  if (error.code != GL_NO_ERROR || command[field::drains]) {
    for (int flag = 0; flag < kMostFlags; ++flag) gl_(GL(glGetError));
  }
  gl_.setUp = false;
}

void Compiler::emitMisuse(const Command& command) {
  const Capabilities& capabilities = model_.capabilities();
  switch (command[field::misuse]) {
    case Misuse::UnknownCapability: return gl_(GL(glEnable), ENUM(GL_TEXTURE0));
    case Misuse::GetInsideBegin:
      return expectUntouched(command, emitGet(Getter::Float, ENUM(GL_CURRENT_TEXTURE_COORDS)));
    case Misuse::ActiveTextureInsideBegin: return bench_.activeTexture(before_.activeUnit == 0 ? 1 : 0);
    case Misuse::ActiveTextureBeyondLimit: return bench_.activeTexture(capabilities.selectableUnits);
    case Misuse::ClientActiveTextureBeyondLimit: return selectClientUnit(capabilities.reportedSets);
    case Misuse::MapOnOtherUnit: return emitMap(command.set % 2 + 1, 2, false);
    case Misuse::ShortPackedArray:
      return gl_(GL(glTexCoordPointer), command.set % 3 + 1, ENUM(GL_INT_2_10_10_10_REV), 0, nullPointer());
    case Misuse::CaptureWithoutProgram: {
      // With a buffer bound, the want of a program is the only fault.
      const int buffer = bench_.generated(GL(glGenBuffers), {-2});
      gl_(GL(glBindBuffer), ENUM(GL_TRANSFORM_FEEDBACK_BUFFER), objectName(buffer));
      gl_(GL(glBufferData), ENUM(GL_TRANSFORM_FEEDBACK_BUFFER), 256, nullPointer(), ENUM(GL_STREAM_READ));
      gl_(GL(glBindBufferBase), ENUM(GL_TRANSFORM_FEEDBACK_BUFFER), 0, objectName(buffer));
      return gl_(GL(glBeginTransformFeedback), ENUM(GL_POINTS));
    }
    case Misuse::AliasedProgramInputs: {
      const int program = bench_.generated(GL(glGenProgramsARB), {-1});
      gl_(GL(glBindProgramARB), ENUM(GL_VERTEX_PROGRAM_ARB), objectName(program));
      return loadArbProgram(gl_, ENUM(GL_VERTEX_PROGRAM_ARB),
                            fmt::format("!!ARBvp1.0\nMOV result.position, vertex.texcoord[{}];\n"
                                        "MOV result.color, vertex.attrib[{}];\nEND\n",
                                        command.set, 8 + command.set));
    }
  }
}

}  // namespace texcoord
