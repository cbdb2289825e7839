#include "harness/platform/child.h"

#include <fmt/format.h>
#include <unistd.h>
#include <uv.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "harness/platform/native.h"
#include "harness/platform/process.h"

namespace texcoord::platform {
namespace {

constexpr std::size_t kOutputKept = 4096;
constexpr std::size_t kReadSize = 65536;
constexpr int kTickMilliseconds = 20;

std::function<void()> whileWaiting;

class LineBuffer {
 public:
  void append(std::string_view bytes) { text_ += bytes; }

  std::optional<std::string> takeLine() {
    const std::size_t end = text_.find('\n', searched_);
    if (end == std::string::npos) {
      searched_ = text_.size();
      return std::nullopt;
    }
    std::string line = text_.substr(0, end);
    text_.erase(0, end + 1);
    searched_ = 0;
    return line;
  }

 private:
  std::string text_;
  std::size_t searched_ = 0;
};

template <class Handle>
uv_stream_t* stream(Handle& handle) {
  return reinterpret_cast<uv_stream_t*>(&handle);
}

void require(int result) {
  if (result < 0) throw std::runtime_error(fmt::format("cannot start a process: {}", uv_strerror(result)));
}

}  // namespace

struct Child::State {
  uv_loop_t loop;
  uv_process_t process;
  uv_pipe_t channel;
  uv_pipe_t printed;
  uv_timer_t ticker;
  char buffer[kReadSize];
  LineBuffer lines;
  Ending ending;
  // Counted rather than read off a clock, so that suspending the run or the machine is no timeout.
  double silentSeconds = 0;
  std::size_t bytesRead = 0;
  bool running = false;
  bool echo = false;

  template <class Handle>
  static State& of(Handle* handle) {
    return *static_cast<State*>(handle->loop->data);
  }

  State() {
    require(uv_loop_init(&loop));
    loop.data = this;
    uv_pipe_init(&loop, &channel, 0);
    uv_pipe_init(&loop, &printed, 0);
    uv_timer_init(&loop, &ticker);
    uv_timer_start(
        &ticker, [](uv_timer_t* timer) { of(timer).silentSeconds += kTickMilliseconds / 1000.0; },
        kTickMilliseconds, kTickMilliseconds);
  }

  ~State() {
    kill();
    uv_walk(&loop, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
  }

  void spawn(std::vector<std::string> words) {
    std::vector<char*> argv;
    argv.reserve(words.size() + 1);
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);

    uv_file ends[2];
    require(uv_pipe(ends, UV_NONBLOCK_PIPE, 0));
    uv_pipe_open(&printed, ends[0]);
    uv_stdio_container_t files[native::kChannel + 1] = {
        {UV_IGNORE},
        {UV_INHERIT_FD, {.fd = ends[1]}},
        {UV_INHERIT_FD, {.fd = ends[1]}},
        {uv_stdio_flags(UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE), {.stream = stream(channel)}}};
    const uv_process_options_t options{
        .exit_cb = onExit, .file = argv[0], .args = argv.data(), .stdio_count = 4, .stdio = files};
    const int result = uv_spawn(&loop, &process, &options);
    close(ends[1]);
    require(result);
    running = true;
    for (uv_pipe_t* pipe : {&channel, &printed}) uv_read_start(stream(*pipe), onAllocate, onRead);
  }

  static void onExit(uv_process_t* process, std::int64_t status, int signal) {
    of(process).running = false;
    native::describeExit(status, signal, of(process).ending);
  }

  static void onAllocate(uv_handle_t* handle, std::size_t, uv_buf_t* space) {
    *space = uv_buf_init(of(handle).buffer, kReadSize);
  }

  static void onRead(uv_stream_t* source, ssize_t size, const uv_buf_t* space) {
    if (size < 0) uv_read_stop(source);
    if (size <= 0) return;
    State& state = of(source);
    const std::string_view bytes(space->base, size);
    state.bytesRead += size;
    if (source == stream(state.channel)) return state.lines.append(bytes);
    if (state.echo) std::fwrite(bytes.data(), 1, bytes.size(), stdout);
    std::string& output = state.ending.output;
    output += bytes;
    if (output.size() > kOutputKept) output.erase(0, output.size() - kOutputKept);
  }

