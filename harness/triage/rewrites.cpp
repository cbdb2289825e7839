#include "harness/triage/rewrites.h"

#include <algorithm>
#include <cmath>

#include "harness/program/command_table.h"
#include "harness/program/commands.h"
#include "harness/triage/traits.h"

namespace texcoord {
namespace {

using namespace commands;

constexpr int kLongestRewritten = 40;

// The nth write gets 4n + 1 to 4n + 4, and the nth vertex the nth place on the ring.
struct Numbering {
  int writes = 0;
  int vertices = 0;

  Vec4 next(const Command& command) {
    switch (infoOf(command.op).values) {
      case Values::Position: return ringPosition(command.op == Op::Vertex ? vertices++ : 0);
      case Values::Domain: return {0.5, 0.5};
      case Values::Coordinates: break;
      default: return command.values;
    }
    const double first = 4 * writes++;
    const Type type = command.callsSetter() ? command.type() : command[field::type];
    return {first + 1, first + 2, first + 3,
            type == Type::Packed           ? -2
            : type == Type::UnsignedPacked ? 2
                                           : first + 4};
  }
};

Program renumbered(Program program) {
  Numbering numbering;
  for (Command& command : program) command.values = numbering.next(command);
  return program;
}

Command narrowed(Command watch, int set) {
  watch.set = set >= 0 && set < kMostWatchedSets ? 1 << set : watch.set & -watch.set;
  return watch;
}

bool drawsByItself(Op op) {
  return op == Op::Draw || op == Op::Rect || op == Op::EvalMesh || op == Op::Image;
}

class Rewriter {
 public:
  Rewriter(const Failure& failure, const Capabilities& capabilities, const Offer& offer)
      : failure_(failure), program_(failure.program), capabilities_(capabilities), offer_(offer) {}

  bool run() const {
    if (offer_(renumbered(program_))) return true;
    return size() <= kLongestRewritten &&
           (queried() || each(&Rewriter::narrowerWatch) || each(&Rewriter::inlined) ||
            each(&Rewriter::unrolled) || each(&Rewriter::replacements) || each(&Rewriter::drawnImmediately) ||
            each(&Rewriter::lowerTraits) || each(&Rewriter::plainLine) || renameLists() ||
            each(&Rewriter::moves) || each(&Rewriter::plainerValues));
  }

 private:
  int size() const { return static_cast<int>(program_.size()); }

  bool each(bool (Rewriter::*rewrite)(int) const) const {
    for (int i = 0; i < size(); ++i) {
      if ((this->*rewrite)(i)) return true;
    }
    return false;
  }

  bool offerSpliced(int index, const Program& commands) const {
    Program candidate = program_;
    candidate.insert(candidate.erase(candidate.begin() + index), commands.begin(), commands.end());
    return offer_(candidate);
  }

  // A query of the set, anywhere, in place of whatever observed it.
  bool queried() const {
    if (failure_.set() < 0 || failure_.mismatch.through == query(failure_.set())) return false;
    Program blind = program_;
    blind.erase(blind.begin() + failure_.mismatch.command);
    std::erase_if(
        blind, [](const Command& command) { return command.op == Op::Watch || command.op == Op::Collect; });
    for (auto at = std::ssize(blind); at >= 0; --at) {
      Program candidate = blind;
      candidate.insert(candidate.begin() + at, query(failure_.set()));
      if (offer_(candidate)) return true;
      if (at == std::ssize(blind) || blind[at].op == Op::Set) continue;
      candidate.erase(candidate.begin() + at + 1);
      if (offer_(candidate)) return true;
    }
    return false;
  }

  bool narrowerWatch(int index) const {
    const Command& command = program_[index];
    if (command.op != Op::Watch) return false;
    for (int set = 0; set < kMostWatchedSets; ++set) {
      Command fewer = command;
      fewer.set &= ~(1 << set);
      if (offerSpliced(index, {narrowed(command, failure_.set())}) || offerSpliced(index, {fewer}))
        return true;
    }
    // Some observers see only set 0, and some stages suit only some observers.
    for (const int set : {0, std::max(failure_.set(), 0)}) {
      for (const Stage stage : {Stage::Fixed, Stage::Glsl}) {
        Program candidate = withSetsSwapped(program_, std::max(failure_.set(), 0), set);
        candidate[index] = narrowed(watch(Observer::Feedback, 1, stage), set);
        if (offer_(candidate)) return true;
      }
    }
    return false;
  }

