#include "reports/files.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "reports/error.h"
#include "reports/text.h"

namespace texcoord::reports {

namespace fs = std::filesystem;

fs::path reproducerPath(const fs::path& folder, const std::string& finding) {
  return folder / kReproducerFolder / (finding + ".c");
}

std::string shown(const fs::path& path) { return cleanLine(path.string()); }

void cannot(std::string_view action, const fs::path& path, std::string_view cause) {
  throw Error(fmt::format("cannot {} {}: {}", action, shown(path), cause));
}

bool pathExists(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

bool isFolder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

void createFolder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) cannot("create the folder", folder, error.message());
}

void removeFile(const fs::path& path) {
  std::error_code error;
  fs::remove(path, error);
  if (error) cannot("remove", path, error.message());
}

std::ifstream openFile(const fs::path& path) {
  if (isFolder(path)) cannot("read", path, "it is a folder");
  std::ifstream in(path, std::ios::binary);
  if (!in) cannot("read", path, std::strerror(errno));
  return in;
}

std::string readFile(const fs::path& path) {
  constexpr std::size_t kLargest = std::size_t{64} << 20;
  std::ifstream in = openFile(path);
  std::string text;
  std::array<char, 1 << 16> chunk;
  while (in.read(chunk.data(), chunk.size()) || in.gcount() > 0) {
    text.append(chunk.data(), in.gcount());
    if (text.size() > kLargest) cannot("read", path, "it is larger than 64 MiB");
  }
  if (in.bad()) cannot("read", path, std::strerror(errno));
  return text;
}

void writeFile(const fs::path& path, std::string_view text) {
  std::error_code error;
  if (fs::exists(path, error) && !fs::is_regular_file(path, error)) {
    cannot("write", path, "it is not a plain file");
  }
  if (path.has_parent_path()) createFolder(path.parent_path());
  const fs::path part = fs::path(path) += ".part";
  removeFile(part);
  std::ofstream out(part, std::ios::binary);
  out.write(text.data(), static_cast<std::streamsize>(text.size()));
  out.close();
  if (out) {
    fs::rename(part, path, error);
    if (!error) return;
  }
  const std::string cause = out ? error.message() : std::strerror(errno);
  fs::remove(part, error);
  cannot("write", path, cause);
}

}  // namespace texcoord::reports
