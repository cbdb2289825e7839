#include "harness/search/enumerator.h"

#include "harness/compile/compiler.h"
#include "harness/program/commands.h"

namespace texcoord {
namespace {

// Walks the tree of words with a model at each depth, so that an illegal start costs one step.
class Walk {
 public:
  Walk(const Space& space, const Capabilities& capabilities)
      : space_(space), models_(space.length + 1, Model(capabilities)) {
    Program prologue;
    appendPrologue(prologue, space.view, kAlphabet);
    for (const Command& command : prologue) legal_ = legal_ && admit(models_[0], command);
  }

  // `leaf` is called at that depth, and returns false to stop.
  template <typename Leaf>
  void run(int depth, Leaf leaf) {
    if (legal_) descend(Speller(space_.view), depth, leaf);
  }

  std::string word;
  Program body;

 private:
  template <typename Leaf>
  bool descend(const Speller& speller, int depth, Leaf& leaf) {
    const std::size_t level = word.size();
    if (std::cmp_equal(level, depth)) return leaf(models_[level]);
    const int remaining = space_.length - static_cast<int>(level) - 1;
    const Model& parent = models_[level];
    Model& model = models_[level + 1];
    for (const char letter :
         level < space_.prefix.size() ? std::string_view(space_.prefix).substr(level, 1) : space_.letters) {
      if (!mayFollow(parent, letter, remaining)) continue;
      Speller next = speller;
      const std::optional<Command> command = next.spell(letter);
      if (!command || !admit(model = parent, *command) || unclosed(model) > remaining) continue;
      word.push_back(letter);
      body.push_back(*command);
      const bool goOn = descend(next, depth, leaf);
      word.pop_back();
      body.pop_back();
      if (!goOn) return false;
    }
    return true;
  }

  // A list may hold the End of a primitive that is open, so one call can close it.
  static int unclosed(const Model& model) { return int{model.insideBegin()} + int{model.compiling()}; }

  // Spares copying the model for letters that are sure to be refused.
  static bool mayFollow(const Model& model, char letter, int remaining) {
    if (unclosed(model) > remaining) return letter == 'e' || letter == 'l' || letter == 'c';
    if (model.compiling()) return true;
    const auto among = [&](std::string_view letters) { return std::ranges::count(letters, letter) > 0; };
    if (model.insideBegin()) return among("4123aovec");
    return !among("vel") && (remaining > 0 || !among("PLCX"));
  }

  const Space& space_;
  std::vector<Model> models_;
  bool legal_ = true;
};

}  // namespace

void enumerate(const Space& space, const Capabilities& capabilities,
               const std::function<bool(std::string_view, const Program&)>& visit) {
  Walk walk(space, capabilities);
  Program program;
  walk.run(space.length, [&](Model& model) {
    if (space.view.watch && !admit(model, commands::collect())) return true;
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
  walk.run(depth, [&](const Model&) {
    prefixes.push_back(walk.word);
    return true;
  });
  return prefixes;
}

}  // namespace texcoord
