#include "harness/triage/shrinker.h"

#include <algorithm>
#include <numeric>

#include "harness/triage/deletions.h"
#include "harness/triage/rewrites.h"

namespace texcoord {
namespace {

constexpr double kCommandsPerStep = 2000;
// A program that takes this long gets only the removals that pay best.
constexpr double kLongTrial = 1;
constexpr double kIllegalCost = 0.02;
// A crash costs a new process, and a hang the wait for its time-out.
constexpr double kCrashCost = 40;
constexpr double kHangCost = 400;

std::vector<int> numbered(std::size_t size) {
  std::vector<int> ids(size);
  std::iota(ids.begin(), ids.end(), 0);
  return ids;
}

bool isCoarse(const Mismatch& mismatch) {
  const bool converted = mismatch.through.op == Op::Query && mismatch.through.as<Getter>() != Getter::Float;
  return mismatch.site.symptom == Symptom::WrongTexel ||
         (mismatch.site.symptom == Symptom::WrongValue && converted);
}

// Whether the value may have come by way of a list, the attribute stack or a transform.
bool mayBeCarried(Rule rule) {
  return std::ranges::count(
             std::array{Rule::Att1, Rule::Att2, Rule::Dl1, Rule::Dl2, Rule::Dl4, Rule::Pix2, Rule::Pix3},
             rule) > 0;
}

double costOfRunning(const Program& program) {
  double commands = 0;
  int rounds = 1;
  for (const Command& command : program) {
    if (command.op == Op::Repeat || command.op == Op::EndRepeat) rounds = std::max(command.count, 1);
    commands += rounds;
  }
  return commands / kCommandsPerStep;
}

}  // namespace

Shrinker::Shrinker(const Capabilities& capabilities, Trials& trials, Freshness freshness, Failing start,
                   int budget)
    : capabilities_(capabilities),
      trials_(trials),
      freshness_(freshness),
      best_(std::move(start)),
      kind_(kindOf(best_.mismatch, best_.program)),
      ids_(numbered(best_.program.size())),
      budget_(budget) {}

void Shrinker::isolate() {
  const Mismatch mismatch = best_.mismatch;
  anchored_ = !endsProcess(kind_.symptom);
  ofOneSet_ = kind_.origin != Origin::OtherSet && sparesOtherSet(best_.program, mismatch);
  for (const std::vector<int>& indices : boldDeletions(best_.program, mismatch)) remove(indices);
  const auto offer = [&](const Program& candidate) { return accept(candidate, ids_); };
  Program narrowed = best_.program;
  for (Command& command : narrowed) {
    if (command.op == Op::Watch && command == mismatch.through)
      command.set = 1 << std::max(mismatch.site.set, 0);
  }
  if (narrowed != best_.program) offer(narrowed);
  // Most failures need no loop at all. Where one does, its spare rounds make up for what is removed from it.
  Program once = best_.program;
  for (Command& command : once) command.count = command.op == Op::Repeat ? 1 : command.count;
  if (once != best_.program) offer(once);
  do {
    while (removeAll() && costOfRunning(best_.program) < kLongTrial) {
    }
  } while (shortenLoops(Program(best_.program), offer) && costOfRunning(best_.program) < kLongTrial);
  anchored_ = false;
}

void Shrinker::simplify() {
  accept(renumbered(best_.program));
  for (bool progress = true; progress && !exhausted() && costOfRunning(best_.program) < kLongTrial;) {
    progress = removeAll();
    const Failing before = best_;
    const auto offer = [&](const Program& candidate) {
      return isPlainer(candidate, before.program) && accept(candidate);
    };
    progress = forEachRewrite(before.program, before.mismatch, capabilities_, offer) || progress;
  }
}

bool Shrinker::removeAll() {
  bool progress = false;
  for (int family = 0; family < deletionFamilies() && !exhausted(); ++family) {
    std::vector<std::vector<int>> groups = deletionGroups(best_.program, family);
    for (std::vector<int>& group : groups) {
      for (int& index : group) index = ids_[index];
    }
    progress = removeGroups(groups) || progress;
  }
  if (progress || costOfRunning(best_.program) >= kLongTrial) return progress;
  return forEachSmallDeletion(static_cast<int>(ids_.size()), [&](std::vector<int> indices) {
    for (int& index : indices) index = ids_[index];
    return remove(indices);
  });
}

// Tries all the groups at once, then halves of them, and so on down to single ones.
bool Shrinker::removeGroups(const std::vector<std::vector<int>>& groups) {
  const std::function<bool(std::size_t, std::size_t)> attempt = [&](std::size_t first, std::size_t last) {
    std::vector<int> ids;
    for (std::size_t i = first; i < last; ++i) ids.insert(ids.end(), groups[i].begin(), groups[i].end());
    if (exhausted()) return false;
    if (remove(ids)) return true;
    if (last - first == 1) return false;
    const std::size_t middle = (first + last) / 2;
    const bool later = attempt(middle, last);
    return attempt(first, middle) || later;
  };
  return !groups.empty() && attempt(0, groups.size());
}

bool Shrinker::remove(const std::vector<int>& ids) {
  std::vector<bool> removed(ids_.empty() ? 0 : ids_.back() + 1);
  for (const int id : ids) {
    if (id < std::ssize(removed)) removed[id] = true;
  }
  Program candidate;
  std::vector<int> kept;
  for (std::size_t i = 0; i < ids_.size(); ++i) {
    if (removed[ids_[i]]) {
      const Mismatch& anchor = best_.mismatch;
      if (anchored_ && (std::cmp_equal(i, anchor.command) || std::cmp_equal(i, anchor.expected.writer))) {
        // A write that merely leaves an initial value to be spoilt may go.
        if (std::cmp_equal(i, anchor.command) || kind_.origin != Origin::OtherSet) return false;
      }
      continue;
    }
    candidate.push_back(best_.program[i]);
    kept.push_back(ids_[i]);
  }
  return !candidate.empty() && candidate.size() < ids_.size() && accept(candidate, std::move(kept));
}

bool Shrinker::accept(const Program& candidate, std::vector<int> ids) {
  if (exhausted()) return false;
  budget_ -= kIllegalCost + costOfRunning(candidate);
  if (!isLegal(candidate, capabilities_)) return false;
  if (ids.empty()) ids = numbered(candidate.size());
  --budget_;
  for (const Mismatch& mismatch : trials_.attempt(candidate, freshness_)) {
    if (endsProcess(mismatch.site.symptom))
      budget_ -= mismatch.site.symptom == Symptom::Hang ? kHangCost : kCrashCost;
    const FailureKind kind = kindOf(mismatch, candidate);
    if ((anchored_ && !keepsAnchor(mismatch, ids)) || !keepsKind(mismatch, kind, candidate.size())) continue;
    if (ofOneSet_ && !sparesOtherSet(candidate, mismatch)) return false;
    best_ = {candidate, mismatch};
    kind_ = kind;
    ids_ = std::move(ids);
    return true;
  }
  return false;
}

// Whether the same reading is right when its set changes places with another. Set 0 is unlike all the others.
bool Shrinker::sparesOtherSet(const Program& program, const Mismatch& mismatch) {
  const int set = mismatch.site.set;
  const int other = set == 1 ? 2 : 1;
  if (set < 1) return false;
  const Program twin = withSetsSwapped(program, set, other);
  if (!isLegal(twin, capabilities_)) return false;
  --budget_;
  return std::ranges::none_of(trials_.attempt(twin, freshness_), [&](const Mismatch& each) {
    return each.command == mismatch.command && each.site.set == other;
  });
}

bool Shrinker::keepsAnchor(const Mismatch& mismatch, const std::vector<int>& ids) const {
  const Mismatch& anchor = best_.mismatch;
  const auto idOf = [](const std::vector<int>& among, int index) { return index < 0 ? -1 : among[index]; };
  return ids[mismatch.command] == ids_[anchor.command] && mismatch.site.set == anchor.site.set &&
         (kind_.origin == Origin::OtherSet ||
          idOf(ids, mismatch.expected.writer) == idOf(ids_, anchor.expected.writer));
}

bool Shrinker::keepsKind(const Mismatch& mismatch, const FailureKind& kind, std::size_t commands) const {
  const Mismatch& last = best_.mismatch;
  // A texel or a rounded number says little of the value behind it, so a closer reading may take over.
  if (!anchored_ && isCoarse(last) && !isCoarse(mismatch))
    return kind.symptom == Symptom::WrongValue && kind.disputed == kind_.disputed;
  // Without a write that was lost, a pop or a list may show a defect of its own.
  if (mayBeCarried(mismatch.expected.rule) && !mayBeCarried(last.expected.rule) && !isCoarse(last))
    return false;
  // Uninitialised memory can look like a computed value.
  if (!anchored_ && kind.symptom == Symptom::WrongValue && kind.origin == Origin::Garbage &&
      kind_.origin >= Origin::Computed)
    return kind.symptom == kind_.symptom && kind.disputed == kind_.disputed;
  // What a driver computes wrongly stays the same for as long as what it is computed from does.
  const bool sameInput = commands < best_.program.size() && mismatch.through.op == last.through.op &&
                         mismatch.expected.value == last.expected.value;
  return kind == kind_ &&
         !(kind.origin == Origin::Computed && sameInput && mismatch.observed != last.observed);
}

}  // namespace texcoord
