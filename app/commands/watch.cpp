#include <nlohmann/json.hpp>

#include "app/command.hpp"
#include "app/games.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "capture/take_file.hpp"
#include "view/video.hpp"
#include "view/watch_scene.hpp"
#include "view/window.hpp"

namespace understudy {
namespace {

class Watch final : public Command {
 public:
  std::vector<Option> options() override {
    return {
        {.name = "TAKE", .target = &path_, .help = "A take of a built-in game", .required = true},
        {.name = "--video",
         .target = &video_,
         .help = "Write H.264 (.mp4, .mov or .mkv) with ffmpeg instead of opening a window",
         .value_name = "FILE"},
        {.name = "--verify",
         .target = &verify_,
         .help = "Without a window, check every frame against the game; exit with 1 at the first that differs"},
    };
  }

  Exit run(Console& console) override {
    const Take take = load_take(path_);
    if (take.interrupted) {
      console.warn(
          fmt::format("{}: its recording was interrupted, so its last moments may be missing", path_.string()));
    }
    Playback playback = replay(take);
    const std::optional<Difference>& difference = playback.difference();
    Json result{{"frames", playback.size()}, {"verified", !difference}, {"difference", nullptr}};
    if (difference) {
      result["difference"] = {{"frame", difference->frame}, {"what", difference->what}};
      const std::string message =
          fmt::format("{}: frame {} differs: {}", path_.string(), difference->frame, difference->what);
      if (verify_) {
        console.say("{}", message);
        console.result(result);
        return Exit::gate_failed;
      }
      console.warn(message);
    }

    if (verify_) console.say("{}: replays as recorded, over {}", path_.string(), counted(playback.size(), "frame"));
    if (video_ || !verify_) show(playback, console);
    if (video_) result["video"] = video_->string();
    console.result(result);
    return Exit::done;
  }

 private:
  Playback replay(const Take& take) const {
    try {
      return {find_game(game_of(take)), take};
    } catch (const Error& error) {
      throw Error("{}: {}", path_.string(), error.what());
    }
  }

  void show(Playback& playback, Console& console) const {
    if (playback.size() == 0) throw Error("{}: it has no frames to show", path_.string());
    if (video_) {
      const Clip whole{{{0, playback.size()}}, named_viewpoint(playback.take())};
      write_video(playback, whole, {.fps = playback.fps()}, *video_, console.progress("Rendering"));
      console.say("Wrote {} ({})", video_->string(), clock_time(static_cast<double>(playback.size()) / playback.fps()));
    } else {
      WatchScene scene(playback);
      Window().run(scene, playback.fps());
    }
  }

  fs::path path_;
  std::optional<fs::path> video_;
  bool verify_ = false;
};

const bool added = add_command<Watch>({
    .name = "watch",
    .topic = Topic::takes,
    .summary = "Replay a take in a window or into a video, or check that it replays",
    .example = "understudy watch fight.take\n"
               "understudy watch fight.take --video fight.mp4\n"
               "understudy watch fight.take --verify",
});

}  // namespace
}  // namespace understudy
