#pragma once

#include <cstddef>

namespace texcoord::platform {

// The first byte of a page that faults on any access. At least 256 writable bytes precede it, for the
// life of the process.
std::byte* guardPage();

// C source that defines `static char *guard_page(void)`, which does the same in a reproducer.
const char* guardPageSource();

}  // namespace texcoord::platform
