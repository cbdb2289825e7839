#include "harness/triage/deletions.h"

#include <numeric>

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

bool observes(Op op) { return op == Op::Query || op == Op::QueryState || op == Op::CheckError; }

}  // namespace

std::vector<std::vector<int>> boldDeletions(const Program& program, const Mismatch& mismatch) {
  const int reader = mismatch.command;
  const int writer = mismatch.expected.writer;
  const int set = mismatch.site.set;
  const auto closes = [](Op op) {
    return op == Op::End || op == Op::Collect || op == Op::EndList || op == Op::EndRepeat ||
           op == Op::EndThread;
  };
  return {
      indicesWhere(program, [&](const Command&, int i) { return i != reader && i != writer; }),
      indicesWhere(program, [&](const Command&, int i) { return i > reader; }),
      indicesWhere(program, [&](const Command& command, int i) { return i > reader && !closes(command.op); }),
      indicesWhere(program,
                   [&](const Command& command, int i) { return i != reader && observes(command.op); }),
      indicesWhere(program, [&](const Command& command, int i) {
        return i != reader && i != writer && namesSet(command) && command.set != set;
      })};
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
       indicesWhere(program, [&](const Command&command, int) { return command.op == op; })) {
    std::vector<int>& group = groups.emplace_back(1, index);
    const int closer = opens ? closerIndex(program, index) : index;
    if (closer == index || closer == std::ssize(program)) continue;
    for (int i = whole ? index + 1 : closer; i <= closer; ++i) group.push_back(i);
    for (int i = closer; op == Op::NewList && i < std::ssize(program); ++i) {
      if (program[i].count != program[index].count) continue;
      if (program[i].op == Op::NewList) break;
      if (program[i].op == Op::CallList) group.push_back(i);
    }
  }
  return groups;
}

bool forEachSmallDeletion(int size, const std::function<bool(std::vector<int>)>& offer) {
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
