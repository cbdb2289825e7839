// The commands that a bounded search combines, each spelt by a letter.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "harness/program/command.h"

namespace texcoord {

// How a search sees vertices. Drivers take different paths in fixed function and under a shader.
struct View {
  std::string_view name;
  std::optional<Command> watch;  // without one, draws go unseen and only queries are judged
  int set;                       // the set that most letters write
  int otherSet;
  int lag;  // `explore` keeps a slow view this many commands shorter
};
std::span<const View> allViews();
const View* findView(std::string_view name);

// 1 2 3 4  a setter of that size      a  the last setter again       o  a setter on the other set
// P L      Begin points, lines        v  Vertex                      e  End
// C X      NewList: compile, execute  l  EndList                     c  CallList, of the latest list
// U N      PushAttrib with and without CURRENT_BIT                   p  PopAttrib
// q        a query    f  Flush        d  DrawArrays                  r  RasterPos
inline constexpr std::string_view kAlphabet = "4123aoPLveCXlcUNpqfdr";

// What a letter means depends on what came before it.
class Speller {
 public:
  explicit Speller(const View& view) : view_(&view) {}
  // Empty where the letter has no meaning yet.
  std::optional<Command> spell(char letter);

 private:
  const View* view_;
  int letters_ = 0;
  int lists_ = 0;
  std::optional<Command> lastSetter_;
};

// What stands around a sequence: its set-up before, and a reading of everything that it touched after.
void appendPrologue(Program& program, const View& view, std::string_view word);
void appendEpilogue(Program& program, const View& view, std::string_view word);

}  // namespace texcoord
