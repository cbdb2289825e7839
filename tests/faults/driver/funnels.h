// Each family of entry points runs into one chain, so that a fault is written once for all of them.
#pragma once

#include <set>

#include "tests/faults/driver/context.h"

namespace faulty {

enum class Type { Short, Int, Float, Double, Half, Byte, Fixed, Packed, Int64, Boolean };

// A call of MultiTexCoord* or TexCoord*.
struct Write {
  const char* entry;
  Type type;
  int size;
  GLenum target;
  Vec4 value;                      // decoded, with the defaults filled in
  const void* array = nullptr;     // of a vector form
  size_t arrayBytes = 0;           // that may be read
  Vec4 (*decode)(const Write&){};  // reads `array` again
  GLenum packing = 0;
  GLuint word = 0;

  GLuint set() const { return target - GL_TEXTURE0; }
  bool packingIsValid() const {
    return packing == GL_INT_2_10_10_10_REV || packing == GL_UNSIGNED_INT_2_10_10_10_REV;
  }
};
extern Chain<void(Write)> writes;

double fromHalf(GLhalfNV bits);
Vec4 unpack(GLuint word, GLenum packing, int size);
Vec4 withDefaults(Vec4 value, int size);
size_t bytesOfElement(GLenum type, int size);
// An element of a vertex array, unnormalised and with the defaults filled in.
Vec4 decodeElement(const void* element, GLenum type, int size);
// Writes a set behind the back of every fault.
void store(GLuint set, const Vec4& value);

inline bool isCoordinates(GLenum name) {
  return name == GL_CURRENT_TEXTURE_COORDS || name == GL_CURRENT_RASTER_TEXTURE_COORDS;
}

// A Get command that asks for current or raster coordinates.
struct Query {
  Type type;
  GLenum name;
  GLuint set;
  bool indexed;
  void* output;

  bool raster() const { return name == GL_CURRENT_RASTER_TEXTURE_COORDS; }
};
// Gives nothing after raising an error.
extern Chain<std::optional<Vec4>(Query)> reads;
// Converts what was read and hands it to the application.
extern Chain<void(Query, Vec4)> answers;
void put(const Query& query, int index, double value);

// Answers that replace the real driver's.
extern std::map<GLenum, double> limits;
extern std::set<std::string> addedExtensions;
extern std::set<std::string> droppedExtensions;

// A command that makes vertices out of the current sets.
struct Emit {
  enum Kind {
    Vertex = 1,
    Element = 2,
    Evaluated = 4,
    Rect = 8,
    Arrays = 16,
    Elements = 32,
    RasterPos = 64,
    WindowPos = 128,
    Draws = Arrays | Elements,
    Geometry = Vertex | Element | Evaluated | Rect | Draws,
  };
  Kind kind;
  Action issue;
  Vec4 position = kInitial;  // of a Vertex or RasterPos
};
extern Chain<void(const Emit&)> emits;

void offerSetters();
void offerGetters();
void offerEmitters();
void offerExtensions();

}  // namespace faulty
