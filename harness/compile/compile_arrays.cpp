// Vertex arrays and the draws that read them.
#include <numeric>

#include "harness/compile/compiler.h"

namespace texcoord {
namespace {

Argument typeName(Type type) {
  const Argument names[] = {ENUM(GL_FLOAT),
                            ENUM(GL_DOUBLE),
                            ENUM(GL_INT),
                            ENUM(GL_SHORT),
                            ENUM(GL_BYTE),
                            ENUM(GL_HALF_FLOAT),
                            ENUM(GL_FIXED),
                            ENUM(GL_INT_2_10_10_10_REV),
                            ENUM(GL_UNSIGNED_INT_2_10_10_10_REV)};
  return names[static_cast<int>(type)];
}

// Elements between those of a strided array; four keep any type aligned as drivers like it.
constexpr int kPadding = 4;

std::vector<double> contentsOf(const Command& array) {
  const auto type = static_cast<Type>(array.mode);
  std::vector<double> numbers;
  for (int index = 0; index < kRingSize; ++index) {
    const Vec4 element = elementOf(array, index);
    if (type >= Type::Packed) {
      numbers.push_back(pack(element));
    } else {
      for (int i = 0; i < array.count; ++i) numbers.push_back(encode(type, element[i]));
    }
    if (array.as<Source>() == Source::Strided) numbers.insert(numbers.end(), kPadding, 99);
    if (array.as<Source>() == Source::Interleaved) {
      numbers.insert(numbers.end(), ringPosition(index).begin(), ringPosition(index).end());
    }
  }
  return numbers;
}

void fillBuffer(Script& gl, int buffer, const Argument& data) {
  gl(GL(glBindBuffer), ENUM(GL_ARRAY_BUFFER), objectName(buffer));
  gl(GL(glBufferData), ENUM(GL_ARRAY_BUFFER), static_cast<int>(data.length * sizeOf(data.element)), data,
     ENUM(GL_STATIC_DRAW));
}

}  // namespace

void Compiler::selectClientUnit(int unit, bool always) {
  if (unit == before_.clientUnit && !always) return;
  gl_(has(Feature::Setter4f) ? GL(glClientActiveTexture) : GL(glClientActiveTextureARB), textureUnit(unit));
}

Argument Compiler::arrayObject() { return objectName(bench_.generated(GL(glGenVertexArrays))); }

void Compiler::emitArray(const Command& command) {
  const auto source = command.as<Source>();
  const auto type = static_cast<Type>(command.mode);
  const Argument unit = textureUnit(command.set);
  const Argument data = gl_.data(elementOf(type), contentsOf(command));
  if (source < Source::Direct) selectClientUnit(command.set);

  if (source == Source::Buffer || source == Source::DirectToObject) {
    const int object = source == Source::Buffer ? model_.context().boundArrayObject : 1;
    const int buffer = bench_.generated(GL(glGenBuffers), {command.set, object});
    fillBuffer(gl_, buffer, data);
    if (source == Source::Buffer) gl_(GL(glTexCoordPointer), command.count, typeName(type), 0, nullPointer());
    gl_(GL(glBindBuffer), ENUM(GL_ARRAY_BUFFER), 0);
    if (source == Source::Buffer) return gl_(GL(glEnableClientState), ENUM(GL_TEXTURE_COORD_ARRAY));
    const Argument name = arrayObject();
    gl_(GL(glVertexArrayMultiTexCoordOffsetEXT), name, objectName(buffer), unit, command.count,
        typeName(type), 0, 0);
    return gl_(GL(glEnableVertexArrayEXT), name, unit);
  }

  const Argument memory =
      place((source == Source::Interleaved ? Storage::FirstInterleaved : Storage::FirstArray) + command.set);
  gl_.store(memory, data);
  if (source == Source::Interleaved) return gl_(GL(glInterleavedArrays), ENUM(GL_T4F_V4F), 0, memory);
  if (source == Source::Direct) {
    gl_(GL(glMultiTexCoordPointerEXT), unit, command.count, typeName(type), 0, memory);
    return gl_(GL(glEnableClientStateIndexedEXT), ENUM(GL_TEXTURE_COORD_ARRAY), command.set);
  }
  const auto stride =
      static_cast<int>(source == Source::Strided ? data.length / kRingSize * sizeOf(data.element) : 0);
  gl_(GL(glTexCoordPointer), command.count, typeName(type), stride, memory);
  gl_(GL(glEnableClientState), ENUM(GL_TEXTURE_COORD_ARRAY));
}

void Compiler::emitPositions(bool enabled) {
  if (!enabled) return gl_(GL(glDisableClientState), ENUM(GL_VERTEX_ARRAY));
  const int object = model_.context().boundArrayObject;
  bench_.object("positions", {object}, [&](int) {
    std::vector<double> numbers;
    for (int i = 0; i < kRingSize; ++i)
      numbers.insert(numbers.end(), {ringPosition(i)[0], ringPosition(i)[1]});
    const Argument data = gl_.data(Element::Float, numbers);
    gl_.setUp = true;
    if (object == 0) {
      gl_.store(place(Storage::Positions), data);
    } else {
      fillBuffer(gl_, bench_.generated(GL(glGenBuffers), {-3}), data);
      gl_(GL(glVertexPointer), 2, ENUM(GL_FLOAT), 0, nullPointer());
      gl_(GL(glBindBuffer), ENUM(GL_ARRAY_BUFFER), 0);
    }
    gl_.setUp = false;
  });
  if (object == 0) gl_(GL(glVertexPointer), 2, ENUM(GL_FLOAT), 0, place(Storage::Positions));
  gl_(GL(glEnableClientState), ENUM(GL_VERTEX_ARRAY));
}

void Compiler::emitDraw(const Command& command) {
  const Argument primitive = primitiveName(command.mode);
  const auto indices = [&] {
    std::array<int, kRingSize> all;
    std::iota(all.begin(), all.end(), 0);
    return gl_.data(Element::Ushort, std::span(all).first(command.count));
  };
  switch (command.as<DrawCall>()) {
    case DrawCall::Arrays: return gl_(GL(glDrawArrays), primitive, 0, command.count);
    case DrawCall::Elements:
      return gl_(GL(glDrawElements), primitive, command.count, ENUM(GL_UNSIGNED_SHORT), indices());
    case DrawCall::RangeElements:
      return gl_(GL(glDrawRangeElements), primitive, 0, command.count - 1, command.count,
                 ENUM(GL_UNSIGNED_SHORT), indices());
    case DrawCall::MultiArrays:
      return gl_(GL(glMultiDrawArrays), primitive, gl_.data(Element::Int, std::array{0}),
                 gl_.data(Element::Int, std::array{command.count}), 1);
  }
}

}  // namespace texcoord
