#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "reports/commands.h"
#include "reports/files.h"
#include "reports/recorded_run.h"
#include "reports/results_writer.h"
#include "reports/text.h"

namespace texcoord::reports {
namespace {

namespace fs = std::filesystem;

struct Shard {
  fs::path folder;
  RecordedRun run;
};

using Shards = std::map<int, Shard>;

[[noreturn]] void refuse(const Shard& first, const Shard& second, std::string_view why) {
  throw Error(fmt::format("cannot merge {} and {}: {}", shown(first.folder), shown(second.folder), why));
}

Shards readShards(const std::vector<fs::path>& folders) {
  Shards shards;
  for (const fs::path& folder : folders) {
    Shard shard{folder, readRun(folder, Programs::Keep)};
    const Header& header = shard.run.header;
    if (!shards.empty()) {
      const Shard& first = shards.begin()->second;
      if (const std::string why = runDifference(first.run, shard.run); !why.empty())
        refuse(first, shard, why);
    }
    const int number = header.shard;
    if (shards.contains(number)) {
      refuse(shards.at(number), shard, fmt::format("duplicate shard {}/{}", number, header.shards));
    }
    shards.emplace(number, std::move(shard));
  }
  return shards;
}

void requireEveryShard(const Shards& shards) {
  constexpr std::size_t kMostNamed = 32;
  if (shards.empty()) throw Error("there is nothing to merge");
  const int total = shards.begin()->second.run.header.shards;
  const std::size_t missing = total - shards.size();
  if (missing == 0) return;
  std::vector<std::string> names;
  for (int number = 1; names.size() < std::min(missing, kMostNamed); ++number) {
    if (!shards.contains(number)) names.push_back(fmt::format("{}/{}", number, total));
  }
  throw Error(fmt::format("cannot merge: {} missing: {}{}", counted(missing, "shard"), fmt::join(names, ", "),
                          missing > kMostNamed ? ", ..." : ""));
}

void requireDisjoint(const Shards& shards) {
  std::map<std::string_view, const Shard*> owners;
  for (const auto& [number, shard] : shards) {
    for (const auto& [name, result] : shard.run.results) {
      const auto [owner, isNew] = owners.emplace(name, &shard);
      if (!isNew) refuse(*owner->second, shard, "both hold " + name);
    }
  }
}

Header mergedHeader(const Shards& shards) {
  Header header = shards.begin()->second.run.header;
  header.shard = header.shards = 1;
  header.cases.clear();
  for (const auto& [number, shard] : shards) {
    const Header& part = shard.run.header;
    header.cases.insert(header.cases.end(), part.cases.begin(), part.cases.end());
    header.started = std::min(header.started, part.started);
  }
  return header;
}

}  // namespace

int merge(const std::vector<fs::path>& folders, const fs::path& merged, bool overwrite, std::ostream& out) {
  for (const fs::path& folder : folders) {
    std::error_code absent;
    if (fs::equivalent(folder, merged, absent)) cannot("merge into", merged, "it is one of the shards");
  }
  Shards shards = readShards(folders);
  requireEveryShard(shards);
  requireDisjoint(shards);

  ResultsWriter writer(merged, mergedHeader(shards), shards.begin()->second.run.expectations,
                       overwrite ? Existing::Overwrite : Existing::Refuse);
  std::vector<std::string> unfinished;
  for (auto& [number, shard] : shards) {
    if (const std::string why = whyIncomplete(shard.run); !why.empty()) {
      unfinished.push_back(fmt::format("shard {}: {}", number, why));
    }
    for (auto& [name, result] : shard.run.results) {
      if (result.status == Status::Missing || !writer.needs(name)) continue;
      for (Finding& mention : result.findings) mention = shard.run.findings.at(mention.name);
      writer.add(std::move(result));
    }
    writer.addSeconds(shard.run.seconds);
  }
  return writer.finish(out, fmt::format("{}", fmt::join(unfinished, "; ")));
}

}  // namespace texcoord::reports
