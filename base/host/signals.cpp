#include "base/host/signals.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/stopping.hpp"

namespace understudy {
namespace {

constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP};

/// A handler may do very little, so it sends its signal's number through this pipe to a thread that may do anything.
std::array<int, 2> to_watcher{};
std::atomic<int> gentle_stops = 0;
std::atomic<int> gentle_asks = 0;
std::atomic<int> gentle_signal = 0;

void tell_watcher(int number) {
  const int earlier = errno;
  const char byte = static_cast<char>(number);
  [[maybe_unused]] const ssize_t written = write(to_watcher[1], &byte, 1);
  errno = earlier;
}

void on_stop_signal(int number) {
  if (gentle_stops > 0) {
    gentle_signal = number;
    ++gentle_asks;
  } else {
    request_stop();
    tell_watcher(number);
  }
}

void watch_for_stop() {
  char number = 0;
  while (read(to_watcher[0], &number, 1) < 0 && errno == EINTR) {
  }
  if (number == 0) return;
  undo_unfinished();
  end_by_signal(number);
}

void handle_unless_ignored(int number, void (*handler)(int)) {
  struct sigaction action {};
  if (sigaction(number, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) return;
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(number, &action, nullptr);
}

}  // namespace

StopSignals::StopSignals() {
  if (pipe2(to_watcher.data(), O_CLOEXEC) != 0) throw Error("cannot start: {}", std::generic_category().message(errno));
  watcher_ = std::thread(watch_for_stop);
  for (const int number : stop_signals) handle_unless_ignored(number, on_stop_signal);
  // Other programs inherit an ignored signal, and not a handler. ffmpeg too should report a file that is too large.
  handle_unless_ignored(SIGPIPE, [](int) {});
  std::signal(SIGXFSZ, SIG_IGN);
}

StopSignals::~StopSignals() {
  for (const int number : stop_signals) handle_unless_ignored(number, SIG_DFL);
  tell_watcher(0);
  watcher_.join();
  for (const int end : to_watcher) close(end);
}

GentleStop::GentleStop() : answered_(gentle_asks) { ++gentle_stops; }

GentleStop::~GentleStop() { --gentle_stops; }

bool GentleStop::is_asked() {
  const int asks = gentle_asks;
  return std::exchange(answered_, asks) != asks;
}

int GentleStop::signal() { return gentle_signal; }

void end_by_signal(int number) {
  std::signal(number, SIG_DFL);
  std::raise(number);
  std::_Exit(128 + number);  // The first process of a container survives its own signals.
}

}  // namespace understudy
