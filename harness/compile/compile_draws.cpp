// The array draw commands. Each one's arguments follow from its traits.
#include <functional>

#include "harness/compile/compiler.h"
#include "harness/observe/pipeline.h"
#include "harness/program/arrays.h"

namespace texcoord {
namespace {

constexpr int kRestartIndex = 200;
constexpr int kFirstInstance = 3;

Function& functionOf(DrawCall call) {
  static constinit Function functions[] = {
#define DRAW_CALL(name, function, ...) {#function, Invoker<decltype(function)>::invoke},
#include "harness/program/draw_calls.inc"
#undef DRAW_CALL
  };
  return functions[static_cast<int>(call)];
}

// What one draw reads: vertices from `first` on, or indices from `first` on.
struct Span {
  int first;
  int count;
};

class DrawArguments {
 public:
  DrawArguments(Script& gl, const Command& command, bool indicesInBuffer)
      : gl_(gl),
        command_(command),
        draw_(command),
        indicesInBuffer_(indicesInBuffer),
        baseVertex_(draw_.is(kBaseVertex) ? command[field::first] : 0) {
    for (int run = 0; run < draw_.runs(); ++run) {
      const auto [start, count] = draw_.run(run);
      if (run > 0 && !draw_.is(kMulti)) indices_.push_back(restartIndex());
      for (int i = start; draw_.is(kIndexed) && i < start + count; ++i)
        indices_.push_back(draw_.element(i) - baseVertex_);
      spans_.push_back({draw_.is(kIndexed) ? start : draw_.element(start), count});
    }
    if (draw_.canRestart()) spans_ = {{0, static_cast<int>(indices_.size())}};
  }

  Argument allIndices() const { return gl_.data(indexElement(), indices_); }

  Argument indirectCommands() const {
    std::vector<int> words;
    for (const auto [first, count] : spans_) {
      words.insert(words.end(), {count, draw_.instances(), first});
      if (draw_.is(kIndexed)) words.push_back(baseVertex_);
      words.push_back(0);
    }
    return gl_.data(Element::Int, words);
  }
  int draws() const { return static_cast<int>(spans_.size()); }

  std::vector<Argument> all() const {
    return draw_.is(kIndirect) ? indirect() : draw_.is(kMulti) ? multiple() : single();
  }

 private:
  Argument primitive() const { return primitiveName(command_.get(field::primitive)); }
  Element indexElement() const {
    constexpr Element kElements[] = {Element::Ushort, Element::Ubyte, Element::Uint};
    return kElements[command_.get(field::indexType)];
  }
  Argument indexType() const {
    const Argument types[] = {ENUM(GL_UNSIGNED_SHORT), ENUM(GL_UNSIGNED_BYTE), ENUM(GL_UNSIGNED_INT)};
    return types[command_.get(field::indexType)];
  }
  double restartIndex() const {
    if (draw_.restart() != Restart::FixedIndex) return kRestartIndex;
    return std::ldexp(1, 8 * static_cast<int>(sizeOf(indexElement()))) - 1;
  }
  Argument indicesOf(Span span) const {
    if (indicesInBuffer_) return bufferOffset(span.first * static_cast<int>(sizeOf(indexElement())));
    return gl_.data(indexElement(), std::span(indices_).subspan(span.first, span.count));
  }
  template <typename Of>
  Argument forEachSpan(Element element, Of of) const {
    std::vector<int> numbers;
    numbers.reserve(spans_.size());
    for (const Span& span : spans_) numbers.push_back(std::invoke(of, span));
    return gl_.data(element, numbers);
  }

  std::vector<Argument> single() const {
    const Span span = spans_.front();
    std::vector<Argument> arguments = {primitive()};
    const int lowest = command_[field::first] - baseVertex_;
    if (draw_.is(kRanged)) arguments.insert(arguments.end(), {lowest, lowest + draw_.vertices() - 1});
    if (draw_.is(kIndexed)) {
      arguments.insert(arguments.end(), {span.count, indexType(), indicesOf(span)});
    } else {
      arguments.insert(arguments.end(), {span.first, span.count});
    }
    if (draw_.is(kInstanced)) arguments.emplace_back(draw_.instances());
    if (draw_.is(kBaseVertex)) arguments.emplace_back(baseVertex_);
    if (draw_.is(kBaseInstance)) arguments.emplace_back(kFirstInstance);
    return arguments;
  }

  std::vector<Argument> multiple() const {
    const auto mode = [&](Span) { return static_cast<int>(primitive().number); };
    std::vector<Argument> arguments = {draw_.is(kMultiMode) ? forEachSpan(Element::Uint, mode) : primitive()};
    if (!draw_.is(kIndexed)) arguments.push_back(forEachSpan(Element::Int, &Span::first));
    arguments.push_back(forEachSpan(Element::Int, &Span::count));
    if (draw_.is(kIndexed)) {
      std::vector<Argument> pointers;
      pointers.reserve(spans_.size());
      for (const Span& span : spans_) pointers.push_back(indicesOf(span));
      arguments.insert(arguments.end(), {indexType(), gl_.pointers(pointers)});
    }
    arguments.emplace_back(draws());
    if (draw_.is(kBaseVertex))
      arguments.push_back(forEachSpan(Element::Int, [&](Span) { return baseVertex_; }));
    if (draw_.is(kMultiMode)) arguments.emplace_back(static_cast<int>(sizeof(GLenum)));
    return arguments;
  }

