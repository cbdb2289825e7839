#include "reports/journal.h"

#include <chrono>
#include <utility>

#include "reports/file_calls.h"
#include "reports/files.h"

namespace texcoord::reports {
namespace {

// At most this much work has to be done again after a power cut.
constexpr std::chrono::milliseconds kPauseBetweenSyncs(100);

// Makes a new file's name last. Not every system can, or needs to.
void syncFolder(const std::filesystem::path& folder) {
  const int file = call(uv_fs_open, folder.string().c_str(), UV_FS_O_RDONLY, 0);
  if (file < 0) return;
  call(uv_fs_fsync, file);
  call(uv_fs_close, file);
}

}  // namespace

Journal::Journal(std::filesystem::path path, std::optional<std::uint64_t> keptBytes)
    : path_(std::move(path)),
      file_(call(uv_fs_open, path_.string().c_str(),
                 UV_FS_O_WRONLY | (keptBytes ? 0 : UV_FS_O_CREAT | UV_FS_O_EXCL), 0666)),
      size_(static_cast<std::int64_t>(keptBytes.value_or(0))) {
  if (file_ < 0) cannot("write", path_, uv_strerror(file_));
  if (const int error = call(uv_fs_ftruncate, file_, size_); error < 0) {
    call(uv_fs_close, file_);
    cannot("write", path_, uv_strerror(error));
  }
  syncer_ = std::thread(&Journal::syncUntilClosed, this);
}

Journal::~Journal() {
  {
    const std::lock_guard lock(mutex_);
    closed_ = true;
  }
  changed_.notify_one();
  syncer_.join();
  if (dirty_) call(uv_fs_fdatasync, file_);
  call(uv_fs_close, file_);
}

void Journal::append(std::string line) {
  line += '\n';
  for (std::size_t done = 0; done < line.size();) {
    const uv_buf_t rest = uv_buf_init(line.data() + done, static_cast<unsigned>(line.size() - done));
    const int written = call(uv_fs_write, file_, &rest, 1U, size_ + static_cast<std::int64_t>(done));
    if (written <= 0) {
      call(uv_fs_ftruncate, file_, size_);
      cannot("write", path_, uv_strerror(written < 0 ? written : UV_EIO));
    }
    done += written;
  }
  size_ += static_cast<std::int64_t>(line.size());
  const std::lock_guard lock(mutex_);
  if (!std::exchange(dirty_, true)) changed_.notify_one();
}

void Journal::sync() {
  const int error = call(uv_fs_fdatasync, file_);
  const std::lock_guard lock(mutex_);
  dirty_ = false;
  if (error < 0 || syncError_ < 0) cannot("write", path_, uv_strerror(error < 0 ? error : syncError_));
}

void Journal::syncUntilClosed() {
  syncFolder(path_.parent_path());
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return dirty_ || closed_; });
    if (closed_) return;
    dirty_ = false;
    lock.unlock();
    const int error = call(uv_fs_fdatasync, file_);
    lock.lock();
    if (error < 0) syncError_ = error;
    changed_.wait_for(lock, kPauseBetweenSyncs, [&] { return closed_; });
  }
}

}  // namespace texcoord::reports
