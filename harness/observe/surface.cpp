#include "harness/observe/surface.h"

#include <algorithm>

#include "harness/observe/pipeline.h"

namespace texcoord {
namespace {

constexpr int kLevel = 17;  // 255 / 15

std::array<std::uint8_t, 3> colourOf(int code) {
  const auto channel = [&](int shift) { return static_cast<std::uint8_t>((code >> shift & 15) * kLevel); };
  return {channel(8), channel(4), channel(0)};
}

void GLAD_API_PTR fillCodeTexels(GLubyte* texels) {
  for (int code = 0; code < kCodes; ++code) *std::ranges::copy(colourOf(code), texels + 4 * code).out = 255;
}

constexpr const char* kFillSource = R"(/* The colour of texel i spells i, four bits to a channel. */
static void fill_code_texels(GLubyte *t) {
  for (int i = 0; i < 4096; i++)
    *t++ = (i >> 8) * 17, *t++ = (i >> 4 & 15) * 17, *t++ = (i & 15) * 17, *t++ = 255;
}
)";

}  // namespace

const char* const kCodeAtSource = R"(/* The 12 bits that a pixel spells, four to a channel. */
static int code_at(int x, int y) {
  const GLubyte *p = pixels + 4 * (128 * y + x);
  return (p[0] + 8) / 17 << 8 | (p[1] + 8) / 17 << 4 | (p[2] + 8) / 17;
}
)";
static_assert(kViewportSize == 128);

std::string_view surfaceLacks(const Capabilities& capabilities) {
  return capabilities.colourBits >= 4 || capabilities.has(Feature::Gl30) ? ""
                                                                         : "four bits in each colour channel";
}

void clearSurface(Workbench& bench) {
  Script& gl = bench.script;
  setViewport(bench);
  bench.object("surface", {}, [&](int) {
    // The pixels of a hidden window may not belong to the context.
    if (bench.capabilities.has(Feature::Gl30)) {
      const Argument colour = objectName(bench.generated(GL(glGenRenderbuffers)));
      gl(GL(glBindRenderbuffer), ENUM(GL_RENDERBUFFER), colour);
      gl(GL(glRenderbufferStorage), ENUM(GL_RENDERBUFFER), ENUM(GL_RGBA8), kViewportSize, kViewportSize);
      gl(GL(glBindFramebuffer), ENUM(GL_FRAMEBUFFER), objectName(bench.generated(GL(glGenFramebuffers))));
      gl(GL(glFramebufferRenderbuffer), ENUM(GL_FRAMEBUFFER), ENUM(GL_COLOR_ATTACHMENT0),
         ENUM(GL_RENDERBUFFER), colour);
    }
    gl(GL(glDisable), ENUM(GL_DITHER));
    gl(GL(glHint), ENUM(GL_PERSPECTIVE_CORRECTION_HINT), ENUM(GL_NICEST));
    gl(GL(glClearColor), 1, 1, 1, 1);
  });
  gl(GL(glClear), ENUM(GL_COLOR_BUFFER_BIT));
}

void readSurface(Workbench& bench) {
  bench.script(fillBytes(), place(Storage::Pixels), kMarkerByte, 4 * kViewportSize * kViewportSize);
  bench.script(GL(glReadPixels), 0, 0, kViewportSize, kViewportSize, ENUM(GL_RGBA), ENUM(GL_UNSIGNED_BYTE),
               place(Storage::Pixels));
}

int codeAt(Memory& memory, int x, int y) {
  const GLubyte* pixel = memory.as<GLubyte>(Storage::Pixels) + 4 * (kViewportSize * y + x);
  const auto level = [&](int channel) { return (pixel[channel] + kLevel / 2) / kLevel; };
  return level(0) << 8 | level(1) << 4 | level(2);
}

void makeCodeTexels(Workbench& bench) {
  static Function fill{"fill_code_texels", Invoker<decltype(&fillCodeTexels)>::invoke,
                       reinterpret_cast<void*>(fillCodeTexels), kFillSource};
  bench.object(fill.name, {}, [&](int) { bench.script(fill, place(Storage::Texels)); });
}

void keepImages(Judge& judge, std::span<const JudgedPixel> pixels) {
  if (judge.outcome().images || std::ranges::none_of(pixels, &JudgedPixel::wrong)) return;
  const reports::Image white{kViewportSize, kViewportSize,
                             std::vector<std::uint8_t>(3 * kViewportSize * kViewportSize, 255)};
  reports::Images& images = judge.outcome().images.emplace(reports::Images{white, white, white});
  const auto paint = [](reports::Image& image, int x, int y, int code) {
    std::ranges::copy(colourOf(code), &image.rgb[3 * (kViewportSize * (kViewportSize - 1 - y) + x)]);
  };
  for (int y = 0; y < kViewportSize; ++y) {
    for (int x = 0; x < kViewportSize; ++x) paint(images.observed, x, y, codeAt(judge.memory(), x, y));
  }
  // Where nothing is required, whatever was drawn is as expected.
  images.expected = images.observed;
  constexpr int kPaleGrey = 0xDDD;
  constexpr int kDarkRed = 0xB00;
  for (const JudgedPixel& pixel : pixels) {
    if (pixel.wrong) paint(images.expected, pixel.x, pixel.y, pixel.expectedCode);
    paint(images.difference, pixel.x, pixel.y, pixel.wrong ? kDarkRed : kPaleGrey);
  }
}

}  // namespace texcoord
