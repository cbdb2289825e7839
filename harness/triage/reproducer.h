#pragma once

#include <string>

#include "harness/execute/session.h"
#include "harness/triage/diagnosis.h"

namespace texcoord {

// A standalone C program that makes the program's calls up to the mismatch and repeats that one check.
// `name` is the stem of its file.
std::string reproducerOf(const Subject& subject, const Program& program, const Mismatch& mismatch,
                         const Wording& wording, const std::string& name);

}  // namespace texcoord
