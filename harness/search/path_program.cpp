// The commands that each value of the axes stands for.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "harness/compile/compiler.h"
#include "harness/program/command_table.h"
#include "harness/program/phrase.h"
#include "harness/search/path.h"

namespace texcoord {
namespace {

using namespace commands;
using axis::Neighbour;
using axis::Order;
using axis::Primitive;
using axis::Size;
using axis::Submission;
using axis::Supply;

constexpr int kSetUpList = 3;  // each pass has the list before it
constexpr int kHalfRing = kRingSize / 2;

// A path draws in two passes, one on each half of the ring, so that pixels show both.
class PathWriter {
 public:
  PathWriter(const Row& row, const Capabilities& capabilities)
      : path_(row),
        capabilities_(capabilities),
        mode_(path_.primitive()),
        set_(path_.set(capabilities)),
        other_(set_ == 0   ? std::min(capabilities.units, kMostWatchedSets) - 1
               : set_ == 1 ? 0
                           : 1),
        size_(std::array{4, 2, 3, 1}[static_cast<int>(path_.get<Size>())]),
        turn_(std::accumulate(row.begin(), row.end(), 0)) {
    const bool both =
        path_.is(Neighbour::OtherSet, Neighbour::OtherSetFromArray, Neighbour::OtherSetTransformed);
    watch_ = allWatches(set_, both ? 1 << other_ : 0)[path_.watch()].command;
  }

  Program program() const { return Phrase{prelude(), ordered(), query(set_)}; }

 private:
  // Where a value stands for several calls, the paths take turns among those that the context has.
  Command oneOf(std::vector<Command> commands) const {
    const Command plainest = commands.front();
    std::erase_if(commands, [&](const Command& each) {
      return !wellFormed(each) || !lackOf(each, capabilities_).empty();
    });
    return commands.empty() ? plainest : commands[turn_ % commands.size()];
  }
  bool has(Feature feature) const { return capabilities_.has(feature); }

  // Order.

  Phrase ordered() const {
    const Phrase first = pass(0);
    const Phrase second = pass(1);
    switch (path_.get<Order>()) {
      case Order::AfterCoordinates: return {write(0), setUp(), watched({send(0), second})};
      case Order::BetweenDraws: return watched({first, setUp(), second});
      case Order::UndoneBetweenDraws: return {setUp(), watched({first, undo(), second})};
      case Order::AfterUnwatchedDraw: return {setUp(), write(0), unwatchedDraw(), watched({send(0), second})};
      case Order::AfterSelection:
        return {setUp(), selecting({write(0), unwatchedDraw()}), watched({send(0), second})};
      case Order::ByList: return {list(kSetUpList, setUp()), watched({first, callList(kSetUpList), second})};
      case Order::ByPop:
        return {setUp(), watched({matrixPushed(set_, pushed(Mask::AllButCurrent, {undo(), first})), second})};
      default: return {setUp(), watched({first, second})};
    }
  }

  Phrase watched(const Phrase& body) const {
    return seenBy(watch_, path_.is(Submission::Locked) ? locked(body) : body);
  }

  Phrase unwatchedDraw() const {
    if (mode_ != kPatches) return send(0);
    return primitive(GL_TRIANGLES, {vertex(0), vertex(5), vertex(11)});
  }

  // Transform and State.

  Phrase setUp() const {
    const bool tilts = path_.is(axis::State::Modelview) || path_.isFrom(axis::Transform::EyeLinear);
    const Phrase otherTransform = {matrix(other_, Matrix::Dense),
                                   onlyIf(has(Feature::Desktop), generate(other_, 0b0011))};
    return {onlyIf(tilts, modelview()),
            onlyIf(path_.is(Order::MatrixModeFirst), {activeTexture(other_), matrixMode(true)}), transform(),
            onlyIf(path_.is(Neighbour::OtherSetTransformed), otherTransform), state(true)};
  }

  Phrase undo() const {
    return {matrix(set_, Matrix::Identity),
            onlyIf(path_.isFrom(axis::Transform::ObjectLinear), generate(set_, 0)), state(false)};
  }

  Command matrix(int set, Matrix matrix, MatrixCall call = MatrixCall::Load) const {
    if (path_.is(Order::DirectStateAccess))
      call = multiplies(call) ? MatrixCall::DirectMultiply : MatrixCall::DirectLoad;
    return textureMatrix(set, matrix, call);
  }

  Command generate(int set, int components, TexGenMode mode = TexGenMode::ObjectLinear) const {
    return texGen(set, components, mode)
        .with(field::texGenCall,
              path_.is(Order::DirectStateAccess) ? TexGenCall::Direct : TexGenCall::Floats);
  }

