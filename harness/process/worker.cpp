#include "harness/process/worker.h"

#include <fmt/format.h>

#include <algorithm>

#include "reports/codec.h"
#include "reports/text.h"

namespace texcoord {
namespace {

constexpr double kQuitSeconds = 2;

}  // namespace

std::string awaitReady(platform::Child& child, double timeoutSeconds) {
  // Loading a driver from a cold disk takes longer than a short --timeout allows a call.
  constexpr double kLeastStartSeconds = 10;
  std::string reason;
  while (reason.empty()) {
    const auto line = child.receive(std::max(timeoutSeconds, kLeastStartSeconds));
    const Message reply = Message::parse(line.value_or(""));
    if (reply.tag == Tag::Ready) return reply.text;
    if (reply.tag == Tag::Refused) reason = reply.text;
    if (!line) reason = fmt::format("the driver did not start: {}", child.ending().cause);
  }
  std::string output = child.takeOutput();
  output.erase(output.find_last_not_of("\r\n") + 1);
  if (!output.empty()) reason += fmt::format(" (it printed: {})", reports::excerpt(output, 400));
  throw std::runtime_error(reason);
}

Worker::Worker(const std::vector<std::string>& arguments, double timeoutSeconds, bool echo)
    : child_(arguments),
      timeoutSeconds_(timeoutSeconds),
      identity_(reports::identityFromJson(awaitReady(child_, timeoutSeconds_))) {
  child_.takeOutput();  // a driver's greeting belongs to no case
  if (echo) child_.echoOutput();
}

// A normal exit lets the driver write its shader cache, and an instrumented one its coverage.
Worker::~Worker() {
  send({Tag::Quit});
  while (child_.receive(kQuitSeconds)) {
  }
}

std::optional<std::string> Worker::ask(const Message& request,
                                       const std::function<void(const Message&)>& listen) {
  send(request);
  std::string refusal;
  while (const auto line = child_.receive(timeoutSeconds_)) {
    Message reply = Message::parse(*line);
    if (reply.tag == Tag::Done) return std::move(reply.text);
    if (reply.tag == Tag::Worn) usable_ = false;
    if (reply.tag == Tag::Refused) refusal = reply.text;
    listen(reply);
  }
  usable_ = false;
  ending_ = child_.ending();
  if (!refusal.empty()) ending_.cause = refusal;
  return {};
}

}  // namespace texcoord
