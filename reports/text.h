// Makes text from drivers and users safe to keep and to print.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace texcoord::reports {

// Gives valid UTF-8, with control characters other than newline and tab spelt out ("\x1B"). Idempotent.
std::string cleanText(std::string_view text);
// As cleanText, with newlines and tabs spelt out too.
std::string cleanLine(std::string_view text);
// As cleanLine, cut to about `limit` bytes.
std::string excerpt(std::string_view text, std::size_t limit = 160);

// "1 case", "2 cases"
std::string counted(std::size_t count, std::string_view noun);
// "a, b, c and 4 more"
std::string someOf(const std::vector<std::string>& names, std::size_t shown = 3);

std::string_view trimmed(std::string_view text, std::string_view padding = " \t");
// The pieces between any of these characters, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);
// Whether this is ASCII letters, digits and characters of `punctuation` alone, and not empty.
bool isWord(std::string_view text, std::string_view punctuation);

}  // namespace texcoord::reports