  Phrase transform() const {
    using enum axis::Transform;
    switch (path_.get<axis::Transform>()) {
      case None: return {};
      case Translate: return matrix(set_, Matrix::Translate, MatrixCall::Named);
      case ScaleAndRotate:
        return {matrix(set_, Matrix::Scale, MatrixCall::Named),
                matrix(set_, Matrix::RotateAboutDiagonal, MatrixCall::Named)};
      case Projective: return matrix(set_, Matrix::Dense);
      case ObjectLinear: return generate(set_, turn_ % 2 == 0 ? 0b0001 : 0b0110);
      case EyeLinear: return generate(set_, turn_ % 2 == 0 ? 0b0010 : 0b1101, TexGenMode::EyeLinear);
      case SphereMap: return generate(set_, 0b0011, TexGenMode::SphereMap);
      case NormalMap: return generate(set_, 0b0111, TexGenMode::NormalMap);
      case ReflectionMap: return generate(set_, 0b0111, TexGenMode::ReflectionMap);
      case MixedTexGen: return {generate(set_, 0b0111, TexGenMode::Mixed), matrix(set_, Matrix::Dense)};
    }
    return {};
  }

  // Only pixels show what is left of any primitive after a cut.
  ClipPlane plane() const {
    const Observer observer = watch_[field::observer];
    return observer == Observer::Texels || observer == Observer::Colours ? ClipPlane::Cutting
                                                                         : ClipPlane::Around;
  }

  Phrase state(bool on) const {
    using enum axis::State;
    const auto turn = [&](Switch which) { return on ? enable(which) : disable(which); };
    switch (path_.get<axis::State>()) {
      case None:
      case Modelview: return {};
      case Lighting:
        return {turn(Switch::Lighting),
                onlyIf(turn_ % 2 == 0, {turn(Switch::TwoSidedLighting), turn(Switch::ColourMaterial)})};
      case Fog:
        return {turn(Switch::Fog),
                onlyIf(turn_ % 2 == 0 && has(Feature::Gl14), turn(Switch::FogCoordinates))};
      case Normalize: return turn(Switch::Normalize);
      case FlatShading: return pause(on ? Pause::FlatShading : Pause::SmoothShading);
      case OtherUnitActive: return activeTexture(on ? other_ : set_);
      // A sprite would replace a point's own coordinates.
      case Sprites: return sprite(mode_ == GL_POINTS ? other_ : set_, on ? Sprite::Replace : Sprite::Off);
      case StipplesAndOffset:
        return {turn(Switch::LineStipple), turn(Switch::PolygonStipple), turn(Switch::PolygonOffset)};
      case ClipPlane: return clipPlane(on ? plane() : texcoord::ClipPlane::Off);
      case PolygonLines: return polygonMode(on ? PolygonMode::Line : PolygonMode::Fill);
      case PolygonPoints: return polygonMode(on ? PolygonMode::Point : PolygonMode::Fill);
    }
    return {};
  }

  // Supply, Size and Neighbour.

  // All that comes before any order: earlier values, arrays, maps and lists.
  Phrase prelude() const {
    const bool compiles = path_.is(Submission::List, Submission::ListInPrimitive, Submission::ListOfArrays);
    return {set4(set_, {21, 22, 23, 24}),
            onlyIf(path_.isFrom(axis::Transform::SphereMap), setState(State::Normal, {0.25, 0.5, 0.75})),
            arrays(), maps(), compiles ? Phrase{list(1, listBody(0)), list(2, listBody(1))} : Phrase()};
  }

  Vec4 values(int pass, int vertex = 0) const {
    return coordinatesFor(watch_, 1 + 5 * pass + vertex, size_ < 4 ? 1 : pass == 0 ? 2 : 0.5);
  }

  Command setter(const Vec4& values) const {
    std::vector<Command> calls = {call(plainSetter(size_), set_, values)};
    for (const Setter& each : allSetters()) {
      if (each.size == size_ && takesFractions(each.type) && (each.hasTarget || set_ == 0))
        calls.push_back(call(each, set_, values));
    }
    return oneOf(calls);
  }

