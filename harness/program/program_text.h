// Programs as one line of text: "set,glMultiTexCoord2f,set=1,5,6 query,GetFloatv,set=1".
#pragma once

#include <string>
#include <string_view>

#include "harness/program/command.h"

namespace texcoord {

inline constexpr std::size_t kLongestProgram = 1'000'000;

std::string toText(const Program& program);
// Throws std::invalid_argument, naming the word at fault.
Program parseProgram(std::string_view text);

}  // namespace texcoord
