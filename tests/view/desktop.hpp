#pragma once

#include <chrono>
#include <csignal>
#include <functional>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "base/error.hpp"
#include "base/host/process.hpp"
#include "tests/support/paths.hpp"

namespace understudy::test {

using Words = std::vector<std::string>;

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Throws, with what `complaint` gives, if the condition has not come true in far more time than any machine needs.
inline void wait_until(const std::function<bool()>& condition, const std::function<std::string()>& complaint) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(120);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) throw Error("gave up waiting: {}", complaint());
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

/// Runs `understudy ARGUMENTS` where there is no display.
inline ProgramResult run_headless(const Words& arguments) {
  return run_program(
      Words{"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER=offscreen", program_path()} + arguments);
}

/// An X server of the test's own, with `understudy` in a window on it and xdotool at the keys.
class Desktop {
 public:
  /// The window fills the screen, which is small so that drawing is quick under sanitizers.
  Desktop() : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "640x360x24", "-nolisten", "tcp", "-noreset"}) {
    wait_until([&] { return server_.output().ends_with('\n'); }, [] { return "Xvfb did not start"; });
    display_ = fmt::format("DISPLAY=:{}", std::stoi(server_.output()));
  }

  ~Desktop() {
    program_.reset();
    server_.signal(SIGTERM);
    server_.wait();
  }

  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;

  /// Starts `understudy ARGUMENTS`, through `wrapper` if there is one, and gives its window the keyboard.
  void open(const Words& arguments, const Words& wrapper = {}) {
    const std::string leak_options = fmt::format("LSAN_OPTIONS=print_suppressions=0:suppressions='{}'",
                                                 (source_dir() / "tests/view/leaks.supp").string());
    program_.emplace(Words{"env", "--default-signal=INT", display_, "SDL_VIDEODRIVER=x11", "SDL_RENDER_DRIVER=software",
                           "SDL_FRAMEBUFFER_ACCELERATION=0", leak_options} +
                     wrapper + Words{program_path()} + arguments);
    wait_until(
        [&] {
          return !(window_ = xdotool({"search", "--onlyvisible", "--name", "^Understudy: "})).empty();
        },
        [&] { return "no window opened: " + end_by(SIGKILL).err; });
    xdotool({"windowfocus", "--sync", window_});
  }

  /// Returns its first line of output.
  std::string xdotool(const Words& arguments) const {
    const std::string out = run_program(Words{"env", display_, "xdotool"} + arguments).out;
    return out.substr(0, out.find('\n'));
  }

  void press(const Words& keys) const { xdotool(Words{"key"} + keys); }
  const std::string& window() const { return window_; }
  std::string title() const { return xdotool({"getwindowname", window_}); }

  void wait_for_title(const std::string& ending) const {
    wait_until([&] { return title().ends_with(ending); },
               [&] { return fmt::format(R"(the title is "{}", not "...{}")", title(), ending); });
  }

  void signal(int number) const { program_->signal(number); }
  ProgramResult wait() { return program_->wait(); }
  ProgramResult end_by(int number) {
    signal(number);
    return wait();
  }

 private:
  Process server_;
  std::string display_;
  std::optional<Process> program_;
  std::string window_;
};

}  // namespace understudy::test
