#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>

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

// One source built in two folders gives two build ids, so the user may vouch for them with a label.
void requireOneRun(const Shard& first, const Shard& second, std::ostream& out) {
  const std::string why = runDifference(first.run, second.run);
  if (why.empty()) return;
  Opening rebuilt = second.run;
  const Identity& driver = first.run.header.identity;
  rebuilt.header.identity.libraries = driver.libraries;
  if (const std::string other = runDifference(first.run, rebuilt); !other.empty())
    refuse(first, second, other);
  if (driver.label.empty() || driver.label != rebuilt.header.identity.label) {
    refuse(first, second, why + "; if both are builds of one source, give the shards the same --label");
  }
  out << fmt::format("{} and {} tested different builds, taken as one driver for their label \"{}\".\n",
                     shown(first.folder), shown(second.folder), excerpt(driver.label));
}

Shards readShards(const std::vector<fs::path>& folders, std::ostream& out) {
  Shards shards;
  for (const fs::path& folder : folders) {
    Shard shard{folder, readRun(folder, Programs::Keep)};
    const Header& header = shard.run.header;
    if (!shards.empty()) {
      const Shard& first = shards.begin()->second;
      requireOneRun(first, shard, out);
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

// Shards are triaged apart, so two may have named one defect differently. The baseline's name is kept.
std::map<std::string, std::string> foldedNames(const Shards& shards) {
  const auto& known = shards.begin()->second.run.expectations.defects;
  std::vector<std::pair<int, const Defect*>> earlier;
  std::map<std::string, std::string> names;
  for (const auto& [name, defect] : known) names.emplace(name, name);
  for (const auto& [number, shard] : shards) {
    for (const auto& [name, finding] : shard.run.findings) {
      // Triage has told a shard's findings from each other, and from the baseline's.
      const auto same =
          std::ranges::find_if(earlier, [&, number = number, &finding = finding](const auto& other) {
            return other.first != number && !known.contains(other.second->name) &&
                   isSameDefect(finding, *other.second);
          });
      names.try_emplace(name, same == earlier.end() ? name : names.at(same->second->name));
      earlier.emplace_back(number, &finding);
    }
  }
  return names;
}

void spellOutFindings(CaseResult& result, const Findings& findings,
                      const std::map<std::string, std::string>& names) {
  const auto fold = [&](std::string& name) {
    if (const auto found = names.find(name); found != names.end()) name = found->second;
  };
  for (Finding& mention : result.findings) {
    mention = findings.at(mention.name);
    fold(mention.name);
  }
  for (Signature& signature : result.signatures) fold(signature.finding);
  for (Failure& failure : result.failures) fold(failure.finding);
}

// A defect is fixed only if no shard found otherwise.
void addRechecks(ResultsWriter& writer, const Shards& shards) {
  std::map<std::string, Recheck::Result> results;
  for (const auto& [number, shard] : shards) {
    for (const auto& [name, result] : shard.run.rechecks) {
      Recheck::Result& kept = results.try_emplace(name, result).first->second;
      if (result == Recheck::Result::StillFails) kept = result;
    }
  }
  for (const auto& [name, result] : results) writer.addRecheck({name, result});
}

}  // namespace

int merge(const std::vector<fs::path>& folders, const fs::path& merged, bool overwrite, std::ostream& out) {
  for (const fs::path& folder : folders) {
    std::error_code absent;
    if (fs::equivalent(folder, merged, absent)) cannot("merge into", merged, "it is one of the shards");
  }
  Shards shards = readShards(folders, out);
  requireEveryShard(shards);
  requireDisjoint(shards);

  const Opening& first = shards.begin()->second.run;
  ResultsWriter writer(merged, {mergedHeader(shards), first.expectations, first.format},
                       overwrite ? Existing::Overwrite : Existing::Refuse);
  const std::map<std::string, std::string> names = foldedNames(shards);
  std::vector<std::string> unfinished;
  bool failedFast = true;
  for (auto& [number, shard] : shards) {
    if (const std::string why = whyIncomplete(shard.run); !why.empty()) {
      unfinished.push_back(fmt::format("shard {}: {}", number, why));
      failedFast &= shard.run.failFast;
    }
    for (auto& [name, result] : shard.run.results) {
      if (result.status == Status::Missing || !writer.needs(name)) continue;
      spellOutFindings(result, shard.run.findings, names);
      writer.add(std::move(result));
    }
    writer.addSeconds(shard.run.seconds);
  }
  addRechecks(writer, shards);
  return writer.finish(out, fmt::format("{}", fmt::join(unfinished, "; ")),
                       failedFast ? CutShort::ByFailFast : CutShort::ByAccident);
}

}  // namespace texcoord::reports
