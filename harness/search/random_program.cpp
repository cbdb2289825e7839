#include "harness/search/random_program.h"

#include <algorithm>

#include "harness/compile/compiler.h"
#include "harness/program/command_table.h"
#include "harness/program/commands.h"
#include "harness/search/swarm.h"

namespace texcoord {
namespace {

using namespace commands;

constexpr int kSpareList = 3;

// A primitive, a list or a loop that is being written, and how much more is to go into it.
struct Block {
  bool open = false;
  int left = 0;

  bool due() const { return open && left <= 0; }
};

// Writes programs a command at a time. The model decides what may come next.
class Writer {
 public:
  Writer(std::uint64_t seed, const Recipe& recipe, const Capabilities& capabilities)
      : dice_(seed), recipe_(recipe), vocabulary_(recipe, capabilities, dice_), fresh_(capabilities) {}

  Program write() {
    const int length = recipe_.length;
    swarm_.emplace(vocabulary_, recipe_.focus, dice_);
    model_ = fresh_;
    program_.clear();
    written_.clear();
    uncalled_.clear();
    corners_ = firstCorner_ = 0;
    closers_.clear();
    prepare();
    const int start = size();
    // What was set or compiled before the watch must reach it too.
    const int watchAt = start + (dice_.percent(70) ? 0 : dice_.below(length / 2));
    for (int tries = 0; size() < start + length && tries < 4 * length; ++tries) {
      if (size() >= watchAt) ensureWatching();
      const bool inList = swarm_->has(Op::NewList) && dice_.percent(size() <= watchAt + 1 ? 50 : 10);
      const Command first =
          filled(inList ? dice_.among(vocabulary_.formsOf(Op::NewList)) : swarm_->draw(dice_));
      keepIfJudgeable([&] { return add(first) && finishBlocks(); });
    }
    conclude();
    return program_;
  }

 private:
  int size() const { return static_cast<int>(program_.size()); }
  bool watching() const { return std::ranges::count(closers_, Op::Collect) > 0; }
  bool nested() const { return primitive_.open || list_.open || loop_.open; }

  void prepare() {
    if (swarm_->has(Op::Draw) || swarm_->has(Op::ArrayElement)) {
      const Command inRing = positions().with(field::inBuffer, dice_.percent(30));
      if (!add(inRing.with(field::zigzag, dice_.percent(15)))) add(positions());
    }
    const auto setUp = [&](Op op) {
      const std::vector<Command>& forms = vocabulary_.formsOf(op);
      if (!forms.empty()) keepIfJudgeable([&] { return add(filled(dice_.among(forms))); });
    };
    if (swarm_->has(Op::EvalCoord)) {
      for (const int dimensions : {1, 2}) add(vertexMap(dimensions));
    }
    // State that only counts for later draws would else come too late in most programs.
    for (const OpInfo& info : allOps()) {
      if (info.role == Role::SetsUp && swarm_->has(info.op) && info.closer == Op::Count && dice_.percent(50))
        setUp(info.op);
    }
    // A list that may be called anywhere, even within a primitive.
    if (swarm_->has(Op::CallList) && dice_.percent(40)) {
      add(newList(kSpareList));
      add(filled(dice_.among(vocabulary_.formsOf(Op::Set))));
      add(endList());
      uncalled_.clear();
    }
  }

  void ensureWatching() {
    if (recipe_.watch && !watching()) keepIfJudgeable([&] { return add(*recipe_.watch); });
  }

  // Calls what was never called, and looks at what everything left behind.
  void conclude() {
    ensureWatching();
    for (const int list : std::vector(uncalled_))
      keepIfJudgeable([&] { return add(callList(list)) && finishBlocks(); });
    while (dice_.percent(80) && !model_.context().pushes.empty() && add(popAttrib())) {
    }
    const std::vector<Command>& draws = vocabulary_.formsOf(swarm_->has(Op::Draw) ? Op::Draw : Op::Begin);
    if (watching() && !draws.empty() && dice_.percent(50))
      keepIfJudgeable([&] { return add(filled(dice_.among(draws))) && finishBlocks(); });
    // Any other command may make a driver finish what it holds, so the active unit's query comes first.
    std::vector<int> sets = vocabulary_.sets();
    std::ranges::stable_partition(sets, [&](int set) { return set == model_.context().activeUnit; });
    for (const int set : sets) add(query(set));
    if (swarm_->has(Op::RasterPos) || swarm_->has(Op::WindowPos)) {
      for (const int set : sets) add(queryRaster(set));
    }
    for (const Command& command : closing()) program_.push_back(command);
  }

