// A test is a program: a list of commands held as plain values.
#pragma once

#include <glad/gl.h>

#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "harness/program/primitives.h"
#include "harness/program/setters.h"
#include "harness/program/watch.h"

namespace texcoord {

// command_table.cpp describes each operation and its fields. Shrinking prefers what comes first, here and in
// each enumeration below.
enum class Op : std::uint8_t {
  Watch,
  Positions,
  Array,
  DisableArray,
  AttributeArray,
  NewList,
  Set,
  BadType,
  BadTarget,
  Begin,
  Vertex,
  End,
  EndList,
  CallList,
  PushAttrib,
  PopAttrib,
  Query,
  Draw,
  ArrayElement,
  RasterPos,
  WindowPos,
  Image,
  Rect,
  Restart,
  Pause,
  ActiveTexture,
  ClientActiveTexture,
  PushClientAttrib,
  PopClientAttrib,
  BindVertexArray,
  LockArrays,
  UnlockArrays,
  TextureMatrix,
  MatrixMode,
  PushMatrix,
  PopMatrix,
  Modelview,
  TexGen,
  Sprite,
  Switch,
  ClipPlane,
  PolygonMode,
  Select,
  EndSelect,
  Map,
  DisableMaps,
  EvalCoord,
  EvalPoint,
  EvalMesh,
  SetState,
  Material,
  QueryState,
  Misuse,
  Repeat,
  EndRepeat,
  NewContext,
  UseContext,
  Thread,
  EndThread,
  Collect,
  CheckError,
  Count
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
  BooleanIndexed,
  FloatI,
  DoubleI,
  IntegerI,
  BooleanI
};
enum class Mask { Current, Nothing, Fog, Texture, AllButCurrent, All, Enable, Transform };
enum class Source { Pointer, Strided, Buffer, Interleaved, Direct, DirectToObject, StridedBuffer };
// What lies between the coordinates of an interleaved array.
enum class Interleaving { Positions, ByteColours, FloatColours, Normals, ColoursAndNormals };
enum class Disabling { ClientState, Interleaved, Direct };
enum class ArrayAttribute { Colour, Normal, SecondaryColour, FogCoord, Generic };
enum class DrawCall {
#define DRAW_CALL(name, ...) name,
#include "harness/program/draw_calls.inc"
#undef DRAW_CALL
};
enum class IndexType { Short, Byte, Int };
enum class Restart { None, Index, FixedIndex, Nv };
enum class VertexCall { Shortest, Doubles, AttributeZero };
enum class Pause { Flush, Finish, PushPopMatrix, FlatShading, SmoothShading, Settle };
enum class Sprite : std::uint8_t { Off, Replace, ReplaceWithoutSprites };
enum class Matrix : std::uint8_t {
  Identity,
  TranslateS,
  Dense,     // every output depends on every input
  RForT,     // lets a 2D texture show r
  Magnify,   // s and t times 64: shows the next six bits in a repeating texture
  MagnifyR,  // the same for r and s
  // Drivers transform by each class of matrix in a way of its own.
  Translate,
  Scale,
  RotateAboutR,
  RotateAboutDiagonal,
  Frustum,
  Count
};
enum class MatrixCall {
  Load,
  Multiply,
  Named,  // Translate, Scale, Rotate or Frustum, which multiply
  LoadDoubles,
  LoadTranspose,
  MultiplyTranspose,
  LoadFixed,
  DirectLoad,
  DirectMultiply
};
enum class TexGenMode : std::uint8_t {
  ObjectLinear,
  EyeLinear,
  SphereMap,
  NormalMap,
  ReflectionMap,
  Mixed  // another of these for each component
};
enum class TexGenCall { Floats, Doubles, Direct };
// State that takes drivers down other paths. Only what concerns normals changes a coordinate, through texgen.
enum class Switch {
  Lighting,
  TwoSidedLighting,
  ColourMaterial,
  Fog,
  FogCoordinates,
  Normalize,
  PolygonOffset,
  LineStipple,
  PolygonStipple,
  RescaleNormal,
  AutoNormal,
  Count
};
enum class ClipPlane : std::uint8_t { Off, Around, Cutting };
enum class PolygonMode : std::uint8_t { Fill, Line, Point };
enum class MeshMode { Point, Line, Fill };
enum class Image { Bitmap, DrawPixels, CopyPixels };
// Each gives a vertex another layout.
enum class AttributeForm { Floats, FewerFloats, Integers, Doubles };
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
  Control,      // state that has nothing to do with the sets, through any getter
  SelectedUnit  // the active unit, seen by where a texture is bound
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

// Where in a command a field lies. Released program text names the first four slots.
enum class Slot : std::uint8_t { Set, Which, Mode, Count, Extra };
struct Bits {
  Slot slot;
  int first = 0;
  int width = 32;
};
template <typename T>
struct Field : Bits {};

namespace field {
// Watch; its `set` holds a bit for each set.
inline constexpr Field<Observer> observer{{Slot::Which}};
inline constexpr Field<Stage> stage{{Slot::Mode}};
inline constexpr Field<int> variant{{Slot::Count}};
inline constexpr Field<bool> anyValues{{Slot::Extra, 0, 1}};  // a control's: only what is drawn is judged
// Set, BadType, BadTarget.
inline constexpr Field<int> setter{{Slot::Which}};  // in allSetters()
inline constexpr Field<bool> guarded{{Slot::Mode, 0, 1}};
inline constexpr Field<bool> isUnsigned{{Slot::Mode, 1, 1}};
inline constexpr Field<GLenum> argument{{Slot::Count}};  // the bad one
// Query.
inline constexpr Field<Getter> getter{{Slot::Which}};
inline constexpr Field<bool> raster{{Slot::Mode, 0, 1}};
inline constexpr Field<bool> literal{{Slot::Mode, 1, 1}};  // `values` spells the answer out
// It must equal, exactly, the query two commands before, with the same setter call before each.
inline constexpr Field<bool> again{{Slot::Mode, 2, 1}};
// Positions, Array.
inline constexpr Field<bool> enabled{{Slot::Mode}};
inline constexpr Field<Source> source{{Slot::Which}};
inline constexpr Field<Type> type{{Slot::Mode}};
inline constexpr Field<int> size{{Slot::Count}};  // also of a Map, where 0 is the vertex map
inline constexpr Field<Interleaving> interleaving{{Slot::Extra, 0, 3}};
inline constexpr Field<bool> zigzag{{Slot::Extra, 3, 1}};
inline constexpr Field<bool> inBuffer{{Slot::Extra, 4, 1}};  // also the indices of a Draw
inline constexpr Field<bool> fineSteps{{Slot::Extra, 5, 1}};
inline constexpr Field<bool> shininess{{Slot::Mode}};
inline constexpr Field<Disabling> disabling{{Slot::Mode}};
inline constexpr Field<ArrayAttribute> attribute{{Slot::Which}};
// Begin, Vertex, Draw, ArrayElement.
inline constexpr Field<GLenum> primitive{{Slot::Mode}};
inline constexpr Field<DrawCall> drawCall{{Slot::Which}};
inline constexpr Field<int> vertices{{Slot::Count}};
inline constexpr Field<int> element{{Slot::Count}};
inline constexpr Field<VertexCall> vertexCall{{Slot::Mode}};
inline constexpr Field<int> first{{Slot::Extra, 0, 4}};
inline constexpr Field<IndexType> indexType{{Slot::Extra, 5, 2}};
inline constexpr Field<bool> reversed{{Slot::Extra, 7, 1}};
inline constexpr Field<Restart> restart{{Slot::Extra, 8, 2}};
inline constexpr Field<int> split{{Slot::Extra, 10, 4}};  // vertices before the restart or the second range
inline constexpr Field<bool> twoInstances{{Slot::Extra, 14, 1}};
// NewList, CallList.
inline constexpr Field<int> list{{Slot::Count}};
inline constexpr Field<bool> executes{{Slot::Mode}};
inline constexpr Field<bool> throughCallLists{{Slot::Mode}};
// SetState, QueryState.
inline constexpr Field<State> state{{Slot::Which}};
inline constexpr Field<Getter> controlGetter{{Slot::Count}};
inline constexpr Field<AttributeForm> attributeForm{{Slot::Mode}};
// Matrices, TexGen, Sprite.
inline constexpr Field<MatrixCall> matrixCall{{Slot::Mode}};
inline constexpr Field<bool> direct{{Slot::Mode}};
inline constexpr Field<TexGenCall> texGenCall{{Slot::Extra}};
inline constexpr Field<Matrix> matrix{{Slot::Count}};
inline constexpr Field<int> components{{Slot::Count}};  // a bit for each
inline constexpr Field<TexGenMode> texGenMode{{Slot::Mode}};
inline constexpr Field<Sprite> sprite{{Slot::Mode}};
// One operation each, or a few.
inline constexpr Field<Mask> mask{{Slot::Which}};
inline constexpr Field<Pause> pause{{Slot::Which}};
inline constexpr Field<Misuse> misuse{{Slot::Which}};
inline constexpr Field<Switch> switched{{Slot::Which}};
inline constexpr Field<ClipPlane> clipPlane{{Slot::Mode}};
inline constexpr Field<PolygonMode> polygonMode{{Slot::Mode}};
inline constexpr Field<MeshMode> meshMode{{Slot::Count}};
inline constexpr Field<int> gridPoint{{Slot::Count}};  // bit 0 is u, bit 1 is v
inline constexpr Field<bool> drains{{Slot::Mode}};
inline constexpr Field<Image> image{{Slot::Mode}};
inline constexpr Field<int> arrayObject{{Slot::Count}};
inline constexpr Field<int> dimensions{{Slot::Mode}};
inline constexpr Field<int> times{{Slot::Count}};  // each time, float setters add 1 more to s
inline constexpr Field<Sharing> sharing{{Slot::Mode}};
inline constexpr Field<int> context{{Slot::Count}};  // numbered from 0, the first
}  // namespace field

struct Command {
  Op op = Op::CheckError;
  int set = 0;
  // Storage for the fields; reach them through [] and with().
  int which = 0;
  int mode = 0;
  int count = 0;
  int extra = 0;
  Vec4 values = {};

