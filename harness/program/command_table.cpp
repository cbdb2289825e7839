#include "harness/program/command_table.h"

#include <algorithm>
#include <limits>

#include "harness/program/arrays.h"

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

Choice function(std::string_view name, Feature needs, Feature alsoNeeds = Family) {
  return {name.substr(2), needs, name, alsoNeeds};
}

FieldInfo getter(Bits bits) {
  return choice(
      bits, "getter", "Getter",
      {function("glGetFloatv", Family), function("glGetDoublev", Desktop), function("glGetIntegerv", Family),
       function("glGetBooleanv", Family), function("glGetInteger64v", Gl32), function("glGetFixedv", Es),
       function("glGetFixedvOES", FixedPoint), function("glGetFloatIndexedvEXT", DirectStateAccess),
       function("glGetDoubleIndexedvEXT", DirectStateAccess),
       function("glGetIntegerIndexedvEXT", DirectStateAccess),
       function("glGetBooleanIndexedvEXT", DirectStateAccess),
       function("glGetFloati_vEXT", DirectStateAccess, Gl30),
       function("glGetDoublei_vEXT", DirectStateAccess, Gl30),
       function("glGetIntegeri_v", DirectStateAccess, Gl30),
       function("glGetBooleani_v", DirectStateAccess, Gl30)});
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
                 {"POLYGON", Desktop},
                 {"PATCHES", Gl40},
                 {"LINES_ADJACENCY", Gl32},
                 {"LINE_STRIP_ADJACENCY", Gl32},
                 {"TRIANGLES_ADJACENCY", Gl32},
                 {"TRIANGLE_STRIP_ADJACENCY", Gl32}});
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
                                 {"Control"},
                                 {"SelectedUnit"}});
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

bool isInterleaved(const Command& array) { return array[field::source] == Source::Interleaved; }

bool arrayIsCoherent(const Command& array) {
  const Type type = array[field::type];
  const int size = array[field::size];
  if (!expressesAll(type, elementOf(array, 0)) || !expressesAll(type, elementOf(array, kRingSize - 1)))
    return false;
  if (!isInterleaved(array)) return size == 4 || type < Type::Packed;
  const Interleaving layout = array[field::interleaving];
  const bool hasT4f = layout == Interleaving::Positions || layout == Interleaving::ColoursAndNormals;
  return type == Type::Float && (size == 2 || (size == 4 && hasT4f));
}

FieldInfo zigzag() { return flag(field::zigzag, "zigzag", "Positions in strip order"); }
FieldInfo inBuffer(std::string_view label) { return flag(field::inBuffer, "buffer", label, Buffers); }
FieldInfo direct(std::string_view entryPoint) {
  return flag(field::direct, "direct", "Direct state access", DirectStateAccess, entryPoint);
}
bool isEnabled(const Command& command) { return command[field::enabled]; }
bool isGenericArray(const Command& array) { return array[field::attribute] == ArrayAttribute::Generic; }

std::vector<FieldInfo> drawFields() {
  const Choices calls = {
#define DRAW_CALL(name, entryPoint, feature, ...) function(#entryPoint, feature),
#include "harness/program/draw_calls.inc"
#undef DRAW_CALL
  };
  const auto indexed = [](const Command& draw) { return ArrayDraw(draw).is(kIndexed); };
  return {choice(field::drawCall, "call", "Draw call", calls),
          primitive(),
          number(field::vertices, "vertices", "Vertices", 1, kRingSize),
          only([](const Command& draw) { return !ArrayDraw(draw).is(kCapturedCount); },
               number(field::first, "first", "First element", 0, kRingSize - 1)),
          only(indexed, choice(field::indexType, "indices", "Index type",
                               {{"UNSIGNED_SHORT"}, {"UNSIGNED_BYTE"}, {"UNSIGNED_INT", Desktop}})),
          only(indexed, inBuffer("Indices in a buffer")),
          only(indexed, flag(field::reversed, "reversed", "Descending indices")),
          only([](const Command& draw) { return ArrayDraw(draw).canRestart(); },
               choice(field::restart, "restart", "Primitive restart",
                      {{"Off"}, {"Index", Gl31}, {"FixedIndex", Gl43}, {"NV", NvRestart}})),
          only([](const Command& draw) { return ArrayDraw(draw).canSplit(); },
               number(field::split, "split", "Vertices in the first run", 0, kRingSize - 1)),
          only([](const Command& draw) { return ArrayDraw(draw).is(kInstanced); },
               flag(field::twoInstances, "twice", "Two instances"))};
}

