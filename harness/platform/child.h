// A conversation, a line at a time, with another copy of this program.
#pragma once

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
};

// Blocking. The child dies with this object, and with this process.
class Child {
 public:
  explicit Child(const std::vector<std::string>& arguments);
  ~Child();

  void send(std::string_view line);
  // Empty once the child has died, or has been killed for staying silent this long.
  std::optional<std::string> receive(double timeoutSeconds);
  // Valid after receive() came back empty.
  Ending ending() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// The child's side. Lines travel on a pipe of their own, since drivers print.
std::optional<std::string> receiveFromParent();
void sendToParent(std::string_view line);  // written through before it returns, so a crash cannot lose it

}  // namespace texcoord::platform
