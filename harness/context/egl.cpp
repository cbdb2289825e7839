// EGL with pbuffers, which needs no window system.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <vector>

#include "harness/context/backends.h"
#include "harness/context/driver_library.h"
#include "harness/context/glvnd.h"
#include "harness/context/prelude.h"
#include "harness/platform/c_string.h"

namespace texcoord {
namespace {

constexpr char kPrelude[] = R"(#include <EGL/egl.h>
#include <EGL/eglext.h>
static void *egl;
static EGLDisplay display;
static EGLConfig config;
#define EGL(name) ((__typeof__(&egl##name))SYMBOL(egl, "egl" #name))
struct context {{ EGLContext handle; EGLSurface surface; }};
static void *lookup(const char *name) {{ return (void *)EGL(GetProcAddress)(name){orClient}; }}
static int open_library(const char *library) {{
  EGLint wanted[] = {{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, {renderable},
                     EGL_ALPHA_SIZE, {alpha}, EGL_NONE}}, count = 0, red = 0;
  EGLConfig configs[256];
{vendor}  if (!(egl = LOAD(library)) || !EGL(GetProcAddress)) return 0;
{display}  if (!EGL(Initialize)(display, NULL, NULL)) return 0;
  EGL(ChooseConfig)(display, wanted, configs, 256, &count);
  for (int i = 0; i < count && red != {red}; i++)
    EGL(GetConfigAttrib)(display, config = configs[i], EGL_RED_SIZE, &red);
  return count > 0;
}}
static void *create_context(void *share) {{
  EGLint size[] = {{EGL_WIDTH, {size}, EGL_HEIGHT, {size}, EGL_NONE}};
  struct context *c = malloc(sizeof *c), *other = share;
  if (!EGL(BindAPI)({api})) return NULL;
  c->handle = EGL(CreateContext)(display, config, other ? other->handle : NULL, NULL);
  c->surface = EGL(CreatePbufferSurface)(display, config, size);
  return c->handle && c->surface ? c : NULL;
}}
static int make_current(void *context) {{
  struct context none = {{0}}, *c = context ? context : &none;
  return EGL(BindAPI)({api}) && EGL(MakeCurrent)(display, c->surface, c->surface, c->handle);
}}
)";
constexpr char kForwardCompatibleSource[] = R"(static void *create_forward_compatible_context(void) {
  EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_FLAGS_KHR,
                     EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR, EGL_NONE};
  struct context *c = create_context(NULL);
  return c && (c->handle = EGL(CreateContext)(display, config, NULL, wanted)) ? c : NULL;
}
)";
constexpr char kDefaultDisplaySource[] = "  display = EGL(GetDisplay)(EGL_DEFAULT_DISPLAY);\n";
constexpr char kPlatformSource[] =
    R"(  PFNEGLGETPLATFORMDISPLAYEXTPROC get_display = lookup("eglGetPlatformDisplayEXT");
)";
constexpr char kSurfacelessSource[] =
    "  if (get_display) display = get_display(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);\n";
constexpr char kDeviceSource[] = R"(  PFNEGLQUERYDEVICESEXTPROC query_devices = lookup("eglQueryDevicesEXT");
  EGLDeviceEXT devices[{0} + 1];
  if (query_devices && query_devices({0} + 1, devices, &count) && count > {0})
    display = get_display(EGL_PLATFORM_DEVICE_EXT, devices[{0}], NULL);
)";

// Mesa obeys the variable only on a display for which it chooses the device itself.
bool softwareWanted() {
  const char* value = std::getenv("LIBGL_ALWAYS_SOFTWARE");
  return value && *value && std::string_view("1tTyY").find(*value) != std::string_view::npos;
}

// A way to a display.
struct Device {
  std::string name;
  EGLenum platform = EGL_NONE;  // none for the default display
  EGLDeviceEXT handle = nullptr;
  std::string source;     // C that does the same
  bool software = false;  // by its own word; one that does not say so may be too
};

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is the name of a member
#define EGL_FUNCTION(name) decltype(&egl##name) name = library.require<decltype(&egl##name)>("egl" #name)

struct Egl {
  explicit Egl(const VendorChoice& vendor)
      : vendorSource(vendor.source()),
        library(vendor.front(), platform::kConventions.eglLibrary, "eglGetProcAddress") {}

  std::string vendorSource;
  DriverLibrary library;
  EGL_FUNCTION(BindAPI);
  EGL_FUNCTION(ChooseConfig);
  EGL_FUNCTION(CreateContext);
  EGL_FUNCTION(CreatePbufferSurface);
  EGL_FUNCTION(DestroyContext);
  EGL_FUNCTION(DestroySurface);
  EGL_FUNCTION(GetConfigAttrib);
  EGL_FUNCTION(GetDisplay);
  EGL_FUNCTION(GetError);
  EGL_FUNCTION(Initialize);
  EGL_FUNCTION(MakeCurrent);
  EGL_FUNCTION(QueryString);

