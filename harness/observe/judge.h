// Compares what was observed with what is allowed, and keeps the differences.
#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "harness/model/drawing.h"
#include "harness/script/storage.h"
#include "reports/result.h"

namespace texcoord {

enum class Symptom : std::uint8_t {
  WrongValue,
  WrongState,  // something other than a set
  WrongError,
  WrongCount,  // of vertices
  LostVertex,
  WrongTexel,
  NothingDrawn,  // at a pixel that a primitive covers
  StrayWrite,    // to a getter's buffer
  MissingFunction,
  Crash,
  Hang
};

inline bool endsProcess(Symptom symptom) { return symptom == Symptom::Crash || symptom == Symptom::Hang; }

// Up to four numbers, each within its slack of its value.
struct Expectation {
  Vec4 value = {};
  Vec4 slack = {};
  int length = 4;
  int writer = -1;
  int size = 4;  // the components from here on are defaults
  Rule rule = Rule::Set2;
  bool disputed = false;

  static Expectation of(const Coordinates& coordinates) {
    const auto& [s, t, r, q] = coordinates.value;
    const auto& slack = coordinates.slack;
    return {{s, t, r, q},
            {slack[0], slack[1], slack[2], slack[3]},
            4,
            coordinates.writer,
            coordinates.size,
            coordinates.rule,
            coordinates.certainty == Certainty::Disputed};
  }
  static Expectation exactly(double value, Rule rule) {
    return {.value = {value}, .length = 1, .rule = rule};
  }

  // A bit for each component that is out of bounds.
  unsigned wrongIn(const Vec4& observed) const {
    unsigned wrong = 0;
    for (int i = 0; i < length; ++i) wrong |= (std::abs(observed[i] - value[i]) <= slack[i] ? 0U : 1U) << i;
    return wrong;
  }
};

// Which reading was wrong, in enough detail to word it and to repeat it in C.
struct Site {
  Symptom symptom = Symptom::WrongValue;
  int set = -1;
  int vertex = -1;
  std::array<int, 4> where = {};  // the observer's own record
};

// Plain data, so that it can cross a pipe.
struct Mismatch {
  Site site;
  Expectation expected;
  Vec4 observed = {};
  int command = 0;  // the command that observed
  int step = 0;
  Command through;                     // that command, or the Watch of a Collect
  std::array<char, 48> function = {};  // the one that is missing
};

struct Outcome {
  std::uint64_t checks = 0;
  std::vector<Mismatch> mismatches;
  Vec4 lastQueried = {};                    // even where nothing was expected of it
  std::vector<std::uint8_t> judgedWriters;  // by command
  std::optional<reports::Images> images;    // of the first pixel check that failed
};

class Judge {
 public:
  Judge(Outcome& outcome, Memory& memory, const Capabilities& capabilities)
      : outcome_(outcome), memory_(memory), capabilities_(capabilities) {}

  void at(int command, int step, const Command& through) {
    command_ = command;
    step_ = step;
    through_ = &through;
  }
  // Counts a check of what a command wrote.
  void pass(int writer) {
    ++outcome_.checks;
    if (writer >= 0) outcome_.judgedWriters[writer] = 1;
  }
  bool compare(const Expectation& expected, const Vec4& observed, const Site& site) {
    pass(expected.writer);
    return expected.wrongIn(observed) == 0 || !keep(expected, observed, site);
  }

  Memory& memory() { return memory_; }
  Outcome& outcome() { return outcome_; }
  const Capabilities& capabilities() const { return capabilities_; }

 private:
  // False where the difference does not count.
  bool keep(const Expectation& expected, const Vec4& observed, const Site& site);

  Outcome& outcome_;
  Memory& memory_;
  const Capabilities& capabilities_;
  int command_ = 0;
  int step_ = 0;
  const Command* through_ = nullptr;
  std::size_t firstOfStep_ = 0;
};

}  // namespace texcoord
