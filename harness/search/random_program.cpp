#include "harness/search/random_program.h"

#include <algorithm>

#include "harness/program/command_table.h"
#include "harness/program/commands.h"
#include "harness/search/draft.h"
#include "harness/search/operands.h"
#include "harness/search/swarm.h"

namespace texcoord {
namespace {

using namespace commands;

// A list or a loop that is being written, and how many more commands are to go into it.
struct Block {
  bool open = false;
  int left = 0;

  bool due() const { return open && left <= 0; }
};

struct OpenPrimitive {
  GLenum kind;
  int wanted;  // vertices
  int issued = 0;
};

// Writes one program, a command at a time. The model decides what may come next.
class Writer {
 public:
  Writer(const Recipe& recipe, const Vocabulary& vocabulary, Draft& draft, Dice& dice)
      : recipe_(recipe),
        vocabulary_(vocabulary),
        draft_(draft),
        dice_(dice),
        swarm_(vocabulary, recipe.focus, dice),
        operands_(vocabulary, dice, dice.percent(30)),
        ragged_(dice.percent(15)),
        quiet_(swarm_.has(Op::NewList) && dice.percent(30)) {}

  Program write() {
    prepare();
    const int end = draft_.size() + recipe_.length;
    // What was set or compiled before the watch must reach it too.
    const int watchAt = draft_.size() + (dice_.percent(70) ? 0 : dice_.below(recipe_.length / 2));
    for (int tries = 0; draft_.size() < end && tries < 4 * recipe_.length; ++tries) {
      if (draft_.size() >= watchAt) ensureWatching();
      if (swarm_.has(Op::NewList) && dice_.percent(tries == 0 ? 50 : 10)) {
        addAny(Op::NewList);
      } else if (const Command& form = swarm_.draw(dice_); form.op != Op::Set || !quiet_) {
        addPhrase(fill(form));
      }
    }
    conclude();
    return draft_.finish();
  }

 private:
  const ContextState& state() const { return draft_.model().context(); }

  // State that only counts for later draws would else come too late in most programs.
  void prepare() {
    if (swarm_.has(Op::Draw) || swarm_.has(Op::ArrayElement)) {
      const Command inRing = positions().with(field::inBuffer, dice_.percent(30));
      if (!add(inRing.with(field::zigzag, dice_.percent(15)))) add(positions());
    }
    if (swarm_.has(Op::EvalCoord)) {
      for (const int dimensions : {1, 2}) add(vertexMap(dimensions));
    }
    for (const OpInfo& info : allOps()) {
      if (info.role == Role::SetsUp && info.closer == Op::Count && swarm_.has(info.op) && dice_.percent(50))
        addAny(info.op);
    }
    // A list that may be called anywhere, even within a primitive.
    if (swarm_.has(Op::CallList) && dice_.percent(40)) {
      const Command setter = fill(dice_.among(vocabulary_.formsOf(Op::Set)));
      for (const Command& command : {newList(kSpareList), setter, endList()}) draft_.add(command);
    }
  }

  // Calls what was never called, and looks at what everything left behind.
  void conclude() {
    ensureWatching();
    for (const int list : std::vector(uncalled_)) addPhrase(callList(list));
    while (!state().pushes.empty() && dice_.percent(80) && addPhrase(popAttrib())) continue;
    if (draft_.watching() && dice_.percent(50)) addAny(swarm_.has(Op::Draw) ? Op::Draw : Op::Begin);
    // Any other command may make a driver finish what it holds, so the active unit's query comes first.
    std::vector<int> sets = vocabulary_.sets();
    std::ranges::stable_partition(sets, [&](int set) { return set == state().activeUnit; });
    for (const int set : sets) add(query(set));
    if (!swarm_.has(Op::RasterPos) && !swarm_.has(Op::WindowPos)) return;
    for (const int set : sets) add(queryRaster(set));
  }

  void ensureWatching() {
    if (!draft_.watching()) addAny(Op::Watch);
  }

  void addAny(Op op) {
    if (!vocabulary_.formsOf(op).empty()) addPhrase(fill(dice_.among(vocabulary_.formsOf(op))));
  }

  // A command and, if it opens a block, the whole block; or else nothing.
  bool addPhrase(const Command& first) {
    const std::vector<int> uncalled = uncalled_;
    const auto write = [&] {
      constexpr int kMostTries = 80;
      if (!add(first)) return false;
      for (int tries = 0; nested() && tries < kMostTries; ++tries) add(next());
      return !nested();
    };
    if (draft_.attempt(write)) return true;
    uncalled_ = uncalled;
    primitive_.reset();
    list_ = loop_ = {};
    return false;
  }

  bool nested() const { return primitive_ || list_.open || loop_.open; }

