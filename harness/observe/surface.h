// Pixels as carriers of 12-bit codes: four bits in each of red, green and blue, which any surface holds.
#pragma once

#include "harness/observe/observer.h"

namespace texcoord {

inline constexpr int kCodes = 4096;

std::string_view surfaceLacks(const Capabilities& capabilities);
void clearSurface(Workbench& bench);
void readSurface(Workbench& bench);

int codeAt(Memory& memory, int x, int y);
// Defines `static int code_at(int x, int y)`.
extern const char* const kCodeAtSource;
// Fills Storage::Texels so that texel i has code i.
void makeCodeTexels(Workbench& bench);

struct JudgedPixel {
  int x;
  int y;
  int expectedCode;
  bool wrong;
};
// Keeps the expected, observed and difference images, unless the outcome has some already.
void keepImages(Judge& judge, std::span<const JudgedPixel> pixels);

}  // namespace texcoord
