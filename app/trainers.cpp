#include "app/trainers.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "capture/take_set.hpp"
#include "replay/imitation.hpp"

namespace understudy {

PlayerFilter named_or_human(std::span<const std::string> names) {
  return [names](const Player& player) {
    return names.empty() ? player.kind == Kind::human : std::ranges::find(names, player.name) != names.end();
  };
}

std::set<Player> for_each_track(std::span<const fs::path> takes, const PlayerFilter& wanted, Console& console,
                                const std::function<void(Source&&, const fs::path&)>& visit) {
  std::set<Player> players;
  const auto visit_take = [&](Take&& take, const fs::path& file) {
    for (Track& track : take.tracks) {
      if (track.size() == 0) continue;
      players.insert(track.player);
      if (wanted(track.player)) visit({take.match, std::move(track)}, file);
    }
  };
  for_each_take(takes, visit_take, console.warner(), console.progress("Reading takes"));
  return players;
}

void require_players(std::span<const std::string> names, const std::set<Player>& players) {
  if (players.empty()) throw Error("these takes have no frames");
  std::vector<std::string> present;
  present.reserve(players.size());
  for (const Player& player : players) present.push_back(fmt::format("{} ({})", player.name, name_of(player.kind)));
  if (names.empty() && std::ranges::none_of(players, named_or_human({}))) {
    throw Error("these takes have no human track; choose with --player from {}", listed(present, "or"));
  }
  for (const std::string& name : names) {
    if (std::ranges::find(players, name, &Player::name) == players.end()) {
      throw Error("these takes have no player \"{}\"; they have {}", name, listed(present));
    }
  }
}

void present(const ImitationScore& score, const Schema& schema, Console& console, Json& result) {
  std::vector<std::string> unknown_actions;
  for (const auto& [action, times] : score.unknown_actions())
    unknown_actions.push_back(fmt::format("\"{}\" ({})", action, counted(times, "time")));
  if (!unknown_actions.empty()) {
    console.warn(fmt::format("the clone does not know {}, so each counts as a miss; check the spelling",
                             listed(unknown_actions)));
  }
  console.say("  accuracy         {:.3f}  how often its likeliest action was the one taken", score.accuracy());
  console.say("  log-loss         {:.3f}  a blind guess among its {} gives {:.3f}", score.log_loss(),
              counted(schema.actions.size(), "action"), std::log(static_cast<double>(schema.actions.size())));
  if (!schema.turn_based())
    console.say("  timing log-loss  {:.3f}  for whether an action starts in each frame", score.timing_log_loss());
  result["decisions"] = score.decisions();
  result["accuracy"] = score.accuracy();
  result["log_loss"] = score.log_loss();
  result["timing_log_loss"] = score.timing_log_loss();
}

}  // namespace understudy
