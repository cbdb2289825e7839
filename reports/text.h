// Makes text from drivers and users safe to keep and to print.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace texcoord::reports {

// Gives valid UTF-8, with control characters other than newline and tab spelt out ("\x1B"). Idempotent.
std::string cleanText(std::string_view text);
// As cleanText, with newlines and tabs spelt out too.
std::string cleanLine(std::string_view text);
// As cleanLine, cut to about `limit` bytes.
std::string excerpt(std::string_view text, std::size_t limit = 160);

// "1 case", "2 cases"
std::string counted(std::size_t count, std::string_view noun);

}  // namespace texcoord::reports
