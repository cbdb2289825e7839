#include "harness/cli/worker.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "harness/platform/child.h"
#include "harness/platform/process.h"
#include "harness/process/protocol.h"
#include "reports/codec.h"
#include "reports/text.h"

namespace texcoord {
namespace {

// Some drivers leak with every context, and a long run makes thousands.
constexpr std::size_t kGrowthAllowed = 80 << 20;

class WorkerRole {
 public:
  WorkerRole(const Options& options, const OpenDriver& opened)
      : engine(*opened.driver, settingsOf(options, opened)) {}

  void serve() {
    const std::size_t memoryLimit = platform::residentBytes() + kGrowthAllowed;
    while (const std::optional<Message> request = nextRequest()) {
      hasTurn_ = false;
      const std::string text = answer(*request);
      if (platform::residentBytes() > memoryLimit) tellParent(Tag::Worn);
      tellParent(Tag::Done, text);
    }
  }

  Engine engine;

 private:
  EngineSettings settingsOf(const Options& options, const OpenDriver& opened) {
    EngineSettings settings = engineSettings(options, opened);
    settings.onUntriaged = [](const reports::CaseResult& result) {
      tellParent(Tag::Untriaged, reports::toJson(result));
    };
    settings.onControlPassed = [](const std::string& observer) { tellParent(Tag::ControlPassed, observer); };
    settings.takeTurn = [this] {
      if (std::exchange(hasTurn_, true)) return;
      tellParent(Tag::WantTurn);
      if (!nextRequest()) throw std::runtime_error("the run was stopped");
    };
    return settings;
  }

  // Takes in any briefing that comes before it.
  std::optional<Message> nextRequest() {
    while (std::optional<Message> message = hearFromParent()) {
      if (message->tag == Tag::Expect) {
        engine.expect(reports::expectationsFromJson(message->text));
      } else if (message->tag == Tag::Learn) {
        engine.learn(reports::findingFromJson(message->text));
      } else if (message->tag == Tag::ControlPassed) {
        engine.trust(message->text);
      } else {
        return message->tag == Tag::Quit ? std::nullopt : message;
      }
    }
    return {};
  }

  std::string answer(const Message& request) {
    if (request.tag == Tag::Recheck)
      return std::to_string(static_cast<int>(engine.recheck(request.text).result));
    return reports::toJson(request.tag == Tag::Run
                               ? engine.runAndTriage(request.text)
                               : engine.investigate(reports::caseResultFromJson(request.text),
                                                    request.tag == Tag::InvestigateAfterFailures));
  }

  bool hasTurn_ = false;
};

void serveWorker(const Options& options) {
  const OpenDriver opened = openBackend(options.driver);
  WorkerRole role(options, opened);
  reports::Identity identity;
  role.engine.describe(identity);
  identify(opened, identity);
  tellParent(Tag::Ready, reports::toJson(identity));
  role.serve();
}

}  // namespace

int serveParent(const Options& options) {
  if (!platform::attachToParent()) throw std::runtime_error(options.subcommand + " is for internal use");
  const std::jthread heartbeat = startHeartbeat(options.timeoutSeconds);
  try {
    if (options.subcommand == kSandboxRole) {
      const OpenDriver opened = openBackend(options.driver);
      Engine(*opened.driver, engineSettings(options, opened)).serveSandbox();
    } else if (options.subcommand == kWorkerRole) {
      serveWorker(options);
    } else {
      tellParent(Tag::Ready, fmt::format("{}", fmt::join(eglDevices(options.driver), " ")));
    }
    return reports::kExitExpected;
  } catch (const std::exception& error) {
    tellParent(Tag::Refused, reports::cleanLine(error.what()));
    return reports::kExitNotTested;
  }
}

}  // namespace texcoord
