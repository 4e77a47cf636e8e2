#include <algorithm>

#include <nlohmann/json.hpp>

#include "agents/clone_entrant.hpp"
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
        {.name = "--from",
         .target = &from_,
         .help = "Start the window or the video at this frame",
         .value_name = "FRAME"},
        {.name = "--video",
         .target = &video_,
         .help = "Write H.264 (.mp4, .mov or .mkv) with ffmpeg instead of opening a window",
         .value_name = "FILE"},
        {.name = "--verify",
         .target = &verify_,
         .help = "Without a window, check every frame against the game; exit with 1 at the first that differs"},
        {.name = "--graph",
         .target = &graphs_,
         .help = "The graph of a clone in the take, whose choices Tab then explains; give one for each clone",
         .value_name = "FILE",
         .excludes = {"--video"}},
        {.name = "--explain", .target = &explain_, .help = "Start with the explanation on", .excludes = {"--video"}},
    };
  }

  Exit run(Console& console) override {
    if (explain_ && graphs_.empty()) throw Error("--explain needs the graph that played: add --graph FILE");
    const Take take = load_take(path_);
    if (take.interrupted) {
      console.warn(
          fmt::format("{}: its recording was interrupted, so its last moments may be missing", path_.string()));
    }
    Playback playback = replay(take);
    const std::optional<Departure>& difference = playback.difference();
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
    std::vector<Overlay::Page> pages;
    pages.reserve(graphs_.size());
    for (const fs::path& graph : graphs_) pages.push_back(retraced(graph, take, console, result["graphs"]));
    if (verify_ && std::ranges::any_of(pages, [](const Overlay::Page& page) { return !page.doubt.empty(); })) {
      console.result(result);
      return Exit::gate_failed;
    }
    if (video_ || !verify_) show(playback, Overlay(std::move(pages), explain_), console);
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

  /// The choices of the clone whose controls the graph reproduces. Adds what it finds to `results`.
  Overlay::Page retraced(const fs::path& graph, const Take& take, Console& console, Json& results) const {
    const CloneFile clone = load_clone(graph);
    const CaseIndex index(clone.graph, clone.chain);
    std::optional<std::int64_t> furthest;
    std::string unfit = "no clone plays in it";
    for (std::size_t seat = 0; seat < take.tracks.size(); ++seat) {
      const Track& track = take.tracks[seat];
      const auto is_explained = [&](const Json& earlier) { return earlier["seat"] == seat; };
      if (track.player.kind != Kind::clone) continue;
      try {
        if (std::any_of(results.begin(), results.end(), is_explained)) throw Error("each clone has its graph already");
        check_fits(clone.graph.schema(), track.schema);
      } catch (const Error& error) {
        unfit = error.what();
        continue;
      }
      const auto log = std::make_shared<ChoiceLog>(clone.graph, clone.chain, track.player.name);
      if (const auto departure = note_choices(find_game(game_of(take)), take, seat, index, *log)) {
        furthest = std::max(furthest, departure);
        continue;
      }
      console.say("{}: played as {}, in every frame", graph.string(), track.player.name);
      results.push_back({{"graph", graph.string()}, {"seat", seat}, {"differs_at", nullptr}});
      return {log};
    }
    if (!furthest) throw Error("{}: cannot explain {}: {}", graph.string(), path_.string(), unfit);
    const std::string doubt = fmt::format(
        "is not the graph that played: its controls differ from the take's at frame {}. It may have been learned "
        "again, "
        "edited or reinforced since.",
        *furthest);
    console.warn(fmt::format("{} {}", graph.string(), doubt));
    results.push_back({{"graph", graph.string()}, {"seat", nullptr}, {"differs_at", *furthest}});
    return {std::make_shared<ChoiceLog>(clone.graph, clone.chain, graph.filename().string()), "This " + doubt};
  }

  std::size_t first_index(const Playback& playback) const {
    if (!from_) return 0;
    const std::span numbers(playback.take().tracks.front().numbers.data(), playback.size());
    if (*from_ < numbers.front() || *from_ > numbers.back())
      throw Error("{}: it has no frame {}; give --from {} to {}", path_.string(), *from_, numbers.front(),
                  numbers.back());
    return static_cast<std::size_t>(std::ranges::lower_bound(numbers, *from_) - numbers.begin());
  }

  void show(Playback& playback, Overlay overlay, Console& console) const {
    if (playback.size() == 0) throw Error("{}: it has no frames to show", path_.string());
    const FrameRange frames{first_index(playback), playback.size()};
    if (video_) {
      const Clip clip{{frames}, named_viewpoint(playback.take())};
      write_video(playback, clip, {.fps = playback.fps()}, *video_, console.progress("Rendering"));
      console.say("Wrote {} ({})", video_->string(), clock_time(static_cast<double>(frames.size()) / playback.fps()));
    } else {
      WatchScene scene(playback, std::move(overlay), frames.begin);
      Window().run(scene, playback.fps());
    }
  }

  fs::path path_;
  std::optional<fs::path> video_;
  std::optional<std::int64_t> from_;
  bool verify_ = false;
  std::vector<fs::path> graphs_;
  bool explain_ = false;
};

const bool watch_added = add_command<Watch>({
    .name = "watch",
    .topic = Topic::takes,
    .summary = "Replay a take in a window or into a video, or check that it replays",
    .example = "understudy watch fight.take\n"
               "understudy watch fight.take --video fight.mp4\n"
               "understudy watch fight.take --graph ana.graph --explain\n"
               "understudy watch fight.take --verify",
});

}  // namespace
}  // namespace understudy