  Phrase neighbours(int salt) const {
    const double share = (1 + salt % 4) / 4.0;
    const Vec4 values = {1.0 + salt, 2.0 + salt, 3.0 + salt, 4.0 + salt};
    switch (path_.get<Neighbour>()) {
      case Neighbour::OtherSet:
      case Neighbour::OtherSetTransformed:
        return has(Feature::Es) ? set4(other_, values) : set2(other_, values);
      case Neighbour::AllSets: {
        Phrase writes;
        for (int set = 0; set < std::min(capabilities_.sets, kMostWatchedSets); ++set)
          writes += onlyIf(set != set_, set4(set, values));
        return writes;
      }
      case Neighbour::Colours: return setState(State::Colour, {share, 1, 0.5, 1});
      case Neighbour::Normals: return setState(State::Normal, {share / 2, 0.25, 0.75});
      case Neighbour::GenericAttribute: return setState(State::Generic, values, set_);
      case Neighbour::Materials: return material();
      default: return {};
    }
  }

  // What a pass writes ahead of its primitive.
  Phrase write(int pass) const {
    const bool ends = path_.is(Supply::CurrentAfterArray) && pass == 1;
    return {
        onlyIf(ends, disableArray(set_)),
        onlyIf(path_.isBefore(Supply::ClientArray) && path_.isNot(Supply::EachVertex), setter(values(pass))),
        neighbours(pass)};
  }

  bool allInBuffers() const {
    return path_.is(Supply::CurrentBesideBuffers, Supply::CurrentInObject, Supply::BufferArray,
                    Supply::ArrayInObject);
  }
  bool zigzags() const {
    return path_.is(Primitive::Triangles, Primitive::TriangleStrip, Primitive::QuadStrip, Primitive::Patches);
  }

  Command ownArray() const {
    const Command plain = array(set_, Type::Float, size_, values(0, 2)).with(field::fineSteps, true);
    const auto from = [&](Source source) { return plain.with(field::source, source); };
    if (path_.is(Supply::Interleaved)) {
      const auto with = [&](Interleaving layout) {
        return from(Source::Interleaved).with(field::zigzag, zigzags()).with(field::interleaving, layout);
      };
      return oneOf({with(Interleaving::Positions), with(Interleaving::ByteColours),
                    with(Interleaving::FloatColours), with(Interleaving::ColoursAndNormals)});
    }
    if (path_.isFrom(Supply::BufferArray)) return oneOf({from(Source::Buffer), from(Source::StridedBuffer)});
    if (path_.is(Order::DirectStateAccess)) return from(Source::Direct);
    return oneOf({plain, from(Source::Strided), plain.with(field::type, Type::Double)});
  }

  Phrase arrays() const {
    const bool buffers = allInBuffers();
    const Command otherArray =
        array(other_, Type::Float, 3, {5, 6, 7}, buffers ? Source::Buffer : Source::Pointer);
    // Other submissions must ignore an enabled array.
    if (path_.isBefore(Submission::DrawArrays))
      return onlyIf(path_.is(Neighbour::OtherSetFromArray), otherArray);
    const auto attribute = [&](Neighbour neighbour, ArrayAttribute which) {
      return onlyIf(
          path_.is(neighbour),
          attributeArray(which, which == ArrayAttribute::Generic ? set_ : 0).with(field::inBuffer, buffers));
    };
    return {onlyIf(path_.is(Supply::CurrentInObject, Supply::ArrayInObject), bindVertexArray(1)),
            positions().with(field::inBuffer, buffers).with(field::zigzag, zigzags()),
            onlyIf(path_.isFrom(Supply::CurrentAfterArray), ownArray()),
            onlyIf(path_.is(Neighbour::OtherSetFromArray), otherArray),
            attribute(Neighbour::Colours, ArrayAttribute::Colour),
            attribute(Neighbour::Normals, ArrayAttribute::Normal),
            attribute(Neighbour::GenericAttribute, ArrayAttribute::Generic)};
  }

  Phrase maps() const {
    return onlyIf(path_.is(Submission::EvalCoord, Submission::EvalMesh),
                  {vertexMap(2), onlyIf(path_.is(Supply::Map), textureMap(2, size_))});
  }

  // Submission and Primitive.

  Phrase pass(int pass) const { return {write(pass), send(pass)}; }

  // Either half of them still makes a whole primitive.
  int vertexCount() const {
    return path_.is(Primitive::Points) ? 4
           : path_.is(Primitive::Triangles, Primitive::Patches)
               ? 6
               : std::max(kHalfRing, 2 * leastVertices(mode_));
  }

  // The passes overlap where each takes more than half of the ring.
  int firstElement(int pass) const { return pass * std::min(kHalfRing, kRingSize - vertexCount()); }