  // A list's commands in place of each call of it.
  bool inlined(int index) const {
    const auto start = program_.begin() + index;
    const auto end = std::ranges::find(start, program_.end(), Op::EndList, &Command::op);
    if (start->op != Op::NewList || end == program_.end()) return false;
    const Program body(start + 1, end);
    Program candidate(program_.begin(), start);
    if ((*start)[field::executes]) candidate += body;
    for (const Command& command : Program(end + 1, program_.end())) {
      const bool calls = command.op == Op::CallList && command[field::list] == (*start)[field::list];
      candidate += calls ? body : Program{command};
    }
    return offer_(candidate);
  }

  // Two rounds of a loop, written out.
  bool unrolled(int index) const {
    const auto start = program_.begin() + index;
    if (start->op != Op::Repeat || (*start)[field::times] != 2) return false;
    const auto end = std::ranges::find(start, program_.end(), Op::EndRepeat, &Command::op);
    const Program body(start + 1, end);
    return offer_(Program(program_.begin(), start) + body + body + Program(end + 1, program_.end()));
  }

  bool drawnImmediately(int index) const {
    const Command& command = program_[index];
    if (!drawsByItself(command.op)) return false;
    if (offerSpliced(index, {begin(GL_POINTS), vertex(index), end()})) return true;
    if (command.op != Op::Draw) return false;
    Program vertices = {begin(command[field::primitive])};
    for (int i = 0; i < command[field::vertices]; ++i) vertices.push_back(vertex(i));
    return offerSpliced(index, vertices + Program{end()});
  }

  // Commands that do what this one may be needed for.
  bool replacements(int index) const {
    const Command& command = program_[index];
    const int set = std::max(failure_.set(), 0);
    const Vec4 values = {-1, -2, -3, -4};
    Program others;
    switch (infoOf(command.op).role) {
      case Role::Draws: others = {pause(Pause::Flush), vertex(index), rasterPos(), set4(set, values)}; break;
      case Role::SetsUp:
        others = {set4(set, values), set4(set == 0 ? 1 : 0, values), activeTexture(1),
                  clientActiveTexture(command.set), pause(Pause::Flush)};
        break;
      case Role::Reads: others = {query(set), pause(Pause::Flush)}; break;
      default: others = {pause(Pause::Flush)};
    }
    // An empty pair may only be there to make the driver finish what it holds.
    if (index + 1 < size() && program_[index + 1].op == closerOf(command.op)) {
      Program candidate = program_;
      *candidate.erase(candidate.begin() + index) = pause(Pause::Flush);
      if (offer_(candidate)) return true;
    }
    if (command.op == Op::BadTarget)
      others = {command.with(field::argument, GL_TEXTURE0 + capabilities_.reportedSets)};
    return std::ranges::any_of(others, [&](const Command& other) { return offerSpliced(index, {other}); });
  }

  bool lowerTraits(int index) const {
    for (const Trait& trait : traitsOf(program_[index].op)) {
      if (!trait.appliesTo(program_[index])) continue;
      for (const int value : trait.values(capabilities_)) {
        if (value >= valueOf(trait, failure_, index) || (trait.isCostly() && value >= Trait::kPlainValues))
          break;
        if (std::ranges::any_of(variations(failure_, index, trait, value), offer_)) return true;
      }
    }
    return false;
  }

  // The first vertex of a line with adjacency is not drawn.
  bool plainLine(int index) const {
    if (program_[index].op != Op::Begin || !hasAdjacency(program_[index][field::primitive])) return false;
    Program candidate = program_;
    candidate[index] = begin(GL_LINES);
    const auto first =
        std::ranges::find(candidate.begin() + index, candidate.end(), Op::Vertex, &Command::op);
    if (first == candidate.end()) return false;
    candidate.erase(first);
    return offer_(candidate);
  }

  bool renameLists() const {
    Program candidate = program_;
    std::vector<int> names;
    for (Command& command : candidate) {
      if (command.op != Op::NewList && command.op != Op::CallList) continue;
      const int name = command[field::list];
      if (!std::ranges::contains(names, name)) names.push_back(name);
      command =
          command.with(field::list, static_cast<int>(std::ranges::find(names, name) - names.begin()) + 1);
    }
    return offer_(candidate);
  }

