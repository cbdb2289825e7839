// One table describes every command. Text, validation, needs, shrinking and search all read it.
#pragma once

#include <string>

#include "harness/program/command.h"

namespace texcoord {

struct FieldInfo {
  enum class Kind : std::uint8_t {
    Choice,     // one of `choices`
    Number,     // a count, an index or a name
    Set,        // the index of a set or of a unit; the context bounds it
    SetBits,    // a bit for each set
    Enumerant,  // any GLenum
  };

  Kind kind;
  Bits bits;
  std::string_view key;    // in program text
  std::string_view label;  // for people: "Draw call"
  int lowest = 0;
  int highest = 0;
  std::vector<Choice> choices = {};
  bool (*applies)(const Command&) = nullptr;  // where other fields decide whether this one counts

  bool appliesTo(const Command& command) const { return applies == nullptr || applies(command); }
  int get(const Command& command) const { return command.get(bits); }
  [[nodiscard]] Command with(Command command, int value) const {
    command.put(bits, value);
    return command;
  }
  // A choice's name, or else the number.
  std::string nameOf(int value) const;
  // The values worth trying, plainest first: every choice, each of the context's sets, and the lowest few
  // of a wide range. They do not all suit every command, so check the result as any other.
  std::vector<int> values(const Capabilities& capabilities) const;
};

enum class Role : std::uint8_t {
  Reads,      // its result is judged
  WritesSet,  // a setter, called rightly or not
  Draws,      // sends the sets on, to vertices or to the raster position
  SetsUp,     // state around the sets
  Saves,      // lists and stacks
  Misuses,    // must raise an error
  Steers      // loops, pauses, contexts and threads
};

// What a command's `values` hold.
enum class Values : std::uint8_t { None, Coordinates, Position, Corners, Domain, Attribute, Answer };

struct OpInfo {
  Op op;
  std::string_view name;    // in program text
  std::string_view glName;  // for titles: "PopAttrib"
  Role role;
  Feature needs = Feature::Family;
  Values values = Values::None;
  Op closer = Op::Count;
  std::vector<FieldInfo> fields = {};
  // For what takes more than one field to decide.
  bool (*coherent)(const Command&) = nullptr;
  std::string_view (*lacks)(const Command&, const Capabilities&) = nullptr;
};

// In the order of Op.
std::span<const OpInfo> allOps();
inline const OpInfo& infoOf(Op op) { return allOps()[static_cast<int>(op)]; }

// The GL function that a well-formed command mainly calls: "glDrawElements". Empty if there is none.
std::string entryPointOf(const Command& command);

}  // namespace texcoord
