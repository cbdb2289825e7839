// What a run records. Every output file derives from these types alone.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace texcoord::reports {

enum class Status { Pass, Fail, Warn, Skip, Crash, Timeout, Missing };

struct RuleInfo {
  std::string id;  // "SET-2"
  std::string statement;
  std::string category;  // "required", "undefined", "impl-defined" or "prerequisite"
  std::string applies;
  std::string source;
  std::string untested;  // why no case can exercise it; empty for most rules
};

struct CaseInfo {
  std::string name;  // "Defaults.ReplaceEarlierComponents/2fv"; the part before the dot is the check
  std::string description;
  std::vector<std::string> rules;
  bool openEnded = false;  // it searches, so its failures are known by their defect and not by their place
};

struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgb;  // top row first
  std::string png;                // in base64; takes the place of rgb once the image has been through JSON
};

struct Images {
  Image expected;
  Image observed;
  Image difference;
  int x = -1;  // the pixel that the failure speaks of, from the top left; negative if it is not known
  int y = -1;
};

// One disagreement between the driver and the specification.
struct Failure {
  std::string subcase;
  std::string rule;
  std::string what;  // "glGetFloatv of set 1"
  std::string expected;
  std::string observed;
  std::vector<std::string> calls;  // as C statements; the middle of a long list is elided
  std::string program;             // the original, unshrunk, in the form that --replay takes
  std::string history;             // what ran before it in the same context, in the same form
  std::string rerun;               // a one-process command for just this subcase
  std::string finding;             // the name of the finding that it shrank to
  std::optional<Images> images;
};

// Where a case failed and in what way, taken from the raw failure.
struct Signature {
  std::string place;    // "subcase:observer:set", in letters, digits and "_-+./:"
  std::string kind;     // "stale", "nothing-drawn": lower-case letters, digits and '-'. Empty in format 1
  std::string finding;  // the name of the defect that explains it; empty until triage has said

  auto operator<=>(const Signature&) const = default;
};

// What triage learnt by varying one thing: {"Sets", "1 to 7", "0"}.
struct Condition {
  std::string subject;
  std::string shows;
  std::string spares;  // empty where everything that was tried shows it

  bool operator==(const Condition&) const = default;
};

// What a baseline keeps of a finding: enough to name it, to recognise it and to try it again.
struct Defect {
  std::string name;   // letters, digits, '-' and '_': the stem of its file in repro/
  std::string title;  // one line; empty in format 1
  std::string rule;
  // Its shortest programs with their conditions, the main one first. Only triage reads one: it is words of
  // at most 90 characters between single spaces, in letters of any case, digits and "_-+.,=|:/@*".
  std::vector<std::string> patterns;
  bool erratic = false;  // it shows uninitialised memory, so its places and kinds vary from run to run

  bool operator==(const Defect&) const = default;
};

// Another shortest program of a finding.
struct Form {
  std::string title;
  std::vector<std::string> calls;
  std::string rerun;
};

// One defect. Findings with one name are the same finding, in any case and in any run. A later mention in a
// run may add patterns and other forms to it.
struct Finding : Defect {
  std::string what;
  std::string expected;
  std::string observed;
  std::vector<std::string> calls;
  std::string program;
  std::string rerun;
  std::string reproducer;  // standalone C source
  std::string caveat;      // set when it did not repeat in a fresh context, or may not be minimal
  bool warning = false;    // the behaviour is allowed, or the texts conflict
  std::vector<Condition> conditions;
  std::vector<Form> otherForms;
  std::optional<Images> images;
  std::string output;  // for a crash or hang: what the driver, or a sanitizer, printed
};

// What became of a baseline's defect whose cases ran without showing it: its own program was run again.
struct Recheck {
  enum class Result { Passes, StillFails, CannotRun };
  std::string name;
  Result result = Result::CannotRun;
};

// What the driver did where the specification leaves it free, or how closely a rule could be checked.
struct Note {
  std::string rule;
  std::string text;
};

struct CaseResult {
  std::string name;
  Status status = Status::Missing;
  double seconds = 0;
  std::uint64_t checks = 0;
  std::uint64_t sequences = 0;  // programs tried, in search cases
  std::uint64_t leftOut = 0;    // subcases that the context could not run
  std::string reason;           // why it skipped; the signal or exit code of a crash
  std::string output;           // what the driver printed
  std::string brokenObserver;   // whose control fails: in that control, and in cases that skip or check less
  std::vector<Failure> failures;      // the first few of each kind
  std::vector<Signature> signatures;  // every failure's
  // In an open-ended case, a digest in hex of the programs that it ran. Where a baseline has the same, the
  // case is gated by its places like any other.
  std::string programs;
  // Triage has yet to see it. A later result for the case takes its place.
  bool untriaged = false;
  std::vector<Finding> findings;
  std::map<std::string, Status> entryPoints;  // "glMultiTexCoord2fv": how its subcases ended here
  std::vector<Note> notes;
};

struct LoadedLibrary {
  std::string path;
  std::string buildId;
};

struct Identity {
  std::string backend;  // "osmesa", "egl" or "glfw"
  std::string device;   // which device or platform of that back end
  std::string api;      // "gl" or "gles1"
  std::string vendor;
  std::string renderer;
  std::string version;
  std::string shadingLanguage;
  bool software = false;
  int sets = 0;
  int units = 0;
  std::vector<std::string> extensions;  // those that the suite uses
  std::string framebuffer;              // "R8 G8 B8 A8"
  std::vector<LoadedLibrary> libraries;
  std::string system;
  std::string label;
  std::map<std::string, std::string> variables;  // allow-listed driver variables
};

// The first line of results.jsonl.
struct Header {
  std::string suiteVersion;
  std::string mode = "run";  // or "explore"
  std::string started;       // ISO 8601, UTC
  std::uint64_t seed = 0;
  bool strict = false;
  std::string selection;  // the filter or the explore bounds; empty for the whole suite
  int shard = 1;
  int shards = 1;
  std::string command;  // this program with its driver options, quoted: the start of every rerun command
  Identity identity;
  std::vector<std::string> entryPoints;  // the rows of the matrix, in order
  std::vector<RuleInfo> rules;
  std::vector<CaseInfo> cases;  // what this run owes a result for; empty for explore, which is open-ended
};

}  // namespace texcoord::reports
