// What a worker and its supervisor say to each other: a line each, of one letter and then its text.
#pragma once

#include <string>
#include <string_view>

namespace texcoord {

enum class Request : char {
  Run = 'r',             // a case's name
  ShrinkIsolated = 's',  // a result whose shrinking killed another worker
  Investigate = 'i',     // a Crash or Timeout
  Quit = 'q',
};

enum class Reply : char {
  Ready = 'R',      // the driver's identity; from kDevicesRole, the devices
  Refused = 'X',    // why the worker gives up, as when the driver does not open
  Heartbeat = 'H',  // restarts the timeout
  Worn = 'W',       // the driver has leaked so much that this worker should be replaced
  Unshrunk = 'U',   // a result, of which a better version follows unless the worker dies
  Done = 'D',       // the final result
};

template <class Kind>
struct Message {
  Kind kind;
  std::string text;

  static Message parse(std::string_view line) {
    return line.empty() ? Message{} : Message{Kind{line.front()}, std::string(line.substr(1))};
  }
  std::string line() const { return static_cast<char>(kind) + text; }
};

}  // namespace texcoord
