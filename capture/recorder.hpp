#pragma once

#include <memory>
#include <optional>

#include "base/files.hpp"
#include "capture/take.hpp"

namespace understudy {

/// Records live play. Its own thread writes every third of a second of play, so the game's thread never waits for the
/// disk and a killed process loses less than a second. Use it from one thread.
class Recorder {
 public:
  /// `take` gives the match, setup, players and schemas, and has no frames. Throws Error if `path` exists.
  Recorder(const fs::path& path, const Take& take);
  /// Writes what it still holds. Without finish(), the take opens as interrupted.
  ~Recorder();

  /// These throw the Error of an earlier write that failed, such as on a full disk.
  void record(std::size_t track, const Frame& frame);
  void record(const Checkpoint& checkpoint);
  /// Has all frames so far written without waiting for more; for a pause.
  void flush();
  /// Waits until all is written. Nothing may be recorded after this.
  void finish(const std::optional<Outcome>& outcome);

 private:
  class Worker;
  std::unique_ptr<Worker> worker_;
};

}  // namespace understudy
