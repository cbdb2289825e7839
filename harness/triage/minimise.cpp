#include "harness/triage/minimise.h"

#include <algorithm>

#include "harness/triage/deletions.h"
#include "harness/triage/rewrites.h"

namespace texcoord {
namespace {

// A list of small passes. Each offers candidates, and accept() alone decides.
class Minimiser {
 public:
  Minimiser(Failure start, Experiments& experiments, const Guidance& guidance)
      : best(std::move(start)),
        experiments_(experiments),
        guidance_(guidance),
        known_(guidance.isKnown(best)) {}

  void run() {
    rewrite(guesses);
    for (int guess = 0; guess < kBoldDeletions; ++guess)
      accept(without(best.program, boldDeletion(best, guess)));
    // Most failures need no loop at all. Where one does, its spare rounds make up for what is removed from
    // it.
    accept(withSingleRounds(best.program));
    do {
      while (deleteGroups() && !isSlow()) {
      }
    } while (shortenLoops(Program(best.program), [&](const Program& each) { return accept(each); }) &&
             !isSlow());
    while (!done() && !isSlow() && (deleteGroups() || rewrite(plainerForms) || deleteFew())) {
    }
  }

  Failure best;

 private:
  bool done() const { return known_ || experiments_.exhausted(); }
  bool isSlow() const { return Experiments::isSlow(best.program); }

  bool accept(const Program& candidate) {
    if (done() || candidate == best.program) return false;
    std::optional<Failure> failure = experiments_.ask(best, candidate).failure;
    if (!failure || guidance_.isBarred(*failure)) return false;
    best = std::move(*failure);
    known_ = guidance_.isKnown(best);
    return true;
  }

  bool rewrite(bool (*pass)(const Failure&, const Capabilities&, const Offer&)) {
    const Failure before = best;
    const std::vector<double> weight = weightOf(before.program);
    return !done() && pass(before, experiments_.capabilities, [&](const Program& candidate) {
      return weightOf(candidate) < weight && accept(candidate);
    });
  }

  // Of each family, tries all the groups at once, then halves of them, and so on down to single ones.
  bool deleteGroups() {
    bool progress = false;
    for (int family = 0; family < deletionFamilies() && !done(); ++family) {
      const Program before = best.program;
      const std::vector<std::vector<int>> groups = deletionGroups(before, family);
      std::vector<int> gone;
      const std::function<void(std::size_t, std::size_t)> attempt = [&](std::size_t first, std::size_t last) {
        if (first == last || done()) return;
        std::vector<int> more = gone;
        for (std::size_t i = first; i < last; ++i)
          more.insert(more.end(), groups[i].begin(), groups[i].end());
        if (accept(without(before, more))) {
          gone = std::move(more);
        } else if (last - first > 1) {
          attempt((first + last) / 2, last);
          attempt(first, (first + last) / 2);
        }
      };
      attempt(0, groups.size());
      progress = progress || !gone.empty();
    }
    return progress;
  }

  bool deleteFew() {
    return forEachSmallDeletion(static_cast<int>(best.program.size()), [&](const std::vector<int>& indices) {
      return accept(without(best.program, indices));
    });
  }

  Experiments& experiments_;
  const Guidance& guidance_;
  bool known_;
};

}  // namespace

Failure minimise(Failure failure, Experiments& experiments, const Guidance& guidance) {
  Minimiser minimiser(std::move(failure), experiments, guidance);
  minimiser.run();
  return std::move(minimiser.best);
}

}  // namespace texcoord
