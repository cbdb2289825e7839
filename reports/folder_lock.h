// Keeps two runs from writing one results folder.
#pragma once

#include <filesystem>

namespace texcoord::reports {

// The operating system holds the lock, so it ends with the process, however that ends.
class FolderLock {
 public:
  // Throws Error if another run holds it.
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  std::filesystem::path path_;
  int file_ = -1;
};

}  // namespace texcoord::reports