  // What ends a program from here, if no block is open.
  Program closing() const {
    Program rest;
    if (watching()) rest.assign(model_.context().pushes.size(), popAttrib());
    for (auto closer = closers_.rbegin(); closer != closers_.rend(); ++closer) rest.push_back({*closer});
    return rest;
  }

  // Takes back what `write` added, unless the program could end after it.
  template <typename Write>
  void keepIfJudgeable(Write write) {
    saved_ = model_;
    const auto before = std::tuple(size(), closers_, uncalled_);
    if (write()) {
      trial_ = model_;
      if (std::ranges::all_of(closing(), [&](const Command& command) { return admit(trial_, command); }) &&
          trial_.closed())
        return;
    }
    model_ = saved_;
    program_.resize(std::get<0>(before));
    std::tie(std::ignore, closers_, uncalled_) = before;
    primitive_ = list_ = loop_ = {};
  }

  bool finishBlocks() {
    constexpr int kMostTries = 80;
    for (int tries = 0; nested() && tries < kMostTries; ++tries) add(next());
    return !nested();
  }

  Command next() {
    if (loop_.due() && primitive_.open == loopInPrimitive_) return endRepeat();
    if (list_.due() && (!primitive_.open || (swarm_->ragged && dice_.percent(30)))) return endList();
    if (primitive_.open) {
      if (dice_.percent(primitive_.due() ? 75 : 45))
        return primitive_.due() ? end() : filled(swarm_->vertex(dice_));
    } else if (list_.open && swarm_->ragged && dice_.percent(30)) {
      return dice_.percent(70) ? filled(swarm_->vertex(dice_)) : end();
    }
    return filled(swarm_->draw(dice_));
  }

  // Only convex polygons are sure to be drawn right.
  bool convex(const Command& command) const {
    const bool zigzag = model_.context().arrays().zigzag;
    if (command.op == Op::ArrayElement) return !zigzag;
    if (command.op != Op::Draw) return true;
    const GLenum primitive = command[field::primitive];
    return primitive == GL_QUAD_STRIP ? zigzag
                                      : !zigzag || (primitive != GL_QUADS && primitive != GL_POLYGON);
  }

  bool add(const Command& command) {
    if (!convex(command)) return false;
    trial_ = model_;
    if (!admit(trial_, command)) return false;
    std::swap(model_, trial_);
    program_.push_back(command);
    follow(command);
    return true;
  }

  void follow(const Command& command) {
    if (!primitive_.open) --list_.left;
    --loop_.left;
    switch (command.op) {
      case Op::Set: written_.push_back(command); break;
      case Op::Vertex:
      case Op::ArrayElement:
      case Op::EvalCoord:
      case Op::EvalPoint:
        --primitive_.left;
        ++corners_;
        break;
      case Op::Begin:
        kind_ = command[field::primitive];
        primitive_ = {true, verticesFor(kind_)};
        firstCorner_ = corners_;
        break;
      case Op::Restart: primitive_.left = verticesFor(kind_); break;
      case Op::End: primitive_ = {}; break;
      case Op::NewList:
        list_ = {true, dice_.between(1, dice_.percent(60) ? 3 : 8)};
        executes_ = command[field::executes];
        std::erase(uncalled_, command[field::list]);
        // A second run would cover up what the first left undone.
        if (!executes_ || dice_.percent(30)) uncalled_.push_back(command[field::list]);
        break;
      case Op::EndList: list_ = primitive_ = {}; break;
      case Op::CallList:
        std::erase(uncalled_, command[field::list]);
        // The list may have begun a primitive, or ended one.
        if (!loop_.open && (!list_.open || executes_) && primitive_.open != model_.insideBegin())
          primitive_ = {model_.insideBegin(), dice_.below(3)};
        break;
      case Op::Repeat:
        loop_ = {true, dice_.between(2, 5)};
        loopInPrimitive_ = primitive_.open;
        break;
      case Op::EndRepeat: loop_ = {}; break;
      default:
        std::erase(closers_, command.op);
        if (const OpInfo& info = infoOf(command.op); info.closer != Op::Count && info.role != Role::Saves)
          closers_.push_back(info.closer);
    }
  }

