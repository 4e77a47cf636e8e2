#pragma once

#include <thread>

namespace understudy {

/// While it lives, SIGINT, SIGTERM and SIGHUP undo what is unfinished (base/stopping.hpp) and then end the process as
/// they would have. One that the process was started to ignore stays ignored. A write to a closed pipe or past the
/// limit on a file's size fails instead of raising a signal. For main() alone.
class StopSignals {
 public:
  StopSignals();
  ~StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;

 private:
  std::thread watcher_;
};

/// While it lives, those signals only ask the program to finish in its own way.
class GentleStop {
 public:
  GentleStop();
  ~GentleStop();
  GentleStop(const GentleStop&) = delete;
  GentleStop& operator=(const GentleStop&) = delete;

  /// Whether one has come since the last call.
  bool is_asked();
  /// The last that came during any GentleStop, or 0.
  static int signal();

 private:
  int answered_;
};

/// Ends the process so that a shell sees that this signal did.
[[noreturn]] void end_by_signal(int number);

}  // namespace understudy
