// Vertex arrays.
#include "harness/compile/compiler.h"
#include "harness/program/arrays.h"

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

bool isStrided(Source source) { return source == Source::Strided || source == Source::StridedBuffer; }

// What follows each element's coordinates in an interleaved array.
void appendInterleaved(std::vector<double>& numbers, const Command& array, int index) {
  constexpr int kColourFloats[] = {0, 1, 3, 0, 4};
  numbers.insert(numbers.end(), kColourFloats[array.get(field::interleaving)], 0.5);
  if (hasNormals(array[field::interleaving])) numbers.insert(numbers.end(), {0, 0, 1});
  const Vec4& position = arrayPosition(index, array[field::zigzag]);
  numbers.insert(numbers.end(), position.begin(), position.begin() + (array[field::size] == 4 ? 4 : 3));
}

Argument interleavedFormat(const Command& array) {
  const Argument formats[] = {ENUM(GL_T2F_V3F), ENUM(GL_T2F_C4UB_V3F), ENUM(GL_T2F_C3F_V3F),
                              ENUM(GL_T2F_N3F_V3F), ENUM(GL_T2F_C4F_N3F_V3F)};
  if (array[field::size] == 2) return formats[array.get(field::interleaving)];
  return array[field::interleaving] == Interleaving::Positions ? ENUM(GL_T4F_V4F) : ENUM(GL_T4F_C4F_N3F_V4F);
}

std::vector<double> contentsOf(const Command& array) {
  const Type type = array[field::type];
  const Source source = array[field::source];
  std::vector<double> numbers;
  for (int index = 0; index < kRingSize; ++index) {
    // In a buffer the padding comes first, so that the array has an offset.
    if (source == Source::StridedBuffer) numbers.insert(numbers.end(), kPadding, 99);
    const Vec4 element = elementOf(array, index);
    if (type >= Type::Packed) {
      numbers.push_back(pack(element));
    } else {
      for (int i = 0; i < array[field::size]; ++i) numbers.push_back(encode(type, element[i]));
    }
    if (source == Source::Strided) numbers.insert(numbers.end(), kPadding, 99);
    if (source == Source::Interleaved) appendInterleaved(numbers, array, index);
  }
  return numbers;
}

}  // namespace

void Compiler::fillBuffer(const Argument& target, int buffer, const Argument& data) {
  gl_(GL(glBindBuffer), target, objectName(buffer));
  gl_(GL(glBufferData), target, static_cast<int>(data.length * sizeOf(data.element)), data,
      ENUM(GL_STATIC_DRAW));
}

void Compiler::selectClientUnit(int unit, bool always) {
  if (unit == before_.clientUnit && !always) return;
  gl_(has(Feature::Setter4f) ? GL(glClientActiveTexture) : GL(glClientActiveTextureARB), textureUnit(unit));
}

Argument Compiler::arrayObject() { return objectName(bench_.generated(GL(glGenVertexArrays))); }

void Compiler::emitArray(const Command& command) {
  const Source source = command[field::source];
  const int size = command[field::size];
  const Argument type = typeName(command[field::type]);
  const Argument unit = textureUnit(command.set);
  const Argument data = gl_.data(elementOf(command[field::type]), contentsOf(command));
  const auto elementSize = static_cast<int>(sizeOf(data.element));
  const int stride = isStrided(source) ? data.length / kRingSize * elementSize : 0;
  if (!isDirect(source)) selectClientUnit(command.set);

  if (isInBuffer(source)) {
    const int object = source == Source::DirectToObject ? 1 : model_.context().boundArrayObject;
    const int buffer = bench_.generated(GL(glGenBuffers), {command.set, object});
    fillBuffer(ENUM(GL_ARRAY_BUFFER), buffer, data);
    if (!isDirect(source))
      gl_(GL(glTexCoordPointer), size, type, stride, bufferOffset(stride == 0 ? 0 : kPadding * elementSize));
    gl_(GL(glBindBuffer), ENUM(GL_ARRAY_BUFFER), 0);
    if (!isDirect(source)) return gl_(GL(glEnableClientState), ENUM(GL_TEXTURE_COORD_ARRAY));
    const Argument name = arrayObject();
    gl_(GL(glVertexArrayMultiTexCoordOffsetEXT), name, objectName(buffer), unit, size, type, 0, 0);
    return gl_(GL(glEnableVertexArrayEXT), name, unit);
  }

  const Argument memory =
      place((source == Source::Interleaved ? Storage::FirstInterleaved : Storage::FirstArray) + command.set);
  gl_.store(memory, data);
  if (source == Source::Interleaved)
    return gl_(GL(glInterleavedArrays), interleavedFormat(command), 0, memory);
  if (source == Source::Direct) {
    gl_(GL(glMultiTexCoordPointerEXT), unit, size, type, 0, memory);
    return gl_(GL(glEnableClientStateIndexedEXT), ENUM(GL_TEXTURE_COORD_ARRAY), command.set);
  }
  gl_(GL(glTexCoordPointer), size, type, stride, memory);
  gl_(GL(glEnableClientState), ENUM(GL_TEXTURE_COORD_ARRAY));
}

