#pragma once

#include <vector>

#include "agents/playback.hpp"
#include "base/callbacks.hpp"
#include "base/files.hpp"

/// H.264 through ffmpeg, without a display. A video has no sound, nothing but its picture says who is playing, and it
/// appears whole or not at all. Any number of threads may write at once. These throw Error unless the video's name ends
/// in .mp4, .mov or .mkv, or if ffmpeg is missing or fails.
namespace understudy {

struct VideoFormat {
  int height = 720;  ///< Even. The picture is 16:9.
  double fps = 60;
};

/// What a video shows of a take.
struct Clip {
  std::vector<FrameRange> frames;  ///< Shown end to end.
  Viewpoint viewpoint;
};

/// Renders the game's picture after each of the clip's frames, or as many of them as the format has room for.
void write_video(Playback& playback, const Clip& clip, const VideoFormat& format, const fs::path& path,
                 const Progress& progress = {});

/// Encodes part of any video as write_video() would, with black bars if its shape differs.
void reencode_video(const fs::path& source, double from, double seconds, const VideoFormat& format,
                    const fs::path& path);

struct VideoFacts {
  double seconds = 0;
  int width = 0;
  int height = 0;
  double fps = 0;
};

/// Throws Error if the file holds no video.
VideoFacts probe_video(const fs::path& source);

}  // namespace understudy
