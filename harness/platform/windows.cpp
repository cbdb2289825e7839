// Everything that is particular to Windows.
#include <fmt/format.h>
#include <io.h>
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

// Drivers live in the system folder too, and are known there by the functions that their loaders call.
bool isCommonLibrary(HMODULE module, const std::filesystem::path& path) {
  static constexpr const char* kDriverExports[] = {"DrvCreateContext", "wglGetProcAddress",
                                                   "eglGetProcAddress", "OSMesaGetProcAddress",
                                                   "vk_icdGetInstanceProcAddr"};
  char systemFolder[MAX_PATH];
  GetSystemDirectoryA(systemFolder, MAX_PATH);
  return lstrcmpiA(path.parent_path().string().c_str(), systemFolder) == 0 &&
         std::ranges::none_of(kDriverExports,
                              [&](const char* name) { return GetProcAddress(module, name) != nullptr; });
}

std::string pathOfModule(HMODULE module) {
  char path[4096];
  return {path, GetModuleFileNameA(module, path, sizeof path)};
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
static void *LOAD(const char *utf8) {
  wchar_t file[4096];
  MultiByteToWideChar(CP_UTF8, 0, utf8, -1, file, 4096);
  HMODULE library = LoadLibraryExW(file, NULL, strchr(utf8, ':') ? LOAD_WITH_ALTERED_SEARCH_PATH : 0);
  return library ? library : LoadLibraryA(utf8); /* an argument comes in the system's code page */
}
#define SYMBOL(library, name) ((void *)GetProcAddress((HMODULE)(library), name))
)",
                               .es1Library = "libGLESv1_CM.dll",
                               .pathSeparator = ';',
                               .loaderReadsVariables = false};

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

std::string SharedLibrary::path() const { return pathOfModule(static_cast<HMODULE>(handle_)); }

std::vector<Module> loadedDriverLibraries() {
  std::vector<HMODULE> handles(1024);
  DWORD bytes = 0;
  EnumProcessModules(GetCurrentProcess(), handles.data(), handles.size() * sizeof(HMODULE), &bytes);
  handles.resize(std::min(handles.size(), bytes / sizeof(HMODULE)));
  std::vector<Module> modules;
  for (HMODULE handle : handles) {
    const std::string path = pathOfModule(handle);
    if (handle == GetModuleHandleA(nullptr) || path.empty()) continue;
    if (!isCommonLibrary(handle, path)) modules.push_back({path, buildId(handle)});
  }
  return modules;
}

std::string pathOf(std::FILE* file) {
  char path[4096];
  return {path, GetFinalPathNameByHandleA(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file))), path,
                                          sizeof path, 0)};
}

void setVariable(const char* name, const std::optional<std::string>& value) {
  _putenv_s(name, value.value_or("").c_str());
}

// The console outlives this process, so its code page is put back.
void native::printUtf8() {
  static const UINT before = GetConsoleOutputCP();
  if (before == 0 || before == CP_UTF8) return;
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(nullptr);
    SetConsoleOutputCP(before);
  });
}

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
