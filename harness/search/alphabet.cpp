#include "harness/search/alphabet.h"

#include <algorithm>

#include "harness/observe/observer.h"
#include "harness/program/commands.h"

namespace texcoord {
namespace {

using namespace commands;

bool uses(std::string_view word, std::string_view letters) {
  return std::ranges::find_first_of(word, letters) != word.end();
}

}  // namespace

std::span<const View> allViews() {
  static const View kViews[] = {
      {"Feedback", watch(Observer::Feedback, 0b01), 0, 1, 0},
      {"Shader", watch(Observer::Feedback, 0b10, Stage::Glsl), 1, 0, 0},
      {"TransformFeedback", watch(Observer::TransformFeedback, 0b11, Stage::Glsl), 1, 0, 1},
      {"Fragments", watch(Observer::Fragments, 0b11), 1, 0, 2},
      {"Texels", watch(Observer::Texels, 0b10), 1, 0, 2}};
  return kViews;
}

const View* findView(std::string_view name) {
  const auto found = std::ranges::find(allViews(), name, &View::name);
  return found == allViews().end() ? nullptr : &*found;
}

std::optional<Command> Speller::spell(char letter) {
  const int position = letters_++;
  const double first = 4 * position;
  const Vec4 values = {first + 1, first + 2, first + 3, first + 4};
  switch (letter) {
    case 'a': return lastSetter_;
    case 'o': return lastSetter_ = set4(view_->otherSet, values);
    case 'P': return begin(GL_POINTS);
    case 'L': return begin(GL_LINES);
    case 'v': return vertex(position);
    case 'e': return end();
    case 'C': return newList(lists_ + 1);
    case 'X': return newList(lists_ + 1, true);
    case 'l': ++lists_; return endList();
    case 'c': return callList(lists_);
    case 'U': return pushAttrib();
    case 'N': return pushAttrib(Mask::Fog);
    case 'p': return popAttrib();
    case 'q': return query(view_->set);
    case 'f': return pause(Pause::Flush);
    case 'd': return draw(GL_POINTS, 1);
    case 'r': return rasterPos();
    default: return lastSetter_ = call(plainSetter(letter - '0'), view_->set, values);
  }
}

void appendPrologue(Program& program, const View& view, std::string_view word) {
  if (view.set != 0) program.push_back(activeTexture(view.set));
  if (uses(word, "d")) program.push_back(positions());
  if (view.watch && uses(word, "vd")) program.push_back(*view.watch);
}

void appendEpilogue(Program& program, const View& view, std::string_view word) {
  // The query comes first, since anything else may make a driver finish what it holds.
  program.push_back(query(view.set));
  if (uses(word, "r")) program.push_back(queryRaster(view.set));
  program.push_back(query(view.otherSet));
  if (view.watch && uses(word, "vd")) program.push_back(collect());
  program.push_back(checkError());
}

}  // namespace texcoord
