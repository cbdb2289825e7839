// Memory that calls read and write. Each piece is a variable in a reproducer.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "harness/program/capabilities.h"

namespace texcoord {

enum class Element : std::uint8_t { Float, Double, Int, Int64, Short, Byte, Uint, Ushort, Ubyte };
std::size_t sizeOf(Element element);
const char* cTypeOf(Element element);
double readElement(Element element, const std::byte* data, int index);
void writeElement(Element element, std::byte* data, int index, double value);

enum class Storage : std::uint8_t {
  Floats,
  Doubles,
  Integers,
  Integer64s,
  Booleans,
  Status,    // of a program's link
  Previous,  // an earlier content of Floats
  Names,     // of GL objects
  Stream,
  Pixels,
  Texels,
  Guard,  // the first byte of a page that faults; offsets are negative
  Positions,
  FirstArray,
  FirstInterleaved = FirstArray + kMostSets,
  Count = FirstInterleaved + kMostSets
};
inline Storage operator+(Storage first, int set) {
  return static_cast<Storage>(static_cast<int>(first) + set);
}

// A getter's buffer: four values, then four that must stay as they were.
inline constexpr int kOutputLength = 8;
inline constexpr int kMarkerByte = 0x5A;
inline constexpr int kMostNames = 1024;

struct StorageInfo {
  std::string name;
  Element element;
  std::size_t length;
};
// The stream's length is the script's to say.
StorageInfo infoOf(Storage storage, std::size_t streamLength = 0);
Element elementOf(Storage storage);
// What an output holds where the driver has not written.
double markerOf(Element element);

class Memory {
 public:
  Memory() = default;
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;

  std::byte* at(Storage storage) {
    std::byte* start = starts_[static_cast<int>(storage)];
    return start != nullptr ? start : allocate(storage, 1);
  }
  template <typename T>
  T* as(Storage storage) {
    return reinterpret_cast<T*>(at(storage));
  }
  void reserveStream(std::size_t length);
  std::size_t streamLength() const { return streamLength_; }

 private:
  std::byte* allocate(Storage storage, std::size_t streamLength);

  static constexpr int kCount = static_cast<int>(Storage::Count);
  std::array<std::vector<std::byte>, kCount> blocks_;
  std::array<std::byte*, kCount> starts_ = {};
  std::size_t streamLength_ = 0;
};

}  // namespace texcoord
