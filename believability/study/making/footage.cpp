#include "believability/study/making/footage.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "capture/logs/table.hpp"
#include "capture/take_set.hpp"

namespace understudy {
namespace {

constexpr std::size_t most_videos = 4000;

/// Marks as dead all but the first `kept` frames of each run of `shortest` or more in which `is_still` holds.
void mark_runs(std::vector<bool>& dead, std::size_t shortest, std::size_t kept, const auto& is_still) {
  for (std::size_t begin = 0, end = 0; begin < dead.size(); begin = end + 1) {
    for (end = begin; end < dead.size() && is_still(end);) ++end;
    if (end - begin < shortest) continue;
    for (std::size_t frame = begin + kept; frame < end; ++frame) dead[frame] = true;
  }
}

double seconds_in(std::string_view cell) {
  std::string text(cell);
  std::ranges::replace(text, ',', '.');
  double seconds = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), seconds);
  if (!text.empty() &&
      (failure != std::errc() || end != text.data() + text.size() || !(seconds >= 0 && seconds < 1e6))) {
    throw Error("\"from\" is \"{}\"; give seconds, such as 12.5", cell);
  }
  return seconds;
}

bool flag_in(std::string_view cell) {
  const std::string word = lower_case(cell);
  if (word == "yes" || word == "true" || word == "1") return true;
  if (word == "no" || word == "false" || word == "0" || word.empty()) return false;
  throw Error("\"practice\" is \"{}\"; write yes, or leave it empty", cell);
}

class VideoList {
 public:
  VideoList(const fs::path& list, const Studio& studio) : folder_(list.parent_path()), studio_(studio) {}

  void add(const TableRow& row) {
    Footage& video = video_of(row);
    const std::optional<Kind> kind = parse_kind(row["kind"]);
    if (!kind) throw Error("the kind is \"{}\"; write human, scripted, clone or bot", row["kind"]);
    const Player player{row.name("player"), *kind};
    if (kinds_.try_emplace(player.name, *kind).first->second != *kind) {
      throw Error("\"{}\" is {} here but {} in an earlier row; one name cannot have two kinds", player.name,
                  name_of(*kind), name_of(kinds_[player.name]));
    }
    const std::string label = row["label"].empty() ? std::string(only_label) : row.name("label");
    if (!video.players.empty() && (label == only_label || video.players[0].label == only_label ||
                                   std::ranges::count(video.players, label, &Appearance::label) > 0)) {
      throw Error("{} has several rows, so each needs a label of its own that tells judges who is meant, such as Left",
                  video.name);
    }
    video.players.push_back({label, player, {row["trainer"].empty() ? player.name : row.name("trainer")}});
  }

  std::vector<Footage> videos;

 private:
  static constexpr std::string_view only_label = "Player";

  Footage& video_of(const TableRow& row) {
    std::string name(row["file"]);
    if (name.empty()) throw Error("the file is empty");
    if (!fs::exists(folder_ / name)) std::ranges::replace(name, '\\', '/');
    const fs::path file = folder_ / name;
    if (!fs::is_regular_file(file))
      throw Error("there is no file {}; paths start from the list's folder", file.string());
    const double from = seconds_in(row["from"]);
    const bool practice = flag_in(row["practice"]);
    const auto [place, is_new] = places_.try_emplace({fs::canonical(file), from}, videos.size());
    if (!is_new) {
      videos[place->second].practice |= practice;
      return videos[place->second];
    }
    if (videos.size() == most_videos) throw Error("there are more than {} videos", most_videos);
    const Studio::Video facts = studio_.probe(file);
    if (from + 0.5 > facts.seconds)
      throw Error("{} lasts {:.1f} seconds, so nothing is left from {} on", name, facts.seconds, from);
    const auto changed = fs::last_write_time(file).time_since_epoch().count();
    return videos.emplace_back(Footage{.file = file,
                                       .name = name,
                                       .fingerprint = Hasher().add(name).add(fs::file_size(file)).add(changed).value(),
                                       .seconds = facts.seconds - from,
                                       .from = from,
                                       .format = facts.format,
                                       .practice = practice});
  }

  fs::path folder_;
  const Studio& studio_;
  std::map<std::pair<fs::path, double>, std::size_t> places_;
  std::map<std::string, Kind> kinds_;
};

}  // namespace

std::vector<FrameRange> live_frames(const Take& take, const std::vector<bool>& paused) {
  const auto second = static_cast<std::size_t>(take.tracks.front().schema.fps);
  std::vector<bool> dead(paused.size());
  mark_runs(dead, 1, second, [&](std::size_t frame) { return paused[frame]; });
  mark_runs(dead, 5 * second, second, [&](std::size_t frame) {
    return std::ranges::none_of(take.tracks, [&](const Track& track) { return starts_sample(track, frame); });
  });
  for (const Track& track : take.tracks) {
    if (track.player.kind != Kind::human) continue;
    mark_runs(dead, 10 * second, second, [&](std::size_t frame) { return !starts_sample(track, frame); });
  }
  std::vector<FrameRange> live;
  for (std::size_t frame = 0; frame < dead.size(); ++frame) {
    if (dead[frame]) continue;
    if (live.empty() || live.back().end != frame) live.push_back({frame, frame});
    ++live.back().end;
  }
  return live;
}

std::vector<FrameRange> frames_within(std::span<const FrameRange> ranges, std::size_t first, std::size_t count) {
  std::vector<FrameRange> within;
  for (const FrameRange& range : ranges) {
    const std::size_t skipped = std::min(first, range.size());
    const std::size_t taken = std::min(count, range.size() - skipped);
    if (taken > 0) within.push_back({range.begin + skipped, range.begin + skipped + taken});
    first -= skipped;
    count -= taken;
  }
  return within;
}

std::vector<Footage> footage_of_takes(std::span<const fs::path> takes, const Studio& studio, const Warn& warn,
                                      const Progress& progress) {
  std::vector<Footage> all;
  const auto add = [&](Take&& take, const fs::path& file) {
    const Studio::Viewing viewing = studio.view(take);
    Footage& footage = all.emplace_back(Footage{.file = file, .name = take.match, .fingerprint = fingerprint(take)});
    for (std::size_t i = 0; i < take.tracks.size(); ++i) {
      footage.players.push_back({viewing.labels[i], take.tracks[i].player, trainers_of(take, take.tracks[i].player)});
    }
    footage.fps = take.tracks.front().schema.fps;
    footage.live = live_frames(take, viewing.paused);
    std::size_t frames = 0;
    for (const FrameRange& range : footage.live) frames += range.size();
    footage.seconds = static_cast<double>(frames) / footage.fps;
  };
  for_each_take(takes, add, warn, progress);
  return all;
}

std::vector<Footage> footage_of_videos(const fs::path& list, const Studio& studio) {
  VideoList read(list, studio);
  read_table(list, {"file", "player", "kind"}, [&](const TableRow& row) { read.add(row); });
  return std::move(read.videos);
}

}  // namespace understudy