  template <class Pointer>
  Pointer extension(const char* name) const {
    return reinterpret_cast<Pointer>(library.lookup(name));
  }

  void check(bool succeeded, const char* function) const {
    if (!succeeded) throw ContextError(fmt::format("{} failed with EGL error {:#x}", function, GetError()));
  }

  // Hardware first, unless software is wanted. Surfaceless precedes the software devices, since only it obeys
  // all of Mesa's variables.
  std::vector<Device> devices() const {
    const char* extensions = QueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    const auto queryDevices = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    const auto queryString = extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    EGLDeviceEXT handles[64];
    EGLint count = 0;
    if (hasExtension(extensions, "EGL_EXT_platform_device") && queryDevices && queryString) {
      queryDevices(std::size(handles), handles, &count);
    }
    std::vector<Device> all, later;
    for (EGLint i = 0; i < count; ++i) {
      const bool software = hasExtension(queryString(handles[i], EGL_EXTENSIONS), "EGL_MESA_device_software");
      (software || softwareWanted() ? later : all)
          .push_back({std::to_string(i), EGL_PLATFORM_DEVICE_EXT, handles[i],
                      kPlatformSource + fmt::format(kDeviceSource, i), software});
    }
    std::ranges::stable_partition(later, &Device::software);
    if (hasExtension(extensions, "EGL_MESA_platform_surfaceless")) {
      all.push_back({"surfaceless", EGL_PLATFORM_SURFACELESS_MESA, nullptr,
                     std::string(kPlatformSource) + kSurfacelessSource});
    }
    all.insert(all.end(), later.begin(), later.end());
    all.push_back({"default", EGL_NONE, nullptr, kDefaultDisplaySource});
    return all;
  }

  EGLDisplay open(const Device& device) const {
    const auto getDisplay = extension<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
    EGLDisplay display = device.platform == EGL_NONE ? GetDisplay(EGL_DEFAULT_DISPLAY)
                         : getDisplay                ? getDisplay(device.platform, device.handle, nullptr)
                                                     : EGL_NO_DISPLAY;
    check(display != EGL_NO_DISPLAY, "eglGetDisplay");
    check(Initialize(display, nullptr, nullptr), "eglInitialize");
    return display;
  }
};

struct Display {
  Egl egl;
  EGLDisplay handle;
  Api api;
  EGLConfig config = chooseConfig();

  EGLint attribute(EGLConfig of, EGLint name) const {
    EGLint value = 0;
    egl.GetConfigAttrib(handle, of, name, &value);
    return value;
  }

  // RGBA8 if there is one, else the deepest colour. EGL sorts those without depth and samples first.
  EGLConfig chooseConfig() const {
    const EGLint renderable = api == Api::Gl ? EGL_OPENGL_BIT : EGL_OPENGL_ES_BIT;
    const EGLint wanted[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, renderable, EGL_RED_SIZE, 1, EGL_NONE};
    std::vector<EGLConfig> configs(1024);
    EGLint count = 0;
    egl.check(egl.ChooseConfig(handle, wanted, configs.data(), configs.size(), &count), "eglChooseConfig");
    configs.resize(count);
    std::erase_if(configs, [&](EGLConfig each) { return attribute(each, EGL_SAMPLES) > 1; });
    if (configs.empty()) {
      throw ContextError(
          fmt::format("no EGL config offers {} on a pbuffer", api == Api::Gl ? "OpenGL" : "OpenGL ES 1"));
    }
    const auto rgba8 = std::ranges::find_if(configs, [&](EGLConfig each) {
      return attribute(each, EGL_RED_SIZE) == 8 && attribute(each, EGL_ALPHA_SIZE) == 8;
    });
    return rgba8 == configs.end() ? configs.front() : *rgba8;
  }

  // The bound API is per thread.
  bool bindApi() const { return egl.BindAPI(api == Api::Gl ? EGL_OPENGL_API : EGL_OPENGL_ES_API); }
  bool makeCurrent(EGLSurface surface, EGLContext context) const {
    return bindApi() && egl.MakeCurrent(handle, surface, surface, context);
  }
};

class EglContext : public Context {
 public:
  explicit EglContext(const Display& display) : display_(display) {}
  ~EglContext() override {
    if (current == this) unbind();
    if (handle_) display_.egl.DestroyContext(display_.handle, handle_);
    if (surface_) display_.egl.DestroySurface(display_.handle, surface_);
  }

  // Apart from the constructor, so that the destructor cleans up after a failure.
  void create(const ContextRequest& request) {
    const Egl& egl = display_.egl;
    const EGLint forwardCompatible[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_FLAGS_KHR,
                                        EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR, EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, kSurfaceSize, EGL_HEIGHT, kSurfaceSize, EGL_NONE};
    const auto* share = static_cast<const EglContext*>(request.shareWith);
    egl.check(display_.bindApi(), "eglBindAPI");
    handle_ = egl.CreateContext(display_.handle, display_.config, share ? share->handle_ : EGL_NO_CONTEXT,
                                request.forwardCompatible ? forwardCompatible : nullptr);
    egl.check(handle_, "eglCreateContext");
    surface_ = egl.CreatePbufferSurface(display_.handle, display_.config, size);
    egl.check(surface_, "eglCreatePbufferSurface");
  }

