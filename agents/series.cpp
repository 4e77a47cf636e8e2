#include "agents/series.hpp"

#include <mutex>

#include <fmt/core.h>

#include "agents/match_runner.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"
#include "capture/take_file.hpp"

namespace understudy {
namespace {

/// Safe as a file name, and in the order of play when sorted.
std::string match_name(std::span<const Entrant> entrants, const SeriesSettings& settings, std::size_t index) {
  const std::size_t digits = std::max<std::size_t>(3, std::to_string(settings.games).size());
  return fmt::format("{}-seed{}-{:0{}}", billing_of(entrants), settings.seed, index + 1, digits);
}

}  // namespace

std::string billing_of(std::span<const Entrant> entrants) {
  std::string players;
  for (const Entrant& entrant : entrants)
    players += (players.empty() ? "" : "-vs-") + safe_file_name(entrant.player.name);
  return players;
}

StoredTake store_once(const Take& take, const fs::path& folder) {
  const fs::path first_choice = folder / (take.match + ".take");
  const bool is_taken = fs::exists(first_choice);
  if (is_taken && fingerprint(load_take(first_choice)) == fingerprint(take)) return {first_choice};
  StoredTake stored{unused_path(folder, take.match, ".take"), is_taken};
  save_take(take, stored.path);
  return stored;
}

Tally play_series(const Game& game, std::span<const Entrant> entrants, const SeriesSettings& settings,
                  const Progress& progress) {
  Tally tally{.wins = std::vector<std::size_t>(game.sides())};
  std::mutex mutex;
  const auto play = [&](std::size_t index) {
    const Setup setup = setup_for(game, child_seed(settings.seed, index), settings.options);
    std::optional<std::uint32_t> winner;
    bool is_namesake = false;
    if (settings.out) {
      const Take take = record_match(game, setup, entrants, match_name(entrants, settings, index));
      is_namesake = store_once(take, *settings.out).is_namesake;
      winner = take.outcome->winner;
    } else {
      winner = play_match(game, setup, entrants).winner;
    }
    const std::lock_guard lock(mutex);
    tally.namesakes += is_namesake ? 1 : 0;
    ++(winner ? tally.wins.at(*winner) : tally.draws);
  };
  parallel_for(settings.games, settings.threads, play, progress);
  return tally;
}

}  // namespace understudy