  bool moves(int from) const {
    for (int to = 0; to < size(); ++to) {
      Program candidate = program_;
      candidate.erase(candidate.begin() + from);
      candidate.insert(candidate.begin() + to, program_[from]);
      if (offer_(candidate)) return true;
    }
    return false;
  }

  bool plainerValues(int index) const {
    const Vec4 plain = renumbered(program_)[index].values;
    for (int i = 0; i < 4; ++i) {
      Command command = program_[index];
      for (const double value : {plain[i], std::round(command.values[i])}) {
        command.values[i] = value;
        if (offerSpliced(index, {command})) return true;
      }
    }
    return false;
  }

  const Failure& failure_;
  const Program& program_;
  const Capabilities& capabilities_;
  const Offer& offer_;
};

}  // namespace

std::vector<double> weightOf(const Program& program) {
  std::vector<double> weight = {0, 0};
  for (const Command& command : program) {
    // One that draws counts for more than the Begin, vertices and End that can replace it.
    weight[0] +=
        !drawsByItself(command.op) ? 1 : 2.5 + (command.op == Op::Draw ? command[field::vertices] : 1);
    // These two do no more than other commands do on the side.
    weight[1] += command == pause(Pause::Flush) || command.op == Op::ClientActiveTexture
                     ? 0
                     : static_cast<int>(command.op);
  }
  for (const Command& command : program) weight.push_back(static_cast<int>(command.op));
  // Sets come last, since a plainer observer or entry point may exist for one set only.
  for (const bool sets : {false, true}) {
    for (const Command& command : program) {
      for (const Trait& trait : traitsOf(command.op)) {
        if (trait.isSet() == sets) weight.push_back(trait.get(command));
      }
    }
  }
  for (const Command& command : program) {
    for (const FieldInfo& field : infoOf(command.op).fields)
      weight.push_back(static_cast<GLenum>(field.get(command) - (field.key == "target" ? GL_TEXTURE0 : 0)));
  }
  const Program plain = renumbered(program);
  for (std::size_t index = 0; index < program.size(); ++index) {
    for (int i = 0; i < 4; ++i) {
      const double value = program[index].values[i];
      weight.push_back(value == plain[index].values[i] ? 0 : value == std::round(value) ? 1 : 2);
    }
  }
  return weight;
}

bool hasSpecialValues(const Failure& failure) {
  const Program& program = failure.program;
  return failure.kind != FailureKind::WrongTexel &&
         !std::ranges::equal(program, renumbered(program), [](const Command& given, const Command& plain) {
           return infoOf(given.op).values != Values::Coordinates || given.values == plain.values;
         });
}

bool guesses(const Failure& failure, const Capabilities&, const Offer& offer) {
  if (failure.set() < 0) return false;
  const Program write = failure.writer() >= 0 ? Program{failure.program[failure.writer()]} : Program{};
  const Command& through = failure.mismatch.through;
  if (offer(write + Program{query(failure.set())})) return true;
  if (through.op != Op::Watch) return offer(write + Program{through});
  const Command plainest = narrowed(watch(Observer::Feedback, 1, through[field::stage]), failure.set());
  return std::ranges::any_of(
      std::array{plainest, narrowed(through, failure.set())}, [&](const Command& each) {
        return offer(Program{each} + write + Program{begin(GL_POINTS), vertex(0), end(), collect()});
      });
}

bool plainerForms(const Failure& failure, const Capabilities& capabilities, const Offer& offer) {
  return Rewriter(failure, capabilities, offer).run();
}

Program withSingleRounds(Program program) {
  for (Command& command : program) {
    if (command.op == Op::Repeat) command = command.with(field::times, 1);
  }
  return program;
}

bool shortenLoops(const Program& program, const Offer& offer) {
  Program candidate = program;
  bool shortened = false;
  for (Command& loop : candidate) {
    if (loop.op != Op::Repeat) continue;
    int fails = loop[field::times];
    for (int passes = 0; fails - passes > 1;) {
      const int rounds = (passes + fails) / 2;
      loop = loop.with(field::times, rounds);
      const bool taken = offer(candidate);
      (taken ? fails : passes) = rounds;
      shortened = shortened || taken;
    }
    loop = loop.with(field::times, fails);
  }
  return shortened;
}

}  // namespace texcoord
