#include "harness/search/covering.h"

#include <algorithm>
#include <numeric>

namespace texcoord {
namespace {

std::vector<int> allValues(int count) {
  std::vector<int> values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

}  // namespace

int Covering::Group::combinationOf(const Row& row) const {
  int combination = 0;
  for (std::size_t i = 0; i < factors.size(); ++i) {
    const int value = row[factors[i].column];
    if (value == kUndecided || factors[i].levels[value] < 0) return -1;
    combination = combination * counts[i] + factors[i].levels[value];
  }
  return combination;
}

Covering::Covering(std::vector<int> columnSizes, const std::vector<Factor>& factors, int strength,
                   std::function<bool(const Row&)> fits)
    : columnSizes_(std::move(columnSizes)),
      strength_(strength),
      fits_(std::move(fits)),
      groupsByColumn_(columnSizes_.size()) {
  addGroups(factors, 0, {});
  for (int column = 0; column < std::ssize(columnSizes_); ++column)
    addGroup({{column, allValues(columnSizes_[column])}});
  // The largest group sets the number of rows, and the others fit into those.
  std::ranges::stable_sort(groups_, std::greater(), [](const Group& group) { return group.open.size(); });
  for (int index = 0; index < std::ssize(groups_); ++index) {
    for (const Factor& factor : groups_[index].factors) groupsByColumn_[factor.column].push_back(index);
  }
}

void Covering::addGroups(const std::vector<Factor>& factors, std::size_t from, std::vector<Factor> chosen) {
  if (chosen.size() == strength_) return addGroup(std::move(chosen));
  for (std::size_t i = from; i < factors.size(); ++i) {
    if (std::ranges::contains(chosen, factors[i].column, &Factor::column)) continue;
    chosen.push_back(factors[i]);
    addGroups(factors, i + 1, chosen);
    chosen.pop_back();
  }
}

void Covering::addGroup(std::vector<Factor> factors) {
  Group& group = groups_.emplace_back(Group{std::move(factors)});
  std::size_t combinations = 1;
  for (const Factor& factor : group.factors)
    combinations *= group.counts.emplace_back(std::ranges::max(factor.levels) + 1);
  group.open.assign(combinations, true);
}

std::optional<Row> Covering::next() {
  for (; group_ < groups_.size(); ++group_, combination_ = 0) {
    for (; combination_ < groups_[group_].open.size(); ++combination_) {
      if (!groups_[group_].open[combination_]) continue;
      std::optional<Row> row = rowWith(groups_[group_], static_cast<int>(combination_));
      if (!row) continue;
      for (Group& group : groups_) {
        const int combination = group.combinationOf(*row);
        if (combination < 0 || !group.open[combination]) continue;
        group.open[combination] = false;
        if (group.factors.size() == strength_) ++covered_;
      }
      return row;
    }
  }
  return {};
}

std::optional<Row> Covering::rowWith(const Group& group, int combination) const {
  std::vector<std::pair<int, std::vector<int>>> choices;
  for (std::size_t i = group.factors.size(); i-- > 0; combination /= group.counts[i]) {
    const Factor& factor = group.factors[i];
    std::vector<int> values = allValues(columnSizes_[factor.column]);
    std::erase_if(values, [&](int value) { return factor.levels[value] != combination % group.counts[i]; });
    choices.emplace(choices.begin(), factor.column, std::move(values));
  }
  for (int column = 0; column < std::ssize(columnSizes_); ++column) {
    if (!std::ranges::contains(group.factors, column, &Factor::column))
      choices.emplace_back(column, allValues(columnSizes_[column]));
  }
  Row row(columnSizes_.size(), kUndecided);
  return complete(row, choices, 0) ? std::optional(row) : std::nullopt;
}

// Tries first the value that covers the most, and of equals the plainest.
bool Covering::complete(Row& row, const std::vector<std::pair<int, std::vector<int>>>& choices,
                        std::size_t depth) const {
  if (depth == choices.size()) return true;
  const auto& [column, values] = choices[depth];
  std::vector<std::pair<int, int>> ranked;
  for (const int value : values) {
    row[column] = value;
    if (fits_(row)) ranked.emplace_back(-gain(row, column), value);
  }
  std::ranges::sort(ranked);
  for (const auto& [rank, value] : ranked) {
    row[column] = value;
    if (complete(row, choices, depth + 1)) return true;
  }
  row[column] = kUndecided;
  return false;
}

int Covering::gain(const Row& row, int column) const {
  return static_cast<int>(std::ranges::count_if(groupsByColumn_[column], [&](int index) {
    const int combination = groups_[index].combinationOf(row);
    return combination >= 0 && groups_[index].open[combination];
  }));
}

}  // namespace texcoord
