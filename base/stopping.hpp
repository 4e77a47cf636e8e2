#pragma once

#include <functional>

/// What lets a program stop at any moment and leave nothing half made. Nothing here handles a signal or ends a process:
/// a program that wants that uses base/host/signals.hpp, and in any other no call below ever waits.
namespace understudy {

/// Holds off a stop while it lives, for steps that must happen together. Once a stop is requested and none is left on
/// any thread, making another never returns.
class Uninterrupted {
 public:
  Uninterrupted();
  ~Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
};

/// Has a stop call `undo`, on another thread, until forget_undo(owner). It may neither throw nor use this header.
void undo_at_stop(const void* owner, std::function<void()> undo);
void forget_undo(const void* owner);

/// Safe in a signal handler. The process must then be ended, after undo_unfinished().
void request_stop();
/// Waits until nothing is Uninterrupted, and calls what was not forgotten, newest first.
void undo_unfinished();

}  // namespace understudy
