#include "harness/search/enumerator.h"

#include <algorithm>

#include "harness/compile/compiler.h"
#include "harness/program/commands.h"

namespace texcoord {
namespace {

bool among(std::string_view letters, char letter) { return std::ranges::contains(letters, letter); }

// Walks the tree of words with a model at each depth, so that an illegal start costs one step.
class Walk {
 public:
  Walk(const Space& space, const Capabilities& capabilities)
      : space_(space), nodes_(space.length + 1, {Model(capabilities)}), closing_(capabilities) {
    Program prologue;
    appendPrologue(prologue, space.view, kAlphabet);
    for (const Command& command : prologue) legal_ = legal_ && admit(nodes_[0].model, command);
    const auto offered = [&](char letter) {
      const std::optional<Command> command = Speller(space.view).spell(letter);
      // A call names no list yet, and the repeated setter has no meaning yet.
      return !command ||
             lackOf(command->op == Op::CallList ? commands::callList(1) : *command, capabilities).empty();
    };
    std::ranges::copy_if(space.letters, std::back_inserter(letters_), offered);
  }

  // `leaf` is called at that depth, and returns false to stop. Of whole words it gets those that can be
  // judged.
  template <typename Leaf>
  void run(int depth, Leaf leaf) {
    if (legal_) descend(nodes_[0], Speller(space_.view), depth, leaf);
  }

  std::string word;
  Program body;

 private:
  struct Node {
    Model model;
    std::optional<bool> judgeable;
  };

  template <typename Leaf>
  bool descend(Node& parent, const Speller& speller, int depth, Leaf& leaf) {
    const std::size_t level = word.size();
    if (std::cmp_equal(level, depth)) return (depth == space_.length && !judgeable(parent)) || leaf();
    const int remaining = space_.length - static_cast<int>(level) - 1;
    for (const char letter : letters_) {
      if (level < space_.prefix.size() && letter != space_.prefix[level]) continue;
      if (!mayFollow(parent.model, letter, remaining)) continue;
      Speller next = speller;
      const std::optional<Command> command = next.spell(letter);
      if (!command) continue;
      // A setter is legal anywhere, and has no bearing on what may follow: the model need not see it.
      Node& node = command->op == Op::Set ? parent : nodes_[level + 1];
      if (&node != &parent) {
        node.model = parent.model;
        node.judgeable.reset();
        if (!wellFormed(*command) || !node.model.apply(*command, 0)) continue;
      }
      if (unclosed(node.model) > remaining) continue;
      word.push_back(letter);
      body.push_back(*command);
      const bool goOn = descend(node, next, depth, leaf);
      word.pop_back();
      body.pop_back();
      if (!goOn) return false;
    }
    return true;
  }

  bool judgeable(Node& node) {
    if (!space_.view.watch || node.model.drawing().batches.empty()) return true;
    if (!node.judgeable) node.judgeable = admit(closing_ = node.model, commands::collect());
    return *node.judgeable;
  }

  // A list may hold the End of a primitive that is open, so one call can close it.
  static int unclosed(const Model& model) { return int{model.insideBegin()} + int{model.compiling()}; }

  // Spares copying the model for letters that are sure to be refused.
  static bool mayFollow(const Model& model, char letter, int remaining) {
    if (unclosed(model) > remaining) return among("elc", letter);
    if (model.compiling()) return true;
    if (model.insideBegin()) return among("4123aovec", letter);
    return !among("vel", letter) && (remaining > 0 || !among("PLCX", letter));
  }

  const Space& space_;
  std::string letters_;  // those that the context offers
  std::vector<Node> nodes_;
  Model closing_;  // kept for its memory
  bool legal_ = true;
};

}  // namespace

void enumerate(const Space& space, const Capabilities& capabilities,
               const std::function<bool(std::string_view, const Program&)>& visit) {
  Walk walk(space, capabilities);
  Program program;
  walk.run(space.length, [&] {
    program.clear();
    appendPrologue(program, space.view, walk.word);
    program.insert(program.end(), walk.body.begin(), walk.body.end());
    appendEpilogue(program, space.view, walk.word);
    return visit(walk.word, program);
  });
}

std::vector<std::string> prefixesOf(const Space& space, int depth, const Capabilities& capabilities) {
  Walk walk(space, capabilities);
  std::vector<std::string> prefixes;
  walk.run(depth, [&] {
    prefixes.push_back(walk.word);
    return true;
  });
  return prefixes;
}

}  // namespace texcoord