  Command vertexCall(int pass, int index) const {
    const int element = firstElement(pass) + index;
    if (path_.is(Submission::ArrayElement)) return arrayElement(element);
    if (!path_.is(Submission::EvalCoord)) {
      return vertexAt(arrayPosition(element, zigzags()))
          .with(field::vertexCall,
                path_.is(Submission::AttributeZero) ? VertexCall::AttributeZero : VertexCall::Shortest);
    }
    // The map halves the ring, so points take every other place; all land on the centres of pixels.
    const Vec4& position = arrayPosition(element + (mode_ == GL_POINTS ? index : 0), zigzags());
    const auto domain = [](double clip) { return std::round((clip + 1) * 32) / 64; };
    return evalCoord(2, domain(position[0]), domain(position[1]));
  }

  Phrase vertices(int pass, int from, int to) const {
    Phrase calls;
    for (int index = from; index < to; ++index) {
      const bool writes =
          path_.is(Supply::EachVertex) || (path_.is(Supply::Midway) && index == 1 + turn_ % 3);
      calls += Phrase{onlyIf(path_.is(Submission::RestartNv) && index == vertexCount() / 2, restart()),
                      writes ? setter(values(pass, 1 + index)) : Phrase(),
                      onlyIf(index % 2 == 1, neighbours(index)), vertexCall(pass, index)};
    }
    return calls;
  }

  Phrase listBody(int pass) const {
    if (path_.is(Submission::ListOfArrays)) return arrayDraw(pass);
    if (path_.is(Submission::ListInPrimitive)) return vertices(pass, 1, vertexCount());
    return primitive(mode_, vertices(pass, 0, vertexCount()));
  }

  Phrase send(int pass) const {
    switch (path_.get<Submission>()) {
      case Submission::List:
      case Submission::ListOfArrays: return callList(1 + pass);
      case Submission::ExecutedList: return executedList(1 + pass, listBody(pass));
      case Submission::ListInPrimitive: return primitive(mode_, {vertices(pass, 0, 1), callList(1 + pass)});
      case Submission::EvalMesh:
        return evalMesh(2, mode_ == GL_POINTS       ? MeshMode::Point
                           : mode_ == GL_LINE_STRIP ? MeshMode::Line
                                                    : MeshMode::Fill);
      case Submission::Rect: return rect({-0.5, pass - 0.75, 0.75, pass - 0.25});
      case Submission::PixelRectangle:
        return {rasterPos(6 + 4 * pass), oneOf({bitmap(), drawPixels(), copyPixels()})};
      case Submission::BeginEnd:
      case Submission::AttributeZero:
      case Submission::RestartNv:
      case Submission::EvalCoord:
      case Submission::ArrayElement: return primitive(mode_, vertices(pass, 0, vertexCount()));
      default: return arrayDraw(pass);
    }
  }

  bool belongs(const ArrayDraw& draw) const {
    switch (path_.get<Submission>()) {
      case Submission::DrawArrays: return !draw.is(~0U);
      case Submission::DrawElements:
      case Submission::Restart: return draw.is(kIndexed) && !draw.is(~(kIndexed | kRanged));
      case Submission::MultiDraw: return draw.is(kMulti) && !draw.is(kIndirect);
      case Submission::Instanced: return draw.is(kInstanced) && !draw.is(kIndirect | kCapturedCount);
      case Submission::BaseVertex: return draw.is(kBaseVertex) && !draw.is(kIndirect);
      case Submission::Indirect: return draw.is(kIndirect);
      case Submission::CapturedCount: return draw.is(kCapturedCount);
      default: return !draw.is(~(kIndexed | kRanged));
    }
  }

  Command arrayDraw(int pass) const {
    const Command plain = draw(mode_, vertexCount())
                              .with(field::first, firstElement(pass))
                              .with(field::split, vertexCount() / 2)
                              .with(field::inBuffer, allInBuffers())
                              .with(field::reversed, pass == 1)
                              .with(field::twoInstances, true);
    std::vector<Command> draws;
    for (int call = 0; call < std::ssize(choicesOf(Op::Draw)); ++call) {
      const Command draw = plain.with(field::drawCall, static_cast<DrawCall>(call));
      if (!belongs(ArrayDraw(draw))) continue;
      if (!path_.is(Submission::Restart)) draws.push_back(draw);
      for (const Restart kind : {Restart::Index, Restart::FixedIndex, Restart::Nv}) {
        if (path_.is(Submission::Restart)) draws.push_back(draw.with(field::restart, kind));
      }
    }
    return oneOf(draws);
  }

  Path path_;
  const Capabilities& capabilities_;
  GLenum mode_;
  int set_;
  int other_;
  int size_;
  int turn_;
  Command watch_;
};

}  // namespace

Program programOf(const Row& row, const Capabilities& capabilities) {
  return PathWriter(row, capabilities).program();
}

}  // namespace texcoord
