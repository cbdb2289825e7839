#include "harness/cli/worker_process.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "reports/codec.h"
#include "reports/text.h"

namespace texcoord {
namespace {

// Loading a driver from a cold disk takes longer than a short --timeout allows a case.
constexpr double kLeastStartSeconds = 10;
constexpr double kQuitSeconds = 2;

std::string awaitReady(platform::Child& child, double timeoutSeconds) {
  std::string reason;
  while (reason.empty()) {
    const auto line = child.receive(std::max(timeoutSeconds, kLeastStartSeconds));
    const auto reply = Message<Reply>::parse(line.value_or(""));
    if (reply.kind == Reply::Ready) return reply.text;
    if (reply.kind == Reply::Refused) reason = reply.text;
    if (!line) reason = fmt::format("the driver did not start: {}", child.ending().cause);
  }
  std::string output = child.takeOutput();
  output.erase(output.find_last_not_of("\r\n") + 1);
  if (!output.empty()) reason += fmt::format(" (it printed: {})", reports::excerpt(output, 400));
  throw std::runtime_error(reason);
}

}  // namespace

WorkerProcess::WorkerProcess(const Options& options)
    : child_(childArguments(kWorkerRole, options)),
      timeoutSeconds_(options.timeoutSeconds),
      identity_(reports::identityFromJson(awaitReady(child_, timeoutSeconds_))) {
  child_.takeOutput();  // a driver's greeting belongs to no case
  if (options.trace) child_.echoOutput();
}

// A normal exit lets the driver write its shader cache, and an instrumented one its coverage.
WorkerProcess::~WorkerProcess() {
  child_.send(Message<Request>{Request::Quit}.line());
  child_.receive(kQuitSeconds);
}

Answer WorkerProcess::ask(const Message<Request>& request) {
  child_.send(request.line());
  Answer answer;
  std::string output;
  std::string refusal;
  while (const auto line = child_.receive(timeoutSeconds_)) {
    const auto reply = Message<Reply>::parse(*line);
    if (reply.kind == Reply::Worn) usable_ = false;
    if (reply.kind == Reply::Refused) refusal = reply.text;
    if (reply.kind != Reply::Unshrunk && reply.kind != Reply::Done) continue;
    // What the driver prints while its failures are shrunk only repeats what it printed in the case.
    std::string printed = child_.takeOutput();
    if (!answer.result && request.kind == Request::Run) output = std::move(printed);
    answer.result = reports::caseResultFromJson(reply.text);
    answer.result->output += output;
    if (reply.kind == Reply::Done) return answer;
  }
  usable_ = false;
  answer.ending = child_.ending();
  if (!refusal.empty()) answer.ending->cause = refusal;
  return answer;
}

std::vector<std::string> eglDevicesFromChild(const Options& options) {
  platform::Child child(childArguments(kDevicesRole, options));
  std::istringstream names(awaitReady(child, options.timeoutSeconds));
  return {std::istream_iterator<std::string>(names), {}};
}

}  // namespace texcoord
