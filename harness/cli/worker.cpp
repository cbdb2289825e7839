#include "harness/cli/worker.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>

#include "harness/cli/protocol.h"
#include "harness/platform/child.h"
#include "harness/platform/process.h"
#include "reports/codec.h"
#include "reports/text.h"

namespace texcoord {
namespace {

using Clock = std::chrono::steady_clock;

// Some drivers leak with every context, and a long run makes thousands.
constexpr std::size_t kGrowthAllowed = 80 << 20;

void reply(Reply kind, std::string text = {}) {
  platform::sendToParent(Message<Reply>{kind, std::move(text)}.line());
}

std::function<void()> heartbeat(double timeoutSeconds) {
  const std::chrono::duration<double> interval(std::min(timeoutSeconds / 10, 1.0));
  return [interval, last = Clock::now()]() mutable {
    if (Clock::now() - last < interval) return;
    last = Clock::now();
    reply(Reply::Heartbeat);
  };
}

reports::CaseResult answer(Engine& engine, const Message<Request>& request) {
  if (request.kind == Request::Run) {
    reports::CaseResult result = engine.run(request.text);
    if (result.failures.empty()) return result;
    reply(Reply::Unshrunk, reports::toJson(result));
    engine.shrink(result, false);
    return result;
  }
  reports::CaseResult result = reports::caseResultFromJson(request.text);
  if (request.kind == Request::Investigate) {
    engine.investigate(result);
  } else {
    engine.shrink(result, true);
  }
  return result;
}

void answerRequests(Engine& engine) {
  const std::size_t memoryLimit = platform::residentBytes() + kGrowthAllowed;
  while (const auto line = platform::receiveFromParent()) {
    const auto request = Message<Request>::parse(*line);
    if (request.kind == Request::Quit) return;
    std::string result = reports::toJson(answer(engine, request));
    if (platform::residentBytes() > memoryLimit) reply(Reply::Worn);
    reply(Reply::Done, std::move(result));
  }
}

void serveWorker(const Options& options) {
  const OpenDriver opened = openBackend(options.driver);
  EngineSettings settings = engineSettings(options, opened);
  settings.onProgress = heartbeat(options.timeoutSeconds);
  // A sandbox that hangs has its own timeout, which must not run out this worker's too.
  platform::whileWaitingForChildren(settings.onProgress);
  Engine engine(*opened.driver, std::move(settings));
  reports::Identity identity;
  engine.describe(identity);
  identify(opened, identity);
  reply(Reply::Ready, reports::toJson(identity));
  answerRequests(engine);
}

}  // namespace

int serveParent(const Options& options) {
  if (!platform::attachToParent()) throw std::runtime_error(options.subcommand + " is for internal use");
  if (options.subcommand == kSandboxRole) {
    const OpenDriver opened = openBackend(options.driver);
    Engine(*opened.driver, engineSettings(options, opened)).serveSandbox();
    return reports::kExitExpected;
  }
  try {
    if (options.subcommand == kWorkerRole) {
      serveWorker(options);
    } else {
      reply(Reply::Ready, fmt::format("{}", fmt::join(eglDevices(options.driver), " ")));
    }
    return reports::kExitExpected;
  } catch (const std::exception& error) {
    reply(Reply::Refused, reports::cleanLine(error.what()));
    return reports::kExitNotTested;
  }
}

}  // namespace texcoord
