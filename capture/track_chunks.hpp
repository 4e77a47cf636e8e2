#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "base/chunk_file.hpp"
#include "capture/track.hpp"

/// The chunks that hold tracks, in takes and graphs alike.
namespace understudy {

class TrackChunkWriter {
 public:
  explicit TrackChunkWriter(ChunkWriter& file) : file_(file) {}

  /// Declares the next track, without its frames.
  void declare(const Player& player, const Schema& schema);
  /// Adds to the actions of a declared track, for its later frames.
  void add_actions(std::size_t index, const std::vector<std::string>& names);
  /// Adds the frames of `block` to a declared track. Throws Error past limits::values.
  void append(std::size_t index, const Track& block);

 private:
  ChunkWriter& file_;
  std::optional<Schema> schema_;
  std::size_t values_ = 0;
};

class TrackChunkReader {
 public:
  /// Ignores chunks that are not about tracks. Throws Error at one that makes no sense.
  void read(std::string_view tag, std::string_view payload);

  std::vector<Track> tracks;

 private:
  std::optional<Schema> schema_;
  std::size_t values_ = 0;
};

}  // namespace understudy
