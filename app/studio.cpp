#include "app/studio.hpp"

#include "agents/options.hpp"
#include "app/games.hpp"
#include "base/error.hpp"
#include "view/video.hpp"

namespace understudy {
namespace {

VideoFormat format_of(const ClipSettings& settings) { return {settings.height, static_cast<double>(settings.fps)}; }

Studio::Viewing view(const Take& take) {
  if (!take.setup)
    throw Error("it is not of a built-in game, so Understudy cannot draw it; give a list of your own videos instead");
  const Game& game = find_game(game_of(take));
  Playback playback(game, take);
  if (const auto& difference = playback.difference()) {
    throw Error("it does not replay as recorded, from frame {} on: {}", difference->frame, difference->what);
  }
  Studio::Viewing viewing{.opponent = inner_player(take.setup->options).value_or(Player()).name};
  for (std::size_t seat = 0; seat < take.tracks.size(); ++seat) viewing.labels.push_back(game.seat_name(seat));
  for (std::size_t frame = 0; frame < playback.size(); ++frame) {
    playback.seek(frame + 1);
    viewing.paused.push_back(playback.state().is_paused());
  }
  return viewing;
}

}  // namespace

Studio make_studio() {
  return {
      .view = view,
      .render =
          [](const Take& take, const std::vector<FrameRange>& frames, std::optional<std::size_t> marked,
             const ClipSettings& settings, const fs::path& path, const Progress& progress) {
            Playback playback(find_game(game_of(take)), take);
            write_video(playback, {frames, {.seat = marked.value_or(0), .marked = marked}}, format_of(settings), path,
                        progress);
          },
      .probe =
          [](const fs::path& video) {
            const VideoFacts facts = probe_video(video);
            return Studio::Video{facts.seconds,
                                 fmt::format("{}x{} at {:.0f} fps", facts.width, facts.height, facts.fps)};
          },
      .reencode = [](const fs::path& source, double from, double seconds, const ClipSettings& settings,
                     const fs::path& path) { reencode_video(source, from, seconds, format_of(settings), path); },
  };
}

}  // namespace understudy
