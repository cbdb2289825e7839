// Covering arrays, and the paths that they choose through the pipeline.
#include "harness/search/paths.h"

#include <gtest/gtest.h>

#include <set>

#include "harness/compile/compiler.h"
#include "harness/search/covering.h"
#include "tests/harness/contexts.h"

namespace texcoord {
namespace {

using Pair = std::array<int, 4>;

void addPairs(const Row& row, std::set<Pair>& pairs) {
  for (int i = 0; i < std::ssize(row); ++i) {
    for (int j = 0; j < i; ++j) pairs.insert({i, row[i], j, row[j]});
  }
}

TEST(Covering, HoldsExactlyThePairsOfTheLegalRows) {
  // Together the first two rule out a pair that neither names.
  const auto fits = [](const Row& row) {
    return !(row[0] == 1 && row[1] > 0) && !(row[1] == 0 && row[2] == 2) &&
           !(row[2] == 1 && row[3] == 1 && row[4] == 1);
  };
  std::set<Pair> legal;
  for (int number = 0; number < 243; ++number) {
    const Row row = {number % 3, number / 3 % 3, number / 9 % 3, number / 27 % 3, number / 81};
    if (fits(row)) addPairs(row, legal);
  }
  ASSERT_FALSE(legal.contains({2, 2, 0, 1}));

  std::vector<Factor> factors;
  for (const int column : {0, 1, 2, 3, 4}) factors.push_back({column, {0, 1, 2}});
  Covering covering(std::vector(5, 3), factors, 2, fits);
  std::set<Pair> held;
  int rows = 0;
  for (std::optional<Row> row; (row = covering.next()); ++rows) addPairs(*row, held);
  EXPECT_EQ(held, legal);
  EXPECT_EQ(covering.covered(), std::ssize(legal));
  EXPECT_LT(rows, 20);
}

TEST(Paths, SayWhatTheContextLacks) {
  EXPECT_NE(pairCoverage(contextOf("1.3", false)).find("the context lacks OpenGL 2.0"), std::string::npos);
}

// Those of the pairs are cases, and checked with the others.
TEST(Paths, OfTriplesAreLegalAndDistinct) {
  for (const char* version : {"4.6", "1.3", "OpenGL ES-CM 1.1"}) {
    const Capabilities capabilities = contextOf(version);
    std::set<std::string> labels;
    for (int batch = 0;; batch += 1 + batch / 4) {
      const std::vector<LabelledPath> paths = pathTriples(capabilities, batch);
      if (paths.empty()) break;
      for (const auto& [label, program] : paths) {
        EXPECT_TRUE(labels.insert(label).second) << label;
        EXPECT_TRUE(isLegal(program, capabilities)) << label << " on " << version;
      }
    }
    EXPECT_GT(labels.size(), 300) << version;
  }
}

}  // namespace
}  // namespace texcoord
