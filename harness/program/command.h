// A test is a program: a list of commands held as plain values.
#pragma once

#include <glad/gl.h>

#include <span>
#include <string_view>
#include <vector>

#include "harness/program/setters.h"
#include "harness/program/watch.h"

namespace texcoord {

// The comments name the fields that an operation reads. Shrinking prefers what comes first, here and in
// each enumeration below.
enum class Op : std::uint8_t {
  Watch,         // which: Observer; set: a bit for each set; mode: Stage; count: the observer's variant
  Positions,     // mode: whether the vertex array is enabled
  Array,         // set; which: Source; mode: Type; count: size; values: element 0, to which i is added
  DisableArray,  // set
  NewList,       // count: its name; mode: whether it also executes
  Set,           // which: setter; set; values; mode: SetFlag
  BadType,       // as Set; count: the type argument
  BadTarget,     // as Set; count: the target argument
  Begin,         // mode: primitive
  Vertex,        // values: clip coordinates
  End,
  EndList,
  CallList,    // count: its name; mode: whether through glCallLists
  PushAttrib,  // which: Mask
  PopAttrib,
  Query,                // which: Getter; set; mode: QueryFlag; values: a literal
  Draw,                 // which: DrawCall; mode: primitive; count: vertices
  ArrayElement,         // count: index
  RasterPos,            // values: clip coordinates
  WindowPos,            // values: clip coordinates
  Image,                // mode: DrawPixels rather than Bitmap
  Rect,                 // values: two corners
  Pause,                // which: Pause
  ActiveTexture,        // set
  ClientActiveTexture,  // set
  PushClientAttrib,
  PopClientAttrib,
  BindVertexArray,  // count: 0 or 1
  TextureMatrix,    // set; count: Matrix
  TexGen,           // set; count: a bit for each component; mode: whether eye-linear
  Sprite,           // set; mode: Sprite
  Map,              // mode: dimensions; count: size of the texture map, or 0 for the vertex map
  DisableMaps,
  EvalCoord,   // mode: dimensions; values: u, v
  EvalMesh,    // mode: dimensions
  SetState,    // which: State; set: the generic attribute's set; values
  QueryState,  // which: State; set; count: the Getter of a control
  Misuse,      // which: Misuse; set
  Repeat,      // count: times; each time, float setters add 1 more to s
  EndRepeat,
  NewContext,  // mode: Sharing; the contexts are numbered from 0, the first
  UseContext,  // count: context
  Thread,      // count: the context that a second thread makes current
  EndThread,
  Collect,  // ends a Watch, and judges what it saw
  CheckError,
  Count
};

enum SetFlag { kGuarded = 1, kUnsigned = 2 };
enum QueryFlag {
  kRaster = 1,
  kLiteral = 2,
  kAgain = 4  // must equal, exactly, the query two commands before, with the same setter call before each
};

enum class Getter {
  Float,
  Double,
  Integer,
  Boolean,
  Integer64,
  Fixed,
  FixedOes,
  FloatIndexed,
  DoubleIndexed,
  IntegerIndexed,
  BooleanIndexed
};
enum class Mask { Current, Nothing, Fog, Texture, AllButCurrent, All };
enum class Source { Pointer, Strided, Buffer, Interleaved, Direct, DirectToObject };
enum class DrawCall { Arrays, Elements, RangeElements, MultiArrays };
enum class Pause { Flush, Finish, PushPopMatrix, FlatShading, SmoothShading, Settle };
enum class Sprite : std::uint8_t { Off, Replace, ReplaceWithoutSprites };
enum class Matrix : std::uint8_t {
  Identity,
  TranslateS,
  Dense,     // every output depends on every input
  RForT,     // lets a 2D texture show r
  Magnify,   // s and t times 64: shows the next six bits in a repeating texture
  MagnifyR,  // the same for r and s
  Count
};
enum class Sharing { None, Lists, ForwardCompatible };
enum class State {
  Colour,
  Normal,
  SecondaryColour,
  FogCoord,
  ColourIndex,
  EdgeFlag,
  Generic,    // attribute 8 + set
  NvGeneric,  // the same, through NV_vertex_program
  ActiveTexture,
  ClientActiveTexture,
  MatrixMode,
  MaxTextureCoords,
  MaxTextureUnits,
  ShaderMaxTextureCoords,
  Control  // state that has nothing to do with the sets, through any getter
};
// Calls that must raise an error and change nothing.
enum class Misuse {
  UnknownCapability,
  GetInsideBegin,
  ActiveTextureInsideBegin,
  ActiveTextureBeyondLimit,
  ClientActiveTextureBeyondLimit,
  MapOnOtherUnit,
  ShortPackedArray,
  CaptureWithoutProgram,
  AliasedProgramInputs
};

struct Command {
  Op op = Op::CheckError;
  int set = 0;
  int which = 0;
  int mode = 0;
  int count = 0;
  Vec4 values = {};

  template <typename Choice>
  Choice as() const {
    return static_cast<Choice>(which);
  }
  bool callsSetter() const { return op == Op::Set || op == Op::BadType || op == Op::BadTarget; }
  const Setter& setter() const { return allSetters()[which]; }
  // The setter's type, with the signedness of a packed one.
  Type type() const {
    return setter().type == Type::Packed && (mode & kUnsigned) != 0 ? Type::UnsignedPacked : setter().type;
  }
  bool operator==(const Command&) const = default;
};

using Program = std::vector<Command>;

std::string_view nameOf(Op op);
// The names of what `which` chooses among; empty where the operation has no choice.
std::span<const std::string_view> choicesOf(Op op);
inline std::string_view choiceOf(const Command& command) { return choicesOf(command.op)[command.which]; }
// Whether `set` holds the index of a set.
bool namesSet(const Command& command);
// The operation that ends what this one starts; Op::Count for the rest.
Op closerOf(Op op);

// What the context lacks for this command; empty if nothing.
std::string_view lackFor(const Command& command, const Capabilities& capabilities);

// Positions far enough apart to be told from one another, any ordered choice of which is convex.
inline constexpr int kRingSize = 16;
const Vec4& ringPosition(int index);
// The centre of a pixel, in clip coordinates.
Vec4 pixelPosition(int x, int y);
inline constexpr int kViewportSize = 128;
inline double toWindow(double clip, double w) { return (clip / w + 1) * kViewportSize / 2; }

}  // namespace texcoord