  Command next() {
    if (loop_.due() && primitive_.has_value() == loopInPrimitive_) return endRepeat();
    if (list_.due() && (!primitive_ || (ragged_ && mayStop() && dice_.percent(30)))) return endList();
    const std::vector<Command>& focal = vocabulary_.formsOf(recipe_.focus);
    if (!focal.empty() && dice_.percent(10)) return fill(dice_.among(focal));
    if (primitive_) {
      const bool due = primitive_->issued >= primitive_->wanted && mayStop();
      if (dice_.percent(due ? 75 : 45)) return due ? end() : fill(swarm_.vertex(dice_));
    } else if (list_.open && ragged_ && dice_.percent(30)) {
      return dice_.percent(70) ? fill(swarm_.vertex(dice_)) : end();
    }
    return fill(swarm_.draw(dice_));
  }

  // Whether the open primitive may end here.
  bool mayStop() const {
    if (loop_.open && loopInPrimitive_) return false;
    return recipe_.incomplete || primitive_->issued == 0 ||
           primitive_->issued >= leastVertices(primitive_->kind);
  }

  // Around the ring, so that polygons are convex; from side to side for a strip of quads.
  Command fill(const Command& form) {
    if (!primitive_ || primitive_->kind != GL_QUAD_STRIP) return operands_.fill(form, corners_ % kRingSize);
    const int step = primitive_->issued % kRingSize;
    return operands_.fill(form, step % 2 == 0 ? step / 2 : kRingSize - 1 - step / 2);
  }

  // Only convex polygons are sure to be drawn right.
  bool convex(const Command& command) const {
    const bool zigzag = state().arrays().zigzag;
    if (command.op == Op::ArrayElement) return !zigzag;
    if (command.op != Op::Draw) return true;
    const GLenum kind = command[field::primitive];
    return kind == GL_QUAD_STRIP ? zigzag : !zigzag || (kind != GL_QUADS && kind != GL_POLYGON);
  }

  bool add(const Command& command) {
    if (command.op == Op::Restart && primitive_ && !mayStop()) return false;
    if (!convex(command) || !draft_.add(command)) return false;
    if (!primitive_) --list_.left;
    --loop_.left;
    followPrimitive(command);
    followBlocks(command);
    return true;
  }

  void followPrimitive(const Command& command) {
    switch (command.op) {
      case Op::Begin: return begin(command[field::primitive]);
      case Op::Restart: return begin(primitive_ ? primitive_->kind : GL_POINTS);
      case Op::End:
      case Op::EndList: return primitive_.reset();
      case Op::CallList:
        // The list may have begun a primitive, or ended one.
        if (loop_.open || (list_.open && !executes_) ||
            primitive_.has_value() == draft_.model().insideBegin())
          return;
        return primitive_ ? primitive_.reset() : begin(GL_POINTS);
      default:
        if (infoOf(command.op).role != Role::Draws) return;
        ++corners_;
        if (primitive_) ++primitive_->issued;
    }
  }

  void begin(GLenum kind) {
    const int least = leastVertices(kind);
    primitive_ = {kind, dice_.percent(8) ? dice_.below(least) : least + dice_.below(least + 1)};
  }

  void followBlocks(const Command& command) {
    if (command.op == Op::NewList || command.op == Op::CallList) std::erase(uncalled_, command[field::list]);
    if (command.op == Op::NewList) {
      list_ = {true, dice_.between(1, dice_.percent(60) ? 3 : 8)};
      executes_ = command[field::executes];
      // A second run would cover up what the first left undone.
      if (!executes_ || dice_.percent(30)) uncalled_.push_back(command[field::list]);
    }
    if (command.op == Op::Repeat) {
      loop_ = {true, dice_.between(3, 8)};
      loopInPrimitive_ = primitive_.has_value();
    }
    if (command.op == Op::EndList) list_ = {};
    if (command.op == Op::EndRepeat) loop_ = {};
  }

  const Recipe& recipe_;
  const Vocabulary& vocabulary_;
  Draft& draft_;
  Dice& dice_;
  Swarm swarm_;
  Operands operands_;
  bool ragged_;  // lists may hold part of a primitive
  bool quiet_;   // setters keep to lists and primitives, so that no plain one covers up for them

  std::optional<OpenPrimitive> primitive_;
  int corners_ = 0;
  Block list_;
  bool executes_ = false;
  std::vector<int> uncalled_;
  Block loop_;
  bool loopInPrimitive_ = false;
};

}  // namespace

std::vector<Program> randomPrograms(std::uint64_t seed, int count, const Recipe& recipe,
                                    const Capabilities& capabilities) {
  Dice dice(seed);
  const Vocabulary vocabulary(recipe, capabilities, dice);
  Draft draft(capabilities);
  std::vector<Program> programs(count);
  for (Program& program : programs) program = Writer(recipe, vocabulary, draft, dice).write();
  return programs;
}

}  // namespace texcoord
