// Several contexts and threads.
#include "cases/phrases.h"

namespace texcoord::cases {
namespace {

Program writeAll(const Case& c, int salt) {
  return forEach(c.sets(), [&](int set) { return Program{sample(plainSetter(4), set, salt)}; });
}

const Cases kContexts([](Suite& suite) {
  suite.add("Contexts.OwnSets", {Rule::Ctx1}, "Each context keeps its own sets, even within a share group.",
            [](Case& c) {
              for (const Sharing sharing : {Sharing::None, Sharing::Lists}) {
                // No query comes before a switch, so that a driver may still be holding the values.
                c.check(sharing == Sharing::None ? "separate" : "sharing",
                        presetAll(c) + Program{newContext(sharing), useContext(1)} + writeAll(c, 0) +
                            Program{useContext(0)} + queryAll(c) + writeAll(c, 0) + queryAll(c) +
                            writeAll(c, 1) + Program{useContext(1)} + queryAll(c) + Program{useContext(0)} +
                            queryAll(c));
              }
            });

  suite.add(
      "Contexts.NewOneIsInitial", {Rule::Set1, Rule::Ctx1}, "A new context inherits nothing.", [](Case& c) {
        c.check("sharing", presetAll(c) + queryAll(c) + Program{newContext(Sharing::Lists), useContext(1)} +
                               queryAll(c) + Program{useContext(0)});
      });

  suite.add("Contexts.MovesToThread", {Rule::Ctx1}, "The sets go with a context to another thread, and back.",
            [](Case& c) {
              c.check("move", presetAll(c) + Program{onThread(0)} + queryAll(c) + writeAll(c, 0) +
                                  Program{endThread()} + queryAll(c));
            });

  suite.add("Contexts.PerThread", {Rule::Ctx2, Rule::Get1},
            "A setter reaches only the context of its own thread.", [](Case& c) {
              c.check("two", presetAll(c) + Program{newContext(Sharing::None), onThread(1)} + writeAll(c, 0) +
                                 queryAll(c) + Program{endThread()} + queryAll(c) + writeAll(c, 1) +
                                 queryAll(c) + Program{onThread(1)} + queryAll(c) + Program{endThread()});
            });

  suite.add("Contexts.SharedList", {Rule::Ctx2, Rule::Dl2},
            "A shared list writes the sets of the context that calls it.", [](Case& c) {
              const auto check = [&](const char* label, const Program& body, const Program& call) {
                c.check(label, presetAll(c) + Program{newList(1)} + body +
                                   Program{endList(), newContext(Sharing::Lists), useContext(1)} + call +
                                   queryAll(c) + Program{useContext(0)} + queryAll(c));
              };
              check("setters", writeAll(c, 0), {callList(1)});
              check("vertices", pointAfterEach(c, {writeAll(c, 0)}), kFixed.around(c, {callList(1)}));
            });
});

}  // namespace
}  // namespace texcoord::cases
