// Lists of similar words in short: "set{0..2}/{2f|3f}" is six words.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace texcoord::reports {

// The words hold no brace or bar. Words are joined only while the result fits a line.
std::vector<std::string> withBraces(const std::set<std::string>& words);

// Throws Error for braces that do not pair, or that stand for too many words.
std::vector<std::string> expandBraces(std::string_view word);

}  // namespace texcoord::reports
