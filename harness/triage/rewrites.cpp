#include "harness/triage/rewrites.h"

#include <algorithm>
#include <cmath>

#include "harness/program/commands.h"

namespace texcoord {
namespace {

using namespace commands;

constexpr int kLongestRewritten = 40;

// Size 4 needs no defaults, and size 1 shows the most of them.
int rankOf(const Setter& setter) { return setter.isPlain() ? setter.size % 4 : 4 + setter.index(); }

bool placesVertex(Op op) { return op == Op::Vertex || op == Op::RasterPos || op == Op::WindowPos; }

// The nth setter gets 4n + 1 to 4n + 4, and the nth vertex the nth place on the ring.
struct Numbering {
  int setters = 0;
  int vertices = 0;

  Vec4 next(const Command& command) {
    if (placesVertex(command.op)) return ringPosition(command.op == Op::Vertex ? vertices++ : 0);
    if (command.op == Op::EvalCoord) return {0.5, 0.5};
    if (!command.callsSetter() && command.op != Op::Array)
      return command.op == Op::Query ? Vec4{} : command.values;
    const double first = 4 * setters++;
    const Type type = command.op == Op::Array ? static_cast<Type>(command.mode) : command.type();
    return {first + 1, first + 2, first + 3, type >= Type::Packed ? 1 : first + 4};
  }
};

std::vector<double> weightOf(const Program& program) {
  std::vector<double> weight = {0};
  // One that draws counts for more than the Begin, Vertex and End that can replace it.
  for (const Command& command : program)
    weight[0] += command.op == Op::Draw || command.op == Op::Rect ? 3.5 : 1;
  const auto add = [&](auto of) {
    for (const Command& command : program) weight.push_back(static_cast<double>(of(command)));
  };
  weight.push_back(0);
  for (const Command& command : program) weight.back() += static_cast<int>(command.op);
  add([](const Command& command) { return static_cast<int>(command.op); });
  add([](const Command& command) {
    return command.callsSetter() ? rankOf(command.setter()) : command.which;
  });
  add([](const Command& command) { return command.mode; });
  add([](const Command& command) { return command.set; });
  add([](const Command& command) {
    return command.op == Op::BadTarget ? static_cast<GLenum>(command.count - GL_TEXTURE0)
                                       : static_cast<GLenum>(command.count);
  });
  Numbering numbering;
  for (const Command& command : program) {
    const Vec4 plain = numbering.next(command);
    for (int i = 0; i < 4; ++i)
      weight.push_back(command.values[i] == plain[i]                        ? 0
                       : command.values[i] == std::round(command.values[i]) ? 1
                                                                            : 2);
  }
  return weight;
}

class Rewriter {
 public:
  Rewriter(const Program& program, const Mismatch& mismatch, const Capabilities& capabilities,
           const Offer& offer)
      : program_(program), mismatch_(mismatch), capabilities_(capabilities), offer_(offer) {}

  bool run() const {
    return offer_(renumbered(program_)) || plainerObserver() || lowerSets() ||
           eachCommand(&Rewriter::plainerSetter) || eachCommand(&Rewriter::replacements) ||
           eachCommand(&Rewriter::withoutOnOtherSet) || eachCommand(&Rewriter::inlined) ||
           eachCommand(&Rewriter::drawnImmediately) || eachCommand(&Rewriter::lowerFields) || renameLists() ||
           eachCommand(&Rewriter::moves) || eachCommand(&Rewriter::plainerValues);
  }

 private:
  int size() const { return static_cast<int>(program_.size()); }

  bool eachCommand(bool (Rewriter::*rewrite)(int) const) const {
    for (int i = 0; i < size() && size() <= kLongestRewritten; ++i) {
      if ((this->*rewrite)(i)) return true;
    }
    return false;
  }

  template <typename Edit>
  bool offerEdited(Edit edit) const {
    Program candidate = program_;
    edit(candidate);
    return offer_(candidate);
  }
  bool offerReplaced(int index, const Command& command) const {
    return offerEdited([&](Program& candidate) { candidate[index] = command; });
  }

