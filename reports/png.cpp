#include "reports/png.h"

extern "C" {
#include <b64/cencode.h>
}

// The implementation is compiled here; the analyser would hold its code against ours.
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#include "reports/error.h"

namespace texcoord::reports {

std::string base64Png(const Image& image) {
  if (image.rgb.empty()) return image.png;
  if (image.width <= 0 || image.rgb.size() != std::size_t{3} * image.width * image.height) {
    throw Error("an image's size does not match its pixels");
  }
  std::string png;
  const auto append = [](void* to, void* bytes, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
  };
  stbi_write_png_to_func(append, &png, image.width, image.height, 3, image.rgb.data(), 0);

  std::string text(2 * png.size() + 8, '\0');
  base64_encodestate state;
  base64_init_encodestate(&state);
  int length = base64_encode_block(png.data(), static_cast<int>(png.size()), text.data(), &state);
  length += base64_encode_blockend(text.data() + length, &state);
  text.resize(length);
  std::erase(text, '\n');
  return text;
}

}  // namespace texcoord::reports
