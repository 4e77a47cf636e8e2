#include "view/video.hpp"

#include "base/error.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "view/pixel_canvas.hpp"

namespace understudy {
namespace {

std::string container_for(const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".mp4" || extension == ".mov") return extension.substr(1);
  if (extension == ".mkv") return "matroska";
  throw Error("{}: a video's name must end in .mp4, .mov or .mkv", path.string());
}

std::vector<std::string> ffmpeg_command(const PixelCanvas& canvas, double fps, const std::string& container,
                                        const fs::path& path) {
  std::vector<std::string> command{"ffmpeg"};
  const auto add = [&](std::initializer_list<std::string> words) { command.insert(command.end(), words); };
  add({"-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgb32", "-framerate", fmt::format("{}", fps)});
  add({"-video_size", fmt::format("{}x{}", canvas.columns(), canvas.rows()), "-i", "pipe:0"});
  // Browsers play only 4:2:0, and guess at colours that are not declared.
  add({"-vf", "scale=out_color_matrix=bt709,format=yuv420p", "-colorspace", "bt709", "-color_primaries", "bt709"});
  add({"-color_trc", "bt709", "-c:v", "libx264", "-preset", "veryfast", "-crf", "20", "-fflags", "+bitexact"});
  if (container != "matroska") add({"-movflags", "+faststart"});
  // The prefix keeps any name from being read as an option or a protocol.
  add({"-f", container, "file:" + path.string()});
  return command;
}

}  // namespace

void write_video(Playback& playback, const Clip& clip, const fs::path& path, const Progress& progress) {
  const std::string container = container_for(path);
  if (clip.frames == 0 || clip.first + clip.frames > playback.size()) {
    throw Error("{}: cannot make a video of {} from frame {} of a take with {}", path.string(),
                counted(clip.frames, "frame"), clip.first, playback.size());
  }
  Draft draft(path);
  PixelCanvas canvas(static_cast<int>(Canvas::width), static_cast<int>(Canvas::height));
  Process ffmpeg(ffmpeg_command(canvas, playback.fps(), container, draft.path()));

  std::size_t written = 0;
  for (; written < clip.frames; ++written) {
    playback.seek(clip.first + written + 1);
    playback.state().draw(canvas, clip.viewpoint);
    if (!ffmpeg.write({reinterpret_cast<const char*>(canvas.pixels().data()), canvas.pixels().size_bytes()})) break;
    if (progress) progress(static_cast<double>(written + 1) / static_cast<double>(clip.frames));
  }
  const ProgramResult result = ffmpeg.wait();
  // When the disk fills up at the end of a video, ffmpeg says so but exits with 0.
  if (result.exit_code != 0 || written < clip.frames || result.err.find("Error") != std::string::npos) {
    throw Error("{}: ffmpeg could not write the video (exit code {}): {}", path.string(), result.exit_code,
                result.err.substr(0, result.err.find('\n')));
  }
  draft.publish();
}

}  // namespace understudy
