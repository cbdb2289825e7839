// Hidden GLFW windows: GLX on X11, WGL on Windows.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <optional>

#include "harness/context/backends.h"
#include "harness/context/driver_library.h"

namespace texcoord {
namespace {

constexpr char kPrelude[] = R"(#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
/* Of several GL libraries with one name, GLFW uses the one that is already loaded. */
static int open_driver(const char *library) {{ return (!*library || LOAD(library)) && glfwInit(); }}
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

void check(bool succeeded, const char* function) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  if (!succeeded)
    throw ContextError(fmt::format("{} failed: {}", function, reason ? reason : "no reason given"));
}

class GlfwContext : public Context {
 public:
  GlfwContext(Api api, const ContextRequest& request) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_DECORATED, GLFW_FALSE);  // a title bar would impose a least width
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_CLIENT_API, api == Api::Gl ? GLFW_OPENGL_API : GLFW_OPENGL_ES_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, request.forwardCompatible ? 3 : 1);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, request.forwardCompatible);
    const auto* share = static_cast<const GlfwContext*>(request.shareWith);
    window_ = glfwCreateWindow(kSurfaceSize, kSurfaceSize, "texcoord-cts", nullptr,
                               share ? share->window_ : nullptr);
    check(window_, "glfwCreateWindow");
  }
  ~GlfwContext() override {
    glfwDestroyWindow(window_);
    glfwPollEvents();  // or they pile up, window after window
  }

  void makeCurrent() override { switchTo(window_); }
  void release() override { switchTo(nullptr); }

 private:
  static void switchTo(GLFWwindow* window) {
    glfwMakeContextCurrent(window);
    check(glfwGetCurrentContext() == window, "glfwMakeContextCurrent");
  }

  GLFWwindow* window_;
};

class GlfwDriver : public Driver {
 public:
  explicit GlfwDriver(const DriverOptions& options) : options_(options) {
    // GLFW asks the loader for the GL library by name, and gets the one that is already loaded.
    if (!options.library.empty()) library_.emplace(options.library, "", platform::kConventions.glLookup);
    check(glfwInit(), "glfwInit");
    if (library_) requireLibraryInUse();
  }

  Api api() const override { return options_.api; }
  std::unique_ptr<Context> createContext(const ContextRequest& request) override {
    return std::make_unique<GlfwContext>(api(), request);
  }
  void* lookup(const char* name) override {
    if (!library_) return reinterpret_cast<void*>(glfwGetProcAddress(name));
    void* function = library_->lookup(name);
    return function ? function : library_->exported(name);  // WGL only exports the functions of GL 1.1
  }
  ReproducerPrelude reproducerPrelude() const override {
    const platform::Conventions& system = platform::kConventions;
    const char* clientApi = api() == Api::Gl ? "GLFW_OPENGL_API" : "GLFW_OPENGL_ES_API";
    return {system.compiler, system.glfwLinkFlags, options_.library,
            system.loaderSource + fmt::format(kPrelude, kSurfaceSize, clientApi), kForwardCompatibleSource};
  }

 private:
  void requireLibraryInUse() {
    GlfwContext context(api(), {});
    context.makeCurrent();
    const char* name = platform::kConventions.glLibrary;
    const char* lookupName = platform::kConventions.glLookup;
    if (platform::SharedLibrary(name).find(lookupName) != library_->exported(lookupName) ||
        GlfwDriver::lookup("glGetString") != reinterpret_cast<void*>(glfwGetProcAddress("glGetString"))) {
      throw ContextError(fmt::format("GLFW bypasses {}, which must be built as {}", options_.library, name));
    }
  }

  DriverOptions options_;
  std::optional<DriverLibrary> library_;
};

}  // namespace

std::unique_ptr<Driver> openGlfw(DriverOptions& options) { return std::make_unique<GlfwDriver>(options); }

}  // namespace texcoord
