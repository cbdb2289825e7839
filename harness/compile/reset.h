// Bringing a context back to its initial values, so that the next program need not wait for a new one.
#pragma once

#include "harness/model/model.h"

namespace texcoord {

// Appends what undoes the programs that a closed model with one context has seen since its markReset().
void appendReset(const Model& model, Program& program);

// A legal program, followed by what undoes it.
Program withReset(Program program, const Capabilities& capabilities);

}  // namespace texcoord
