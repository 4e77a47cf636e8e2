#include "view/video.hpp"

#include <cmath>
#include <cstdio>
#include <sstream>

#include <SDL.h>

#include "base/error.hpp"
#include "base/host/no_room.hpp"
#include "base/host/process.hpp"
#include "base/text.hpp"
#include "view/pixel_canvas.hpp"

namespace understudy {
namespace {

using Words = std::vector<std::string>;

int width_of(const VideoFormat& format) { return 2 * static_cast<int>(std::lround(format.height * 8.0 / 9)); }

/// The prefix keeps any name from being read as an option or a protocol.
std::string as_argument(const fs::path& path) { return "file:" + path.string(); }

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

std::string container_for(const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".mp4" || extension == ".mov") return extension.substr(1);
  if (extension == ".mkv") return "matroska";
  throw Error("{}: a video's name must end in .mp4, .mov or .mkv", path.string());
}

/// One run of ffmpeg, from any input to the one kind of video that the project writes.
class Encoder {
 public:
  Encoder(const Words& input, const VideoFormat& format, const fs::path& path)
      : path_(path), container_(container_for(path)), draft_(path), ffmpeg_(command(input, format)) {}

  bool write(std::string_view bytes) { return fed_ = ffmpeg_.write(bytes); }

  void finish() {
    const ProgramResult result = ffmpeg_.wait();
    if (const auto cause = no_room_in(result.err)) throw Error("{}: cannot write it: {}", path_.string(), *cause);
    // When a write fails at the end of a video, ffmpeg says so but exits with 0.
    if (result.exit_code != 0 || !fed_ || result.err.find("Error") != std::string::npos) {
      throw Error("{}: ffmpeg could not write the video (exit code {}): {}", path_.string(), result.exit_code,
                  first_line(result.err));
    }
    draft_.publish();
  }

 private:
  Words command(const Words& input, const VideoFormat& format) const {
    Words words{"ffmpeg", "-loglevel", "error"};
    const auto add = [&](const Words& more) { words.insert(words.end(), more.begin(), more.end()); };
    add(input);
    add({"-map", "0:V:0", "-map_metadata", "-1", "-map_chapters", "-1"});
    // Browsers play only 4:2:0, and guess at colours that are not declared.
    add({"-vf",
         fmt::format("fps={2},scale=w='2*round(min({0},{1}*dar)/2)':h='2*round(min({1},{0}/dar)/2)':"
                     "out_color_matrix=bt709:out_range=tv,format=yuv420p,pad={0}:{1}:-1:-1,setsar=1,sidedata=delete",
                     width_of(format), format.height, format.fps)});
    add({"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709", "-color_range", "tv"});
    add({"-chroma_sample_location", "left", "-field_order", "progressive"});
    // With a fixed number of threads, the same pictures give the same bytes on any machine.
    add({"-c:v", "libx264", "-preset", "veryfast", "-crf", "23", "-threads", "4", "-fflags", "+bitexact"});
    if (container_ != "matroska") add({"-movflags", "+faststart"});
    add({"-f", container_, as_argument(draft_.path())});
    return words;
  }

  fs::path path_;
  std::string container_;
  Draft draft_;
  Process ffmpeg_;
  bool fed_ = true;
};

}  // namespace

void write_video(Playback& playback, const Clip& clip, const VideoFormat& format, const fs::path& path,
                 const Progress& progress) {
  // SDL keeps a buffer for each thread that draws, and frees it only for threads of its own.
  thread_local const struct Cleanup {
    ~Cleanup() { SDL_TLSCleanup(); }
  } cleanup;
  std::vector<std::size_t> frames;
  for (const FrameRange& range : clip.frames) {
    if (range.end > playback.size()) throw Error("{}: the take has no frame {}", path.string(), range.end - 1);
    for (std::size_t frame = range.begin; frame < range.end; ++frame) frames.push_back(frame);
  }
  if (frames.empty()) throw Error("{}: there is no frame to show", path.string());

  PixelCanvas canvas(width_of(format), format.height);
  Encoder encoder({"-f", "rawvideo", "-pixel_format", "rgb32", "-framerate", fmt::format("{}", format.fps),
                   "-video_size", fmt::format("{}x{}", canvas.columns(), canvas.rows()), "-i", "pipe:0"},
                  format, path);
  for (double picture = 0;; ++picture) {
    const auto index = static_cast<std::size_t>(picture * playback.fps() / format.fps);
    if (index >= frames.size()) break;
    playback.seek(frames[index] + 1);
    playback.state().draw(canvas, clip.viewpoint);
    if (!encoder.write({reinterpret_cast<const char*>(canvas.pixels().data()), canvas.pixels().size_bytes()})) break;
    if (progress) progress(static_cast<double>(index + 1) / static_cast<double>(frames.size()));
  }
  encoder.finish();
}

void reencode_video(const fs::path& source, double from, double seconds, const VideoFormat& format,
                    const fs::path& path) {
  // The whitelist keeps a playlist that poses as a video from reaching the network.
  Encoder({"-nostdin", "-protocol_whitelist", "file", "-ss", fmt::format("{:f}", from), "-i", as_argument(source), "-t",
           fmt::format("{:f}", seconds)},
          format, path)
      .finish();
}

VideoFacts probe_video(const fs::path& source) {
  const ProgramResult result = run_program(
      {"ffprobe", "-loglevel", "error", "-protocol_whitelist", "file", "-select_streams", "V:0", "-show_entries",
       "stream=width,height,avg_frame_rate:packet=pts_time,duration_time", "-of", "csv", as_argument(source)});
  // The packets tell the picture's own length; the container's may be the sound's, or missing.
  VideoFacts facts;
  double first = std::numeric_limits<double>::infinity();
  double last = -first;
  std::size_t pictures = 0;
  std::istringstream lines(result.out);
  for (std::string line; std::getline(lines, line);) {
    double time = 0;
    double length = 0;
    double frames = 0;
    double per = 0;
    if (line.starts_with("packet,")) ++pictures;
    if (std::sscanf(line.c_str(), "packet,%lf,%lf", &time, &length) > 0) {
      first = std::min(first, std::max(time, 0.0));
      last = std::max(last, time + length);
    } else if (std::sscanf(line.c_str(), "stream,%d,%d,%lf/%lf", &facts.width, &facts.height, &frames, &per) == 4 &&
               per > 0) {
      facts.fps = frames / per;
    }
  }
  facts.seconds = last > first ? last - first : facts.fps > 0 ? static_cast<double>(pictures) / facts.fps : 0;
  if (result.exit_code != 0 || pictures < 2 || facts.seconds <= 0) {
    throw Error("{} is not a video that ffmpeg can read", source.string());
  }
  return facts;
}

}  // namespace understudy
