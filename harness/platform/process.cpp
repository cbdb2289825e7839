#include "harness/platform/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <uv.h>

#include <algorithm>
#include <atomic>
#include <cctype>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include "harness/platform/native.h"

namespace texcoord::platform {
namespace {

std::atomic<bool> stopping = false;

}  // namespace

const std::string& executablePath() {
  static const std::string path = [] {
    char buffer[4096];
    std::size_t size = sizeof buffer;
    if (uv_exepath(buffer, &size) != 0) throw std::runtime_error("cannot find this program's own file");
    return std::string(buffer, size);
  }();
  return path;
}

std::vector<std::string> selfCommand() {
  const char* emulator = std::getenv("TEXCOORD_EMULATOR");
  if (emulator && *emulator) return {emulator, executablePath()};
  return {executablePath()};
}

std::string systemName() {
  uv_utsname_t name{};
  uv_os_uname(&name);
  return fmt::format("{} {} {}", name.sysname, name.release, name.machine);
}

int usableCores() { return static_cast<int>(uv_available_parallelism()); }

std::size_t residentBytes() {
  std::size_t bytes = 0;
  uv_resident_set_memory(&bytes);
  return bytes;
}

bool outputIsTerminal() { return uv_guess_handle(1) == UV_TTY; }

std::map<std::string, std::string> environment() {
  uv_env_item_t* items = nullptr;
  int count = 0;
  uv_os_environ(&items, &count);
  std::map<std::string, std::string> variables;
  for (int i = 0; i < count; ++i) variables.emplace(items[i].name, items[i].value);
  uv_os_free_environ(items, count);
  return variables;
}

ScopedVariable::ScopedVariable(const char* name, const std::string& value) : name_(name) {
  if (const char* before = std::getenv(name)) before_ = before;
  setVariable(name, value);
}

void prepareStreams() {
  native::printUtf8();
  int file = 0;
  while (file >= 0 && file <= STDERR_FILENO) file = open(native::kNullDevice, O_RDWR);
  if (file >= 0) close(file);
}

std::string shellCommand(const std::vector<std::string>& words,
                         const std::map<std::string, std::string>& variables) {
  const auto harmless = [](unsigned char c) { return std::isalnum(c) || std::strchr("_-+=:./", c); };
  std::vector<std::string> settings;
  settings.reserve(variables.size());
  for (const auto& [name, value] : variables) settings.push_back(fmt::format("{}={}", name, value));
  std::string line = native::assignments(settings);
  for (const std::string& word : words) {
    line += !word.empty() && std::all_of(word.begin(), word.end(), harmless) ? word : native::quote(word);
    if (&word != &words.back()) line += ' ';
  }
  return line;
}

void catchInterrupts() {
  native::surviveFailedWrites();
  for (int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { requestStop(); });
}

void requestStop() { stopping = true; }

bool stopRequested() { return stopping; }

}  // namespace texcoord::platform
