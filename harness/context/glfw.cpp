// Hidden GLFW windows: GLX on X11, WGL on Windows.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <optional>

#include "harness/context/backends.h"
#include "harness/context/driver_library.h"
#include "harness/context/glvnd.h"
#include "harness/context/prelude.h"

namespace texcoord {
namespace {

constexpr char kPrelude[] = R"(#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
static int open_library(const char *library) {{
#if defined GLFW_PLATFORM_X11 && !defined _WIN32
  if (getenv("DISPLAY")) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
  /* Of several GL libraries with one name, GLFW uses the one that is already loaded. */
  void *gl = *library ? LOAD(library) : NULL;
  if ((*library && !gl) || !glfwInit()) return 0;
  if (!gl) return 1;
  /* Some releases go to the system's driver all the same. */
  void *(*own)(const char *) = SYMBOL(gl, "{2}");
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwMakeContextCurrent(glfwCreateWindow(1, 1, "", NULL, NULL));
  return own && own("glActiveTexture") == (void *)glfwGetProcAddress("glActiveTexture");
}}
static void *create_context(void *share) {{
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_DECORATED, GLFW_FALSE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_CLIENT_API, {1});
  return glfwCreateWindow({0}, {0}, "", NULL, share);
}}
static int make_current(void *context) {{
  glfwMakeContextCurrent(context);
  return glfwGetCurrentContext() == context;
}}
static void *lookup(const char *name) {{ return (void *)glfwGetProcAddress(name); }}
)";
constexpr char kForwardCompatibleSource[] = R"(static void *create_forward_compatible_context(void) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  void *context = create_context(NULL);
  glfwDefaultWindowHints();
  return context;
}
)";

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is the name of a member
#ifdef TEXCOORD_HAS_GLX
// Loaded only when asked for, since it brings X11's libraries with it.
#define GLFW_FUNCTION(name)    \
  decltype(&glfw##name) name = \
      platform::SharedLibrary(kGlfwLibrary).require<decltype(&glfw##name)>("glfw" #name)
constexpr char kGlfwLibrary[] = "libglfw.so.3";
#else
#define GLFW_FUNCTION(name) decltype(&glfw##name) name = glfw##name
#endif
// NOLINTEND(bugprone-macro-parentheses)

struct Glfw {
  GLFW_FUNCTION(CreateWindow);
  GLFW_FUNCTION(DefaultWindowHints);
  GLFW_FUNCTION(DestroyWindow);
  GLFW_FUNCTION(GetCurrentContext);
  GLFW_FUNCTION(GetError);
  GLFW_FUNCTION(GetProcAddress);
  GLFW_FUNCTION(Init);
  GLFW_FUNCTION(InitHint);
  GLFW_FUNCTION(MakeContextCurrent);
  GLFW_FUNCTION(PollEvents);
  GLFW_FUNCTION(WindowHint);
};

const Glfw& glfw() {
  static const Glfw functions;
  return functions;
}

void check(bool succeeded, const char* function) {
  const char* reason = nullptr;
  glfw().GetError(&reason);
  if (!succeeded)
    throw ContextError(fmt::format("{} failed: {}", function, reason ? reason : "no reason given"));
}

class GlfwContext : public Context {
 public:
  GlfwContext(Api api, const ContextRequest& request) {
    glfw().DefaultWindowHints();
    glfw().WindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfw().WindowHint(GLFW_DECORATED, GLFW_FALSE);  // a title bar would impose a least width
    glfw().WindowHint(GLFW_DEPTH_BITS, 0);
    glfw().WindowHint(GLFW_STENCIL_BITS, 0);
    glfw().WindowHint(GLFW_CLIENT_API, api == Api::Gl ? GLFW_OPENGL_API : GLFW_OPENGL_ES_API);
    glfw().WindowHint(GLFW_CONTEXT_VERSION_MAJOR, request.forwardCompatible ? 3 : 1);
    glfw().WindowHint(GLFW_OPENGL_FORWARD_COMPAT, request.forwardCompatible);
    const auto* share = static_cast<const GlfwContext*>(request.shareWith);
    window_ = glfw().CreateWindow(kSurfaceSize, kSurfaceSize, "texcoord-cts", nullptr,
                                  share ? share->window_ : nullptr);
    check(window_, "glfwCreateWindow");
  }
  ~GlfwContext() override {
    glfw_.DestroyWindow(window_);
    glfw_.PollEvents();  // or they pile up, window after window
  }

  void makeCurrent() override { switchTo(window_); }
  void release() override { switchTo(nullptr); }

 private:
  static void switchTo(GLFWwindow* window) {
    glfw().MakeContextCurrent(window);
    check(glfw().GetCurrentContext() == window, "glfwMakeContextCurrent");
  }

  const Glfw& glfw_ = glfw();
  GLFWwindow* window_;
};

class GlfwDriver : public Driver {
 public:
  explicit GlfwDriver(const DriverOptions& options) : options_(options) {
    // GLFW asks the loader for the GL library by name, and gets the one that is already loaded.
    if (!options.library.empty()) library_.emplace(options.library, "", platform::kConventions.glLookup);
    check(glfw().Init(), "glfwInit");
    if (library_) requireLibraryInUse();
  }

  Api api() const override { return options_.api; }
  std::unique_ptr<Context> createContext(const ContextRequest& request) override {
    return std::make_unique<GlfwContext>(api(), request);
  }
  void* lookup(const char* name) override {
    return library_ ? library_->lookupOrExport(name) : reinterpret_cast<void*>(glfw().GetProcAddress(name));
  }
  ReproducerPrelude reproducerPrelude() const override {
    const platform::Conventions& system = platform::kConventions;
    const char* clientApi = api() == Api::Gl ? "GLFW_OPENGL_API" : "GLFW_OPENGL_ES_API";
    return completePrelude({.linkFlags = system.glfwLinkFlags,
                            .library = options_.library,
                            .source = fmt::format(kPrelude, kSurfaceSize, clientApi, system.glLookup),
                            .forwardCompatibleSource = kForwardCompatibleSource},
                           options_);
  }

 private:
  void requireLibraryInUse() {
    GlfwContext context(api(), {});
    context.makeCurrent();
    const char* name = platform::kConventions.glLibrary;
    const char* lookupName = platform::kConventions.glLookup;
    if (platform::SharedLibrary(name).find(lookupName) != library_->exported(lookupName) ||
        GlfwDriver::lookup("glGetString") != reinterpret_cast<void*>(glfw().GetProcAddress("glGetString"))) {
      throw ContextError(fmt::format("GLFW bypasses {}, which must be built as {}", options_.library, name));
    }
  }

  DriverOptions options_;
  std::optional<DriverLibrary> library_;
};

#ifdef TEXCOORD_HAS_GLX
// Empty if it does not load.
std::filesystem::path folderOf(const char* library) {
  try {
    return std::filesystem::path(platform::SharedLibrary(library).path()).parent_path();
  } catch (const std::runtime_error&) {
    return {};
  }
}

// Depending on its release, GLFW takes libglvnd's libGLX.so.0 or Wayland's EGL before libGL.so.1. That is the
// same driver only where libGL.so.1 is libglvnd's too, and so lies beside the other.
bool glfwReachesDriver(const DriverOptions& options) {
  if (!options.library.empty() || folderOf(kGlfwLibrary).empty()) return false;
  const std::filesystem::path gl = folderOf(platform::kConventions.glLibrary);
  return gl.empty() || (gl == folderOf("libGLX.so.0") && isPartOfGlvnd(platform::kConventions.glLibrary));
}

// GLFW 3.4 would take Wayland, even under xvfb-run. Older releases reject the hint, harmlessly.
void preferX11() {
  constexpr int kPlatform = 0x00050003;
  constexpr int kX11 = 0x00060004;
  if (std::getenv("DISPLAY")) glfw().InitHint(kPlatform, kX11);
}
#endif

}  // namespace

std::unique_ptr<Driver> openGlfw(DriverOptions& options) {
#ifdef TEXCOORD_HAS_GLX
  if (!glfwReachesDriver(options)) return openGlx(options);
  preferX11();
#endif
  return std::make_unique<GlfwDriver>(options);
}

}  // namespace texcoord