  // A query of the set, anywhere, in place of whatever observed it; or else the plainest Watch.
  bool plainerObserver() const {
    const Command& through = mismatch_.through;
    if ((mismatch_.site.set < 0 && through.op != Op::Watch) || through == query(mismatch_.site.set))
      return false;
    const int set = std::max(mismatch_.site.set, 0);
    Program blind = program_;
    blind.erase(blind.begin() + mismatch_.command);
    std::erase_if(
        blind, [](const Command& command) { return command.op == Op::Watch || command.op == Op::Collect; });
    for (auto at = std::ssize(blind); at >= 0 && size() <= kLongestRewritten; --at) {
      Program candidate = blind;
      candidate.insert(candidate.begin() + at, query(set));
      if (offer_(candidate)) return true;
      if (at == std::ssize(blind) || blind[at].op == Op::Set) continue;
      candidate.erase(candidate.begin() + at + 1);
      if (offer_(candidate)) return true;
    }
    if (through.op != Op::Watch) return false;
    // Feedback needs no texturing, so drivers transform for it on another path, with defects of its own.
    const bool transforms = std::ranges::any_of(program_, [](const Command& command) {
      return command.op == Op::TextureMatrix || command.op == Op::TexGen;
    });
    for (const int to : {0, set}) {
      for (const Command& plainer :
           {watch(Observer::Feedback, 1 << to), watch(Observer::Feedback, 1 << to, Stage::Glsl),
            watch(through.as<Observer>(), 1 << to, static_cast<Stage>(through.mode), through.count)}) {
        if (transforms && plainer.which != through.which) continue;
        Program candidate = withSetsSwapped(program_, set, to);
        std::ranges::replace_if(
            candidate, [](const Command& command) { return command.op == Op::Watch; }, plainer);
        if (offer_(candidate)) return true;
      }
    }
    return false;
  }

  // Reading set 1 selects its unit, which can stand in for any other change of state.
  bool withoutOnOtherSet(int index) const {
    Program candidate = withSetsSwapped(program_, 0, 1);
    const auto first = candidate.begin() + index;
    const Op closer = closerOf(first->op);
    const auto earlier = [&](Op op) {
      return std::ranges::count(candidate.begin(), first, op, &Command::op);
    };
    // An empty pair is such a change too, unless it is nested: then the nesting may be the defect.
    const bool pair = index + 1 < size() && first[1].op == closer && earlier(first->op) == earlier(closer);
    candidate.erase(first, first + (pair ? 2 : 1));
    return offer_(candidate);
  }

  // A list's commands in place of each call of it.
  bool inlined(int index) const {
    const auto start = program_.begin() + index;
    const auto end = std::ranges::find(start, program_.end(), Op::EndList, &Command::op);
    if (start->op != Op::NewList || end == program_.end()) return false;
    const Program body(start + 1, end);
    Program candidate(program_.begin(), start);
    if (start->mode != 0) candidate += body;
    for (const Command& command : Program(end + 1, program_.end())) {
      candidate += command.op == Op::CallList && command.count == start->count ? body : Program{command};
    }
    return offer_(candidate);
  }

  bool drawnImmediately(int index) const {
    if (program_[index].op != Op::Draw && program_[index].op != Op::Rect) return false;
    return offerEdited([&](Program& candidate) {
      candidate[index] = end();
      candidate.insert(candidate.begin() + index, {begin(GL_POINTS), vertex(index)});
    });
  }

  bool lowerSets() const {
    unsigned used = 0;
    for (const Command& command : program_) {
      if (namesSet(command) && command.set < kMostSets) used |= 1U << command.set;
    }
    for (int from = 1; from < kMostSets; ++from) {
      for (int to = 0; (used >> from & 1) != 0 && to < std::min(from, kMostWatchedSets); ++to) {
        Program candidate = withSetsSwapped(program_, from, to);
        if (offer_(candidate)) return true;
        // Where a bad target lands depends on its value.
        for (Command& command : candidate) {
          if (command.op == Op::BadTarget) command.count = GL_TEXTURE0 + capabilities_.reportedSets + to;
        }
        if (offer_(candidate)) return true;
      }
    }
    return false;
  }

  bool plainerSetter(int index) const {
    Command command = program_[index];
    if (!command.callsSetter()) return false;
    const Setter& setter = command.setter();
    const auto offerSetter = [&](const Setter& other) {
      command.which = other.index();
      return offerReplaced(index, command);
    };
    for (const int size : {4, 1, 2, 3}) {
      if (offerSetter(plainSetter(size))) return true;
    }
    // A setter of another type would be another defect.
    return !setter.isPlain() && std::ranges::any_of(allSetters(), [&](const Setter& other) {
      return other.type == setter.type && offerSetter(other);
    });
  }

