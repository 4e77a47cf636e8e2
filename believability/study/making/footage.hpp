#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/callbacks.hpp"
#include "believability/study/catalogue.hpp"
#include "capture/take.hpp"

namespace understudy {

/// A take or a video that clips can be cut from.
struct Footage {
  fs::path file;
  std::string name;
  std::uint64_t fingerprint = 0;
  std::vector<Appearance> players;
  double seconds = 0;  ///< Of play: a take's without its dead time, a video's from `from` on.

  std::vector<FrameRange> live;  ///< Of a take: its play. Empty for a video.
  double fps = 0;                ///< Of a take.
  std::string opponent;          ///< Of a take: who played the side that has no track, if there is one.

  double from = 0;        ///< Of a video.
  std::string format;     ///< Of a video, such as "1280x720 at 60 fps".
  bool practice = false;  ///< Of a video: its list keeps it for practice.

  bool is_take() const { return fps > 0; }
};

/// What a study needs of games and of ffmpeg, which this layer cannot reach. Any thread may call these.
struct Studio {
  struct Viewing {
    std::vector<std::string> labels;  ///< What the picture calls each track's player.
    std::vector<bool> paused;         ///< For each frame: the game itself has stopped play, as between rounds.
    std::string opponent;             ///< As in Footage.
  };
  struct Video {
    double seconds = 0;
    std::string format;
  };

  /// Throws Error if the take cannot be shown as it was played.
  std::function<Viewing(const Take&)> view;
  std::function<void(const Take&, const std::vector<FrameRange>&, std::optional<std::size_t> marked_track,
                     const ClipSettings&, const fs::path&, const Progress&)>
      render;
  std::function<Video(const fs::path&)> probe;
  std::function<void(const fs::path& source, double from, double seconds, const ClipSettings&, const fs::path&)>
      reencode;
};

/// The frames worth showing. It leaves out all but the first second of a pause, and of a stretch of 5 seconds in which
/// nobody starts an action, or 10 in which a human starts none. A computer that freezes alone is left in, to be seen.
std::vector<FrameRange> live_frames(const Take& take, const std::vector<bool>& paused);

/// `count` of the frames in `ranges`, from the `first`th of them on.
std::vector<FrameRange> frames_within(std::span<const FrameRange> ranges, std::size_t first, std::size_t count);

std::vector<Footage> footage_of_takes(std::span<const fs::path> takes, const Studio& studio, const Warn& warn,
                                      const Progress& progress);

/// Reads the list of videos that docs/studies.md describes. Throws Error, with the line, at any mistake.
std::vector<Footage> footage_of_videos(const fs::path& list, const Studio& studio, const Warn& warn);

}  // namespace understudy
