// Feeds arbitrary bytes to a parser, and what it accepts to everything downstream.
#pragma once

#include <string_view>

namespace texcoord::reports {

// Each gives whether the text was accepted. Any exception that escapes is a bug.
bool exerciseResults(std::string_view text);
bool exerciseCase(std::string_view text);
bool exerciseBaseline(std::string_view text);
bool exercisePatterns(std::string_view text);

}  // namespace texcoord::reports
