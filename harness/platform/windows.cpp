// Everything that is particular to Windows.
#include <fmt/format.h>
#include <windows.h>
// psapi.h needs windows.h first.
#include <psapi.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <system_error>

#include "harness/platform/guard_page.h"
#include "harness/platform/library.h"
#include "harness/platform/native.h"
#include "harness/platform/process.h"

namespace texcoord::platform {
namespace {

// Installable drivers live in the driver store or beside the program, never in the system folder itself.
bool isCommonLibrary(const std::filesystem::path& path) {
  char systemFolder[MAX_PATH];
  GetSystemDirectoryA(systemFolder, MAX_PATH);
  return lstrcmpiA(path.parent_path().string().c_str(), systemFolder) == 0 &&
         lstrcmpiA(path.filename().string().c_str(), kConventions.glLibrary) != 0;
}

// The key under which symbol servers file a module.
std::string buildId(HMODULE module) {
  const auto* start = reinterpret_cast<const char*>(module);
  const auto* headers = reinterpret_cast<const IMAGE_NT_HEADERS*>(
      start + reinterpret_cast<const IMAGE_DOS_HEADER*>(start)->e_lfanew);
  return fmt::format("{:08X}{:x}", headers->FileHeader.TimeDateStamp, headers->OptionalHeader.SizeOfImage);
}

LONG WINAPI endAtOnce(EXCEPTION_POINTERS* exception) {
  TerminateProcess(GetCurrentProcess(), exception->ExceptionRecord->ExceptionCode);
  return EXCEPTION_EXECUTE_HANDLER;
}

}  // namespace

const char* const native::kNullDevice = "NUL";

const Conventions kConventions{.osmesaLibrary = "osmesa.dll",
                               .eglLibrary = "libEGL.dll",
                               .glLibrary = "opengl32.dll",
                               .glLookup = "wglGetProcAddress",
                               .compiler = "gcc",
                               .loaderLinkFlags = "",
                               .glfwLinkFlags = "-lglfw3 -lgdi32",
                               .loaderSource = R"(#include <windows.h>
#define LOAD(file) ((void *)LoadLibraryA(file))
#define SYMBOL(library, name) ((void *)GetProcAddress((HMODULE)(library), name))
)"};

SharedLibrary::SharedLibrary(const std::string& file) {
  // A driver that is given by its path finds its other files beside itself.
  const DWORD flags = std::filesystem::path(file).is_absolute() ? LOAD_WITH_ALTERED_SEARCH_PATH : 0;
  handle_ = LoadLibraryExA(file.c_str(), nullptr, flags);
  if (!handle_) throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), file);
}

void* SharedLibrary::find(const char* name) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

void* SharedLibrary::findOwn(const char* name) const { return find(name); }

std::vector<Module> loadedDriverLibraries() {
  std::vector<HMODULE> handles(1024);
  DWORD bytes = 0;
  EnumProcessModules(GetCurrentProcess(), handles.data(), handles.size() * sizeof(HMODULE), &bytes);
  handles.resize(std::min(handles.size(), bytes / sizeof(HMODULE)));
  std::vector<Module> modules;
  for (HMODULE handle : handles) {
    char path[4096];
    if (handle == GetModuleHandleA(nullptr) || !GetModuleFileNameA(handle, path, sizeof path)) continue;
    if (!isCommonLibrary(path)) modules.push_back({path, buildId(handle)});
  }
  return modules;
}

void setVariable(const char* name, const std::string& value) { _putenv_s(name, value.c_str()); }

const char* guardPageSource() {
  return R"(#include <windows.h>
static char *guard_page(void) {
  SYSTEM_INFO info;
  GetSystemInfo(&info);
  char *pages = VirtualAlloc(NULL, 2 * info.dwPageSize, MEM_RESERVE, PAGE_NOACCESS);
  if (!pages || !VirtualAlloc(pages, info.dwPageSize, MEM_COMMIT, PAGE_READWRITE)) exit(2);
  return pages + info.dwPageSize;
}
)";
}

std::byte* native::mapGuardPage() {
  SYSTEM_INFO info;
  GetSystemInfo(&info);
  void* pages = VirtualAlloc(nullptr, 2 * info.dwPageSize, MEM_RESERVE, PAGE_NOACCESS);
  if (!pages || !VirtualAlloc(pages, info.dwPageSize, MEM_COMMIT, PAGE_READWRITE)) return nullptr;
  return static_cast<std::byte*>(pages) + info.dwPageSize;
}

// libuv has already put this process in a job that ends with its parent.
void native::becomeChild() {
  SetConsoleCtrlHandler(nullptr, TRUE);
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter(endAtOnce);
}

// Windows has no signal for them.
void native::surviveFailedWrites() {}

// Backslashes are special only before a quote, the closing one included.
std::string native::quote(const std::string& word) {
  std::string quoted = "\"";
  std::size_t backslashes = 0;
  for (char c : word) {
    if (c == '"') quoted.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    quoted += c;
  }
  return quoted.append(backslashes, '\\') + '"';
}

std::string native::assignments(const std::vector<std::string>& settings) {
  std::string line;
  for (const std::string& setting : settings) line += "set \"" + setting + "\" && ";
  return line;
}

void native::describeExit(std::int64_t status, int, Ending& ending) {
  const auto code = static_cast<DWORD>(status);
  if (code < 0x80000000) {
    ending.name = fmt::format("exit {}", code);
    ending.cause = fmt::format("exit code {}", code);
    return;
  }
  ending.name = ending.cause = fmt::format("exception {:#X}", code);
  if (code == EXCEPTION_ACCESS_VIOLATION) {
    ending.name = "access violation";
    ending.cause += " (access violation)";
  }
}

}  // namespace texcoord::platform
