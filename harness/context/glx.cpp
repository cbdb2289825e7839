// Unmapped X11 windows, through the GLX of whichever library was asked for. GLFW cannot do that: since 3.3.9
// it goes to libglvnd's libGLX.so.0, past any libGL.so.1.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <atomic>
#include <cstdlib>
#include <span>

#include "harness/context/backends.h"
#include "harness/context/driver_library.h"
#include "harness/context/glvnd.h"
#include "harness/context/prelude.h"
// Last, since X11 defines macros such as None and Status.
#include <GL/glx.h>

namespace texcoord {
namespace {

constexpr char kPrelude[] = R"(#include <X11/Xutil.h>
static void *gl;
static Display *display;
static XVisualInfo *visual;
struct context {{ void *handle; Window window; }};
static void *lookup(const char *name) {{
  void *address = ((void *(*)(const char *))SYMBOL(gl, "glXGetProcAddressARB"))(name);
  return address ? address : SYMBOL(gl, name);
}}
#define GLX(result, name, ...) ((result (*)(Display *, __VA_ARGS__))({resolve}))
static int open_library(const char *library) {{
  int wanted[] = {{{attributes}}}; /* GLX_RGBA, then buffering and colour sizes */
{vendor}  if (!(gl = LOAD(library)) || !SYMBOL(gl, "glXGetProcAddressARB")) return 0;
  if (!XInitThreads() || !(display = XOpenDisplay(NULL))) return 0;
  return !!(visual = GLX(XVisualInfo *, ChooseVisual, int, int *)(display, DefaultScreen(display), wanted));
}}
{withAttributes}static void *create_context(void *share) {{
  struct context *c = malloc(sizeof *c), *other = share;
  Window root = DefaultRootWindow(display);
  XSetWindowAttributes window = {{.colormap = XCreateColormap(display, root, visual->visual, AllocNone)}};
  c->window = XCreateWindow(display, root, 0, 0, {size}, {size}, 0, visual->depth, InputOutput, visual->visual,
                            CWBorderPixel | CWColormap, &window);
  XSync(display, False);
  c->handle = {create};
  return c->handle ? c : NULL;
}}
static int make_current(void *context) {{
  struct context none = {{0}}, *c = context ? context : &none;
  return GLX(Bool, MakeCurrent, Window, void *)(display, c->window, c->handle);
}}
)";
constexpr char kWithAttributesSource[] = R"(static void *create_with_attributes(void *share, int *wanted) {
  int count = 0, id = 0;
  void **configs = GLX(void **, GetFBConfigs, int, int *)(display, visual->screen, &count);
  for (int i = 0; i < count; i++) {
    GLX(int, GetFBConfigAttrib, void *, int, int *)(display, configs[i], 0x800B /* GLX_VISUAL_ID */, &id);
    if ((VisualID)id != visual->visualid) continue;
    return GLX(void *, CreateContextAttribsARB, void *, void *, Bool, int *)(display, configs[i], share, True, wanted);
  }
  return NULL;
}
)";
constexpr char kForwardCompatibleSource[] = R"(static void *create_forward_compatible_context(void) {{
  struct context *c = create_context(NULL);
  return c && (c->handle = create_with_attributes(NULL, (int[]){{{:#x}}})) ? c : NULL;
}}
)";

// Only GLX 1.0 is needed for a plain context, since that is all that some layers have.
constexpr int kRgba8[] = {GLX_RGBA, GLX_DOUBLEBUFFER, GLX_RED_SIZE, 8, GLX_ALPHA_SIZE, 8, None};
constexpr int kDoubleBuffered[] = {GLX_RGBA, GLX_DOUBLEBUFFER, GLX_RED_SIZE, 1, None};
constexpr int kAnyColour[] = {GLX_RGBA, GLX_RED_SIZE, 1, None};
constexpr std::span<const int> kVisuals[] = {kRgba8, kDoubleBuffered, kAnyColour};
constexpr int kEs1[] = {GLX_CONTEXT_PROFILE_MASK_ARB, GLX_CONTEXT_ES_PROFILE_BIT_EXT, None};
constexpr int kForwardCompatible[] = {GLX_CONTEXT_MAJOR_VERSION_ARB, 3, GLX_CONTEXT_FLAGS_ARB,
                                      GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB, None};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is the name of a member
#define X_FUNCTION(name) decltype(&X##name) name = library.require<decltype(&X##name)>("X" #name)
#define GLX_FUNCTION(name) decltype(&glX##name) name = function<decltype(&glX##name)>("glX" #name)
// NOLINTEND(bugprone-macro-parentheses)

struct Xlib {
  platform::SharedLibrary library{"libX11.so.6"};
  X_FUNCTION(CreateColormap);
  X_FUNCTION(CreateWindow);
  X_FUNCTION(DestroyWindow);
  X_FUNCTION(Free);
  X_FUNCTION(InitThreads);
  X_FUNCTION(OpenDisplay);
  X_FUNCTION(SetErrorHandler);
  X_FUNCTION(Sync);
};

struct Glx {
  explicit Glx(const std::string& file)
      : library(file, platform::kConventions.glLibrary, platform::kConventions.glLookup) {}

  // A layer's own function, however it offers that, before one of a library that it depends on.
  template <class Pointer>
  Pointer function(const char* name) const {
    void* address = library.exported(name);
    if (!address) address = library.lookup(name);
    return address ? reinterpret_cast<Pointer>(address) : library.require<Pointer>(name);
  }

  DriverLibrary library;
  GLX_FUNCTION(ChooseVisual);
  GLX_FUNCTION(CreateContext);
  GLX_FUNCTION(DestroyContext);
  GLX_FUNCTION(MakeCurrent);
};

// Xlib's own handler would end the process when a driver refuses a context.
std::atomic<int> lastXError = 0;

class GlxScreen {
 public:
  explicit GlxScreen(const std::string& library) : glx(library) {
    x.InitThreads();
    display = x.OpenDisplay(nullptr);
    const char* name = std::getenv("DISPLAY");
    if (!display)
      throw ContextError(name ? fmt::format("cannot open the display {}", name) : "DISPLAY is not set");
    x.SetErrorHandler([](Display*, XErrorEvent* error) { return lastXError = error->error_code; });
    for (const std::span<const int> wanted : kVisuals) {
      attributes.assign(wanted.begin(), wanted.end());
      visual_ = glx.ChooseVisual(display, DefaultScreen(display), attributes.data());
      if (visual_) break;
    }
    if (!visual_) throw ContextError("the display has no RGBA visual for GLX");
    colormap_ = x.CreateColormap(display, DefaultRootWindow(display), visual_->visual, AllocNone);
  }

  Window createWindow() const {
    XSetWindowAttributes settings{.colormap = colormap_};
    const Window window =
        x.CreateWindow(display, DefaultRootWindow(display), 0, 0, kSurfaceSize, kSurfaceSize, 0,
                       visual_->depth, InputOutput, visual_->visual, CWBorderPixel | CWColormap, &settings);
    x.Sync(display, False);  // a layer may look for the window on a connection of its own
    return window;
  }

  // `wanted` is null for a plain context.
  GLXContext createContext(GLXContext share, const int* wanted) const {
    lastXError = 0;
    GLXContext context =
        wanted ? createWithAttributes(share, wanted) : glx.CreateContext(display, visual_, share, True);
    x.Sync(display, False);
    if (!context) throw ContextError(fmt::format("GLX gave no context (X error {})", lastXError.load()));
    return context;
  }

  const Glx glx;
  const Xlib x;
  Display* display = nullptr;
  std::vector<int> attributes;  // those that chose the visual

 private:
  GLXContext createWithAttributes(GLXContext share, const int* wanted) const {
    const char* extension = wanted == kEs1 ? "GLX_EXT_create_context_es_profile" : "GLX_ARB_create_context";
    const auto extensions = glx.function<decltype(&glXQueryExtensionsString)>("glXQueryExtensionsString");
    if (!hasExtension(extensions(display, visual_->screen), extension)) {
      throw ContextError(fmt::format("this GLX lacks {}", extension));
    }
    const auto attribute = glx.function<PFNGLXGETFBCONFIGATTRIBPROC>("glXGetFBConfigAttrib");
    const auto create = glx.function<PFNGLXCREATECONTEXTATTRIBSARBPROC>("glXCreateContextAttribsARB");
    int count = 0;
    const std::unique_ptr<GLXFBConfig[], decltype(x.Free)> configs(
        glx.function<PFNGLXGETFBCONFIGSPROC>("glXGetFBConfigs")(display, visual_->screen, &count), x.Free);
    for (int i = 0; i < count; ++i) {
      int id = 0;
      attribute(display, configs[i], GLX_VISUAL_ID, &id);
      if (static_cast<VisualID>(id) == visual_->visualid)
        return create(display, configs[i], share, True, wanted);
    }
    throw ContextError("the GLX visual has no framebuffer configuration");
  }

  XVisualInfo* visual_ = nullptr;
  Colormap colormap_ = None;
};

class GlxContext : public Context {
 public:
  GlxContext(const GlxScreen& screen, const GlxContext* share, const int* attributes)
      : screen_(screen),
        handle_(screen.createContext(share ? share->handle_ : nullptr, attributes)),
        window_(screen.createWindow()) {}
  ~GlxContext() override {
    if (current == this) switchTo(nullptr);
    screen_.glx.DestroyContext(screen_.display, handle_);
    screen_.x.DestroyWindow(screen_.display, window_);
  }

  void makeCurrent() override { check(switchTo(this)); }
  void release() override { check(switchTo(nullptr)); }

 private:
  static void check(bool succeeded) {
    if (!succeeded) throw ContextError(fmt::format("glXMakeCurrent failed (X error {})", lastXError.load()));
  }
  bool switchTo(const GlxContext* next) const {
    current = next;
    return screen_.glx.MakeCurrent(screen_.display, next ? window_ : None, next ? handle_ : nullptr);
  }

  static inline thread_local const GlxContext* current = nullptr;

  const GlxScreen& screen_;
  GLXContext handle_;
  Window window_;
};

class GlxDriver : public Driver {
 public:
  GlxDriver(const DriverOptions& options, const VendorChoice& vendor)
      : options_(options), screen_(vendor.front()), vendorSource_(vendor.source()) {}

  Api api() const override { return options_.api; }
  std::unique_ptr<Context> createContext(const ContextRequest& request) override {
    const int* attributes = api() == Api::Gles1         ? kEs1
                            : request.forwardCompatible ? kForwardCompatible
                                                        : nullptr;
    return std::make_unique<GlxContext>(screen_, static_cast<const GlxContext*>(request.shareWith),
                                        attributes);
  }
  void* lookup(const char* name) override { return screen_.glx.library.lookupOrExport(name); }

  // The source spells GLX's types and numbers itself, since <GL/glx.h> would clash with OpenGL ES's headers.
  ReproducerPrelude reproducerPrelude() const override {
    const bool es = api() == Api::Gles1;
    const std::string create =
        es ? fmt::format(
                 "create_with_attributes(other ? other->handle : NULL, (int[]){{{:#x}}}) /* OpenGL ES */",
                 fmt::join(kEs1, ", "))
           : "GLX(void *, CreateContext, XVisualInfo *, void *, Bool)(\n      display, visual, other ? "
             "other->handle : NULL, True)";
    const bool exports = screen_.glx.library.exported("glXCreateContext");
    return completePrelude(
        {.linkFlags = "-lX11 -ldl",
         .library = options_.library.empty() ? platform::kConventions.glLibrary : options_.library,
         .source = fmt::format(
             kPrelude, fmt::arg("size", kSurfaceSize), fmt::arg("vendor", vendorSource_),
             fmt::arg("resolve", exports ? R"(SYMBOL(gl, "glX" #name) ?: lookup("glX" #name))"
                                         : R"(lookup("glX" #name))"),
             fmt::arg("attributes", fmt::join(screen_.attributes, ", ")), fmt::arg("create", create),
             fmt::arg("withAttributes", es ? kWithAttributesSource : "")),
         .forwardCompatibleSource =
             es ? ""
                : kWithAttributesSource +
                      fmt::format(kForwardCompatibleSource, fmt::join(kForwardCompatible, ", "))},
        options_);
  }

 private:
  DriverOptions options_;
  GlxScreen screen_;
  std::string vendorSource_;
};

}  // namespace

std::unique_ptr<Driver> openGlx(DriverOptions& options) {
  options.backend = "glx";
  const VendorChoice vendor(VendorChoice::Kind::Glx, options.library);
  auto driver = std::make_unique<GlxDriver>(options, vendor);
  vendor.requireObeyed();
  return driver;
}

}  // namespace texcoord
