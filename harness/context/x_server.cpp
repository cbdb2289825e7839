#include <chrono>
#include <cstdlib>
#include <future>
#include <thread>

#include "harness/context/open.h"
#include "harness/platform/library.h"

namespace texcoord {

void holdXServer(const DriverOptions& options) {
  if (!std::getenv("DISPLAY") || options.backend == "osmesa") return;
  if (options.backend == "egl" && options.device != "default") return;
  // The task keeps any failure to itself: a back end that needs the server will report it.
  std::packaged_task<void()> connect([] {
    platform::SharedLibrary("libxcb.so.1")
        .require<void* (*)(const char*, int*)>("xcb_connect")(nullptr, nullptr);
  });
  const std::future<void> connected = connect.get_future();
  std::thread(std::move(connect)).detach();
  connected.wait_for(std::chrono::seconds(2));  // a server that hangs is for the workers to time out on
}

}  // namespace texcoord
