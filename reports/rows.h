// Small text files as people and spreadsheets save them.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace texcoord::reports {

struct Row {
  std::size_t line;
  std::string_view text;           // without the spaces around it
  std::vector<std::string> cells;  // without their quotes and spaces; empty ones are left out
};

// Cells end at a comma, a semicolon or a tab, since no name holds one; a quoted cell may span lines. Leaves
// out empty rows, and gives each Error its source and line.
void forEachRow(std::string_view text, std::string_view source, const std::function<void(const Row&)>& read);

}  // namespace texcoord::reports