  std::vector<Argument> indirect() const {
    std::vector<Argument> arguments = {primitive()};
    if (draw_.is(kIndexed)) arguments.push_back(indexType());
    arguments.push_back(bufferOffset(0));
    if (draw_.is(kCountInBuffer)) arguments.emplace_back(0);
    if (draw_.is(kMulti)) arguments.insert(arguments.end(), {draws(), 0});
    return arguments;
  }

  Script& gl_;
  const Command& command_;
  ArrayDraw draw_;
  bool indicesInBuffer_;
  int baseVertex_;
  std::vector<double> indices_;
  std::vector<Span> spans_;
};

}  // namespace

void Compiler::emitRestartState(const Command& draw, bool enable) {
  switch (ArrayDraw(draw).restart()) {
    case Restart::None: return;
    case Restart::Index:
      if (enable) gl_(GL(glPrimitiveRestartIndex), kRestartIndex);
      return emitEnable(ENUM(GL_PRIMITIVE_RESTART), enable);
    case Restart::FixedIndex: return emitEnable(ENUM(GL_PRIMITIVE_RESTART_FIXED_INDEX), enable);
    case Restart::Nv:
      if (enable) gl_(GL(glPrimitiveRestartIndexNV), kRestartIndex);
      return gl_(enable ? GL(glEnableClientState) : GL(glDisableClientState), ENUM(GL_PRIMITIVE_RESTART_NV));
  }
}

// The slot of a transform feedback object that has captured so many vertices.
int Compiler::capturedCount(int vertices) {
  const std::array key = {-5, vertices, 0, 0};
  return bench_.object("captured count", key, [&](int object) {
    const Argument program = objectName(bench_.object("capturing program", {}, [&](int slot) {
      linkProgram(bench_, slot, {-5},
                  {.shaders = {{ENUM(GL_VERTEX_SHADER), "void main() { gl_Position = gl_Vertex; }\n"}},
                   .captured = "gl_Position"});
    }));
    const Argument target = ENUM(GL_TRANSFORM_FEEDBACK_BUFFER);
    const Argument buffer = objectName(bench_.generated(GL(glGenBuffers), key));
    gl_(GL(glGenTransformFeedbacks), 1, place(Storage::Names, object));
    gl_(GL(glBindTransformFeedback), ENUM(GL_TRANSFORM_FEEDBACK), objectName(object));
    gl_(GL(glBindBuffer), target, buffer);
    gl_(GL(glBufferData), target, vertices * static_cast<int>(sizeof(Position)), nullPointer(),
        ENUM(GL_STATIC_COPY));
    gl_(GL(glBindBufferBase), target, 0, buffer);
    gl_(GL(glUseProgram), program);
    gl_(GL(glEnable), ENUM(GL_RASTERIZER_DISCARD));
    gl_(GL(glBeginTransformFeedback), ENUM(GL_POINTS));
    gl_(GL(glBegin), ENUM(GL_POINTS));
    for (int i = 0; i < vertices; ++i) gl_(GL(glVertex2f), 0, 0);
    gl_(GL(glEnd));
    gl_(GL(glEndTransformFeedback));
    gl_(GL(glDisable), ENUM(GL_RASTERIZER_DISCARD));
    gl_(GL(glUseProgram), 0);
    gl_(GL(glBindTransformFeedback), ENUM(GL_TRANSFORM_FEEDBACK), 0);
  });
}

// Ahead of the program, where no observer is at work.
void Compiler::captureCountsFor(const Program& program) {
  gl_.command = 0;
  gl_.setUp = true;
  for (const Command& command : program) {
    if (command.op == Op::Draw && ArrayDraw(command).is(kCapturedCount))
      capturedCount(command[field::vertices]);
  }
  gl_.setUp = false;
}

void Compiler::emitDraw(const Command& command) {
  const ArrayDraw draw(command);
  // Searches make millions of these, so they are spared the lists below.
  if (command[field::drawCall] == DrawCall::Arrays)
    return gl_(GL(glDrawArrays), primitiveName(command.get(field::primitive)), draw.element(0),
               draw.vertices());

  if (draw.is(kCapturedCount)) {
    std::vector<Argument> arguments = {primitiveName(command.get(field::primitive)),
                                       objectName(capturedCount(draw.vertices()))};
    if (draw.is(kStream)) arguments.emplace_back(0);
    if (draw.is(kInstanced)) arguments.emplace_back(draw.instances());
    return gl_.call(functionOf(command[field::drawCall]), arguments);
  }

  const bool indicesInBuffer = draw.is(kIndexed) && (command[field::inBuffer] || draw.is(kIndirect) ||
                                                     model_.context().boundArrayObject != 0);
  const DrawArguments arguments(gl_, command, indicesInBuffer);
  std::vector<Argument> bound;
  const auto bind = [&](const Argument& target, const Argument& data) {
    fillBuffer(target, bench_.generated(GL(glGenBuffers), {-4, static_cast<int>(target.number)}), data);
    bound.push_back(target);
  };
  if (indicesInBuffer) bind(ENUM(GL_ELEMENT_ARRAY_BUFFER), arguments.allIndices());
  if (draw.is(kIndirect)) bind(ENUM(GL_DRAW_INDIRECT_BUFFER), arguments.indirectCommands());
  if (draw.is(kCountInBuffer))
    bind(ENUM(GL_PARAMETER_BUFFER), gl_.data(Element::Int, std::array{arguments.draws()}));
  emitRestartState(command, true);
  gl_.call(functionOf(command[field::drawCall]), arguments.all());
  emitRestartState(command, false);
  for (const Argument& target : bound) gl_(GL(glBindBuffer), target, 0);
}

}  // namespace texcoord
