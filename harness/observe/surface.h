// Pixels as carriers of 12-bit codes: four bits in each of red, green and blue, which any surface holds.
#pragma once

#include "harness/observe/observer.h"

namespace texcoord {

inline constexpr int kCodes = 4096;
// White, which is also what a primitive draws when its texture is ignored. No reading has this code.
inline constexpr int kBackground = kCodes - 1;

// Black, which a failed lookup gives, and white then belong to no texel that plain values pick.
inline constexpr int kScramble = 0x96D;
// The texel that would be white has the colour of its neighbour instead.
inline constexpr int kTwinTexel = kBackground ^ kScramble;
constexpr int codeOfTexel(int texel) { return (texel == kTwinTexel ? texel + 1 : texel) ^ kScramble; }

std::string_view surfaceLacks(const Capabilities& capabilities);
// Binds a new framebuffer object, by whichever extension offers one, and leaves its status in
// Storage::Status.
void bindFramebuffer(Workbench& bench);
void clearSurface(Workbench& bench);
void readSurface(Workbench& bench);

struct Pixel {
  int x;
  int y;
  // A line's fragment may lie to either side: 1 if to the left or right, 2 if above or below.
  int across = 0;
};
inline Pixel pixelOf(const Site& site) { return {site.where[0], site.where[1], site.where[2]}; }

// Red, green, blue and alpha; of a line, those of whichever pixel it drew.
const GLubyte* colourAt(Memory& memory, Pixel pixel);
int codeOf(const GLubyte* colour);
// Defines `colour_at(x, y, across)` and `code_at(x, y, across)`.
extern const char* const kPixelSource;
// Fills Storage::Texels so that texel i has codeOfTexel(i).
void makeCodeTexels(Workbench& bench);

using Rgb = std::array<std::uint8_t, 3>;
Rgb colourOf(int code);

// Notes the judged pixels, and keeps images of the first drawing that has a wrong one.
class PixelJudge {
 public:
  explicit PixelJudge(Judge& judge) : judge_(judge) {}

  void nothingDrawn(const Expectation& expected, Site site);
  void mark(Pixel pixel, Rgb expected, bool wrong) { marks_.push_back({pixel, expected, wrong}); }
  void keepImages();

 private:
  struct Mark {
    Pixel pixel;
    Rgb expected;
    bool wrong;
  };

  Judge& judge_;
  std::vector<Mark> marks_;
};

}  // namespace texcoord
