// What the copies of this program say to each other: a line each, of one letter and then its text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "harness/observe/judge.h"

namespace texcoord {

enum class Tag : char {
  // To a worker.
  Expect = 'e',                    // the expectations
  Learn = 'l',                     // a finding of this run
  Run = 'r',                       // a case's name; also to a sandbox
  Investigate = 'i',               // the result of a case that cost another worker its life
  InvestigateAfterFailures = 'j',  // the same, where earlier cases had failed in that worker
  Recheck = 'k',                   // a defect's name
  YourTurn = 'y',
  Quit = 'q',
  // To a sandbox.
  TryFresh = 'f',  // a program
  TryReset = 't',
  Avoid = 'a',   // a pattern that ends the process
  Resume = 's',  // how many of the next case's subcases an earlier process has run

  // Both ways: a worker tells it, and the supervisor passes it on to workers, and they to their sandboxes.
  ControlPassed = 'c',  // an observer

  // From either.
  Ready = 'R',      // a worker's text is its driver's identity
  Refused = 'X',    // why it cannot go on, as when the driver does not open
  Heartbeat = 'H',  // restarts the timeout
  Done = 'D',       // the answer to a request
  // From a worker.
  Worn = 'W',       // the driver has leaked so much that this worker should be replaced
  Untriaged = 'U',  // a result, of which a better version follows unless the worker dies
  WantTurn = 'T',   // to name a defect
  // From a sandbox.
  Calling = '@',  // a command's index, a space and a GL function
  Control = 'O',  // the observer whose control runs now, or none; to a sandbox, one whose control is fatal
  Digest = 'G',   // of the case's programs
  Subcase = 'S',  // its index, how many checks came before it, and its label
  Running = 'P',  // a Phase and a program
  Failed = 'F',   // a mismatch of that program, a space and its subcase
};

struct Message {
  Tag tag = {};
  std::string text;

  static Message parse(std::string_view line) {
    return line.empty() ? Message{} : Message{Tag{line.front()}, std::string(line.substr(1))};
  }
  std::string line() const { return static_cast<char>(tag) + text; }
};

// Any thread may call it.
void tellParent(Tag tag, std::string_view text = {});
std::optional<Message> hearFromParent();

// For as long as it lives, tells the parent that GL calls are returning, however slowly.
std::jthread startHeartbeat(double timeoutSeconds);

// Both ends are the same executable, so plain bytes do.
std::string toHex(const std::vector<Mismatch>& mismatches);
std::vector<Mismatch> mismatchesFromHex(std::string_view hex);

}  // namespace texcoord
