#include "harness/program/command_table.h"

#include <algorithm>
#include <limits>

namespace texcoord {
namespace {

using Kind = FieldInfo::Kind;
using Choices = std::vector<Choice>;
using enum Feature;

constexpr int kAny = std::numeric_limits<int>::max();

FieldInfo choice(Bits bits, std::string_view key, std::string_view label, Choices choices) {
  return {Kind::Choice, bits, key, label, 0, static_cast<int>(choices.size()) - 1, std::move(choices)};
}
FieldInfo flag(Bits bits, std::string_view key, std::string_view label, Feature needs = Family,
               std::string_view entryPoint = {}) {
  return choice(bits, key, label, {{"no"}, {"yes", needs, entryPoint}});
}
FieldInfo number(Bits bits, std::string_view key, std::string_view label, int lowest, int highest) {
  return {Kind::Number, bits, key, label, lowest, highest};
}
FieldInfo set(std::string_view label = "Set", int highest = kAny) {
  return {Kind::Set, {Slot::Set}, "set", label, 0, highest};
}
FieldInfo only(bool (*applies)(const Command&), FieldInfo field) {
  field.applies = applies;
  return field;
}
Choices named(std::span<const std::string_view> names) {
  Choices choices;
  for (const std::string_view name : names) choices.push_back({name});
  return choices;
}

// Each list of choices is in the order of its enumeration.

FieldInfo setter() {
  Choices choices;
  for (const Setter& each : allSetters()) choices.push_back({each.name, each.feature, each.name});
  return choice(field::setter, "setter", "Entry point", choices);
}

FieldInfo getter(Bits bits) {
  const auto get = [](std::string_view name, Feature needs) { return Choice{name.substr(2), needs, name}; };
  return choice(
      bits, "getter", "Getter",
      {get("glGetFloatv", Family), get("glGetDoublev", Desktop), get("glGetIntegerv", Family),
       get("glGetBooleanv", Family), get("glGetInteger64v", Gl32), get("glGetFixedv", Es),
       get("glGetFixedvOES", FixedPoint), get("glGetFloatIndexedvEXT", DirectStateAccess),
       get("glGetDoubleIndexedvEXT", DirectStateAccess), get("glGetIntegerIndexedvEXT", DirectStateAccess),
       get("glGetBooleanIndexedvEXT", DirectStateAccess)});
}

FieldInfo primitive() {
  return choice(field::primitive, "primitive", "Primitive",
                {{"POINTS"},
                 {"LINES"},
                 {"LINE_LOOP"},
                 {"LINE_STRIP"},
                 {"TRIANGLES"},
                 {"TRIANGLE_STRIP"},
                 {"TRIANGLE_FAN"},
                 {"QUADS", Desktop},
                 {"QUAD_STRIP", Desktop},
                 {"POLYGON", Desktop}});
}

FieldInfo state(bool sets) {
  Choices choices = {{"Colour", Family, "glColor4f"},
                     {"Normal", Family, "glNormal3f"},
                     {"SecondaryColour", Gl14, "glSecondaryColor3f"},
                     {"FogCoord", Gl14, "glFogCoordf"},
                     {"ColourIndex", Desktop, "glIndexf"},
                     {"EdgeFlag", Desktop, "glEdgeFlag"},
                     {"Generic", Gl20, "glVertexAttrib4f"},
                     {"NvGeneric", NvVertexProgram, "glVertexAttrib4fNV"}};
  if (sets) return choice(field::state, "state", "Attribute", choices);
  for (Choice& each : choices) each.entryPoint = {};
  choices.insert(choices.end(), {{"ActiveTexture"},
                                 {"ClientActiveTexture"},
                                 {"MatrixMode"},
                                 {"MaxTextureCoords", SetLimit},
                                 {"MaxTextureUnits"},
                                 {"ShaderMaxTextureCoords", Gl20, "glCompileShader"},
                                 {"Control"}});
  return choice(field::state, "state", "State", choices);
}

FieldInfo dimensions() { return number(field::dimensions, "dimensions", "Dimensions", 1, 2); }
FieldInfo list() { return number(field::list, "list", "List", 1, kMostLists); }
FieldInfo context() { return number(field::context, "context", "Context", 0, kMostContexts - 1); }
FieldInfo badArgument(std::string_view key, std::string_view label) {
  return {Kind::Enumerant, field::argument, key, label};
}

bool isGeneric(const Command& command) {
  return command[field::state] == State::Generic || command[field::state] == State::NvGeneric;
}
bool isPacked(const Command& command) { return command.setter().type == Type::Packed; }
bool isVector(const Command& command) { return command.setter().form == Form::Vector; }
FieldInfo guarded() { return only(isVector, flag(field::guarded, "guarded", "Array ends at a guard page")); }
FieldInfo isUnsigned() { return only(isPacked, flag(field::isUnsigned, "unsigned", "Unsigned fields")); }

bool expressesAll(Type type, const Vec4& values) {
  for (int i = 0; i < 4; ++i) {
    if (!expresses(type, i, values[i])) return false;
  }
  return true;
}
bool expressible(const Command& command) { return expressesAll(command.type(), command.values); }

std::string_view lackOf(Feature feature, const Capabilities& capabilities) {
  return capabilities.has(feature) ? "" : requirementOf(feature);
}
std::string_view lackOfLimits(const Capabilities& capabilities) {
  return capabilities.limitsKnown ? "" : "a believable limit on sets";
}

bool arrayIsCoherent(const Command& array) {
  const Type type = array[field::type];
  const bool interleaved = array[field::source] == Source::Interleaved;
  return expressesAll(type, elementOf(array, 0)) && expressesAll(type, elementOf(array, kRingSize - 1)) &&
         (array[field::size] == 4 || (type < Type::Packed && !interleaved)) &&
         (type == Type::Float || !interleaved);
}

std::string_view lackOfArray(const Command& array, const Capabilities& capabilities) {
  // ARR-7.
  if (array[field::size] == 1 && !capabilities.has(Desktop)) return requirementOf(Desktop);
  return array[field::source] == Source::DirectToObject ? lackOf(Gl30, capabilities) : "";
}

std::string_view lackOfMisuse(const Command& command, const Capabilities& capabilities) {
  const Misuse misuse = command[field::misuse];
  if (misuse == Misuse::ActiveTextureBeyondLimit && capabilities.selectableUnits == 0)
    return "a limit on texture image units";
  return misuse == Misuse::ClientActiveTextureBeyondLimit ? lackOfLimits(capabilities) : "";
}

std::vector<OpInfo> makeTable() {
  constexpr std::string_view kObservers[] = {
#define OBSERVER(name, ...) #name,
#include "harness/program/observers.inc"
#undef OBSERVER
  };
  // clang-format off
  std::vector<OpInfo> table = {
      // Setters.
      {Op::Set, "set", "MultiTexCoord", Role::WritesSet, Family, Values::Coordinates, Op::Count,
       {setter(), set(), guarded(), isUnsigned()},
       [](const Command& c) { return expressible(c) && (c.setter().hasTarget || c.set == 0); }},
      {Op::BadType, "bad-type", "MultiTexCoordP", Role::WritesSet, Family, Values::Coordinates, Op::Count,
       {setter(), set(), guarded(), isUnsigned(), badArgument("type", "Type")},
       [](const Command& c) {
         const GLenum type = c[field::argument];
         return expressible(c) && isPacked(c) && type != GL_INT_2_10_10_10_REV &&
                type != GL_UNSIGNED_INT_2_10_10_10_REV;
       }},
      {Op::BadTarget, "bad-target", "MultiTexCoord", Role::WritesSet, Family, Values::Coordinates, Op::Count,
       {setter(), guarded(), isUnsigned(), badArgument("target", "Target")},
       [](const Command& c) { return expressible(c) && c.setter().hasTarget; },
       [](const Command&, const Capabilities& capabilities) { return lackOfLimits(capabilities); }},

      // Readings.
      {Op::Watch, "watch", "", Role::Reads, Family, Values::None, Op::Collect,
       {choice(field::observer, "observer", "Observer", named(kObservers)),
        {Kind::SetBits, {Slot::Set}, "set", "Watched sets", 1, kAny},
        choice(field::stage, "stage", "Vertex stage", named(kStageNames)),
        number(field::variant, "variant", "Observer's variant", 0, kAny)}},
      {Op::Collect, "collect", "", Role::Reads},
      {Op::Query, "query", "Get", Role::Reads, Family, Values::Answer, Op::Count,
       {getter(field::getter), set(), flag(field::raster, "raster", "Raster copy", Desktop),
        flag(field::literal, "literal", "Answer spelt out"), flag(field::again, "again", "Repeated query")},
       [](const Command& c) { return !c[field::again] || c == Command{Op::Query, c.set}.with(field::again, true); },
       [](const Command& c, const Capabilities& capabilities) -> std::string_view {
         return c.set >= capabilities.sets && c.set < capabilities.reportedSets ? "names for its sets" : "";
       }},
      {Op::QueryState, "query-state", "Get", Role::Reads, Family, Values::None, Op::Count,
       {state(false), only(isGeneric, set()),
        only([](const Command& c) { return c[field::state] == State::Control; }, getter(field::controlGetter))},
       nullptr,
       [](const Command& c, const Capabilities& capabilities) {
         return c[field::state] == State::ShaderMaxTextureCoords ? lackOfLimits(capabilities) : "";
       }},
      {Op::CheckError, "check-error", "GetError", Role::Reads},

      // Immediate mode and the raster position.
      {Op::Begin, "begin", "Begin", Role::Draws, Desktop, Values::None, Op::End, {primitive()}},
      {Op::Vertex, "vertex", "Vertex", Role::Draws, Desktop, Values::Position},
      {Op::End, "end", "End", Role::Draws, Desktop},
      {Op::Rect, "rect", "Rectf", Role::Draws, Desktop, Values::Corners},
      {Op::RasterPos, "raster-pos", "RasterPos", Role::Draws, Desktop, Values::Position},
      {Op::WindowPos, "window-pos", "WindowPos", Role::Draws, Gl14, Values::Position},
      {Op::Image, "image", "Bitmap", Role::Draws, Desktop, Values::None, Op::Count,
       {choice(field::image, "call", "Pixel rectangle", {{"Bitmap"}, {"DrawPixels", Desktop, "glDrawPixels"}})}},

      // Arrays.
      {Op::Positions, "positions", "VertexPointer", Role::SetsUp, Family, Values::None, Op::Count,
       {flag(field::enabled, "enabled", "Vertex array")}},
      {Op::Array, "array", "TexCoordPointer", Role::SetsUp, Family, Values::Coordinates, Op::Count,
       {choice(field::source, "source", "Array source",
               {{"Pointer"}, {"Strided"}, {"Buffer", Buffers}, {"Interleaved", Desktop, "glInterleavedArrays"},
                {"Direct", DirectStateAccess, "glMultiTexCoordPointerEXT"},
                {"DirectToObject", DirectStateAccess, "glVertexArrayMultiTexCoordOffsetEXT"}}),
        set(),
        choice(field::type, "type", "Array type",
               {{"FLOAT"}, {"DOUBLE", Desktop}, {"INT", Desktop}, {"SHORT"}, {"BYTE", Es}, {"HALF_FLOAT", Gl30},
                {"FIXED", Es}, {"INT_2_10_10_10_REV", Packed}, {"UNSIGNED_INT_2_10_10_10_REV", Packed}}),
        number(field::size, "size", "Array size", 1, 4)},
       arrayIsCoherent, lackOfArray},
      {Op::DisableArray, "disable-array", "DisableClientState", Role::SetsUp, Family, Values::None, Op::Count, {set()}},
      {Op::ClientActiveTexture, "client-active-texture", "ClientActiveTexture", Role::SetsUp, Family, Values::None,
       Op::Count, {set("Client unit")}},
      {Op::BindVertexArray, "bind-vertex-array", "BindVertexArray", Role::SetsUp, Gl30, Values::None, Op::Count,
       {number(field::arrayObject, "object", "Vertex array object", 0, 1)}},
      {Op::Draw, "draw", "DrawArrays", Role::Draws, Family, Values::None, Op::Count,
       {choice(field::drawCall, "call", "Draw call",
               {{"DrawArrays"}, {"DrawElements", Family, "glDrawElements"},
                {"DrawRangeElements", Gl13, "glDrawRangeElements"}, {"MultiDrawArrays", Gl14, "glMultiDrawArrays"}}),
        primitive(), number(field::vertices, "vertices", "Vertices", 1, kRingSize)}},
      {Op::ArrayElement, "array-element", "ArrayElement", Role::Draws, Desktop, Values::None, Op::Count,
       {number(field::element, "element", "Element", 0, kRingSize - 1)}},

      // Evaluators.
      {Op::Map, "map", "Map", Role::SetsUp, Desktop, Values::None, Op::Count,
       {dimensions(), number(field::size, "size", "Map size", 0, 4)}},
      {Op::DisableMaps, "disable-maps", "Disable", Role::SetsUp, Desktop},
      {Op::EvalCoord, "eval-coord", "EvalCoord", Role::Draws, Desktop, Values::Domain, Op::Count, {dimensions()}},
      {Op::EvalMesh, "eval-mesh", "EvalMesh", Role::Draws, Desktop, Values::None, Op::Count, {dimensions()}},

      // Lists and stacks.
      {Op::NewList, "new-list", "NewList", Role::Saves, Desktop, Values::None, Op::EndList,
       {list(), flag(field::executes, "execute", "COMPILE_AND_EXECUTE")}},
      {Op::EndList, "end-list", "EndList", Role::Saves, Desktop},
      {Op::CallList, "call-list", "CallList", Role::Saves, Desktop, Values::None, Op::Count,
       {list(), flag(field::throughCallLists, "lists", "Through CallLists", Desktop, "glCallLists")}},
      {Op::PushAttrib, "push", "PushAttrib", Role::Saves, Desktop, Values::None, Op::PopAttrib,
       {choice(field::mask, "mask", "Mask",
               {{"Current"}, {"Nothing"}, {"Fog"}, {"Texture"}, {"AllButCurrent"}, {"All"}})}},
      {Op::PopAttrib, "pop", "PopAttrib", Role::Saves, Desktop},
      {Op::PushClientAttrib, "push-client", "PushClientAttrib", Role::Saves, Desktop, Values::None,
       Op::PopClientAttrib},
      {Op::PopClientAttrib, "pop-client", "PopClientAttrib", Role::Saves, Desktop},

      // State around the sets.
      {Op::ActiveTexture, "active-texture", "ActiveTexture", Role::SetsUp, Family, Values::None, Op::Count,
       {set("Active unit")}},
      {Op::TextureMatrix, "matrix", "LoadMatrixf", Role::SetsUp, Family, Values::None, Op::Count,
       {set(), choice(field::matrix, "matrix", "Texture matrix",
                      {{"Identity", Family, "glLoadIdentity"}, {"TranslateS"}, {"Dense"}, {"RForT"}, {"Magnify"},
                       {"MagnifyR"}})}},
      {Op::TexGen, "texgen", "TexGeni", Role::SetsUp, Desktop, Values::None, Op::Count,
       {set(), number(field::components, "components", "Generated components", 0, 15),
        choice(field::texGenMode, "generate", "Texgen mode", {{"OBJECT_LINEAR"}, {"EYE_LINEAR"}})}},
      {Op::Sprite, "sprite", "TexEnvi", Role::SetsUp, Sprites, Values::None, Op::Count,
       {set("Set", kMostWatchedSets - 1),
        choice(field::sprite, "sprite", "Point sprites", {{"Off"}, {"Replace"}, {"ReplaceWithoutSprites"}})}},
      {Op::SetState, "set-state", "Color4f", Role::SetsUp, Family, Values::Attribute, Op::Count,
       {state(true), only(isGeneric, set())}},

      // The rest.
      {Op::Misuse, "misuse", "", Role::Misuses, Family, Values::None, Op::Count,
       {choice(field::misuse, "misuse", "Erroneous call",
               {{"UnknownCapability", Family, "glEnable"},
                {"GetInsideBegin", Desktop, "glGetFloatv"},
                {"ActiveTextureInsideBegin", Desktop, "glActiveTexture"},
                {"ActiveTextureBeyondLimit", Family, "glActiveTexture"},
                {"ClientActiveTextureBeyondLimit", Family, "glClientActiveTexture"},
                {"MapOnOtherUnit", Desktop, "glMap1f"},
                {"ShortPackedArray", Packed, "glTexCoordPointer"},
                {"CaptureWithoutProgram", Gl30, "glBeginTransformFeedback"},
                {"AliasedProgramInputs", VertexProgram, "glProgramStringARB"}}),
        only([](const Command& c) { return c[field::misuse] == Misuse::AliasedProgramInputs; }, set()),
        only([](const Command& c) {
               return c[field::misuse] == Misuse::MapOnOtherUnit || c[field::misuse] == Misuse::ShortPackedArray;
             },
             number({Slot::Set}, "form", "Form of the call", 0, kAny))},
       nullptr, lackOfMisuse},
      {Op::Pause, "pause", "", Role::Steers, Family, Values::None, Op::Count,
       {choice(field::pause, "pause", "Pause",
               {{"Flush", Family, "glFlush"}, {"Finish", Family, "glFinish"},
                {"PushPopMatrix", Family, "glPushMatrix"}, {"FlatShading", Family, "glShadeModel"},
                {"SmoothShading", Family, "glShadeModel"}, {"Settle", Family, "glShadeModel"}})}},
      {Op::Repeat, "repeat", "", Role::Steers, Family, Values::None, Op::EndRepeat,
       {number(field::times, "times", "Repeats", 1, kMostStepsPerProgram)}},
      {Op::EndRepeat, "end-repeat", "", Role::Steers},
      {Op::NewContext, "new-context", "", Role::Steers, Family, Values::None, Op::Count,
       {choice(field::sharing, "sharing", "New context", {{"Unshared"}, {"Shared"}, {"ForwardCompatible", Gl30}})}},
      {Op::UseContext, "use-context", "", Role::Steers, Family, Values::None, Op::Count, {context()}},
      {Op::Thread, "thread", "", Role::Steers, Family, Values::None, Op::EndThread, {context()}},
      {Op::EndThread, "end-thread", "", Role::Steers},
  };
  // clang-format on
  std::ranges::sort(table, {}, &OpInfo::op);
  return table;
}

}  // namespace

std::span<const OpInfo> allOps() {
  static const std::vector<OpInfo> kTable = makeTable();
  return kTable;
}

}  // namespace texcoord