bool drawIsCoherent(const Command& draw) {
  // NV_primitive_restart speaks of no newer call.
  return draw[field::first] + draw[field::vertices] <= kRingSize &&
         (ArrayDraw(draw).restart() != Restart::Nv || draw[field::drawCall] <= DrawCall::RangeElements);
}

bool matrixIsCoherent(const Command& command) {
  const Matrix matrix = command[field::matrix];
  return command[field::matrixCall] != MatrixCall::Named || matrix == Matrix::TranslateS ||
         matrix >= Matrix::Translate;
}

bool texGenIsCoherent(const Command& command) {
  const TexGenMode mode = command[field::texGenMode];
  const int components = mode == TexGenMode::SphereMap                                        ? 2
                         : mode == TexGenMode::NormalMap || mode == TexGenMode::ReflectionMap ? 3
                                                                                              : 4;
  return command[field::components] >> components == 0;
}

std::string_view lackOfTexGen(const Command& command, const Capabilities& capabilities) {
  const TexGenMode mode = command[field::texGenMode];
  const bool forCubes = mode == TexGenMode::NormalMap || mode == TexGenMode::ReflectionMap;
  // ES generates s, t and r together, for cube maps.
  const int components = command[field::components];
  if (capabilities.has(Es) && (components == 0 || (components == 0b111 && forCubes)))
    return lackOf(EsCubeMap, capabilities);
  return lackOf(forCubes || mode == TexGenMode::Mixed ? Gl13 : Desktop, capabilities);
}

bool hasForms(const Command& command) {
  return command[field::state] == State::Colour || command[field::state] == State::Generic;
}

