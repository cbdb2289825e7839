// Builders that nest as the calls do: list(1, {primitive(GL_LINES, {vertex(0), set2(0, {5, 6}),
// vertex(1)})}).
#pragma once

#include "harness/program/commands.h"

namespace texcoord {

// A program, written as any mix of commands and programs.
struct Phrase : Program {
  // NOLINTBEGIN(google-explicit-constructor)
  Phrase() = default;
  Phrase(const Command& command) : Program{command} {}
  Phrase(Program program) : Program(std::move(program)) {}
  // NOLINTEND(google-explicit-constructor)
  Phrase(std::initializer_list<Phrase> parts) {
    for (const Phrase& part : parts) insert(end(), part.begin(), part.end());
  }
};

namespace commands {

inline Phrase primitive(GLenum mode, const Phrase& body) { return {begin(mode), body, end()}; }
inline Phrase point(int ringIndex) { return primitive(GL_POINTS, vertex(ringIndex)); }
inline Phrase list(int name, const Phrase& body) { return {newList(name), body, endList()}; }
inline Phrase executedList(int name, const Phrase& body) { return {newList(name, true), body, endList()}; }
inline Phrase pushed(Mask mask, const Phrase& body) { return {pushAttrib(mask), body, popAttrib()}; }
inline Phrase pushed(const Phrase& body) { return pushed(Mask::Current, body); }
inline Phrase clientPushed(const Phrase& body) { return {pushClientAttrib(), body, popClientAttrib()}; }
inline Phrase matrixPushed(int set, const Phrase& body) { return {pushMatrix(set), body, popMatrix(set)}; }
inline Phrase locked(const Phrase& body) { return {lockArrays(), body, unlockArrays()}; }
inline Phrase selecting(const Phrase& body) { return {make(Op::Select), body, make(Op::EndSelect)}; }
inline Phrase repeated(int times, const Phrase& body) { return {repeat(times), body, endRepeat()}; }
inline Phrase seenBy(const Command& watch, const Phrase& body) { return {watch, body, collect()}; }
inline Phrase onlyIf(bool condition, const Phrase& body) { return condition ? body : Phrase(); }

}  // namespace commands
}  // namespace texcoord
