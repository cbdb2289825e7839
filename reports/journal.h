// A file of lines that survives a killed process, a full disk and a reboot.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace texcoord::reports {

// Waiting for the disk takes longer than most cases do, so a thread of its own does that.
class Journal {
 public:
  // Continues the file after its first `keptBytes`; without them, creates it and refuses one that exists.
  Journal(std::filesystem::path path, std::optional<std::uint64_t> keptBytes);
  ~Journal();
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  // Adds the whole line and a newline, or throws Error and adds nothing.
  void append(std::string line);
  // Returns once everything is on the disk.
  void sync();

 private:
  void syncUntilClosed();

  std::filesystem::path path_;
  int file_;
  std::int64_t size_;

  std::mutex mutex_;
  std::condition_variable changed_;
  bool dirty_ = false;
  bool closed_ = false;
  int syncError_ = 0;
  std::thread syncer_;
};

}  // namespace texcoord::reports
