// Each observer must first show that it works, without any glMultiTexCoord call.
#pragma once

#include <string>
#include <vector>

#include "harness/program/command.h"

namespace texcoord {

struct Control {
  std::string observer;
  Program (*program)(const Command& use, const Capabilities& capabilities);
  Command use;  // a command that relies on the observer
};

// Each is a case of its own, and no correct driver fails one.
const std::vector<Control>& allControls();
// The observer that a command reads through; empty for a command that reads nothing.
std::string observerNameOf(const Command& command);
// The controls that a program's verdict rests on.
std::vector<const Control*> controlsFor(const Program& program);
// Those that one command of the program does.
std::vector<const Control*> controlsFor(const Command& command, const Program& program);

// These two are not among allControls(), and are reported nowhere.
// Whether a Watch's very shaders link, where a correct driver may lack room for them; else null.
const Control* linkControlOf(const Command& watch);
// Whether ActiveTexture selects this very unit.
const Control& selectorControlOf(int unit);

}  // namespace texcoord
