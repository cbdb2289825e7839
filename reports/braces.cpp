#include "reports/braces.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "reports/error.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

constexpr std::size_t kLongestGroup = 96;
constexpr std::size_t kMostWords = 10'000;

using Choices = std::vector<std::string>;
using Product = std::vector<Choices>;

// Only a number that reads back as the same text can be part of a range.
std::optional<int> numberIn(std::string_view text) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number >= 0 && std::to_string(number) == text ? std::optional(number) : std::nullopt;
}

// Runs of letters, runs of digits, and each other character.
Product piecesOf(std::string_view word) {
  const auto classOf = [](char c) { return c >= '0' && c <= '9' ? 1 : isWord({&c, 1}, "") ? 2 : 0; };
  Product pieces;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (i == 0 || classOf(word[i]) == 0 || classOf(word[i]) != classOf(word[i - 1])) pieces.emplace_back(1);
    pieces.back().front() += word[i];
  }
  return pieces;
}

std::string spelling(const Choices& choices) {
  if (choices.size() == 1) return choices.front();
  std::vector<std::string> parts;
  for (std::size_t first = 0; first < choices.size();) {
    std::size_t length = 1;
    const auto start = numberIn(choices[first]);
    while (start && first + length < choices.size() &&
           choices[first + length] == std::to_string(*start + length)) {
      ++length;
    }
    if (length < 3) length = 1;
    parts.push_back(length == 1 ? choices[first] : choices[first] + ".." + choices[first + length - 1]);
    first += length;
  }
  return fmt::format("{{{}}}", fmt::join(parts, "|"));
}

std::string spelling(const Product& product) {
  std::string text;
  for (const Choices& choices : product) text += spelling(choices);
  return text;
}

std::size_t sizeOf(const Product& product) {
  std::size_t size = 1;
  for (const Choices& choices : product) size *= choices.size();
  return size;
}

// Joins products that differ in this piece alone, which holds one choice so far.
std::vector<Product> joinedAt(std::vector<Product> products, std::size_t piece) {
  std::vector<Product> joined;
  std::map<Product, Choices> alike;
  for (Product& product : products) {
    if (piece < product.size()) {
      std::string choice = std::exchange(product[piece], {}).front();
      alike[std::move(product)].push_back(std::move(choice));
    } else {
      joined.push_back(std::move(product));
    }
  }
  for (auto& [rest, choices] : alike) {
    std::ranges::sort(choices, {},
                      [](const std::string& choice) { return std::tuple(numberIn(choice), choice); });
    Product group = rest;
    for (std::string& choice : choices) {
      group[piece].push_back(std::move(choice));
      if (group[piece].size() == 1 ||
          (spelling(group).size() <= kLongestGroup && sizeOf(group) <= kMostWords))
        continue;
      joined.push_back(group);
      joined.back()[piece].pop_back();
      group[piece] = {group[piece].back()};
    }
    joined.push_back(std::move(group));
  }
  return joined;
}

void requireFew(std::size_t count, std::string_view word) {
  if (count > kMostWords)
    throw Error(fmt::format("\"{}\" stands for more than {} names", excerpt(word, 60), kMostWords));
}

Choices choicesIn(std::string_view group) {
  Choices choices;
  for (const std::string_view part : split(group, "|")) {
    const std::size_t dots = part.find("..");
    const auto first = numberIn(part.substr(0, dots));
    const auto last = dots == std::string_view::npos ? std::nullopt : numberIn(part.substr(dots + 2));
    if (!first || !last || *last < *first) {
      choices.emplace_back(part);
      continue;
    }
    requireFew(choices.size() + (*last - *first), group);
    for (int step = 0; step <= *last - *first; ++step) choices.push_back(std::to_string(*first + step));
  }
  return choices;
}

}  // namespace

std::vector<std::string> withBraces(const std::set<std::string>& words) {
  std::vector<Product> products;
  std::size_t mostPieces = 0;
  for (const std::string& word : words)
    mostPieces = std::max(mostPieces, products.emplace_back(piecesOf(word)).size());
  while (mostPieces-- > 0 && products.size() > 1) products = joinedAt(std::move(products), mostPieces);
  std::vector<std::string> groups;
  groups.reserve(products.size());
  for (const Product& product : products) groups.push_back(spelling(product));
  std::ranges::sort(groups);
  return groups;
}

std::vector<std::string> expandBraces(std::string_view word) {
  std::vector<std::string> words(1);
  for (std::string_view rest = word; !rest.empty();) {
    const bool isGroup = rest.starts_with('{');
    const std::size_t end = std::min(rest.find_first_of("{}", isGroup ? 1 : 0), rest.size());
    if (rest.substr(end).starts_with('}') != isGroup) {
      throw Error(fmt::format("the braces of \"{}\" do not pair", excerpt(word, 60)));
    }
    const Choices choices =
        isGroup ? choicesIn(rest.substr(1, end - 1)) : Choices{std::string(rest.substr(0, end))};
    requireFew(words.size() * choices.size(), word);
    std::vector<std::string> longer;
    for (const std::string& start : words) {
      for (const std::string& choice : choices) longer.push_back(start + choice);
    }
    words = std::move(longer);
    rest.remove_prefix(end + (isGroup ? 1 : 0));
  }
  return words;
}

}  // namespace texcoord::reports
