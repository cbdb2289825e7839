#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>

#include "reports/standing.h"

namespace texcoord {

// One line that updates itself on a terminal; a plain line now and then in a log.
class Progress {
 public:
  // `total` is 0 for open-ended work.
  Progress(std::size_t total, bool updateInPlace);

  void add(const std::string& name, std::uint64_t sequences, const reports::Standing& standing);
  void clearLine();

 private:
  using Clock = std::chrono::steady_clock;

  std::string status(const std::string& name) const;

  std::size_t total_;
  bool updateInPlace_;
  std::size_t done_ = 0;
  std::size_t unexpected_ = 0;
  std::uint64_t sequences_ = 0;
  std::size_t lineWidth_ = 0;
  Clock::time_point started_ = Clock::now();
  Clock::time_point shown_ = started_;
};

}  // namespace texcoord
