// Covering arrays: a few rows that between them hold every legal pair, or triple, of values.
#pragma once

#include <functional>
#include <optional>
#include <vector>

namespace texcoord {

// A value for each column.
using Row = std::vector<int>;
inline constexpr int kUndecided = -1;

// A view of one column, in which several values may count as the same level, or as none (-1).
struct Factor {
  int column;
  std::vector<int> levels;  // by value
};

// Makes its rows greedily and without chance, so the same problem always gives the same rows.
class Covering {
 public:
  // `fits` also gets rows with undecided columns, and must refuse one only if nothing can complete it.
  // Columns are decided in order, so the most constrained should come first. Each value is also used at least
  // once.
  Covering(std::vector<int> columnSizes, const std::vector<Factor>& factors, int strength,
           std::function<bool(const Row&)> fits);

  // Empty once every legal combination is covered.
  std::optional<Row> next();
  // The combinations of `strength` levels in the rows so far.
  int covered() const { return covered_; }

 private:
  struct Group {
    std::vector<Factor> factors;
    std::vector<int> counts;  // of each factor's levels
    std::vector<bool> open;   // by combination

    // Negative while a column is undecided.
    int combinationOf(const Row& row) const;
  };

  void addGroups(const std::vector<Factor>& factors, std::size_t from, std::vector<Factor> chosen);
  void addGroup(std::vector<Factor> factors);
  std::optional<Row> rowWith(const Group& group, int combination) const;
  bool complete(Row& row, const std::vector<std::pair<int, std::vector<int>>>& choices,
                std::size_t depth) const;
  int gain(const Row& row, int column) const;

  std::vector<int> columnSizes_;
  std::size_t strength_;
  std::function<bool(const Row&)> fits_;
  std::vector<Group> groups_;
  std::vector<std::vector<int>> groupsByColumn_;
  std::size_t group_ = 0;
  std::size_t combination_ = 0;
  int covered_ = 0;
};

}  // namespace texcoord
