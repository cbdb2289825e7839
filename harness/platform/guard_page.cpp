#include "harness/platform/guard_page.h"

#include <new>

#include "harness/platform/native.h"

namespace texcoord::platform {

std::byte* guardPage() {
  static std::byte* const page = native::mapGuardPage();
  if (!page) throw std::bad_alloc();
  return page;
}

}  // namespace texcoord::platform
