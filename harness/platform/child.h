// A conversation, a line at a time, with another copy of this program.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace texcoord::platform {

struct Ending {
  bool timedOut = false;
  std::string cause;   // "signal 11 (SIGSEGV)", "exit code 0"
  std::string output;  // the end of what the child printed
  std::string name;    // for titles: "SIGSEGV", "exit 0", "timeout"
};

// Blocking. The child dies with this object, and with the thread that made it.
class Child {
 public:
  // Throws std::runtime_error if the system starts no process.
  explicit Child(const std::vector<std::string>& arguments);
  ~Child();

  void send(std::string_view line);
  // Empty once the child has died, or has been killed for staying silent this long.
  std::optional<std::string> receive(double timeoutSeconds);
  // Valid after receive() came back empty.
  Ending ending() const;

  // The end of what the child has printed since the last call.
  std::string takeOutput();
  // From here on, also copies all that the child prints to this process's stdout.
  void echoOutput();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Has every Child call this many times a second while it waits, on the waiting thread.
void whileWaitingForChildren(std::function<void()> action);

// The child's side. Call this before anything that may crash or hang, such as opening a driver.
// False if no parent is listening.
bool attachToParent();
// Lines travel on a pipe of their own, since drivers print.
std::optional<std::string> receiveFromParent();
void sendToParent(std::string_view line);  // written through before it returns, so a crash cannot lose it

}  // namespace texcoord::platform
