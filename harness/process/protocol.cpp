#include "harness/process/protocol.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "harness/execute/pulse.h"
#include "harness/platform/child.h"

namespace texcoord {

static_assert(std::is_trivially_copyable_v<Mismatch>);

void tellParent(Tag tag, std::string_view text) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  platform::sendToParent(static_cast<char>(tag) + std::string(text));
}

std::optional<Message> hearFromParent() {
  const std::optional<std::string> line = platform::receiveFromParent();
  return line ? std::optional(Message::parse(*line)) : std::nullopt;
}

std::jthread startHeartbeat(double timeoutSeconds) {
  // A child that hangs has its own timeout, which must not run out this process's too.
  platform::whileWaitingForChildren(beat);
  const std::chrono::duration<double> interval(std::min(timeoutSeconds / 20, 0.25));
  return std::jthread([interval](const std::stop_token& stop) {
    std::mutex mutex;
    std::condition_variable_any stopped;
    std::unique_lock lock(mutex);
    for (unsigned last = pulse;
         !stopped.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); });) {
      if (const unsigned now = pulse; std::exchange(last, now) != now) tellParent(Tag::Heartbeat);
    }
  });
}

std::string toHex(const std::vector<Mismatch>& mismatches) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(mismatches.data());
  return fmt::format("{:02x}", fmt::join(bytes, bytes + mismatches.size() * sizeof(Mismatch), ""));
}

std::vector<Mismatch> mismatchesFromHex(std::string_view hex) {
  std::vector<Mismatch> mismatches(hex.size() / 2 / sizeof(Mismatch));
  auto* bytes = reinterpret_cast<unsigned char*>(mismatches.data());
  for (std::size_t i = 0; i < mismatches.size() * sizeof(Mismatch); ++i)
    std::from_chars(&hex[2 * i], &hex[2 * i] + 2, bytes[i], 16);
  return mismatches;
}

}  // namespace texcoord
