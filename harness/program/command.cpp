#include "harness/program/command.h"

#include <cmath>
#include <numbers>

namespace texcoord {
namespace {

constexpr std::string_view kOps[] = {"watch",
                                     "positions",
                                     "array",
                                     "disable-array",
                                     "new-list",
                                     "set",
                                     "bad-type",
                                     "bad-target",
                                     "begin",
                                     "vertex",
                                     "end",
                                     "end-list",
                                     "call-list",
                                     "push",
                                     "pop",
                                     "query",
                                     "draw",
                                     "array-element",
                                     "raster-pos",
                                     "window-pos",
                                     "image",
                                     "rect",
                                     "pause",
                                     "active-texture",
                                     "client-active-texture",
                                     "push-client",
                                     "pop-client",
                                     "bind-vertex-array",
                                     "matrix",
                                     "texgen",
                                     "sprite",
                                     "map",
                                     "disable-maps",
                                     "eval-coord",
                                     "eval-mesh",
                                     "set-state",
                                     "query-state",
                                     "misuse",
                                     "repeat",
                                     "end-repeat",
                                     "new-context",
                                     "use-context",
                                     "thread",
                                     "end-thread",
                                     "collect",
                                     "check-error"};
static_assert(std::size(kOps) == static_cast<std::size_t>(Op::Count));

constexpr std::string_view kSetters[] = {
#define SETTER(function, ...) #function,
#include "harness/program/setters.inc"
#undef SETTER
};
constexpr std::string_view kGetters[] = {"GetFloatv",
                                         "GetDoublev",
                                         "GetIntegerv",
                                         "GetBooleanv",
                                         "GetInteger64v",
                                         "GetFixedv",
                                         "GetFixedvOES",
                                         "GetFloatIndexedvEXT",
                                         "GetDoubleIndexedvEXT",
                                         "GetIntegerIndexedvEXT",
                                         "GetBooleanIndexedvEXT"};
constexpr std::string_view kObservers[] = {
#define OBSERVER(name, ...) #name,
#include "harness/program/observers.inc"
#undef OBSERVER
};
constexpr std::string_view kMasks[] = {"Current", "Nothing", "Fog", "Texture", "AllButCurrent", "All"};
constexpr std::string_view kSources[] = {"Pointer",     "Strided", "Buffer",
                                         "Interleaved", "Direct",  "DirectToObject"};
constexpr std::string_view kDrawCalls[] = {"DrawArrays", "DrawElements", "DrawRangeElements",
                                           "MultiDrawArrays"};
constexpr std::string_view kPauses[] = {"Flush",       "Finish",        "PushPopMatrix",
                                        "FlatShading", "SmoothShading", "Settle"};
constexpr std::string_view kStates[] = {"Colour",          "Normal",
                                        "SecondaryColour", "FogCoord",
                                        "ColourIndex",     "EdgeFlag",
                                        "Generic",         "NvGeneric",
                                        "ActiveTexture",   "ClientActiveTexture",
                                        "MatrixMode",      "MaxTextureCoords",
                                        "MaxTextureUnits", "ShaderMaxTextureCoords",
                                        "Control"};
constexpr std::string_view kMisuses[] = {"UnknownCapability",
                                         "GetInsideBegin",
                                         "ActiveTextureInsideBegin",
                                         "ActiveTextureBeyondLimit",
                                         "ClientActiveTextureBeyondLimit",
                                         "MapOnOtherUnit",
                                         "ShortPackedArray",
                                         "CaptureWithoutProgram",
                                         "AliasedProgramInputs"};

Feature featureOf(Getter getter) {
  switch (getter) {
    case Getter::Float:
    case Getter::Integer:
    case Getter::Boolean: return Feature::Family;
    case Getter::Double: return Feature::Desktop;
    case Getter::Integer64: return Feature::Gl32;
    case Getter::Fixed: return Feature::Es;
    case Getter::FixedOes: return Feature::FixedPoint;
    default: return Feature::DirectStateAccess;
  }
}

Feature featureOf(State state) {
  switch (state) {
    case State::SecondaryColour:
    case State::FogCoord: return Feature::Gl14;
    case State::ColourIndex:
    case State::EdgeFlag: return Feature::Desktop;
    case State::Generic:
    case State::ShaderMaxTextureCoords: return Feature::Gl20;
    case State::NvGeneric: return Feature::NvVertexProgram;
    case State::MaxTextureCoords: return Feature::SetLimit;
    default: return Feature::Family;
  }
}

Feature featureOf(Misuse misuse) {
  switch (misuse) {
    case Misuse::UnknownCapability:
    case Misuse::ActiveTextureBeyondLimit:
    case Misuse::ClientActiveTextureBeyondLimit: return Feature::Family;
    case Misuse::ShortPackedArray: return Feature::Packed;
    case Misuse::CaptureWithoutProgram: return Feature::Gl30;
    case Misuse::AliasedProgramInputs: return Feature::VertexProgram;
    default: return Feature::Desktop;
  }
}

// ARR-7.
Feature featureOfArray(Type type, int size, bool es) {
  switch (type) {
    case Type::Byte:
    case Type::Fixed: return es && size == 1 ? Feature::Desktop : Feature::Es;
    case Type::Float:
    case Type::Short: return size == 1 ? Feature::Desktop : Feature::Family;
    case Type::Half: return Feature::Gl30;
    case Type::Packed:
    case Type::UnsignedPacked: return Feature::Packed;
    default: return Feature::Desktop;
  }
}

std::array<Feature, 3> featuresOf(const Command& command, bool es) {
  const auto desktopIf = [](bool condition) { return condition ? Feature::Desktop : Feature::Family; };
  switch (command.op) {
    case Op::Set:
    case Op::BadType:
    case Op::BadTarget: return {command.setter().feature};
    case Op::Query: return {featureOf(command.as<Getter>()), desktopIf((command.mode & kRaster) != 0)};
    case Op::SetState: return {featureOf(command.as<State>())};
    case Op::QueryState:
      return {featureOf(command.as<State>()), featureOf(static_cast<Getter>(command.count))};
    case Op::Misuse: return {featureOf(command.as<Misuse>())};
    case Op::Array: {
      constexpr Feature kOfSource[] = {Feature::Family,
                                       Feature::Family,
                                       Feature::Buffers,
                                       Feature::Desktop,
                                       Feature::DirectStateAccess,
                                       Feature::DirectStateAccess};
      return {kOfSource[command.which], featureOfArray(static_cast<Type>(command.mode), command.count, es),
              command.as<Source>() == Source::DirectToObject ? Feature::Gl30 : Feature::Family};
    }
    case Op::Draw: {
      constexpr Feature kOfCall[] = {Feature::Family, Feature::Family, Feature::Gl13, Feature::Gl14};
      return {kOfCall[command.which], desktopIf(command.mode >= GL_QUADS)};
    }
    case Op::WindowPos: return {Feature::Gl14};
    case Op::BindVertexArray: return {Feature::Gl30};
    case Op::Sprite: return {Feature::Sprites};
    case Op::NewContext:
      return {static_cast<Sharing>(command.mode) == Sharing::ForwardCompatible ? Feature::Gl30
                                                                               : Feature::Family};
    case Op::Watch:
    case Op::Positions:
    case Op::DisableArray:
    case Op::Pause:
    case Op::ActiveTexture:
    case Op::ClientActiveTexture:
    case Op::TextureMatrix:
    case Op::Repeat:
    case Op::EndRepeat:
    case Op::UseContext:
    case Op::Thread:
    case Op::EndThread:
    case Op::Collect:
    case Op::CheckError: return {};
    default: return {Feature::Desktop};
  }
}

}  // namespace

std::string_view nameOf(Op op) { return kOps[static_cast<int>(op)]; }

std::span<const std::string_view> choicesOf(Op op) {
  switch (op) {
    case Op::Set:
    case Op::BadType:
    case Op::BadTarget: return kSetters;
    case Op::Query: return kGetters;
    case Op::Watch: return kObservers;
    case Op::PushAttrib: return kMasks;
    case Op::Array: return kSources;
    case Op::Draw: return kDrawCalls;
    case Op::Pause: return kPauses;
    case Op::SetState:
    case Op::QueryState: return kStates;
    case Op::Misuse: return kMisuses;
    default: return {};
  }
}

bool namesSet(const Command& command) {
  switch (command.op) {
    case Op::Set:
    case Op::BadType:
    case Op::Query:
    case Op::Array:
    case Op::DisableArray:
    case Op::ActiveTexture:
    case Op::ClientActiveTexture:
    case Op::TextureMatrix:
    case Op::TexGen:
    case Op::Sprite: return true;
    case Op::SetState:
    case Op::QueryState:
      return command.as<State>() == State::Generic || command.as<State>() == State::NvGeneric;
    case Op::Misuse: return command.as<Misuse>() == Misuse::AliasedProgramInputs;
    default: return false;
  }
}

Op closerOf(Op op) {
  switch (op) {
    case Op::Watch: return Op::Collect;
    case Op::NewList: return Op::EndList;
    case Op::Begin: return Op::End;
    case Op::PushAttrib: return Op::PopAttrib;
    case Op::PushClientAttrib: return Op::PopClientAttrib;
    case Op::Repeat: return Op::EndRepeat;
    case Op::Thread: return Op::EndThread;
    default: return Op::Count;
  }
}

std::string_view lackFor(const Command& command, const Capabilities& capabilities) {
  // Before 1.3 the plain setters, on which every case leans, are spelt with ARB.
  const bool spelt =
      command.op == Op::Set && command.setter().isPlain() && capabilities.has(Feature::Multitexture);
  for (const Feature feature :
       spelt ? std::array<Feature, 3>{} : featuresOf(command, capabilities.has(Feature::Es))) {
    if (!capabilities.has(feature)) return requirementOf(feature);
  }
  if (command.op == Op::Misuse && command.as<Misuse>() == Misuse::ActiveTextureBeyondLimit &&
      capabilities.selectableUnits == 0) {
    return "a limit on texture image units";
  }
  const bool goesBeyond =
      command.op == Op::BadTarget ||
      (command.op == Op::Misuse && command.as<Misuse>() == Misuse::ClientActiveTextureBeyondLimit) ||
      (command.op == Op::QueryState && command.as<State>() == State::ShaderMaxTextureCoords);
  if (goesBeyond && !capabilities.limitsKnown) return "a believable limit on sets";
  if (command.op == Op::Query && command.set >= capabilities.sets && command.set < capabilities.reportedSets)
    return "names for its sets";
  const bool selects = command.op == Op::Query || command.op == Op::ActiveTexture;
  const int limit = selects ? std::max(capabilities.sets, capabilities.selectableUnits) : capabilities.sets;
  if (namesSet(command) && command.set >= limit) return "more sets or texture units";
  return {};
}

Vec4 pixelPosition(int x, int y) {
  return {(2.0 * x + 1) / kViewportSize - 1, (2.0 * y + 1) / kViewportSize - 1, 0, 1};
}

const Vec4& ringPosition(int index) {
  static const auto kRing = [] {
    constexpr double kRadius = 54;
    std::array<Vec4, kRingSize> ring;
    for (int i = 0; i < kRingSize; ++i) {
      const double angle = 2 * std::numbers::pi * i / kRingSize;
      ring[i] = pixelPosition(kViewportSize / 2 + static_cast<int>(std::lround(kRadius * std::cos(angle))),
                              kViewportSize / 2 + static_cast<int>(std::lround(kRadius * std::sin(angle))));
    }
    return ring;
  }();
  return kRing[index % kRingSize];
}

}  // namespace texcoord