  // Mostly enough to draw something.
  int verticesFor(GLenum primitive) {
    const int least = leastVertices(primitive);
    if (dice_.percent(8)) return recipe_.incomplete ? dice_.below(least) : 0;
    return least + dice_.below(least + 1);
  }

  // Around the ring, so that polygons are convex; from side to side for a strip of quads.
  int corner() const {
    if (kind_ != GL_QUAD_STRIP) return corners_ % kRingSize;
    const int step = (corners_ - firstCorner_) % kRingSize;
    return step % 2 == 0 ? step / 2 : kRingSize - 1 - step / 2;
  }

  // No two components of a program are equal, so a wrong value tells where it came from.
  Vec4 coordinates(Type type) {
    constexpr int kDistinctWrites = 27;  // the last element of an array of bytes still fits
    const double first = 4 * (writes_++ % kDistinctWrites) + (takesFractions(type) ? 1.25 : 1);
    Vec4 values = {first, first + 1, first + 2, first + 3};
    if (type != Type::UnsignedPacked && dice_.percent(25)) values[dice_.below(3)] *= -1;
    if (type >= Type::Packed) values[3] = type == Type::Packed ? 1 : dice_.between(2, 3);
    return values;
  }

  Command setter(Command form) {
    if (form.setter().hasTarget) form.set = dice_.among(vocabulary_.sets());
    form.values = coordinates(form.type());
    if (!swarm_->repeats || written_.empty() || dice_.percent(60)) return form;
    const Command& earlier = dice_.among(written_);
    if (dice_.percent(50)) return earlier;
    form.values = dice_.percent(75) ? earlier.values : Vec4{0, 0, 0, 1};
    return form;
  }

  Command filled(Command form) {
    form.values = {};
    if (form.op == Op::Set) return setter(form);
    if (form.op == Op::ArrayElement) return arrayElement(corner());
    // Few lists meet more often than many.
    if (form.op == Op::NewList) return form.with(field::list, dice_.between(1, kSpareList - 1));
    if (form.op == Op::CallList) return form.with(field::list, dice_.between(1, kSpareList));
    switch (infoOf(form.op).values) {
      case Values::Coordinates:
        form.values = coordinates(form.op == Op::Array ? form[field::type] : form.type());
        break;
      case Values::Position: form.values = ringPosition(corner()); break;
      case Values::Corners: form.values = {-0.5, -0.5, 0.25, 0.25}; break;
      case Values::Domain: form.values = {corners_ % 5 / 4.0, corners_ % 3 / 2.0}; break;
      // An edge flag must stay true.
      case Values::Attribute: form.values = {1, dice_.between(1, 4) / 4.0, 0.5, 1}; break;
      default: break;
    }
    return form;
  }

  Dice dice_;
  const Recipe& recipe_;
  Vocabulary vocabulary_;
  const Model fresh_;
  Model model_ = fresh_;
  Model saved_ = fresh_;  // these two are kept for their memory
  Model trial_ = fresh_;

  std::optional<Swarm> swarm_;
  Program program_;
  Program written_;
  std::vector<int> uncalled_;
  Block primitive_;
  Block list_;
  Block loop_;
  bool executes_ = false;
  bool loopInPrimitive_ = false;
  std::vector<Op> closers_;  // of what is open, other than blocks and pushes
  GLenum kind_ = GL_POINTS;  // of the latest primitive
  int firstCorner_ = 0;
  int corners_ = 0;
  int writes_ = 0;
};

}  // namespace

std::vector<Program> randomPrograms(std::uint64_t seed, int count, const Recipe& recipe,
                                    const Capabilities& capabilities) {
  Writer writer(seed, recipe, capabilities);
  std::vector<Program> programs(count);
  for (Program& program : programs) program = writer.write();
  return programs;
}

}  // namespace texcoord