  void makeCurrent() override {
    display_.egl.check(display_.makeCurrent(surface_, handle_), "eglMakeCurrent");
    current = this;
  }
  void release() override { display_.egl.check(unbind(), "eglMakeCurrent"); }

 private:
  bool unbind() {
    current = nullptr;
    return display_.makeCurrent(EGL_NO_SURFACE, EGL_NO_CONTEXT);
  }

  static inline thread_local const EglContext* current = nullptr;

  const Display& display_;
  EGLContext handle_ = EGL_NO_CONTEXT;
  EGLSurface surface_ = EGL_NO_SURFACE;
};

class EglDriver : public Driver {
 public:
  EglDriver(const Egl& egl, const Device& device, const DriverOptions& options)
      : options_(options), display_{egl, egl.open(device), options.api}, displaySource_(device.source) {
    if (!egl.library.lookup("glGetString")) client_.emplace(clientLibrary());
  }

  Api api() const override { return display_.api; }
  std::unique_ptr<Context> createContext(const ContextRequest& request) override {
    auto context = std::make_unique<EglContext>(display_);
    context->create(request);
    return context;
  }
  void* lookup(const char* name) override {
    void* function = display_.egl.library.lookup(name);
    return function || !client_ ? function : client_->find(name);
  }
  ReproducerPrelude reproducerPrelude() const override {
    const bool desktop = api() == Api::Gl;
    const std::string orClient =
        client_ ? fmt::format(" ?: SYMBOL(LOAD({}), name)", platform::cString(clientLibrary())) : "";
    const std::string source =
        fmt::format(kPrelude, fmt::arg("vendor", display_.egl.vendorSource), fmt::arg("orClient", orClient),
                    fmt::arg("display", displaySource_), fmt::arg("size", kSurfaceSize),
                    fmt::arg("api", desktop ? "EGL_OPENGL_API" : "EGL_OPENGL_ES_API"),
                    fmt::arg("renderable", desktop ? "EGL_OPENGL_BIT" : "EGL_OPENGL_ES_BIT"),
                    fmt::arg("red", display_.attribute(display_.config, EGL_RED_SIZE)),
                    fmt::arg("alpha", display_.attribute(display_.config, EGL_ALPHA_SIZE)));
    return completePrelude(
        {.library = options_.library.empty() ? display_.egl.library.file() : options_.library,
         .source = source,
         .forwardCompatibleSource = kForwardCompatibleSource},
        options_);
  }

 private:
  // Before EGL 1.5, eglGetProcAddress need only find extensions. The core functions are in a library of their
  // own.
  std::string clientLibrary() const {
    const char* name =
        api() == Api::Gl ? platform::kConventions.glLibrary : platform::kConventions.es1Library;
    const auto beside = std::filesystem::path(options_.library).replace_filename(name);
    return beside.is_absolute() && std::filesystem::exists(beside) ? beside.string() : name;
  }

  DriverOptions options_;
  Display display_;
  std::string displaySource_;
  std::optional<platform::SharedLibrary> client_;
};

}  // namespace

std::vector<std::string> eglDevices(const DriverOptions& options) {
  std::vector<std::string> names;
  const VendorChoice vendor(VendorChoice::Kind::Egl, options.library);
  for (const Device& device : Egl(vendor).devices()) names.push_back(device.name);
  return names;
}

std::unique_ptr<Driver> openEgl(DriverOptions& options) {
  const VendorChoice vendor(VendorChoice::Kind::Egl, options.library);
  const Egl egl(vendor);
  const std::string wanted = options.device;
  std::unique_ptr<Driver> first;
  std::vector<std::string> reasons;
  for (const Device& device : egl.devices()) {
    if (!wanted.empty() && wanted != device.name && !(wanted == "software" && device.software)) continue;
    // Only a device that may be hardware is worth opening once there is a choice.
    if (first && (device.software || device.platform != EGL_PLATFORM_DEVICE_EXT)) break;
    try {
      auto driver = std::make_unique<EglDriver>(egl, device, options);
      const bool software = wanted.empty() && namesSoftware(probeRenderer(*driver));
      if (first && software) continue;
      options.device = device.name;
      if (!software || softwareWanted()) return driver;
      first = std::move(driver);
    } catch (const std::runtime_error& error) {
      reasons.push_back(fmt::format("device {}: {}", device.name, error.what()));
    }
  }
  if (first) return first;
  if (!reasons.empty()) throw ContextError(fmt::format("{}", fmt::join(reasons, "; ")));
  throw ContextError(
      fmt::format("there is no device {}, only {}", options.device, fmt::join(eglDevices(options), ", ")));
}

}  // namespace texcoord
