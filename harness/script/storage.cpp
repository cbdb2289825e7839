#include "harness/script/storage.h"

#include <cstring>

#include "harness/context/driver.h"
#include "harness/platform/guard_page.h"

namespace texcoord {
namespace {

template <typename Visit>
auto withType(Element element, Visit visit) {
  switch (element) {
    case Element::Float: return visit(float{});
    case Element::Double: return visit(double{});
    case Element::Int: return visit(std::int32_t{});
    case Element::Int64: return visit(std::int64_t{});
    case Element::Short: return visit(std::int16_t{});
    case Element::Byte: return visit(std::int8_t{});
    case Element::Uint: return visit(std::uint32_t{});
    case Element::Ushort: return visit(std::uint16_t{});
    default: return visit(std::uint8_t{});
  }
}

struct FixedStorage {
  const char* name;
  Element element;
  std::size_t length;
};
constexpr std::size_t kArrayLength = 64;
constexpr FixedStorage kStorages[] = {{"floats", Element::Float, kOutputLength},
                                      {"doubles", Element::Double, kOutputLength},
                                      {"integers", Element::Int, kOutputLength},
                                      {"integer64s", Element::Int64, kOutputLength},
                                      {"booleans", Element::Ubyte, kOutputLength},
                                      {"status", Element::Int, kOutputLength},
                                      {"previous", Element::Float, 4},
                                      {"names", Element::Uint, kMostNames},
                                      {"stream", Element::Float, 0},
                                      {"pixels", Element::Ubyte, 4 * kSurfaceSize * kSurfaceSize},
                                      {"texels", Element::Ubyte, 4 * 4096},
                                      {"guard", Element::Byte, 0},
                                      {"positions", Element::Float, kArrayLength}};

}  // namespace

std::size_t sizeOf(Element element) {
  return withType(element, [](auto value) { return sizeof value; });
}

const char* cTypeOf(Element element) {
  constexpr const char* kTypes[] = {"GLfloat", "GLdouble", "GLint",    "GLint64", "GLshort",
                                    "GLbyte",  "GLuint",   "GLushort", "GLubyte"};
  return kTypes[static_cast<int>(element)];
}

double readElement(Element element, const std::byte* data, int index) {
  return withType(element, [&](auto value) {
    std::memcpy(&value, data + index * sizeof value, sizeof value);
    return static_cast<double>(value);
  });
}

void writeElement(Element element, std::byte* data, int index, double value) {
  withType(element, [&](auto converted) {
    converted = static_cast<decltype(converted)>(value);
    std::memcpy(data + index * sizeof converted, &converted, sizeof converted);
  });
}

StorageInfo infoOf(Storage storage, std::size_t streamLength) {
  const int index = static_cast<int>(storage);
  if (storage < Storage::FirstArray) {
    const FixedStorage& fixed = kStorages[index];
    return {fixed.name, fixed.element, storage == Storage::Stream ? streamLength : fixed.length};
  }
  const int set = (index - static_cast<int>(Storage::FirstArray)) % kMostSets;
  const bool interleaved = storage >= Storage::FirstInterleaved;
  return {(interleaved ? "interleaved" : "array") + std::to_string(set), Element::Float, 4 * kArrayLength};
}

Element elementOf(Storage storage) { return kStorages[static_cast<int>(storage)].element; }

double markerOf(Element element) {
  static constexpr std::uint64_t kMarker = 0x0101010101010101U * kMarkerByte;
  return readElement(element, reinterpret_cast<const std::byte*>(&kMarker), 0);
}

std::byte* Memory::allocate(Storage storage, std::size_t streamLength) {
  const int index = static_cast<int>(storage);
  if (storage == Storage::Guard) return starts_[index] = platform::guardPage();
  const StorageInfo info = infoOf(storage, streamLength);
  // The slack keeps a driver that overruns an output away from our own data.
  constexpr std::size_t kSlack = 256;
  blocks_[index].resize(info.length * sizeOf(info.element) + kSlack);
  return starts_[index] = blocks_[index].data();
}

void Memory::reserveStream(std::size_t length) {
  streamLength_ = length;
  if (length * sizeof(float) > blocks_[static_cast<int>(Storage::Stream)].size())
    allocate(Storage::Stream, length);
}

}  // namespace texcoord
