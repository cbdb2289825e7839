#include "harness/triage/deletions.h"

#include <algorithm>

#include "harness/program/command_table.h"

namespace texcoord {
namespace {

constexpr int kOps = static_cast<int>(Op::Count);

// The index of the command that closes the one at `opener`; the size of the program if there is none.
int closerIndex(const Program& program, int opener) {
  int depth = 0;
  for (int i = opener; i < std::ssize(program); ++i) {
    if (program[i].op == program[opener].op) ++depth;
    if (program[i].op == closerOf(program[opener].op) && --depth == 0) return i;
  }
  return static_cast<int>(program.size());
}

template <typename Predicate>
std::vector<int> indicesWhere(const Program& program, Predicate predicate) {
  std::vector<int> indices;
  for (int i = 0; i < std::ssize(program); ++i) {
    if (predicate(program[i], i)) indices.push_back(i);
  }
  return indices;
}

}  // namespace

Program without(const Program& program, const std::vector<int>& indices) {
  std::vector<bool> gone(program.size());
  for (const int index : indices) gone[index] = true;
  Program rest;
  for (std::size_t i = 0; i < program.size(); ++i) {
    if (!gone[i]) rest.push_back(program[i]);
  }
  return rest;
}

std::vector<int> boldDeletion(const Failure& failure, int guess) {
  const int reader = failure.mismatch.command;
  const auto closes = [](Op op) { return std::ranges::contains(allOps(), op, &OpInfo::closer); };
  return indicesWhere(failure.program, [&](const Command& command, int i) {
    if (i == reader || i == failure.writer() || i == failure.source) return false;
    const std::array<bool, kBoldDeletions> goes = {
        i > reader, i > reader && !closes(command.op),
        infoOf(command.op).role == Role::Reads && command.op != Op::Watch && command.op != Op::Collect,
        namesSet(command) && command.set != std::max(failure.set(), 0)};
    return goes[guess];
  });
}

int deletionFamilies() { return 2 * kOps; }

std::vector<std::vector<int>> deletionGroups(const Program& program, int family) {
  // First whole blocks; then single commands, and the ends of blocks without what they enclose.
  const bool whole = family < kOps;
  const auto op = static_cast<Op>(family % kOps);
  const bool opens = closerOf(op) != Op::Count;
  std::vector<std::vector<int>> groups;
  if (whole && !opens) return groups;
  for (const int index :
       indicesWhere(program, [&](const Command& command, int) { return command.op == op; })) {
    std::vector<int>& group = groups.emplace_back(1, index);
    const int closer = opens ? closerIndex(program, index) : index;
    if (closer == index || closer == std::ssize(program)) continue;
    for (int i = whole ? index + 1 : closer; i <= closer; ++i) group.push_back(i);
    for (int i = closer; op == Op::NewList && i < std::ssize(program); ++i) {
      if (program[i][field::list] != program[index][field::list]) continue;
      if (program[i].op == Op::NewList) break;
      if (program[i].op == Op::CallList) group.push_back(i);
    }
  }
  return groups;
}

bool forEachSmallDeletion(int size, const std::function<bool(const std::vector<int>&)>& offer) {
  constexpr int kLongest = 20;
  constexpr int kLongestForTriples = 12;
  if (size > kLongest) return false;
  for (int i = 0; i < size; ++i) {
    if (offer({i})) return true;
    for (int j = 0; j < i; ++j) {
      if (offer({i, j})) return true;
      for (int k = 0; k < j && size <= kLongestForTriples; ++k) {
        if (offer({i, j, k})) return true;
      }
    }
  }
  return false;
}

}  // namespace texcoord
