// How cases are declared. A case only lists programs; the harness runs and judges them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/program/phrase.h"
#include "harness/search/enumerator.h"

namespace texcoord {

// 0 to count - 1.
std::vector<int> upTo(int count);

struct Subcase {
  enum class Kind {
    Check,
    Record,  // also notes what its last query gave
    Probe,   // runs in a disposable process, and at worst warns
    Search
  };
  Kind kind;
  std::string label;
  Program program;
  Rule rule = {};    // of a record or a probe
  std::string text;  // what a record's note starts with
  Space space = {};
};

// Every subcase starts from the initial values, and ends with a check that no error is left. One that needs
// what the context lacks is skipped.
class Case {
 public:
  Case(const Capabilities& capabilities, std::uint64_t seed) : capabilities(capabilities), seed(seed) {}

  void check(std::string label, Phrase program);
  // A subcase for each set, labelled with `prefix` and the set.
  void checkEachSet(const std::string& prefix, const std::function<Program(int set)>& program);
  // For behaviour that the specification leaves open.
  void record(Rule rule, std::string text, Phrase program);
  void probe(std::string label, Rule rule, Phrase program);
  void search(const View& view, std::string_view letters, int length, std::string prefix = {});
  void note(Rule rule, std::string text) { notes.emplace_back(rule, std::move(text)); }
  // For the report's first screen.
  void noteCoverage(std::string text) { coverageNotes.push_back(std::move(text)); }
  // False, after giving the case a reason to skip, where the context lacks the feature.
  bool require(Feature feature) { return require(capabilities.has(feature), requirementOf(feature)); }
  bool require(bool present, std::string_view what);

  std::vector<int> sets() const { return upTo(capabilities.sets); }
  std::vector<int> units() const { return upTo(std::min(capabilities.units, kMostWatchedSets)); }
  std::vector<int> watchedSets() const { return upTo(std::min(capabilities.sets, kMostWatchedSets)); }
  int watchedBits() const { return (1 << watchedSets().size()) - 1; }
  int lastWatchedSet() const { return watchedSets().back(); }

  const Capabilities& capabilities;
  const std::uint64_t seed;
  std::vector<Subcase> subcases;
  std::vector<std::pair<Rule, std::string>> notes;
  std::vector<std::string> coverageNotes;
  std::string lack;
};

struct CaseDefinition {
  std::string name;
  std::vector<Rule> rules;
  std::string description;
  std::function<void(Case&)> body;
  const Setter* setter = nullptr;  // the entry point that it is about, if one
  bool listed = true;              // else GoogleTest does not know it
  bool generated = false;          // its programs mix many features, so they meet old defects in new forms
  bool openEnded = false;          // it searches, so a gate knows its failures by defect and not by place
};

using SetterFilter = bool (*)(const Setter&);
inline bool everySetter(const Setter& setter) { return setter.hasTarget; }

class Suite {
 public:
  void add(std::string name, std::vector<Rule> rules, std::string description,
           std::function<void(Case&)> body);
  // A case for each setter that passes the filter, named "name/2fv". It also cites the rules of the setter's
  // family, and skips where the context does not promise the setter.
  void add(const std::string& name, const std::vector<Rule>& rules, const std::string& description,
           SetterFilter filter, const std::function<void(Case&, const Setter&)>& body);

  std::vector<CaseDefinition> cases;
};

// At namespace scope, adds a file's cases to the suite.
struct Cases {
  explicit Cases(void (*define)(Suite&));
};

// Sorted by name.
const std::vector<CaseDefinition>& allCases();

}  // namespace texcoord