  // Commands that do what this one may be needed for.
  bool replacements(int index) const {
    const Command& command = program_[index];
    const Command write = set4(std::max(mismatch_.site.set, 0), {-1, -2, -3, -4});
    const auto offerEach = [&](const Program& others) {
      return std::ranges::any_of(others, [&](const Command& other) { return offerReplaced(index, other); });
    };
    switch (command.op) {
      case Op::ArrayElement:
      case Op::EvalCoord: return offerEach({vertex(index), write});
      case Op::TexGen:
      case Op::TextureMatrix:
      case Op::Array: return offerEach({write});
      case Op::SetState: return offerEach({write, set4(write.set == 0 ? 1 : 0, write.values)});
      case Op::WindowPos: return offerEach({rasterPos()});
      case Op::Rect: return offerEach({pause(Pause::Flush)});
      case Op::BadTarget: {
        Command onePast = command;
        onePast.count = GL_TEXTURE0 + capabilities_.reportedSets;
        return offerEach({onePast});
      }
      default: return false;
    }
  }

  bool lowerFields(int index) const {
    const Command& original = program_[index];
    constexpr int kMostTried = 10;
    for (int Command::*field : {&Command::which, &Command::mode, &Command::set, &Command::count}) {
      if (field == &Command::which && (original.callsSetter() || original.op == Op::Watch ||
                                       original.op == Op::Misuse || original.op == Op::QueryState))
        continue;
      if (field == &Command::count && original.callsSetter()) continue;
      Command command = original;
      for (command.*field = 0; command.*field < std::min(original.*field, kMostTried); ++(command.*field)) {
        if (offerReplaced(index, command)) return true;
        // A map and its evaluation, say, can only change together.
        const auto changeAll = [&](Program& candidate) {
          for (Command& other : candidate)
            other.mode = other.mode == original.mode ? command.mode : other.mode;
        };
        if (field == &Command::mode && offerEdited(changeAll)) return true;
      }
    }
    return false;
  }

  bool renameLists() const {
    return offerEdited([](Program& candidate) {
      std::vector<int> names;
      for (Command& command : candidate) {
        if (command.op != Op::NewList && command.op != Op::CallList) continue;
        if (std::ranges::count(names, command.count) == 0) names.push_back(command.count);
        command.count = static_cast<int>(std::ranges::find(names, command.count) - names.begin()) + 1;
      }
    });
  }

  bool moves(int from) const {
    for (int to = 0; to < size(); ++to) {
      const bool taken = to != from && offerEdited([&](Program& candidate) {
                           candidate.erase(candidate.begin() + from);
                           candidate.insert(candidate.begin() + to, program_[from]);
                         });
      if (taken) return true;
    }
    return false;
  }

  bool plainerValues(int index) const {
    Numbering numbering;
    for (int i = 0; i < index; ++i) numbering.next(program_[i]);
    const Vec4 plain = numbering.next(program_[index]);
    for (int i = 0; i < 4; ++i) {
      Command command = program_[index];
      for (const double value : {plain[i], std::round(command.values[i])}) {
        command.values[i] = value;
        if (offerReplaced(index, command)) return true;
      }
    }
    return false;
  }

  const Program& program_;
  const Mismatch& mismatch_;
  const Capabilities& capabilities_;
  const Offer& offer_;
};

}  // namespace

Program renumbered(Program program) {
  Numbering numbering;
  for (Command& command : program) command.values = numbering.next(command);
  return program;
}

Program withSetsSwapped(Program program, int a, int b) {
  for (Command& command : program) {
    if (namesSet(command)) command.set = command.set == a ? b : command.set == b ? a : command.set;
    if (command.op == Op::Watch && std::max(a, b) < kMostWatchedSets &&
        (command.set >> a & 1) != (command.set >> b & 1)) {
      command.set ^= 1 << a | 1 << b;
    }
  }
  return program;
}

bool isPlainer(const Program& left, const Program& right) { return weightOf(left) < weightOf(right); }

bool forEachRewrite(const Program& program, const Mismatch& mismatch, const Capabilities& capabilities,
                    const Offer& offer) {
  return Rewriter(program, mismatch, capabilities, offer).run();
}

bool shortenLoops(const Program& program, const Offer& offer) {
  Program candidate = program;
  bool shortened = false;
  for (Command& loop : candidate) {
    if (loop.op != Op::Repeat) continue;
    int fails = loop.count;
    for (int passes = 0; fails - passes > 1;) {
      loop.count = (passes + fails) / 2;
      const bool taken = offer(candidate);
      (taken ? fails : passes) = loop.count;
      shortened = shortened || taken;
    }
    loop.count = fails;
  }
  return shortened;
}

}  // namespace texcoord