std::string_view lackOfAttribute(const Command& command, const Capabilities& capabilities) {
  if (!hasForms(command)) return {};
  constexpr Feature kOfColour[] = {Family, Desktop, Family, Desktop};
  constexpr Feature kOfGeneric[] = {Gl20, Gl20, Gl30, Gl42};
  return lackOf((isGeneric(command) ? kOfGeneric : kOfColour)[command.get(field::attributeForm)],
                capabilities);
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
        number(field::variant, "variant", "Observer's variant", 0, kAny),
        only([](const Command& c) { return c[field::anyValues]; }, flag(field::anyValues, "any-values", "Any values pass"))}},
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
      {Op::CheckError, "check-error", "GetError", Role::Reads, Family, Values::None, Op::Count,
       {flag(field::drains, "drain", "Further error flags cleared")}},

      // Immediate mode and the raster position.
      {Op::Begin, "begin", "Begin", Role::Draws, Desktop, Values::None, Op::End, {primitive()}},
      {Op::Vertex, "vertex", "Vertex", Role::Draws, Desktop, Values::Position, Op::Count,
       {choice(field::vertexCall, "call", "Vertex call",
               {{"Vertex"}, function("glVertex4dv", Desktop), function("glVertexAttrib4f", Gl20)})}},
      {Op::Restart, "restart", "PrimitiveRestartNV", Role::Draws, NvRestart},
      {Op::End, "end", "End", Role::Draws, Desktop},
      {Op::Rect, "rect", "Rectf", Role::Draws, Desktop, Values::Corners},
      {Op::RasterPos, "raster-pos", "RasterPos", Role::Draws, Desktop, Values::Position},
      {Op::WindowPos, "window-pos", "WindowPos", Role::Draws, Gl14, Values::Position},
      {Op::Image, "image", "Bitmap", Role::Draws, Desktop, Values::None, Op::Count,
       {choice(field::image, "call", "Pixel rectangle", 
               {{"Bitmap"}, function("glDrawPixels", Desktop), function("glCopyPixels", Desktop)})}},

      // Arrays.
      {Op::Positions, "positions", "VertexPointer", Role::SetsUp, Family, Values::None, Op::Count,
       {flag(field::enabled, "enabled", "Vertex array"), only(isEnabled, inBuffer("Positions in a buffer")),
        only(isEnabled, zigzag())}},
      {Op::Array, "array", "TexCoordPointer", Role::SetsUp, Family, Values::Coordinates, Op::Count,
       {choice(field::source, "source", "Array source",
               {{"Pointer"}, {"Strided"}, {"Buffer", Buffers}, {"Interleaved", Desktop, "glInterleavedArrays"},
                {"Direct", DirectStateAccess, "glMultiTexCoordPointerEXT"},
                {"DirectToObject", DirectStateAccess, "glVertexArrayMultiTexCoordOffsetEXT", Gl30},
                {"StridedBuffer", Buffers}}),
        set(),
        choice(field::type, "type", "Array type",
               {{"FLOAT"}, {"DOUBLE", Desktop}, {"INT", Desktop}, {"SHORT"}, {"BYTE", Es}, {"HALF_FLOAT", Gl30},
                {"FIXED", Es}, {"INT_2_10_10_10_REV", Packed}, {"UNSIGNED_INT_2_10_10_10_REV", Packed}}),
        number(field::size, "size", "Array size", 1, 4),
        only(isInterleaved, choice(field::interleaving, "layout", "Interleaved with",
                                   {{"V"}, {"C4UB_V"}, {"C3F_V"}, {"N3F_V"}, {"C4F_N3F_V"}})),
        only(isInterleaved, zigzag()),
        only([](const Command& c) { return c[field::type] <= Type::Double; },
             flag(field::fineSteps, "fine", "Elements close together"))},
       arrayIsCoherent,
       [](const Command& c, const Capabilities& capabilities) {
         return c[field::size] == 1 ? lackOf(Desktop, capabilities) : "";  // ARR-7
       }},
      {Op::AttributeArray, "attribute-array", "ColorPointer", Role::SetsUp, Family, Values::None, Op::Count,
       {choice(field::attribute, "attribute", "Other array",
               {{"Colour"}, {"Normal", Family, "glNormalPointer"}, {"SecondaryColour", Gl14, "glSecondaryColorPointer"},
                {"FogCoord", Gl14, "glFogCoordPointer"}, {"Generic", Gl20, "glVertexAttribPointer"}}),
        only(isGenericArray, set("Set", kMostWatchedSets - 1)), flag(field::enabled, "enabled", "Other array enabled"),
        only(isEnabled, inBuffer("Other array in a buffer"))},
       nullptr,
       [](const Command& c, const Capabilities& capabilities) -> std::string_view {
         // ALI-4.
         return isGenericArray(c) && capabilities.has(NvVertexProgram) ? "generic arrays that alias no set" : "";
       }},
      {Op::LockArrays, "lock", "LockArraysEXT", Role::SetsUp, LockedArrays, Values::None, Op::UnlockArrays},
      {Op::UnlockArrays, "unlock", "UnlockArraysEXT", Role::SetsUp, LockedArrays},
      {Op::DisableArray, "disable-array", "DisableClientState", Role::SetsUp, Family, Values::None, Op::Count,
       {set(), choice(field::disabling, "call", "Disabling call",
                      {{"DisableClientState"}, function("glInterleavedArrays", Desktop),
                       function("glDisableClientStateIndexedEXT", DirectStateAccess)})}},
      {Op::ClientActiveTexture, "client-active-texture", "ClientActiveTexture", Role::SetsUp, Family, Values::None,
       Op::Count, {set("Client unit")}},
      {Op::BindVertexArray, "bind-vertex-array", "BindVertexArray", Role::SetsUp, Gl30, Values::None, Op::Count,
       {number(field::arrayObject, "object", "Vertex array object", 0, 1)}},
      {Op::Draw, "draw", "DrawArrays", Role::Draws, Family, Values::None, Op::Count,
       drawFields(), drawIsCoherent},
      {Op::ArrayElement, "array-element", "ArrayElement", Role::Draws, Desktop, Values::None, Op::Count,
       {number(field::element, "element", "Element", 0, kRingSize - 1)}},

      // Evaluators.
      {Op::Map, "map", "Map", Role::SetsUp, Desktop, Values::None, Op::Count,
       {dimensions(), number(field::size, "size", "Map size", 0, 4)}},
      {Op::DisableMaps, "disable-maps", "Disable", Role::SetsUp, Desktop},
      {Op::EvalCoord, "eval-coord", "EvalCoord", Role::Draws, Desktop, Values::Domain, Op::Count, {dimensions()}},
      {Op::EvalMesh, "eval-mesh", "EvalMesh", Role::Draws, Desktop, Values::None, Op::Count,
       {dimensions(), choice(field::meshMode, "mesh", "Mesh mode", {{"POINT"}, {"LINE"}, {"FILL"}})},
       [](const Command& c) { return c[field::dimensions] == 2 || c[field::meshMode] != MeshMode::Fill; }},
      {Op::EvalPoint, "eval-point", "EvalPoint", Role::Draws, Desktop, Values::None, Op::Count,
       {dimensions(), number(field::gridPoint, "point", "Grid point", 0, 3)}},

      // Lists and stacks.
      {Op::NewList, "new-list", "NewList", Role::Saves, Desktop, Values::None, Op::EndList,
       {list(), flag(field::executes, "execute", "COMPILE_AND_EXECUTE")}},
      {Op::EndList, "end-list", "EndList", Role::Saves, Desktop},
      {Op::CallList, "call-list", "CallList", Role::Saves, Desktop, Values::None, Op::Count,
       {list(), flag(field::throughCallLists, "lists", "Through CallLists", Desktop, "glCallLists")}},
      {Op::PushAttrib, "push", "PushAttrib", Role::Saves, Desktop, Values::None, Op::PopAttrib,
       {choice(field::mask, "mask", "Mask",
               {{"Current"}, {"Nothing"}, {"Fog"}, {"Texture"}, {"AllButCurrent"}, {"All"}, {"Enable"}, {"Transform"}})}},
      {Op::PopAttrib, "pop", "PopAttrib", Role::Saves, Desktop},
      {Op::PushClientAttrib, "push-client", "PushClientAttrib", Role::Saves, Desktop, Values::None,
       Op::PopClientAttrib},
      {Op::PopClientAttrib, "pop-client", "PopClientAttrib", Role::Saves, Desktop},

      // State around the sets.
      {Op::ActiveTexture, "active-texture", "ActiveTexture", Role::SetsUp, Family, Values::None, Op::Count,
       {set("Active unit")}},
      {Op::TextureMatrix, "matrix", "LoadMatrixf", Role::SetsUp, Family, Values::None, Op::Count,
       {set(),
        choice(field::matrixCall, "call", "Matrix call",
               {{"LoadMatrixf"}, function("glMultMatrixf", Family), {"Named"}, function("glLoadMatrixd", Desktop),
                function("glLoadTransposeMatrixf", Gl13), function("glMultTransposeMatrixf", Gl13),
                function("glLoadMatrixx", Es), function("glMatrixLoadfEXT", DirectStateAccess),
                function("glMatrixMultfEXT", DirectStateAccess)}),
        choice(field::matrix, "matrix", "Texture matrix",
               {{"Identity", Family, "glLoadIdentity"}, {"TranslateS"}, {"Dense"}, {"RForT"}, {"Magnify"}, {"MagnifyR"},
                {"Translate"}, {"Scale"}, {"RotateAboutR"}, {"RotateAboutDiagonal"}, {"Frustum"}})},
       matrixIsCoherent},
      {Op::MatrixMode, "matrix-mode", "MatrixMode", Role::SetsUp, Family, Values::None, Op::Count,
       {flag(field::enabled, "texture", "Matrix mode TEXTURE")}},
      {Op::PushMatrix, "push-matrix", "PushMatrix", Role::Saves, Family, Values::None, Op::PopMatrix,
       {set(), direct("glMatrixPushEXT")}},
      {Op::PopMatrix, "pop-matrix", "PopMatrix", Role::Saves, Family, Values::None, Op::Count,
       {set(), direct("glMatrixPopEXT")}},
      {Op::Modelview, "modelview", "LoadMatrixf", Role::SetsUp, Family, Values::None, Op::Count,
       {flag(field::enabled, "tilted", "Modelview other than the identity")}},
      {Op::TexGen, "texgen", "TexGeni", Role::SetsUp, Family, Values::None, Op::Count,
       {set(), number(field::components, "components", "Generated components", 0, 15),
        choice(field::texGenMode, "generate", "Texgen mode",
               {{"OBJECT_LINEAR"}, {"EYE_LINEAR"}, {"SPHERE_MAP"}, {"NORMAL_MAP"}, {"REFLECTION_MAP"}, {"Mixed"}}),
        choice(field::texGenCall, "call", "Texgen call",
               {{"TexGeni"}, function("glTexGend", Desktop), function("glMultiTexGeniEXT", DirectStateAccess)})},
       texGenIsCoherent, lackOfTexGen},
      {Op::Sprite, "sprite", "TexEnvi", Role::SetsUp, Sprites, Values::None, Op::Count,
       {set("Set", kMostWatchedSets - 1),
        choice(field::sprite, "sprite", "Point sprites", {{"Off"}, {"Replace"}, {"ReplaceWithoutSprites"}})}},
      {Op::SetState, "set-state", "Color4f", Role::SetsUp, Family, Values::Attribute, Op::Count,
       {state(true), only(isGeneric, set("Set", kMostWatchedSets - 1)),
        only(hasForms, choice(field::attributeForm, "form", "Attribute's form",
                              {{"Floats"}, {"FewerFloats"}, {"Integers"}, {"Doubles"}}))},
       nullptr, lackOfAttribute},
      {Op::Material, "material", "Materialfv", Role::SetsUp, Family, Values::None, Op::Count,
       {flag(field::shininess, "shininess", "Shininess", Family, "glMaterialf")}},
      {Op::Switch, "switch", "Enable", Role::SetsUp, Family, Values::None, Op::Count,
       {choice(field::switched, "state", "Other state",
               {{"Lighting"}, {"TwoSidedLighting", Family, "glLightModelf"}, {"ColourMaterial"}, {"Fog"},
                {"FogCoordinates", Gl14, "glFogi"}, {"Normalize"}, {"PolygonOffset"}, {"LineStipple", Desktop},
                {"PolygonStipple", Desktop}, {"RescaleNormal", Setter4f}, {"AutoNormal", Desktop}}),
        flag(field::enabled, "enabled", "Other state enabled")}},
      {Op::ClipPlane, "clip-plane", "ClipPlane", Role::SetsUp, Family, Values::None, Op::Count,
       {choice(field::clipPlane, "plane", "Clip plane", {{"Off", Family, "glDisable"}, {"Around"}, {"Cutting"}})}},
      {Op::PolygonMode, "polygon-mode", "PolygonMode", Role::SetsUp, Desktop, Values::None, Op::Count,
       {choice(field::polygonMode, "as", "Polygon mode", {{"FILL"}, {"LINE"}, {"POINT"}})}},
      {Op::Select, "select", "RenderMode", Role::SetsUp, Desktop, Values::None, Op::EndSelect},
      {Op::EndSelect, "end-select", "RenderMode", Role::SetsUp, Desktop},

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
