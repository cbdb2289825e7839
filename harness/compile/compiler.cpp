#include "harness/compile/compiler.h"

#include <fmt/format.h>

#include <stdexcept>

#include "harness/program/program_text.h"

namespace texcoord {
namespace {

Function& functionOf(const Setter& setter) {
  static constinit Function functions[] = {
#define SETTER(function, ...) {#function, Invoker<decltype(function)>::invoke},
#include "harness/program/setters.inc"
#undef SETTER
  };
  return functions[setter.index()];
}

Argument maskOf(Mask mask) {
  const Argument masks[] = {ENUM(GL_CURRENT_BIT),
                            0,
                            ENUM(GL_FOG_BIT),
                            ENUM(GL_TEXTURE_BIT),
                            ENUM(GL_ALL_ATTRIB_BITS & ~GL_CURRENT_BIT),
                            ENUM(GL_ALL_ATTRIB_BITS),
                            ENUM(GL_ENABLE_BIT),
                            ENUM(GL_TRANSFORM_BIT)};
  return masks[static_cast<int>(mask)];
}

bool judgeable(Model& model, const Command& command) {
  if (command.op == Op::Watch) return understood(command);
  return command.op != Op::Collect || canJudge(model.drawing());
}

}  // namespace

Argument primitiveName(int primitive) {
  static const Argument kNames[] = {ENUM(GL_POINTS),
                                    ENUM(GL_LINES),
                                    ENUM(GL_LINE_LOOP),
                                    ENUM(GL_LINE_STRIP),
                                    ENUM(GL_TRIANGLES),
                                    ENUM(GL_TRIANGLE_STRIP),
                                    ENUM(GL_TRIANGLE_FAN),
                                    ENUM(GL_QUADS),
                                    ENUM(GL_QUAD_STRIP),
                                    ENUM(GL_POLYGON),
                                    ENUM(GL_PATCHES),
                                    ENUM(GL_LINES_ADJACENCY),
                                    ENUM(GL_LINE_STRIP_ADJACENCY),
                                    ENUM(GL_TRIANGLES_ADJACENCY),
                                    ENUM(GL_TRIANGLE_STRIP_ADJACENCY)};
  return kNames[primitive];
}

Element elementOf(Type type) {
  constexpr Element kElements[] = {Element::Float, Element::Double, Element::Int,
                                   Element::Short, Element::Byte,   Element::Ushort,
                                   Element::Int,   Element::Uint,   Element::Uint};
  return kElements[static_cast<int>(type)];
}

std::string_view lackOf(const Command& command, const Capabilities& capabilities) {
  const std::string_view lack = lackFor(command, capabilities);
  return lack.empty() && command.op == Op::Watch ? lackForWatch(command, capabilities) : lack;
}

bool admit(Model& model, const Command& command, int index) {
  return wellFormed(command) && lackOf(command, model.capabilities()).empty() &&
         model.apply(command, index) && judgeable(model, command);
}

bool isLegal(const Program& program, const Capabilities& capabilities) {
  Model model(capabilities);
  for (const Command& command : program) {
    if (!admit(model, command)) return false;
  }
  return model.closed();
}

void Compiler::compile(const Program& program) {
  gl_.clear();
  checks_.clear();
  drawingsUsed_ = 0;
  model_.beginProgram();
  captureCountsFor(program);
  for (gl_.command = 0; gl_.command < std::ssize(program); ++gl_.command) {
    const Command& command = program[gl_.command];
    const ContextState& state = model_.context();
    // Field by field: a temporary would stall the processor at every command of a search.
    before_.activeUnit = state.activeUnit;
    before_.clientUnit = state.clientUnit;
    before_.textureMode = state.textureMode;
    before_.error = state.error;
    before_.maps = state.maps;
    if (command.op == Op::TexGen) before_.generated = state.transforms[command.set].generated;
    if (!model_.apply(command, gl_.command) || !judgeable(model_, command)) {
      throw std::logic_error(
          fmt::format("command {} is illegal here: {}", gl_.command + 1, toText({command})));
    }
    emit(command);
  }
  if (!model_.closed()) throw std::logic_error("the program leaves something open");
}

void Compiler::emit(const Command& command) {
  const Vec4& values = command.values;
  switch (command.op) {
    case Op::Set:
    case Op::BadType:
    case Op::BadTarget: return emitSetter(command);
    case Op::Query: return emitQuery(command);
    case Op::QueryState: return emitQueryState(command);
    case Op::CheckError: return emitCheckError(command);
    case Op::Misuse: return emitMisuse(command);
    case Op::Watch: return emitWatch(command);
    case Op::Collect: return emitCollect();
    case Op::Pause: return emitPause(command[field::pause]);

    case Op::Begin: return gl_(GL(glBegin), primitiveName(command.get(field::primitive)));
    case Op::Vertex: return emitVertex(command);
    case Op::Restart: return gl_(GL(glPrimitiveRestartNV));
    case Op::End: return gl_(GL(glEnd));
    case Op::Rect:
      return gl_(GL(glRectf), real(values[0]), real(values[1]), real(values[2]), real(values[3]));
    case Op::RasterPos: return emitPosition(GL(glRasterPos2f), GL(glRasterPos4f), values);
    case Op::WindowPos:
      return gl_(GL(glWindowPos2f), real(toWindow(values[0], values[3])),
                 real(toWindow(values[1], values[3])));
    case Op::Image: return emitImage(command[field::image]);

    case Op::NewList:
      return gl_(GL(glNewList), command[field::list],
                 command[field::executes] ? ENUM(GL_COMPILE_AND_EXECUTE) : ENUM(GL_COMPILE));
    case Op::EndList: return gl_(GL(glEndList));
    case Op::CallList:
      if (!command[field::throughCallLists]) return gl_(GL(glCallList), command[field::list]);
      return gl_(GL(glCallLists), 1, ENUM(GL_INT), gl_.data(Element::Int, std::array{command[field::list]}));
    case Op::PushAttrib: return gl_(GL(glPushAttrib), maskOf(command[field::mask]));
    case Op::PopAttrib: return gl_(GL(glPopAttrib));
    case Op::PushClientAttrib: return gl_(GL(glPushClientAttrib), ENUM(GL_CLIENT_ALL_ATTRIB_BITS));
    case Op::PopClientAttrib: return gl_(GL(glPopClientAttrib));
    case Op::ActiveTexture: return bench_.activeTexture(command.set);

    case Op::ClientActiveTexture: return selectClientUnit(command.set, true);
    case Op::Array: return emitArray(command);
    case Op::DisableArray: return emitDisableArray(command);
    case Op::Positions: return emitPositions(command);
    case Op::AttributeArray: return emitAttributeArray(command);
    case Op::LockArrays: return gl_(GL(glLockArraysEXT), 0, kRingSize);
    case Op::UnlockArrays: return gl_(GL(glUnlockArraysEXT));
    case Op::Draw: return emitDraw(command);
    case Op::ArrayElement: return gl_(GL(glArrayElement), command[field::element]);
    case Op::BindVertexArray: {
      const Argument object = command[field::arrayObject] == 0 ? Argument(0) : arrayObject();
      return gl_(GL(glBindVertexArray), object);
    }

    case Op::TextureMatrix:
    case Op::PushMatrix:
    case Op::PopMatrix: return emitMatrix(command);
    case Op::MatrixMode:
      return gl_(GL(glMatrixMode), command[field::enabled] ? ENUM(GL_TEXTURE) : ENUM(GL_MODELVIEW));
    case Op::Modelview: return emitModelview(command[field::enabled]);
    case Op::TexGen: return emitTexGen(command);

    case Op::SetState: return emitSetState(command);
    case Op::Material:
      if (command[field::shininess])
        return gl_(GL(glMaterialf), ENUM(GL_FRONT_AND_BACK), ENUM(GL_SHININESS), 8);
      return gl_(GL(glMaterialfv), ENUM(GL_FRONT_AND_BACK), ENUM(GL_SPECULAR),
                 gl_.data(Element::Float, Vec4{0.25, 0.5, 0.75, 1}));
    case Op::Sprite: return emitSprite(command);
    case Op::Switch: return emitSwitch(command[field::switched], command[field::enabled]);
    case Op::ClipPlane: return emitClipPlane(command[field::clipPlane]);
    case Op::PolygonMode: {
      const Argument modes[] = {ENUM(GL_FILL), ENUM(GL_LINE), ENUM(GL_POINT)};
      return gl_(GL(glPolygonMode), ENUM(GL_FRONT_AND_BACK), modes[command.get(field::polygonMode)]);
    }
    case Op::Select: {
      // Hits may be written at any time, so they go past the names in use.
      constexpr int kRoom = 8;
      gl_(GL(glSelectBuffer), kRoom, place(Storage::Names, kMostNames - kRoom));
      return gl_(GL(glRenderMode), ENUM(GL_SELECT));
    }
    case Op::EndSelect: return gl_(GL(glRenderMode), ENUM(GL_RENDER));

    case Op::Map: selectUnit(0); return emitMap(command[field::dimensions], command[field::size]);
    case Op::DisableMaps: return emitDisableMaps();
    case Op::EvalCoord:
    case Op::EvalPoint:
    case Op::EvalMesh: return emitEvaluation(command);

    case Op::Repeat: gl_.add(Step::Kind::Loop, command[field::times]); break;
    case Op::EndRepeat: gl_.add(Step::Kind::EndLoop); break;
    case Op::NewContext: {
      const int operands[] = {Step::kUnshared, model_.contextIndex(), Step::kForwardCompatible};
      gl_.add(Step::Kind::NewContext, operands[command.get(field::sharing)]);
      break;
    }
    case Op::UseContext: gl_.add(Step::Kind::UseContext, command[field::context]); break;
    case Op::Thread: gl_.add(Step::Kind::Thread, command[field::context]); break;
    case Op::EndThread: gl_.add(Step::Kind::EndThread); break;
    case Op::Count: break;
  }
  bench_.context = model_.contextIndex();
}

void Compiler::emitSetter(const Command& command) {
  const Setter& named = command.setter();
  const Setter& setter = has(named.feature) ? named : *findSetter(std::string(named.name) + "ARB");
  const Type type = command.type();
  const bool packed = setter.type == Type::Packed;
  std::array<Argument, 6> arguments;
  std::size_t count = 0;
  if (setter.hasTarget) {
    arguments[count++] =
        command.op == Op::BadTarget ? hexadecimal(command[field::argument]) : textureUnit(command.set);
  }
  Vec4 numbers = command.values;
  if (packed) {
    arguments[count++] = command.op == Op::BadType ? hexadecimal(command[field::argument])
                         : type == Type::Packed    ? ENUM(GL_INT_2_10_10_10_REV)
                                                   : ENUM(GL_UNSIGNED_INT_2_10_10_10_REV);
    numbers = {static_cast<double>(pack(command.values)), 0x5A5A5A5A};
  } else if (type == Type::Half || type == Type::Fixed) {
    for (double& number : numbers) number = encode(type, number);
  }
  const int length = packed ? 1 : setter.size;

  if (setter.form == Form::Scalar) {
    const auto kind = packed || type == Type::Half ? Argument::Kind::Hexadecimal : Argument::Kind::Real;
    for (int i = 0; i < length; ++i) arguments[count++] = {kind, numbers[i]};
    if (model_.repeating() && type == Type::Float) arguments[count - length].kind = Argument::Kind::Counted;
    return gl_.call(functionOf(setter), {arguments.data(), count});
  }
  if (!command[field::guarded]) {
    // What lies past the array is no default, so that reading it shows.
    arguments[count++] = gl_.data(elementOf(type), std::span(numbers).first(packed ? 2 : 4));
    return gl_.call(functionOf(setter), {arguments.data(), count});
  }
  const int size = length * static_cast<int>(sizeOf(elementOf(type)));
  const Argument lent = arguments[count++] = place(Storage::Guard, -size);
  gl_.store(lent, gl_.data(elementOf(type), std::span(numbers).first(length)));
  gl_.call(functionOf(setter), {arguments.data(), count});
  gl_(fillBytes(), lent, 0x41, size);
}

void Compiler::emitPosition(Function& two, Function& four, const Vec4& position) {
  if (position[3] == 1) return gl_(two, real(position[0]), real(position[1]));
  gl_(four, real(position[0]), real(position[1]), real(position[2]), real(position[3]));
}

void Compiler::emitVertex(const Command& command) {
  const auto [x, y, z, w] = command.values;
  switch (command[field::vertexCall]) {
    case VertexCall::Shortest: return emitPosition(GL(glVertex2f), GL(glVertex4f), command.values);
    case VertexCall::Doubles: return gl_(GL(glVertex4dv), gl_.data(Element::Double, command.values));
    case VertexCall::AttributeZero: return gl_(GL(glVertexAttrib4f), 0, real(x), real(y), real(z), real(w));
  }
}

void Compiler::emitImage(Image image) {
  if (image == Image::CopyPixels) return gl_(GL(glCopyPixels), 0, 0, 4, 4, ENUM(GL_COLOR));
  // Rows of a bitmap are padded to four bytes.
  const Argument data = gl_.data(Element::Ubyte, std::vector<int>(4 * 4, 255));
  if (image == Image::Bitmap) return gl_(GL(glBitmap), 4, 4, 0, 0, 0, 0, data);
  gl_(GL(glDrawPixels), 4, 4, ENUM(GL_LUMINANCE), ENUM(GL_UNSIGNED_BYTE), data);
}

void Compiler::emitPause(Pause pause) {
  switch (pause) {
    case Pause::Flush: return gl_(GL(glFlush));
    case Pause::Finish: return gl_(GL(glFinish));
    case Pause::PushPopMatrix: gl_(GL(glPushMatrix)); return gl_(GL(glPopMatrix));
    case Pause::FlatShading: return gl_(GL(glShadeModel), ENUM(GL_FLAT));
    case Pause::SmoothShading: return gl_(GL(glShadeModel), ENUM(GL_SMOOTH));
    case Pause::Settle:
      if (!model_.capabilities().canSettle) return;
      emitGet(Getter::Float, ENUM(GL_CURRENT_COLOR));
      emitPause(Pause::FlatShading);
      return emitPause(Pause::SmoothShading);
  }
}

void Compiler::selectUnit(int unit) {
  // A list cannot know which unit will be active.
  if (unit != before_.activeUnit || model_.compiling()) bench_.activeTexture(unit);
}

void Compiler::emitWatch(const Command& command) {
  bench_.activeUnit = before_.activeUnit;
  gl_.setUp = true;
  observerOf(command).open(bench_, command);
  gl_.setUp = false;
}

void Compiler::emitCollect() {
  if (drawingsUsed_ == std::ssize(drawings_)) drawings_.emplace_back();
  Drawing& drawing = drawings_[drawingsUsed_];
  std::swap(drawing, model_.drawing());
  bench_.activeUnit = before_.activeUnit;
  gl_.setUp = true;
  observerOf(drawing.watch).close(bench_, drawing);
  gl_.setUp = false;
  addCheck(drawing.watch, Symptom::WrongValue, Storage::Stream, {}).drawing = drawingsUsed_++;
}

}  // namespace texcoord