// Calls `point` with the address or offset of the positions. The ring is followed by the zigzag.
template <typename Point>
void Compiler::pointAtPositions(bool inBuffer, bool zigzag, Point point) {
  const int buffer = inBuffer ? bench_.generated(GL(glGenBuffers), {-3}) : 0;
  bench_.object("positions", {inBuffer}, [&](int) {
    std::vector<double> numbers;
    for (int i = 0; i < 2 * kRingSize; ++i) {
      const Vec4& position = arrayPosition(i % kRingSize, i >= kRingSize);
      numbers.insert(numbers.end(), {position[0], position[1]});
    }
    const Argument data = gl_.data(Element::Float, numbers);
    gl_.setUp = true;
    inBuffer ? fillBuffer(ENUM(GL_ARRAY_BUFFER), buffer, data) : gl_.store(place(Storage::Positions), data);
    gl_.setUp = false;
  });
  const int first = zigzag ? 2 * kRingSize : 0;
  if (!inBuffer) return point(place(Storage::Positions, first));
  gl_(GL(glBindBuffer), ENUM(GL_ARRAY_BUFFER), objectName(buffer));
  point(bufferOffset(first * static_cast<int>(sizeof(float))));
  gl_(GL(glBindBuffer), ENUM(GL_ARRAY_BUFFER), 0);
}

void Compiler::emitPositions(const Command& command) {
  if (!command[field::enabled]) return gl_(GL(glDisableClientState), ENUM(GL_VERTEX_ARRAY));
  pointAtPositions(model_.context().arrays().positionsInBuffer, command[field::zigzag],
                   [&](const Argument& pointer) { gl_(GL(glVertexPointer), 2, ENUM(GL_FLOAT), 0, pointer); });
  gl_(GL(glEnableClientState), ENUM(GL_VERTEX_ARRAY));
}

void Compiler::emitDisableArray(const Command& command) {
  const Argument array = ENUM(GL_TEXTURE_COORD_ARRAY);
  const Disabling call = command[field::disabling];
  if (call == Disabling::Direct) return gl_(GL(glDisableClientStateIndexedEXT), array, command.set);
  selectClientUnit(command.set);
  if (call == Disabling::ClientState) return gl_(GL(glDisableClientState), array);
  pointAtPositions(false, false,
                   [&](const Argument& pointer) { gl_(GL(glInterleavedArrays), ENUM(GL_V2F), 0, pointer); });
}

// Any finite values will do, so these arrays read the positions.
void Compiler::emitAttributeArray(const Command& command) {
  const ArrayAttribute attribute = command[field::attribute];
  const bool enable = command[field::enabled];
  const int generic = 8 + command.set;
  const auto point = [&](const Argument& pointer) {
    const Argument type = ENUM(GL_FLOAT);
    switch (attribute) {
      case ArrayAttribute::Colour: return gl_(GL(glColorPointer), 4, type, 0, pointer);
      case ArrayAttribute::Normal: return gl_(GL(glNormalPointer), type, 0, pointer);
      case ArrayAttribute::SecondaryColour: return gl_(GL(glSecondaryColorPointer), 3, type, 0, pointer);
      case ArrayAttribute::FogCoord: return gl_(GL(glFogCoordPointer), type, 0, pointer);
      case ArrayAttribute::Generic:
        return gl_(GL(glVertexAttribPointer), generic, 4, type, ENUM(GL_FALSE), 0, pointer);
    }
  };
  const int buffered = model_.context().arrays().attributesInBuffers;
  if (enable) pointAtPositions((buffered & ArrayObject::bitOf(attribute, command.set)) != 0, false, point);
  if (attribute == ArrayAttribute::Generic)
    return gl_(enable ? GL(glEnableVertexAttribArray) : GL(glDisableVertexAttribArray), generic);
  const Argument arrays[] = {ENUM(GL_COLOR_ARRAY), ENUM(GL_NORMAL_ARRAY), ENUM(GL_SECONDARY_COLOR_ARRAY),
                             ENUM(GL_FOG_COORD_ARRAY)};
  gl_(enable ? GL(glEnableClientState) : GL(glDisableClientState), arrays[static_cast<int>(attribute)]);
}

}  // namespace texcoord
