#include "harness/observe/surface.h"

#include <algorithm>

namespace texcoord {
namespace {

constexpr int kLevel = 17;  // 255 / 15

void GLAD_API_PTR fillCodeTexels(GLubyte* texels) {
  for (int i = 0; i < kCodes; ++i) *std::ranges::copy(colourOf(codeOfTexel(i)), texels + 4 * i).out = 255;
}

constexpr const char* kFillSource =
    R"(/* The colour of texel i spells i ^ 0x96D, four bits to a channel. None is white. */
static void fill_code_texels(GLubyte *t) {
  for (int i = 0; i < 4096; i++) {
    int code = (i == 0x692 ? i + 1 : i) ^ 0x96D;
    *t++ = (code >> 8) * 17, *t++ = (code >> 4 & 15) * 17, *t++ = (code & 15) * 17, *t++ = 255;
  }
}
)";
static_assert(kScramble == 0x96D && kTwinTexel == 0x692);

struct FramebufferCalls {
  Function& genRenderbuffers;
  Function& bindRenderbuffer;
  Function& renderbufferStorage;
  Function& genFramebuffers;
  Function& bindFramebuffer;
  Function& framebufferRenderbuffer;
  Function& checkStatus;
};

FramebufferCalls framebufferCalls(const Capabilities& capabilities) {
#define CALLS(suffix)                                                                                        \
  {                                                                                                          \
    GL(glGenRenderbuffers##suffix), GL(glBindRenderbuffer##suffix), GL(glRenderbufferStorage##suffix),       \
        GL(glGenFramebuffers##suffix), GL(glBindFramebuffer##suffix), GL(glFramebufferRenderbuffer##suffix), \
        GL(glCheckFramebufferStatus##suffix)                                                                 \
  }
  if (capabilities.has(Feature::Framebuffers)) return CALLS();
  if (capabilities.has(Feature::Es)) return CALLS(OES);
  return CALLS(EXT);
#undef CALLS
}

}  // namespace

const char* const kPixelSource = R"(/* A pixel; for a line, whichever of three is not white. */
static const GLubyte *colour_at(int x, int y, int across) {
  const GLubyte *p = pixels + 4 * (128 * y + x);
  const int step = across == 2 ? 4 * 128 : 4 * across;
  const GLubyte *nearby[] = {p, p - step, p + step};
  for (int i = 0; i < 3; i++)
    if (nearby[i][0] < 247 || nearby[i][1] < 247 || nearby[i][2] < 247) return nearby[i];
  return p;
}
/* The 12 bits that it spells, four to a channel: 4095 where nothing was drawn. */
static int code_at(int x, int y, int across) {
  const GLubyte *p = colour_at(x, y, across);
  return (p[0] + 8) / 17 << 8 | (p[1] + 8) / 17 << 4 | (p[2] + 8) / 17;
}
)";
static_assert(kViewportSize == 128);

Rgb colourOf(int code) {
  const auto channel = [&](int shift) { return static_cast<std::uint8_t>((code >> shift & 15) * kLevel); };
  return {channel(8), channel(4), channel(0)};
}

std::string_view surfaceLacks(const Capabilities& capabilities) {
  return capabilities.colourBits >= 4 ? "" : "four bits in each colour channel";
}

void bindFramebuffer(Workbench& bench) {
  Script& gl = bench.script;
  const FramebufferCalls calls = framebufferCalls(bench.capabilities);
  const bool deep = bench.capabilities.has(Feature::Desktop) || bench.capabilities.has(Feature::OesRgba8);
  const Argument colour = objectName(bench.generated(calls.genRenderbuffers));
  gl(calls.bindRenderbuffer, ENUM(GL_RENDERBUFFER), colour);
  gl(calls.renderbufferStorage, ENUM(GL_RENDERBUFFER), deep ? ENUM(GL_RGBA8) : ENUM(GL_RGB565), kViewportSize,
     kViewportSize);
  gl(calls.bindFramebuffer, ENUM(GL_FRAMEBUFFER), objectName(bench.generated(calls.genFramebuffers)));
  gl(calls.framebufferRenderbuffer, ENUM(GL_FRAMEBUFFER), ENUM(GL_COLOR_ATTACHMENT0), ENUM(GL_RENDERBUFFER),
     colour);
  gl(calls.checkStatus, ENUM(GL_FRAMEBUFFER));
  gl.keepResult(place(Storage::Status));
}

void clearSurface(Workbench& bench) {
  Script& gl = bench.script;
  bench.object("surface", {}, [&](int) {
    // The pixels of a hidden window may not belong to the context.
    if (bench.capabilities.offscreen) bindFramebuffer(bench);
    // A point covers only some samples of its pixel.
    if (bench.capabilities.multisampled) gl(GL(glDisable), ENUM(GL_MULTISAMPLE));
    gl(GL(glDisable), ENUM(GL_DITHER));
    gl(GL(glHint), ENUM(GL_PERSPECTIVE_CORRECTION_HINT), ENUM(GL_NICEST));
    gl(GL(glClearColor), 1, 1, 1, 1);
  });
  gl(GL(glClear), ENUM(GL_COLOR_BUFFER_BIT));
}

void readSurface(Workbench& bench) {
  // What is not read looks like what is not drawn.
  bench.script(fillBytes(), place(Storage::Pixels), 255, 4 * kViewportSize * kViewportSize);
  bench.script(GL(glReadPixels), 0, 0, kViewportSize, kViewportSize, ENUM(GL_RGBA), ENUM(GL_UNSIGNED_BYTE),
               place(Storage::Pixels));
}

const GLubyte* colourAt(Memory& memory, Pixel pixel) {
  const GLubyte* centre = memory.as<GLubyte>(Storage::Pixels) + 4 * (kViewportSize * pixel.y + pixel.x);
  const int step = pixel.across == 2 ? 4 * kViewportSize : 4 * pixel.across;
  for (const GLubyte* colour : {centre, centre - step, centre + step}) {
    if (codeOf(colour) != kBackground) return colour;
  }
  return centre;
}

int codeOf(const GLubyte* colour) {
  const auto level = [&](int channel) { return (colour[channel] + kLevel / 2) / kLevel; };
  return level(0) << 8 | level(1) << 4 | level(2);
}

void makeCodeTexels(Workbench& bench) {
  static Function fill{"fill_code_texels", Invoker<decltype(&fillCodeTexels)>::invoke,
                       reinterpret_cast<void*>(fillCodeTexels), kFillSource};
  bench.object(fill.name, {}, [&](int) { bench.script(fill, place(Storage::Texels)); });
}

void PixelJudge::nothingDrawn(const Expectation& expected, Site site) {
  // An image that is not textured is white too, and that breaks its own rule.
  const bool image = expected.rule == Rule::Ras6 || expected.rule == Rule::Ras7;
  Expectation drawn = Expectation::exactly(1, image ? expected.rule : Rule::Pre2);
  drawn.writer = expected.writer;
  drawn.disputed = expected.disputed;
  site.symptom = Symptom::NothingDrawn;
  judge_.compare(drawn, {0}, site);
}

void PixelJudge::keepImages() {
  const auto firstWrong = std::ranges::find_if(marks_, &Mark::wrong);
  if (judge_.outcome().images || firstWrong == marks_.end()) return;
  const reports::Image white{kViewportSize, kViewportSize,
                             std::vector<std::uint8_t>(3 * kViewportSize * kViewportSize, 255)};
  reports::Images& images = judge_.outcome().images.emplace(
      reports::Images{white, white, white, firstWrong->pixel.x, kViewportSize - 1 - firstWrong->pixel.y});
  const auto paint = [](reports::Image& image, Pixel pixel, const std::uint8_t* colour) {
    std::copy_n(colour, 3, &image.rgb[3 * (kViewportSize * (kViewportSize - 1 - pixel.y) + pixel.x)]);
  };
  for (int y = 0; y < kViewportSize; ++y) {
    for (int x = 0; x < kViewportSize; ++x) paint(images.observed, {x, y}, colourAt(judge_.memory(), {x, y}));
  }
  // Where nothing is required, whatever was drawn is as expected.
  images.expected = images.observed;
  constexpr int kPaleGrey = 0xDDD;
  constexpr int kDarkRed = 0xB00;
  for (const Mark& mark : marks_) {
    if (mark.wrong) paint(images.expected, mark.pixel, mark.expected.data());
    paint(images.difference, mark.pixel, colourOf(mark.wrong ? kDarkRed : kPaleGrey).data());
  }
}

}  // namespace texcoord
