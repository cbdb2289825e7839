// Everything that is particular to Linux.
#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <link.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <span>
#include <stdexcept>

#include "harness/platform/guard_page.h"
#include "harness/platform/library.h"
#include "harness/platform/native.h"
#include "harness/platform/process.h"

namespace texcoord::platform {
namespace {

bool isCommonLibrary(std::string_view file) {
  static constexpr std::string_view kPrefixes[] = {
      "ld-",        "linux-",    "libc.",    "libm.",     "libdl.",  "librt.",     "libpthread",
      "libgcc_s",   "libstdc++", "libc++",   "libatomic", "libfmt",  "libuv.",     "libglfw",
      "libpugixml", "libpng",    "libre2",   "libabsl",   "libb64",  "libgtest",   "libz.",
      "libzstd",    "liblzma",   "libz3",    "libexpat",  "libxml2", "libicu",     "libiconv",
      "libffi",     "libedit",   "libtinfo", "libbsd",    "libmd.",  "libelf",     "libsensors",
      "libudev",    "libX",      "libxcb",   "libxshm",   "libxkb",  "libwayland", "libnss_"};
  return std::ranges::any_of(kPrefixes, [&](std::string_view prefix) { return file.starts_with(prefix); });
}

std::string_view contents(const dl_phdr_info& module, const ElfW(Phdr) & segment) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers
  return {reinterpret_cast<const char*>(module.dlpi_addr + segment.p_vaddr), segment.p_filesz};
}

std::string buildIdIn(std::string_view notes, std::size_t alignment) {
  const auto aligned = [&](std::size_t size) { return (size + alignment - 1) / alignment * alignment; };
  ElfW(Nhdr) note;
  while (notes.size() >= sizeof note) {
    std::memcpy(&note, notes.data(), sizeof note);
    const std::size_t start = aligned(sizeof note + note.n_namesz);
    if (start + note.n_descsz > notes.size()) break;
    if (note.n_type == NT_GNU_BUILD_ID && notes.substr(sizeof note).starts_with("GNU")) {
      const auto* id = reinterpret_cast<const unsigned char*>(notes.data() + start);
      return fmt::format("{:02x}", fmt::join(id, id + note.n_descsz, ""));
    }
    notes.remove_prefix(std::min(aligned(start + note.n_descsz), notes.size()));
  }
  return {};
}

// A library that was linked without a build id is told from other builds by a hash of its constant parts.
std::string buildId(const dl_phdr_info& module) {
  const std::span segments(module.dlpi_phdr, module.dlpi_phnum);
  for (const auto& segment : segments) {
    if (segment.p_type != PT_NOTE) continue;
    std::string id = buildIdIn(contents(module, segment), segment.p_align == 8 ? 8 : 4);
    if (!id.empty()) return id;
  }
  std::size_t hash = 0;
  for (const auto& segment : segments) {
    if (segment.p_type == PT_LOAD && (segment.p_flags & (PF_R | PF_W)) == PF_R) {
      hash ^= std::hash<std::string_view>()(contents(module, segment));
    }
  }
  return fmt::format("hash-{:016x}", hash);
}

// sigabbrev_np would need glibc 2.32.
std::string signalName(int signal) {
  static const std::map<int, const char*> kNames = {
      {SIGABRT, "SIGABRT"}, {SIGALRM, "SIGALRM"}, {SIGBUS, "SIGBUS"},   {SIGFPE, "SIGFPE"},
      {SIGHUP, "SIGHUP"},   {SIGILL, "SIGILL"},   {SIGINT, "SIGINT"},   {SIGKILL, "SIGKILL"},
      {SIGPIPE, "SIGPIPE"}, {SIGQUIT, "SIGQUIT"}, {SIGSEGV, "SIGSEGV"}, {SIGSYS, "SIGSYS"},
      {SIGTERM, "SIGTERM"}, {SIGTRAP, "SIGTRAP"}, {SIGUSR1, "SIGUSR1"}, {SIGUSR2, "SIGUSR2"},
      {SIGXCPU, "SIGXCPU"}, {SIGXFSZ, "SIGXFSZ"}};
  const auto found = kNames.find(signal);
  return found == kNames.end() ? fmt::format("SIG{}", signal) : found->second;
}

}  // namespace

