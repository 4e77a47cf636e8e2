#pragma once

#include <memory>
#include <optional>
#include <span>

#include "base/files.hpp"
#include "capture/take.hpp"

namespace understudy {

class ChunkWriter;

inline constexpr std::uint32_t take_format_version = 1;

/// Writes a take piece by piece, straight to `path`. Until finish(), the file opens as an interrupted take.
class TakeWriter {
 public:
  /// Writes all of `take` but its frames, checkpoints and outcome. Throws Error if `path` exists.
  /// Messages call the file `shown_as`, if given.
  TakeWriter(const fs::path& path, const Take& take, const fs::path& shown_as = {});
  ~TakeWriter();

  /// Adds the frames of `block`, which has the schema of track `index`, to that track. Throws Error past limits::values.
  void append(std::size_t index, const Track& block);
  void append(std::span<const Checkpoint> checkpoints);
  /// All that was appended now survives the death of this process.
  void flush();
  void finish(const std::optional<Outcome>& outcome);

 private:
  std::unique_ptr<ChunkWriter> file_;
  std::size_t values_ = 0;
};

/// Writes the file whole or not at all. Throws Error if `path` exists.
void save_take(const Take& take, const fs::path& path);

/// Throws Error if the file is not a take, is damaged or is too new.
Take load_take(const fs::path& path);

/// What is left of a take before its first damaged chunk, marked as interrupted.
Take salvage_take(const fs::path& path);

}  // namespace understudy
