#include "reports/folder_lock.h"

#ifndef _WIN32
#include <sys/file.h>
#include <sys/stat.h>
#endif

#include <cerrno>

#include "reports/file_calls.h"
#include "reports/files.h"

namespace texcoord::reports {
namespace {

// Gives the open file, or libuv's error: UV_EBUSY if another holds it.
int openLocked(const std::string& path) {
  constexpr int kFlags = UV_FS_O_RDWR | UV_FS_O_CREAT;
#ifdef _WIN32
  return call(uv_fs_open, path.c_str(), kFlags | UV_FS_O_EXLOCK, 0666);
#else
  while (true) {
    const int file = call(uv_fs_open, path.c_str(), kFlags, 0666);
    if (file < 0) return file;
    // A file system without locks gives another error, which is no reason not to test.
    const bool busy = flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    // The last owner may have removed the file since it was opened here.
    struct stat opened{};
    if (!busy && (fstat(file, &opened) != 0 || opened.st_nlink > 0)) return file;
    call(uv_fs_close, file);
    if (busy) return UV_EBUSY;
  }
#endif
}

}  // namespace

FolderLock::FolderLock(const std::filesystem::path& folder)
    : path_(folder / ".lock"), file_(openLocked(path_.string())) {
  if (file_ == UV_EBUSY)
    cannot("use", folder, "another run is writing to it; wait for that, or choose another folder");
  if (file_ < 0) cannot("write", folder, uv_strerror(file_));
}

FolderLock::~FolderLock() {
#ifdef _WIN32
  // Windows removes no open file, and so none that the next run has opened.
  call(uv_fs_close, file_);
  call(uv_fs_unlink, path_.string().c_str());
#else
  call(uv_fs_unlink, path_.string().c_str());
  call(uv_fs_close, file_);
#endif
}

}  // namespace texcoord::reports
