#include "harness/cli/progress.h"

#include <fmt/format.h>

#include <iostream>

#include "reports/text.h"

namespace texcoord {

using namespace std::chrono_literals;

Progress::Progress(std::size_t total, bool updateInPlace) : total_(total), updateInPlace_(updateInPlace) {}

void Progress::add(const std::string& name, std::uint64_t sequences, const reports::Standing& standing) {
  ++done_;
  sequences_ += sequences;
  if (standing.unexpected) {
    ++unexpected_;
    clearLine();
    std::cout << standing.label << ": " << name;
    if (!standing.why.empty()) std::cout << " (" << reports::excerpt(standing.why) << ')';
    std::cout << std::endl;
  }
  const bool due = Clock::now() - shown_ >= (updateInPlace_ ? 100ms : 10s);
  if (!due && done_ != total_) return;
  shown_ = Clock::now();
  clearLine();
  if (updateInPlace_) {
    const std::string line = status(name).substr(0, 79);  // a line that wraps cannot be taken back
    lineWidth_ = line.size();
    std::cout << line << std::flush;
  } else {
    std::cout << status(name) << std::endl;
  }
}

// Spaces rather than an escape sequence, which not every Windows console understands.
void Progress::clearLine() {
  if (lineWidth_ > 0) std::cout << '\r' << std::string(lineWidth_, ' ') << '\r';
  lineWidth_ = 0;
}

std::string Progress::status(const std::string& name) const {
  const double seconds = std::chrono::duration<double>(Clock::now() - started_).count();
  const std::string amount =
      total_ > 0 ? fmt::format("{}/{} cases", done_, total_) : reports::counted(sequences_, "sequence");
  return fmt::format("{}, {} unexpected, {:.1f} s{}", amount, unexpected_, seconds,
                     done_ == total_ ? "" : ", at " + name);
}

}  // namespace texcoord
