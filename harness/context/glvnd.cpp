#include "harness/context/glvnd.h"

#include <fmt/format.h>

#include <filesystem>

#include "harness/context/driver.h"
#include "harness/platform/c_string.h"
#include "harness/platform/library.h"

namespace texcoord {
namespace {

namespace fs = std::filesystem;

constexpr char kEglSource[] = R"(  void *vendor = LOAD(library);
  if (vendor && SYMBOL(vendor, "__egl_Main")) { /* libglvnd takes a vendor only from a JSON file */
    FILE *json = tmpfile();
    char path[32];
    fputs("{\"file_format_version\": \"1.0.0\", \"ICD\": {\"library_path\": \"", json);
    for (const char *c = library; *c; c++) fprintf(json, strchr("\"\\", *c) ? "\\%c" : "%c", *c);
    fputs("\"}}", json), fflush(json);
    sprintf(path, "/proc/self/fd/%d", fileno(json));
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", path, 1);
)";
constexpr char kGlxSource[] = R"(  void *vendor = LOAD(library);
  if (vendor && SYMBOL(vendor, "__glx_Main")) {{ /* libglvnd asks for it by name, and gets the one that is loaded */
    setenv("__GLX_VENDOR_LIBRARY_NAME", {}, 1);
)";

}  // namespace

bool isPartOfGlvnd(const std::string& library) {
  return platform::SharedLibrary(library).find("__glDispatchInit");
}

VendorChoice::VendorChoice(Kind kind, const std::string& library)
    : entry_(kind == Kind::Egl ? "__egl_Main" : "__glx_Main"), front_(library) {
  if (library.empty()) return;
  const platform::SharedLibrary vendor(library);
  address_ = vendor.findOwn(entry_);
  if (!address_) return;
  const std::string path = vendor.path();
  kind == Kind::Egl ? chooseEgl(path) : chooseGlx(path);

  front_ = kind == Kind::Egl ? platform::kConventions.eglLibrary : platform::kConventions.glLibrary;
  const fs::path beside = fs::path(library).replace_filename(front_);
  if (beside.is_absolute() && fs::exists(beside)) front_ = beside.string();
  if (!isPartOfGlvnd(front_)) {
    throw ContextError(fmt::format("{} needs libglvnd, but {} is not part of that", library, front_));
  }
  source_ += fmt::format("    library = {};\n  }}\n", platform::cString(front_));
}

void VendorChoice::chooseEgl(const std::string& path) {
  std::string escaped;
  for (const char each : path)
    escaped += each == '"' || each == '\\' ? std::string{'\\', each} : std::string{each};
  const std::string json =
      fmt::format(R"({{"file_format_version": "1.0.0", "ICD": {{"library_path": "{}"}}}})", escaped);
  manifest_.reset(std::tmpfile());
  if (!manifest_ || std::fputs(json.c_str(), manifest_.get()) < 0 || std::fflush(manifest_.get()) != 0) {
    throw ContextError("cannot write the temporary file that names a vendor to libglvnd");
  }
  variable_.emplace("__EGL_VENDOR_LIBRARY_FILENAMES", platform::pathOf(manifest_.get()));
  source_ = kEglSource;
}

// Given the name N, libglvnd opens libGLX_N.so.0, and gets a library that is already loaded with that soname.
void VendorChoice::chooseGlx(const std::string& path) {
  constexpr std::string_view kPrefix = "libGLX_";
  const std::string file = fs::path(path).filename().string();
  if (!file.starts_with(kPrefix)) throw ContextError(fmt::format("{} must be called libGLX_NAME.so.0", path));
  const std::string name = file.substr(kPrefix.size(), file.find(".so") - kPrefix.size());
  variable_.emplace("__GLX_VENDOR_LIBRARY_NAME", name);
  source_ = fmt::format(kGlxSource, platform::cString(name));
}

void VendorChoice::requireObeyed() const {
  if (!address_) return;
  for (const platform::Module& module : platform::loadedDriverLibraries()) {
    void* entry = platform::SharedLibrary(module.path).findOwn(entry_);
    if (entry && entry != address_) throw ContextError(fmt::format("libglvnd took {} instead", module.path));
  }
}

}  // namespace texcoord
