// libFuzzer's entry point. The build names the parser.
#include <cstdint>

#include "tests/reports/parsers.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  texcoord::reports::TEXCOORD_EXERCISE({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
