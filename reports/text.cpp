#include "reports/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <cstdint>
#include <iterator>

namespace texcoord::reports {
namespace {

// What steers a terminal, is forbidden in XML, or reorders the text around it.
bool isControl(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069) || c == 0xFFFE || c == 0xFFFF;
}

std::string clean(std::string_view text, bool keepLayout) {
  const auto isLayout = [&](char32_t c) { return keepLayout && (c == '\n' || c == '\t'); };
  if (std::ranges::all_of(text, [&](unsigned char c) { return (c >= 0x20 && c < 0x7F) || isLayout(c); })) {
    return std::string(text);
  }
  // The spaces end a sequence that is cut off at the end, for which utfcpp would throw.
  const std::string padded = std::string(text) + "   ";
  std::string valid;
  utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(valid));
  valid.resize(valid.size() - 3);

  std::string cleaned;
  for (auto at = valid.begin(); at != valid.end();) {
    const std::uint32_t c = utf8::next(at, valid.end());
    if (c == '\r' && at != valid.end() && *at == '\n') continue;
    if (!isControl(c) || isLayout(c)) {
      utf8::append(c, std::back_inserter(cleaned));
    } else {
      cleaned += c <= 0xFF ? fmt::format("\\x{:02X}", c) : fmt::format("\\u{:04X}", c);
    }
  }
  return cleaned;
}

}  // namespace

std::string cleanText(std::string_view text) { return clean(text, true); }

std::string cleanLine(std::string_view text) { return clean(text, false); }

std::string excerpt(std::string_view text, std::size_t limit) {
  return cleanLine(text.substr(0, limit)) + (text.size() > limit ? "..." : "");
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string someOf(const std::vector<std::string>& names, std::size_t shown) {
  if (names.size() <= shown) return fmt::format("{}", fmt::join(names, ", "));
  return fmt::format("{} and {} more", fmt::join(names.begin(), names.begin() + shown, ", "),
                     names.size() - shown);
}

std::string_view trimmed(std::string_view text, std::string_view padding) {
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (!(text = trimmed(text, separators)).empty()) {
    pieces.push_back(text.substr(0, text.find_first_of(separators)));
    text.remove_prefix(pieces.back().size());
  }
  return pieces;
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

std::string upperCase(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) {
    if (c >= 'a' && c <= 'z') c -= 'a' - 'A';
  }
  return upper;
}

bool isWord(std::string_view text, std::string_view punctuation) {
  return !text.empty() && std::ranges::all_of(text, [&](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           punctuation.contains(c);
  });
}

}  // namespace texcoord::reports
