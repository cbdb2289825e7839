#include "harness/search/paths.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <list>

#include "harness/search/path.h"

namespace texcoord {
namespace {

constexpr int kPathsInBatch = 100;

// Rows are made as they are wanted, and kept: a worker asks for them in case after case.
class Rows {
 public:
  Rows(PathSpace paths, int strength)
      : space(std::move(paths)), strength_(strength), covering_(space.covering(strength)) {}
  Rows(const Rows&) = delete;

  static Rows& of(PathSpace space, int strength) {
    static std::list<Rows> made;
    const auto found = std::ranges::find_if(
        made, [&](const Rows& rows) { return rows.strength_ == strength && rows.space.hasSamePaths(space); });
    return found != made.end() ? *found : made.emplace_back(std::move(space), strength);
  }

  std::span<const Row> first(std::size_t count = std::numeric_limits<std::size_t>::max()) {
    for (std::optional<Row> row; rows_.size() < count && (row = covering_.next());) rows_.push_back(*row);
    return std::span(rows_).first(std::min(count, rows_.size()));
  }
  int coveredByAll() {
    first();
    return covering_.covered();
  }

  const PathSpace space;

 private:
  int strength_;
  Covering covering_;
  std::vector<Row> rows_;
};

}  // namespace

std::vector<LabelledPath> pathPairs(const Capabilities& capabilities,
                                    const std::function<bool(const Command&)>& filter) {
  Rows& rows = Rows::of(PathSpace(capabilities), 2);
  std::vector<LabelledPath> paths;
  for (const Row& row : rows.first()) {
    if (filter(rows.space.watchOf(row))) paths.push_back({labelOf(row), programOf(row, capabilities)});
  }
  return paths;
}

std::string pairCoverage(const Capabilities& capabilities) {
  Rows& rows = Rows::of(PathSpace(capabilities), 2);
  const int held = rows.coveredByAll();
  const int legal = Rows::of(PathSpace(), 2).coveredByAll();
  const std::string share =
      fmt::format("The Pipeline cases hold {} of the {} legal pairs of axis values ({}%) in {} paths", held,
                  legal, 100 * held / legal, rows.first().size());
  if (held == legal) return share + '.';
  constexpr std::size_t kMostNamed = 4;
  const std::vector<std::string_view> lacks = rows.space.lacks();
  const std::size_t named = std::min(lacks.size(), kMostNamed);
  return fmt::format("{}; the context lacks {}{}.", share, fmt::join(std::span(lacks).first(named), ", "),
                     named < lacks.size() ? fmt::format(" and {} more", lacks.size() - named) : "");
}

std::vector<LabelledPath> pathTriples(const Capabilities& capabilities, int batch) {
  const auto start = static_cast<std::size_t>(batch) * kPathsInBatch;
  const std::span<const Row> rows = Rows::of(PathSpace(capabilities), 3).first(start + kPathsInBatch);
  std::vector<LabelledPath> paths;
  for (const Row& row : rows.subspan(std::min(start, rows.size())))
    paths.push_back({labelOf(row), programOf(row, capabilities)});
  return paths;
}

}  // namespace texcoord