const char* const native::kNullDevice = "/dev/null";

const Conventions kConventions{.osmesaLibrary = "libOSMesa.so.8",
                               .eglLibrary = "libEGL.so.1",
                               .glLibrary = "libGL.so.1",
                               .glLookup = "glXGetProcAddressARB",
                               .compiler = "cc",
                               .loaderLinkFlags = "-ldl",
                               .glfwLinkFlags = "-lglfw -ldl",
                               .loaderSource = R"(#include <dlfcn.h>
#define LOAD(file) dlopen(file, RTLD_LAZY)
#define SYMBOL(library, name) dlsym(library, name)
)",
                               .es1Library = "libGLESv1_CM.so.1",
                               .pathSeparator = ':',
                               .loaderReadsVariables = true};

SharedLibrary::SharedLibrary(const std::string& file) : handle_(dlopen(file.c_str(), RTLD_LAZY)) {
  if (!handle_) throw std::runtime_error(dlerror());
}

void* SharedLibrary::find(const char* name) const { return dlsym(handle_, name); }

void* SharedLibrary::findOwn(const char* name) const {
  void* symbol = find(name);
  Dl_info owner;
  return symbol && dladdr(symbol, &owner) && owner.dli_fname == path() ? symbol : nullptr;
}

std::string SharedLibrary::path() const {
  link_map* self = nullptr;
  return dlinfo(handle_, RTLD_DI_LINKMAP, &self) == 0 ? self->l_name : "";
}

std::vector<Module> loadedDriverLibraries() {
  std::vector<Module> modules;
  dl_iterate_phdr(
      [](dl_phdr_info* module, std::size_t, void* list) {
        const std::filesystem::path path = module->dlpi_name;
        if (!path.empty() && !isCommonLibrary(path.filename().string())) {
          static_cast<std::vector<Module>*>(list)->push_back({path.lexically_normal(), buildId(*module)});
        }
        return 0;
      },
      &modules);
  return modules;
}

std::string pathOf(std::FILE* file) { return fmt::format("/proc/self/fd/{}", fileno(file)); }

void setVariable(const char* name, const std::optional<std::string>& value) {
  value ? setenv(name, value->c_str(), 1) : unsetenv(name);
}

// A terminal's encoding is its user's business.
void native::printUtf8() {}

const char* guardPageSource() {
  return R"(#include <sys/mman.h>
#include <unistd.h>
static char *guard_page(void) {
  size_t size = (size_t)sysconf(_SC_PAGESIZE);
  char *pages = mmap(NULL, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED || mprotect(pages + size, size, PROT_NONE)) exit(2);
  return pages + size;
}
)";
}

std::byte* native::mapGuardPage() {
  const auto size = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  void* pages = mmap(nullptr, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) return nullptr;
  std::byte* guard = static_cast<std::byte*>(pages) + size;
  return mprotect(guard, size, PROT_NONE) == 0 ? guard : nullptr;
}

void native::becomeChild() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  pollfd channel{kChannel};
  if (poll(&channel, 1, 0) > 0) _exit(EXIT_FAILURE);  // the parent hung up before that took effect
  fcntl(kChannel, F_SETFD, FD_CLOEXEC);
  // These reach a whole process group, and dying of one would look like the driver's crash.
  for (int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_IGN);
  const rlimit noCore{};
  setrlimit(RLIMIT_CORE, &noCore);
}

void native::surviveFailedWrites() {
  for (int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

std::string native::quote(const std::string& word) {
  std::string quoted = "'";
  for (char c : word) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return quoted + "'";
}

std::string native::assignments(const std::vector<std::string>& settings) {
  return settings.empty() ? "" : "env " + shellCommand(settings) + " ";
}

void native::describeExit(std::int64_t status, int signal, Ending& ending) {
  ending.name = signal == 0 ? fmt::format("exit {}", status) : signalName(signal);
  ending.cause =
      signal == 0 ? fmt::format("exit code {}", status) : fmt::format("signal {} ({})", signal, ending.name);
}

}  // namespace texcoord::platform
