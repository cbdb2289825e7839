// Mesa's off-screen interface. It is declared here because Mesa 25.1 dropped its header.
#include <fmt/format.h>

#include <cstdint>
#include <vector>

#include "harness/context/backends.h"
#include "harness/context/driver_library.h"
#include "harness/context/prelude.h"

namespace texcoord {
namespace {

constexpr unsigned kRgba = 0x1908;
constexpr unsigned kUnsignedByte = 0x1401;

constexpr char kPrelude[] = R"(static void *osmesa;
#define OSMESA(result, name, ...) ((result (*)(__VA_ARGS__))SYMBOL(osmesa, "OSMesa" #name))
struct context {{ void *handle; unsigned pixels[{0} * {0}]; }};
static int open_library(const char *library) {{
  return (osmesa = LOAD(library)) && SYMBOL(osmesa, "OSMesaGetProcAddress");
}}
static void *create_context(void *share) {{
  struct context *c = calloc(1, sizeof *c), *other = share;
  c->handle = OSMESA(void *, CreateContextExt, GLenum, int, int, int, void *)(
      GL_RGBA, 0, 0, 0, other ? other->handle : NULL);
  return c->handle ? c : NULL;
}}
static int make_current(void *context) {{
  struct context *c = context;
  return OSMESA(GLboolean, MakeCurrent, void *, void *, GLenum, int, int)(
      c ? c->handle : NULL, c ? c->pixels : NULL, GL_UNSIGNED_BYTE, {0}, {0}) || !c;
}}
static void *lookup(const char *name) {{ return OSMESA(void *, GetProcAddress, const char *)(name); }}
)";

struct Osmesa {
  using Create = void* (*)(unsigned format, int depthBits, int stencilBits, int accumBits, void* share);
  using Destroy = void (*)(void* context);
  using MakeCurrent = unsigned char (*)(void* context, void* pixels, unsigned type, int width, int height);

  DriverLibrary library;
  Create create = library.require<Create>("OSMesaCreateContextExt");
  Destroy destroy = library.require<Destroy>("OSMesaDestroyContext");
  MakeCurrent makeCurrent = library.require<MakeCurrent>("OSMesaMakeCurrent");
};

class OsmesaContext : public Context {
 public:
  OsmesaContext(const Osmesa& osmesa, const OsmesaContext* share)
      : osmesa_(osmesa), handle_(osmesa.create(kRgba, 0, 0, 0, share ? share->handle_ : nullptr)) {
    if (!handle_) throw ContextError("OSMesaCreateContextExt failed");
  }
  ~OsmesaContext() override {
    if (current == this) OsmesaContext::release();
    osmesa_.destroy(handle_);
  }

  void makeCurrent() override {
    if (!osmesa_.makeCurrent(handle_, pixels_.data(), kUnsignedByte, kSurfaceSize, kSurfaceSize)) {
      throw ContextError("OSMesaMakeCurrent failed");
    }
    current = this;
  }
  // Old releases refuse, and need no release before the context moves to another thread.
  void release() override {
    osmesa_.makeCurrent(nullptr, nullptr, kUnsignedByte, 0, 0);
    current = nullptr;
  }

 private:
  static inline thread_local const OsmesaContext* current = nullptr;

  const Osmesa& osmesa_;
  std::vector<std::uint32_t> pixels_ = std::vector<std::uint32_t>(std::size_t{kSurfaceSize} * kSurfaceSize);
  void* handle_;
};

class OsmesaDriver : public Driver {
 public:
  explicit OsmesaDriver(const DriverOptions& options)
      : options_(options),
        osmesa_{{options.library, platform::kConventions.osmesaLibrary, "OSMesaGetProcAddress"}} {}

  Api api() const override { return options_.api; }
  std::unique_ptr<Context> createContext(const ContextRequest& request) override {
    if (request.forwardCompatible) throw ContextError("OSMesa has no forward-compatible contexts");
    return std::make_unique<OsmesaContext>(osmesa_, static_cast<OsmesaContext*>(request.shareWith));
  }
  void* lookup(const char* name) override { return osmesa_.library.lookup(name); }
  ReproducerPrelude reproducerPrelude() const override {
    return completePrelude({.library = osmesa_.library.file(), .source = fmt::format(kPrelude, kSurfaceSize)},
                           options_);
  }

 private:
  DriverOptions options_;
  Osmesa osmesa_;
};

}  // namespace

std::unique_ptr<Driver> openOsmesa(DriverOptions& options) {
  // Another implementation behind the same four functions may have.
  if (options.api != Api::Gl && options.library.empty()) throw ContextError("OSMesa has no OpenGL ES");
  return std::make_unique<OsmesaDriver>(options);
}

}  // namespace texcoord
