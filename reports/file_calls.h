// libuv's file calls, which behave alike on every system.
#pragma once

#include <uv.h>

namespace texcoord::reports {

// Makes one and waits for it.
int call(auto function, auto... arguments) {
  uv_fs_t request;
  const int result = function(nullptr, &request, arguments..., nullptr);
  uv_fs_req_cleanup(&request);
  return result;
}

}  // namespace texcoord::reports
