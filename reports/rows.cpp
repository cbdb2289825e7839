#include "reports/rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "reports/error.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

constexpr std::string_view kCellEnds = ",;\t\r\n";

void skip(std::string_view& text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

// Nothing, unless the cell both starts and ends with a quote: a stray one must not swallow the lines below.
std::optional<std::string> takeQuotedCell(std::string_view& text, bool mayBreak) {
  if (!text.starts_with('"')) return std::nullopt;
  std::string cell;
  for (std::size_t i = 1; i < text.size() && (mayBreak || (text[i] != '\n' && text[i] != '\r')); ++i) {
    const bool doubledQuote = text.substr(i).starts_with("\"\"");
    if (text[i] != '"' || doubledQuote) {
      cell += text[i];
      i += doubledQuote ? 1 : 0;
      continue;
    }
    std::string_view rest = text.substr(i + 1);
    skip(rest, " ");
    if (!rest.empty() && !kCellEnds.contains(rest.front())) break;
    text = rest;
    return cell;
  }
  return std::nullopt;
}

// Leaves the end of the line in `text`.
std::vector<std::string> takeCells(std::string_view& text) {
  std::vector<std::string> cells;
  for (skip(text, " ,;\t"); !text.empty() && text.front() != '\r' && text.front() != '\n';
       skip(text, " ,;\t")) {
    const bool inComment = !cells.empty() && cells.front().starts_with('#');
    std::optional<std::string> cell = takeQuotedCell(text, !inComment);
    if (!cell) {
      cell = text.substr(0, text.find_first_of(kCellEnds));
      text.remove_prefix(cell->size());
    }
    if (const std::string_view content = trimmed(*cell); !content.empty()) cells.emplace_back(content);
  }
  return cells;
}

}  // namespace

void forEachRow(std::string_view text, std::string_view source, const std::function<void(const Row&)>& read) {
  if (text.contains('\0')) {
    throw Error(fmt::format("{} is not UTF-8 text; if it is UTF-16, save it as UTF-8", source));
  }
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  for (std::size_t line = 1; !text.empty(); ++line) {
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    const std::string_view start = text;
    Row row{line, {}, takeCells(text)};
    row.text = trimmed(start.substr(0, start.size() - text.size()));
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    try {
      if (!row.cells.empty()) read(row);
    } catch (const Error& error) {
      throw Error(fmt::format("{}:{}: {}", source, line, error.what()));
    }
    line += std::ranges::count(row.text, '\n');
  }
}

}  // namespace texcoord::reports