  constexpr int get(Bits bits) const {
    const int whole = this->*memberOf(bits.slot);
    return bits.width == 32 ? whole : whole >> bits.first & ((1 << bits.width) - 1);
  }
  constexpr void put(Bits bits, int value) {
    int& whole = this->*memberOf(bits.slot);
    const int mask = bits.width == 32 ? -1 : ((1 << bits.width) - 1) << bits.first;
    whole = (whole & ~mask) | (value << bits.first & mask);
  }
  template <typename T>
  constexpr T operator[](Field<T> field) const {
    return static_cast<T>(get(field));
  }
  template <typename T>
  [[nodiscard]] constexpr Command with(Field<T> field, std::type_identity_t<T> value) const {
    Command changed = *this;
    changed.put(field, static_cast<int>(value));
    return changed;
  }

  bool callsSetter() const { return op == Op::Set || op == Op::BadType || op == Op::BadTarget; }
  const Setter& setter() const { return allSetters()[(*this)[field::setter]]; }
  // The setter's type, with the signedness of a packed one.
  Type type() const {
    return setter().type == Type::Packed && (*this)[field::isUnsigned] ? Type::UnsignedPacked : setter().type;
  }
  bool operator==(const Command&) const = default;

 private:
  static constexpr int Command::* memberOf(Slot slot) {
    constexpr std::array kMembers = {&Command::set, &Command::which, &Command::mode, &Command::count,
                                     &Command::extra};
    return kMembers[static_cast<int>(slot)];
  }
};

using Program = std::vector<Command>;

inline constexpr int kMostLists = 4;
inline constexpr int kMostContexts = 4;
inline constexpr int kMostStepsPerProgram = 2'000'000;

// The rest of this file is answered by the table of commands; command_table.h opens the table itself.
std::string_view nameOf(Op op);
// The operation that ends what this one starts; Op::Count for the rest.
Op closerOf(Op op);
// One value that a field may hold.
struct Choice {
  std::string_view name;
  Feature needs = Feature::Family;
  std::string_view entryPoint = {};  // where the choice decides it
  Feature alsoNeeds = Feature::Family;
};
// What an operation's first field chooses among; empty where it has no such field.
std::span<const Choice> choicesOf(Op op);
inline std::string_view choiceOf(const Command& command) {
  return choicesOf(command.op)[command.get({Slot::Which})].name;
}
// Whether `set` holds the index of a set.
bool namesSet(const Command& command);
// Whether every field is within what the operation can mean. Programs from outside need this first.
bool wellFormed(const Command& command);
// What the context lacks for this well-formed command; empty if nothing.
std::string_view lackFor(const Command& command, const Capabilities& capabilities);

// Positions far enough apart to be told from one another, any ordered choice of which is convex.
inline constexpr int kRingSize = 16;
const Vec4& ringPosition(int index);
// The centre of a pixel, in clip coordinates.
Vec4 pixelPosition(int x, int y);
inline constexpr int kViewportSize = 128;
inline double toWindow(double clip, double w) { return (clip / w + 1) * kViewportSize / 2; }

}  // namespace texcoord
