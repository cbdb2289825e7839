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

const std::vector<Control>& allControls();
// The observer that a command reads through; empty for a command that reads nothing.
std::string observerNameOf(const Command& command);
// The controls that a program's verdict rests on.
std::vector<const Control*> controlsFor(const Program& program);

}  // namespace texcoord