  // Bounded, since a driver's thread or helper process may never stop printing.
  void readWhatIsWaiting() {
    for (int round = 0; round < 16; ++round) {
      const std::size_t before = bytesRead;
      uv_run(&loop, UV_RUN_NOWAIT);
      if (bytesRead == before) break;
    }
  }

  // Waits only so long, since a process that is stuck inside a kernel driver cannot die.
  void kill() {
    if (running) uv_process_kill(&process, SIGKILL);
    for (silentSeconds = 0; running && silentSeconds < 5;) uv_run(&loop, UV_RUN_ONCE);
    running = false;
  }
};

Child::Child(const std::vector<std::string>& arguments) : state_(std::make_unique<State>()) {
  native::surviveFailedWrites();
  std::vector<std::string> words = selfCommand();
  words.insert(words.end(), arguments.begin(), arguments.end());
  state_->spawn(std::move(words));
}

Child::~Child() = default;

void Child::send(std::string_view line) {
  struct Write {
    uv_write_t request;
    std::string text;
  };
  auto* write = new Write{{}, std::string(line) + '\n'};
  write->request.data = write;
  const uv_buf_t bytes = uv_buf_init(write->text.data(), write->text.size());
  // A write fails only if the child is gone, which receive() reports.
  const auto done = [](uv_write_t* request, int) { delete static_cast<Write*>(request->data); };
  if (uv_write(&write->request, stream(state_->channel), &bytes, 1, done) < 0) delete write;
}

std::optional<std::string> Child::receive(double timeoutSeconds) {
  State& state = *state_;
  state.silentSeconds = 0;
  while (state.running) {
    if (auto line = state.lines.takeLine()) return line;
    if (state.silentSeconds > timeoutSeconds || stopRequested()) {
      state.kill();
      state.ending.timedOut = true;
      state.ending.name = "timeout";
      state.ending.cause = fmt::format("no answer within {:g} s", timeoutSeconds);
    } else {
      uv_run(&state.loop, UV_RUN_ONCE);
      if (whileWaiting) whileWaiting();
    }
  }
  state.readWhatIsWaiting();
  return state.lines.takeLine();
}

Ending Child::ending() const { return state_->ending; }

std::string Child::takeOutput() {
  state_->readWhatIsWaiting();
  return std::exchange(state_->ending.output, {});
}

void Child::echoOutput() { state_->echo = true; }

void whileWaitingForChildren(std::function<void()> action) { whileWaiting = std::move(action); }

bool attachToParent() {
  static const bool attached = [] {
    if (uv_guess_handle(native::kChannel) != UV_NAMED_PIPE) return false;
    native::becomeChild();
    native::surviveFailedWrites();
    std::setvbuf(stdout, nullptr, _IONBF, 0);  // a crash must not lose the driver's last words
    std::setvbuf(stderr, nullptr, _IONBF, 0);
    return true;
  }();
  return attached;
}

std::optional<std::string> receiveFromParent() {
  static LineBuffer lines;
  static char buffer[kReadSize];
  while (attachToParent()) {
    if (auto line = lines.takeLine()) return line;
    const auto size = read(native::kChannel, buffer, kReadSize);
    if (size > 0) {
      lines.append({buffer, static_cast<std::size_t>(size)});
    } else if (size == 0 || errno != EINTR) {
      break;
    }
  }
  return std::nullopt;
}

void sendToParent(std::string_view line) {
  const std::string text = std::string(line) + '\n';
  for (std::string_view rest = text; !rest.empty();) {
    const auto size = write(native::kChannel, rest.data(), rest.size());
    if (size > 0) {
      rest.remove_prefix(size);
    } else if (errno != EINTR) {
      std::_Exit(EXIT_FAILURE);  // nobody is left to work for
    }
  }
}

}  // namespace texcoord::platform
