#include "harness/search/random_program.h"

#include <algorithm>
#include <random>

#include "harness/compile/compiler.h"
#include "harness/program/commands.h"

namespace texcoord {
namespace {

using namespace commands;

class Generator {
 public:
  Generator(std::uint64_t seed, const Command& watch, const Capabilities& capabilities)
      : random_(seed), watch_(watch), model_(capabilities) {
    for (const Setter& setter : allSetters()) {
      if (capabilities.has(setter.feature) && setter.hasTarget) setters_.push_back(&setter);
    }
    // Commands must meet on a set to interact, so a program keeps to a few.
    sets_ = {static_cast<int>(std::bit_width(static_cast<unsigned>(watch.set))) - 1 -
                 below(std::popcount(static_cast<unsigned>(watch.set))),
             below(capabilities.sets), below(capabilities.sets)};
  }

  Program generate(int length) {
    add({positions()});
    if (below(4) == 0) add({vertexMap(1), textureMap(1, 1 + below(4))});
    if (!add({watch_})) return {};
    for (int tries = 0; std::ssize(program_) < length && tries < 50 * length; ++tries) add(phrase(0));
    for (const int set : sets_) {
      add({query(set)});
      add({queryRaster(set)});
    }
    program_.push_back(collect());
    return program_;
  }

 private:
  // The standard's distributions differ between libraries. So does the order in which compilers evaluate
  // arguments: no call may draw two numbers.
  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
  int anySet() { return sets_[std::max(below(5) - 2, 0)]; }

  // Keeps a phrase only if it is legal, closed and can be judged.
  bool add(const Program& phrase) {
    Model trial = model_;
    if (!std::ranges::all_of(phrase, [&](const Command& command) { return admit(trial, command); }))
      return false;
    if (std::ranges::count(program_, Op::Watch, &Command::op) > 0) {
      Model closing = trial;
      if (!admit(closing, collect()) || !closing.closed()) return false;
    }
    model_ = std::move(trial);
    program_ += phrase;
    return true;
  }

  Vec4 values(Type type) {
    Vec4 values;
    for (double& value : values) value = (1 + below(100)) / (takesFractions(type) ? 4.0 : 1.0);
    if (type != Type::UnsignedPacked && below(3) == 0) values[below(3)] *= -1;
    if (type >= Type::Packed) values[3] = type == Type::Packed ? 1 : 1 + below(3);
    return values;
  }

  Command setter() {
    // Drivers skip calls that they take for redundant.
    if (!written_.empty() && below(6) == 0) return written_[below(static_cast<int>(written_.size()))];
    const int set = anySet();
    Command command = call(*setters_[below(static_cast<int>(setters_.size()))], set, {});
    if (command.setter().type == Type::Packed) command.mode = below(2) * kUnsigned;
    command.values = values(command.type());
    return written_.emplace_back(command);
  }

  Program primitive() {
    Program phrase = {begin(below(2) == 0 ? GL_POINTS : below(GL_POLYGON + 1))};
    for (int steps = below(10); steps > 0; --steps) {
      const int choice = below(16);
      if (choice < 7) phrase.push_back(setter());
      if (choice >= 7 && choice < 13) phrase.push_back(vertex(vertices_++));
      if (choice == 13)
        phrase.push_back(below(2) == 0 ? arrayElement(vertices_++ % kRingSize)
                                       : evalCoord(1, below(5) / 4.0));
      if (choice == 14) phrase.push_back(callList(1 + below(2)));
      if (choice == 15) phrase.push_back(setState(State::Colour, {1, 0, 1, 1}));
    }
    return phrase + Program{end()};
  }

  Program list(int depth) {
    const bool executes = below(3) == 0;
    Program phrase = {newList(1 + below(3), executes)};
    for (int phrases = 1 + below(3); phrases > 0; --phrases) phrase += this->phrase(depth + 1);
    return phrase + Program{endList()};
  }

  Program arrayPhrase() {
    if (below(2) == 0) return {disableArray(anySet())};
    const auto type = static_cast<Type>(below(static_cast<int>(Type::UnsignedPacked) + 1));
    const int set = anySet();
    const int size = 1 + below(4);
    const Vec4 first = values(type);
    return {array(set, type, size, first, static_cast<Source>(below(3)))};
  }

  template <typename Make>
  Program onAnySet(int choices, Make make) {
    const int set = anySet();
    return {make(set, below(choices))};
  }

  Program phrase(int depth) {
    switch (below(24)) {
      case 0:
      case 1:
      case 2:
      case 3: return primitive();
      case 4:
      case 5: return depth == 0 ? list(depth) : primitive();
      case 6:
      case 7:
      case 8: return {callList(1 + below(3))};
      case 9:
      case 10: return {pushAttrib(below(2) == 0 ? Mask::Current : static_cast<Mask>(below(3)))};
      case 11:
      case 12: return {popAttrib()};
      case 13:
        return onAnySet(4, [](int set, int getter) { return query(set, static_cast<Getter>(getter)); });
      case 14: return {pause(static_cast<Pause>(below(5)))};
      case 15: return arrayPhrase();
      case 16:
      case 17: {
        const GLenum primitive = below(2) == 0 ? GL_POINTS : below(GL_POLYGON + 1);
        const int vertices = 1 + below(6);
        return {draw(primitive, vertices, static_cast<DrawCall>(below(2)))};
      }
      case 18: return {below(2) == 0 ? rasterPos() : windowPos()};
      case 19:
        switch (below(4)) {
          case 0:
            return onAnySet(
                3, [](int set, int matrix) { return textureMatrix(set, static_cast<Matrix>(matrix)); });
          case 1: return onAnySet(4, [](int set, int components) { return texGen(set, components); });
          case 2: return {rect({-0.5, -0.5, 0.25, 0.25})};
          default: return {activeTexture(anySet())};
        }
      default: return {setter()};
    }
  }

  std::mt19937_64 random_;
  Command watch_;
  Model model_;
  std::vector<const Setter*> setters_;
  std::array<int, 3> sets_;
  Program written_;
  Program program_;
  int vertices_ = 0;
};

}  // namespace

Program randomProgram(std::uint64_t seed, int length, const Command& watch,
                      const Capabilities& capabilities) {
  return Generator(seed, watch, capabilities).generate(length);
}

}  // namespace texcoord
