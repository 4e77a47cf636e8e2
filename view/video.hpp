#pragma once

#include "agents/playback.hpp"
#include "base/callbacks.hpp"
#include "base/files.hpp"

namespace understudy {

/// What a video shows of a take.
struct Clip {
  std::size_t first = 0;  ///< An index into the take's frames.
  std::size_t frames = 0;
  Viewpoint viewpoint;
};

/// Renders the game's picture after each of the clip's frames to H.264 through ffmpeg, without a display. Nothing but
/// the picture says who is playing, and the file appears whole or not at all. Threads with a playback each may call
/// this at once. Throws Error unless `path` ends in .mp4, .mov or .mkv, or if ffmpeg is missing or fails.
void write_video(Playback& playback, const Clip& clip, const fs::path& path, const Progress& progress = {});

}  // namespace understudy
